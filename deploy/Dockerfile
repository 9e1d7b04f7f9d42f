# From the project's root: docker build --file deploy/Dockerfile --tag likelier .
FROM python:3.11-slim AS build
COPY pyproject.toml constraints.txt README.md LICENSE /source/
COPY deploy/install.sh /source/deploy/
COPY kb /source/kb
COPY engine /source/engine
COPY bot /source/bot
RUN sh /source/deploy/install.sh /opt/likelier

FROM python:3.11-slim
RUN useradd --uid 10001 --user-group --home-dir /data --no-create-home likelier \
    && install --directory --owner likelier --group likelier --mode 700 /data
COPY --from=build /opt/likelier /opt/likelier
ENV PATH=/opt/likelier/bin:$PATH \
    LIKELIER_DATABASE=/data/likelier.db \
    SQLITE_TMPDIR=/data \
    LIKELIER_MONITOR_LISTEN=127.0.0.1:9464
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s CMD ["likelier", "health"]
ENTRYPOINT ["likelier"]
CMD ["run"]
