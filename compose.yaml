# Copy .env.example to .env and fill it in first. See docs/guides/install.md.
name: fabeval

x-fabeval: &fabeval
  image: fabeval:local
  pull_policy: never
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file: .env
  environment:
    DATABASE_URL: postgres://fabeval:${POSTGRES_PASSWORD:?Set it in .env}@postgres/fabeval
    CELERY_BROKER_URL: redis://:${REDIS_PASSWORD:?Set it in .env}@redis
    FABEVAL_URL: ${FABEVAL_URL:?Set it in .env}
    FABEVAL_WORKERS: ${FABEVAL_WORKERS:-2}
    FABEVAL_LOGS: json
    # Docker hides the proxy's address. The port is published on loopback only, so nobody else gets in.
    FABEVAL_TRUSTED_PROXY: ${FABEVAL_TRUSTED_PROXY:-*}
  volumes: ["home:/var/lib/fabeval"]
  depends_on:
    web: {condition: service_healthy}  # It upgrades the tables.

services:
  web:
    <<: *fabeval
    build: .
    command: [fabeval, serve, --host, 0.0.0.0, --port, "8000"]
    ports: ["127.0.0.1:8000:8000"]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/healthz")
      interval: 10s
      start_period: 2m

  worker:
    <<: *fabeval
    command: [fabeval, worker]
    deploy:
      replicas: ${FABEVAL_WORKERS:-2}

  scheduler:
    <<: *fabeval
    command: [fabeval, scheduler]

  postgres:
    image: postgres:15
    user: postgres
    restart: unless-stopped
    environment:
      POSTGRES_USER: fabeval
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, fabeval]
      interval: 5s
      start_period: 1m

  redis:  # It carries only wake-ups, so it keeps nothing on disk.
    image: redis:7.0
    user: redis
    restart: unless-stopped
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?Set it in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?Set it in .env}
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s

volumes:
  home:
  database:
