# The whole hub on one machine: docker compose up
# Ports are published on loopback only, which is why the apps need no keys here.
name: trimodal

x-app: &app
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  # Longer than shutdownTimeout, in which an app flushes and commits.
  stop_grace_period: 30s
  volumes: [secrets:/run/trimodal:ro]
  # An app waits for the servers by itself. This order makes Compose stop them after it has flushed.
  depends_on: [kafka, postgres, minio]
  environment:
    TRIMODAL_CONFIG: /run/trimodal/trimodal.yaml
    TRIMODAL_KAFKA_BROKERS: kafka:19092
    TRIMODAL_S3_ENDPOINT: http://minio:9000
    TRIMODAL_AUTH_DISABLED: 'true'
    TRIMODAL_PUBLIC_URLS_RAIL: http://localhost:8080
    TRIMODAL_PUBLIC_URLS_ROAD: http://localhost:8081
    TRIMODAL_PUBLIC_URLS_SEA: http://localhost:8082
    TRIMODAL_PUBLIC_URLS_VIEWS: http://localhost:8083
    # Unlike /tmp here, this is on disk.
    TRIMODAL_VIEWS_STAGING_DIR: /var/tmp

x-health: &health
  interval: 10s
  start_period: 2m

services:
  train-soap-gateway:
    <<: *app
    build: { context: ., dockerfile: deploy/Dockerfile, args: { APP: train-soap-gateway } }
    ports: [127.0.0.1:8080:8080]
    healthcheck:
      <<: *health
      test: [CMD, node, -e, 'fetch("http://127.0.0.1:8080/ready").then(({ ok }) => process.exit(+!ok))']

  runtime-processing-api:
    <<: *app
    build: { context: ., dockerfile: deploy/Dockerfile, args: { APP: runtime-processing-api } }
    ports: [127.0.0.1:8081:8081]
    healthcheck:
      <<: *health
      test: [CMD, node, -e, 'fetch("http://127.0.0.1:8081/ready").then(({ ok }) => process.exit(+!ok))']

  ais-track-handler:
    <<: *app
    build: { context: ., dockerfile: deploy/Dockerfile, args: { APP: ais-track-handler } }
    ports: [127.0.0.1:8082:8082]
    healthcheck:
      <<: *health
      test: [CMD, node, -e, 'fetch("http://127.0.0.1:8082/ready").then(({ ok }) => process.exit(+!ok))']

  event-view-builder:
    <<: *app
    build: { context: ., dockerfile: deploy/Dockerfile, args: { APP: event-view-builder } }
    ports: [127.0.0.1:8083:8083]
    volumes: [secrets:/run/trimodal:ro, /var/tmp]
    healthcheck:
      <<: *health
      test: [CMD, node, -e, 'fetch("http://127.0.0.1:8083/ready").then(({ ok }) => process.exit(+!ok))']

  # At the first start, makes random passwords for PostgreSQL and MinIO, and the settings that hold them.
  secrets:
    image: postgres:18.6
    working_dir: /run/trimodal
    volumes: [secrets:/run/trimodal]
    entrypoint: [sh, -ec]
    command:
      - |
        [ ! -e trimodal.yaml ] || exit 0
        for name in postgres minio; do od -An -N16 -tx1 /dev/urandom | tr -d ' \n' > $$name; done
        cat > draft <<END
        database: { url: 'postgres://trimodal:$$(cat postgres)@postgres:5432/trimodal' }
        s3: { accessKeyId: trimodal, secretAccessKey: '$$(cat minio)' }
        END
        mv draft trimodal.yaml

  kafka:
    image: apache/kafka:4.3.1
    restart: unless-stopped
    ports: [127.0.0.1:9092:9092]
    volumes: [kafka:/var/lib/kafka/data]
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: APPS://:19092,HOST://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: APPS://kafka:19092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: APPS:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: APPS
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: 'false'
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      # Ten years: the usual week would make consumers start over after a holiday.
      KAFKA_OFFSETS_RETENTION_MINUTES: 5256000
      # With no replica to fall back on, only a flush of every append survives a power cut.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: 1

  postgres:
    image: postgres:18.6
    restart: unless-stopped
    volumes: [postgres:/var/lib/postgresql, secrets:/run/trimodal:ro]
    depends_on:
      secrets: { condition: service_completed_successfully }
    environment:
      POSTGRES_USER: trimodal
      POSTGRES_PASSWORD_FILE: /run/trimodal/postgres

  minio:
    # MinIO's makers no longer publish images. This is the community's build.
    image: pgsty/minio:RELEASE.2026-08-04T00-00-00Z
    restart: unless-stopped
    command: [server, /data, --quiet]
    volumes: [minio:/data, secrets:/run/trimodal:ro]
    depends_on:
      secrets: { condition: service_completed_successfully }
    environment:
      MINIO_ROOT_USER: trimodal
      MINIO_ROOT_PASSWORD_FILE: /run/trimodal/minio
      # Otherwise an object's bytes are on disk when it is acknowledged, but its name may not be.
      MINIO_FS_OSYNC: 'on'
      MINIO_BROWSER: 'off'
      MINIO_UPDATE: 'off'

volumes:
  secrets:
  kafka:
  postgres:
  minio:
