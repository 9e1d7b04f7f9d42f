# Replicas on PostgreSQL, behind a proxy that gets its own certificate. .env also needs DOMAIN and POSTGRES_PASSWORD.
#   docker compose --env-file .env --file deploy/compose.replicas.yaml up --build --detach
name: likelier-replicas

services:
  bot:
    build: {context: .., dockerfile: deploy/Dockerfile}
    deploy:
      replicas: ${REPLICAS:-2}
    env_file: ../.env
    environment:
      LIKELIER_DATABASE: postgresql://likelier@database/likelier
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
      LIKELIER_WEBHOOK_URL: https://${DOMAIN:?Set DOMAIN in .env}/telegram
      LIKELIER_WEBHOOK_LISTEN: 0.0.0.0:8080
      LIKELIER_MONITOR_LISTEN: 0.0.0.0:9464  # for a Prometheus on this network; the port is not published
    depends_on:
      database: {condition: service_healthy}
    restart: unless-stopped
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging: {driver: local}

  database:
    image: postgres:15
    environment:
      POSTGRES_USER: likelier
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, likelier]
      interval: 5s
      retries: 12
    restart: unless-stopped
    logging: {driver: local}

  proxy:
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN:?Set DOMAIN in .env}
    ports: ["80:80", "443:443"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", certificates:/data]
    restart: unless-stopped
    logging: {driver: local}

volumes:
  database:
  certificates:
