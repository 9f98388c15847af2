# Run deploy/write-secrets once, then `docker compose up --detach --wait`. See docs/how-to/deploy.md.

x-service: &service
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    # Docker's default may be another, such as journald, which refuses these options.
    driver: json-file
    options: {max-size: 10m, max-file: "5"}

x-health: &health
  interval: 15s
  timeout: 10s
  retries: 5
  start_period: 5m

x-environment: &environment
  AIRFLOW__API__INSTANCE_NAME: Lexflow
  # Also signs the API server's requests for a worker's logs.
  AIRFLOW__API__SECRET_KEY: ${AIRFLOW_API_KEY:?run deploy/write-secrets}
  AIRFLOW__API_AUTH__JWT_SECRET: ${AIRFLOW_JWT_KEY:?run deploy/write-secrets}
  AIRFLOW__CELERY__BROKER_URL: redis://:${REDIS_PASSWORD:?run deploy/write-secrets}@redis:6379/0
  AIRFLOW__CELERY__WORKER_CONCURRENCY: ${LEXFLOW_WORKER_SLOTS:-2}
  AIRFLOW__CORE__DAGS_ARE_PAUSED_AT_CREATION: ${LEXFLOW_START_PAUSED:-false}
  AIRFLOW__CORE__DAGS_FOLDER: /usr/local/lib/python3.11/site-packages/lexflow/dags
  AIRFLOW__CORE__EXECUTION_API_SERVER_URL: http://api-server:8080/execution/
  AIRFLOW__CORE__EXECUTOR: CeleryExecutor
  AIRFLOW__CORE__FERNET_KEY: ${AIRFLOW_FERNET_KEY:?run deploy/write-secrets}
  AIRFLOW__CORE__LOAD_EXAMPLES: "false"
  AIRFLOW__CORE__PLUGINS_FOLDER: /usr/local/lib/python3.11/site-packages/lexflow/plugins
  # The DAGs change only with the image.
  AIRFLOW__DAG_PROCESSOR__MIN_FILE_PROCESS_INTERVAL: "300"
  AIRFLOW__DATABASE__SQL_ALCHEMY_CONN: postgresql+psycopg2://airflow:${AIRFLOW_DB_PASSWORD:?run deploy/write-secrets}@postgres:5432/airflow
  # The access log would keep every name that someone searched for.
  AIRFLOW__LOGGING__NAMESPACE_LEVELS: http.access=WARNING
  AIRFLOW__LOGGING__WORKER_LOG_SERVER_PORT: "8793"
  LEXFLOW_AIRFLOW_PORT: ${LEXFLOW_AIRFLOW_PORT:-8080}
  LEXFLOW_DATABASE_URL: postgresql://lexflow:${LEXFLOW_DB_PASSWORD:?run deploy/write-secrets}@postgres:5432/lexflow
  LEXFLOW_MLFLOW_UI_URL: ${LEXFLOW_MLFLOW_UI_URL:-http://127.0.0.1:5000}
  MLFLOW_DISABLE_TELEMETRY: "true"
  MLFLOW_TRACKING_PASSWORD: ${MLFLOW_ADMIN_PASSWORD:?run deploy/write-secrets}
  MLFLOW_TRACKING_URI: http://mlflow:5000
  MLFLOW_TRACKING_USERNAME: admin

x-airflow: &airflow
  <<: *service
  build: .
  init: true
  environment: *environment
  depends_on:
    init: {condition: service_completed_successfully}

services:
  postgres:
    <<: *service
    image: postgres:17.6-bookworm
    user: postgres
    shm_size: 256m
    environment:
      PGPORT: "5432"
      # In the plain C locale, a search for a phrase would not know that é is a letter.
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C.UTF-8 --auth-host=scram-sha-256
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run deploy/write-secrets}
      AIRFLOW_DB_PASSWORD: ${AIRFLOW_DB_PASSWORD:?run deploy/write-secrets}
      LEXFLOW_DB_PASSWORD: ${LEXFLOW_DB_PASSWORD:?run deploy/write-secrets}
      MLFLOW_AUTH_DB_PASSWORD: ${MLFLOW_AUTH_DB_PASSWORD:?run deploy/write-secrets}
      MLFLOW_DB_PASSWORD: ${MLFLOW_DB_PASSWORD:?run deploy/write-secrets}
    ports:
      - 127.0.0.1:${LEXFLOW_POSTGRES_PORT:-5433}:5432
    volumes:
      - postgres:/var/lib/postgresql/data
      - ./deploy/databases.sql:/docker-entrypoint-initdb.d/databases.sql:ro
    healthcheck:
      <<: *health
      # Over TCP, which the server that creates the databases does not answer.
      test: pg_isready --quiet --host 127.0.0.1

  redis:
    <<: *service
    image: redis:7.2.11-bookworm
    user: redis
    command:
      - sh
      - -c
      - exec redis-server --bind 0.0.0.0 --port 6379 --appendonly yes --dir /data --requirepass "$$REDISCLI_AUTH"
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?run deploy/write-secrets}
    volumes:
      - redis:/data
    healthcheck:
      <<: *health
      test: redis-cli -p 6379 ping | grep -q PONG

  mlflow:
    <<: *service
    build: .
    init: true
    command: >-
      mlflow server --app-name basic-auth --host 0.0.0.0 --port 5000 --workers 1
      --artifacts-destination /artifacts
    environment:
      MLFLOW_AUTH_ADMIN_PASSWORD: ${MLFLOW_ADMIN_PASSWORD:?run deploy/write-secrets}
      MLFLOW_AUTH_CONFIG_PATH: /usr/local/lib/python3.11/site-packages/lexflow/registry/logins.ini
      MLFLOW_BACKEND_STORE_URI: postgresql+psycopg2://mlflow:${MLFLOW_DB_PASSWORD:?run deploy/write-secrets}@postgres:5432/mlflow
      MLFLOW_DISABLE_TELEMETRY: "true"
      MLFLOW_FLASK_SERVER_SECRET_KEY: ${MLFLOW_SESSION_KEY:?run deploy/write-secrets}
      MLFLOW_SERVER_ALLOWED_HOSTS: mlflow:*,localhost:*,127.0.0.1:*,${LEXFLOW_MLFLOW_HOST:-localhost}
      MLFLOW_SERVER_CORS_ALLOWED_ORIGINS: ${LEXFLOW_MLFLOW_UI_URL:-http://127.0.0.1:5000}
      # The job runner takes 1.7 GB, and nothing here uses it.
      MLFLOW_SERVER_ENABLE_JOB_EXECUTION: "false"
      # These complete the address of the logins' database in logins.ini.
      PGHOST: postgres
      PGPASSWORD: ${MLFLOW_AUTH_DB_PASSWORD:?run deploy/write-secrets}
      PGPORT: "5432"
    ports:
      - 127.0.0.1:${LEXFLOW_MLFLOW_PORT:-5000}:5000
    volumes:
      - artifacts:/artifacts
    depends_on:
      postgres: {condition: service_healthy}
    healthcheck:
      <<: *health
      test: python -c "from urllib.request import urlopen; urlopen('http://127.0.0.1:5000/health')"

  init:
    <<: *airflow
    restart: "no"
    command:
      - sh
      - -ec
      - |
        airflow db migrate
        lexflow airflow pools > pools.json
        airflow pools import pools.json
        python -c "from lexflow.store.database import Store; Store()"
    depends_on:
      postgres: {condition: service_healthy}

  api-server:
    <<: *airflow
    command:
      - sh
      - -ec
      - |
        umask 077
        printf '{"admin": "%s"}' "$$AIRFLOW_ADMIN_PASSWORD" > passwords.json
        exec airflow api-server --host 0.0.0.0 --port 8080
    environment:
      <<: *environment
      AIRFLOW_ADMIN_PASSWORD: ${AIRFLOW_ADMIN_PASSWORD:?run deploy/write-secrets}
      AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE: /home/lexflow/passwords.json
      AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_USERS: admin:admin
    ports:
      - 127.0.0.1:${LEXFLOW_AIRFLOW_PORT:-8080}:8080
    healthcheck:
      <<: *health
      test: python -c "from urllib.request import urlopen; urlopen('http://127.0.0.1:8080/api/v2/version')"

  dag-processor:
    <<: *airflow
    command: airflow dag-processor
    healthcheck:
      <<: *health
      interval: 1m
      timeout: 1m
      test: airflow jobs check --job-type DagProcessorJob --local

  scheduler:
    <<: *airflow
    # Airflow fails a task that waits ten minutes in Celery's queue, so it sends only what can start.
    command:
      - sh
      - -ec
      - |
        export AIRFLOW__CORE__PARALLELISM=$$((LEXFLOW_WORKERS * AIRFLOW__CELERY__WORKER_CONCURRENCY))
        exec airflow scheduler
    environment:
      <<: *environment
      LEXFLOW_WORKERS: ${LEXFLOW_WORKERS:-2}
      AIRFLOW__SCHEDULER__ENABLE_HEALTH_CHECK: "true"
      AIRFLOW__SCHEDULER__SCHEDULER_HEALTH_CHECK_SERVER_HOST: 127.0.0.1
      AIRFLOW__SCHEDULER__SCHEDULER_HEALTH_CHECK_SERVER_PORT: "8974"
    depends_on:
      init: {condition: service_completed_successfully}
      redis: {condition: service_healthy}
    healthcheck:
      <<: *health
      test: python -c "from urllib.request import urlopen; urlopen('http://127.0.0.1:8974/health')"

  # No task needs it, but without one Airflow's home page shows a fault.
  triggerer:
    <<: *airflow
    command: airflow triggerer --skip-serve-logs
    healthcheck:
      <<: *health
      interval: 1m
      timeout: 1m
      test: airflow jobs check --job-type TriggererJob --local

  worker:
    <<: *airflow
    command: airflow celery worker
    deploy:
      replicas: ${LEXFLOW_WORKERS:-2}
    # Celery lets running tasks end first. One that is killed after this is retried.
    stop_grace_period: 2m
    environment:
      <<: *environment
      # Passed on from .env where they are set.
      LEXFLOW_CONTACT:
      LEXFLOW_DOMSDATABASEN_EMAIL:
      LEXFLOW_DOMSDATABASEN_PASSWORD:
      LEXFLOW_DOMSDATABASEN_RATE:
      LEXFLOW_DOMSDATABASEN_URL:
      LEXFLOW_HUDOC_RATE:
      LEXFLOW_HUDOC_URL:
      LEXFLOW_RECHTSPRAAK_RATE:
      LEXFLOW_RECHTSPRAAK_URL:
    depends_on:
      api-server: {condition: service_healthy}
      mlflow: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      <<: *health
      interval: 1m
      timeout: 1m
      test: >-
        CELERY_BROKER_URL="$$AIRFLOW__CELERY__BROKER_URL"
        celery inspect ping --timeout 20 --destination "celery@$$HOSTNAME"

volumes:
  artifacts:
  postgres:
  redis:
