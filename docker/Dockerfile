# From the project's root, after mvn package: docker build -f docker/Dockerfile -t sluice:0.1.0 .
ARG BASE=eclipse-temurin:25-jre

FROM ${BASE} AS layers
WORKDIR /build
COPY target/sluice.jar sluice.jar
RUN java -Djarmode=tools -jar sluice.jar extract --layers --destination layers && mkdir data

FROM ${BASE}
WORKDIR /app
COPY --from=layers /build/layers/dependencies/ ./
COPY --from=layers /build/layers/application/ ./
COPY docker/jvm.options docker/train.sh ./
RUN sh train.sh
# Sluice writes to /data and /tmp alone, so the root can be read-only.
COPY --from=layers --chown=65532:65532 /build/data/ /data/
ENV SLUICE_DATA_DIR=/data
# Each malloc arena keeps freed memory of its own.
ENV MALLOC_ARENA_MAX=2
USER 65532:65532
EXPOSE 8080
ENTRYPOINT ["java", "@jvm.options", "-XX:AOTCache=app.aot", "-jar", "sluice.jar"]
