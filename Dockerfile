FROM maven:3-eclipse-temurin-25 AS build
COPY . /source
RUN HD_START_CACHE_ENABLED=false /source/hdstore --version

FROM eclipse-temurin:25-jre
COPY --from=build /source/target/program /opt/hdstore
# The first run makes the start-up cache, which the user hdstore could not write.
RUN ln -s /opt/hdstore/bin/hdstore /usr/local/bin/hdstore \
 && hdstore --version \
 && useradd --system --home-dir /var/lib/hdstore hdstore \
 && install -d -m 700 -o hdstore /var/lib/hdstore /tokens
USER hdstore

# These listeners refuse to start until there is a user or a password file.
ENV HD_DATA_DIR=/var/lib/hdstore \
    HD_SQL_PGWIRE_ADDRESS=0.0.0.0:5432 \
    HD_SQL_HTTP_ADDRESS=0.0.0.0:8081 \
    HD_SQL_FLIGHTSQL_ADDRESS=0.0.0.0:31337 \
    JAVA_OPTS=-XX:MaxRAMPercentage=50
VOLUME /var/lib/hdstore
EXPOSE 5432 8081 31337

# An open port is enough for the check, since /health may speak TLS.
HEALTHCHECK --start-period=30s CMD ["bash", "-c", "</dev/tcp/127.0.0.1/8080"]
ENTRYPOINT ["hdstore"]
CMD ["serve"]
