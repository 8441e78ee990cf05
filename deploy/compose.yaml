# A cluster on one machine, with Kafka, an object store and Spark. See docs/deploying.md.
name: hdstore

x-member: &member
  image: hdstore
  build: ..
  restart: unless-stopped
  stop_grace_period: 30s

x-bucket: &bucket
  AWS_ENDPOINT_URL: http://s3:9000
  AWS_REGION: us-east-1
  AWS_ACCESS_KEY_ID: hdstore
  AWS_SECRET_ACCESS_KEY: ${HDSTORE_PASSWORD:?Choose a password}

x-storage: &storage
  <<: *member
  entrypoint: [bash, -c]
  command: ['HD_DMS_TOKEN=$$(</tokens/storage) exec hdstore serve --roles storage']
  depends_on:
    tokens: {condition: service_completed_successfully}

services:
  front:
    <<: *member
    command: [serve, --roles, "dms,proxy,controller,sql"]
    environment:
      <<: *bucket
      HD_S3_URL: s3://hdstore/front
      HD_CLUSTER_HOST: front
      HD_SQL_PGWIRE_PASSWORD_FILE: /run/secrets/password
      HD_SQL_HTTP_PASSWORD_FILE: /run/secrets/password
      HD_SQL_FLIGHTSQL_PASSWORD_FILE: /run/secrets/password
      HD_KAFKA_BROKERS: kafka:19092
      HD_KAFKA_GROUP: hdstore
      HD_KAFKA_TOPICS: flows:goflow2-protobuf
    secrets: [password]
    volumes: ["front:/var/lib/hdstore"]
    ports: ["127.0.0.1:5432:5432", "127.0.0.1:8081:8081", "127.0.0.1:31337:31337"]
    depends_on:
      s3: {condition: service_healthy}
      kafka: {condition: service_started}

  # Issues the token with which the storage nodes join. They ignore it once they are members.
  tokens:
    <<: *member
    restart: "no"
    network_mode: service:front
    entrypoint: [bash, -c]
    command: ['umask 077; hdstore dms token --roles storage --uses 2 --expires 10min >/tokens/storage']
    volumes: ["front:/var/lib/hdstore", "tokens:/tokens"]
    depends_on:
      front: {condition: service_healthy}

  storage-1:
    <<: *storage
    environment:
      <<: *bucket
      HD_S3_URL: s3://hdstore/storage-1
      HD_CLUSTER_HOST: storage-1
      HD_NODE_NAME: storage-1
      HD_DMS_ENDPOINT: https://front:6985
    volumes: ["storage-1:/var/lib/hdstore", "tokens:/tokens:ro"]

  storage-2:
    <<: *storage
    environment:
      <<: *bucket
      HD_S3_URL: s3://hdstore/storage-2
      HD_CLUSTER_HOST: storage-2
      HD_NODE_NAME: storage-2
      HD_DMS_ENDPOINT: https://front:6985
    volumes: ["storage-2:/var/lib/hdstore", "tokens:/tokens:ro"]

  kafka:
    image: apache/kafka:4.4.0
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: INSIDE://:19092,OUTSIDE://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:19092,OUTSIDE://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,OUTSIDE:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_NUM_PARTITIONS: "8"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: "1"
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    volumes: ["kafka:/var/lib/kafka/data"]
    ports: ["127.0.0.1:9092:9092"]

  s3:
    image: andrewgaul/s3proxy:4.1.0
    restart: unless-stopped
    environment:
      S3PROXY_ENDPOINT: http://0.0.0.0:9000
      S3PROXY_AUTHORIZATION: aws-v4
      S3PROXY_IDENTITY: hdstore
      S3PROXY_CREDENTIAL: ${HDSTORE_PASSWORD:?Choose a password}
      JCLOUDS_PROVIDER: filesystem
      JCLOUDS_FILESYSTEM_BASEDIR: /data
    volumes: ["s3:/data"]
    # A folder is a bucket.
    healthcheck:
      test: [CMD, bash, -c, "mkdir -p /data/hdstore && </dev/tcp/127.0.0.1/9000"]
      interval: 2s
      retries: 30

  # docker compose run --rm spark
  spark:
    image: apache/spark:4.3.0
    profiles: [spark]
    entrypoint: [bash, -c]
    command:
      - >-
        exec /opt/spark/bin/spark-sql --jars /connector/hdstore-spark-connector-*.jar
        --conf spark.datasource.hdstore.url=http://front:8081
        --conf "spark.datasource.hdstore.token=$$(</run/secrets/password)"
    secrets: [password]
    volumes: ["../spark-connector/target:/connector:ro"]

secrets:
  password:
    environment: HDSTORE_PASSWORD

volumes:
  front:
  storage-1:
  storage-2:
  tokens:
  kafka:
  s3:
