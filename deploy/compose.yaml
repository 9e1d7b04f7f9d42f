# One bot, polling, on SQLite in a volume. From the project's root, beside .env:
#   docker compose --file deploy/compose.yaml up --build --detach
name: likelier

services:
  bot:
    build: {context: .., dockerfile: deploy/Dockerfile}
    env_file: ../.env
    environment:
      LIKELIER_DATABASE: /data/likelier.db  # in the volume, whatever .env says
    volumes: [data:/data]
    restart: unless-stopped
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging: {driver: local}  # it rotates

volumes:
  data:
