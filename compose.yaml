# The large install. See docs/hosting.md.

x-woundclock: &woundclock
  build: .
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://woundclock:${POSTGRES_PASSWORD:?}@postgres/woundclock
    REDIS_URL: redis://redis:6379/0
    WOUNDCLOCK_URL: ${WOUNDCLOCK_URL:-http://127.0.0.1:8000}
    WOUNDCLOCK_SECRET_KEY: ${WOUNDCLOCK_SECRET_KEY:-}
    WOUNDCLOCK_API_RATE: ${WOUNDCLOCK_API_RATE:-}
    WOUNDCLOCK_CAMPAIGN_MB: ${WOUNDCLOCK_CAMPAIGN_MB:-}
    WOUNDCLOCK_PROXIES: ${WOUNDCLOCK_PROXIES:-}
    WOUNDCLOCK_OPEN_SIGNUP: ${WOUNDCLOCK_OPEN_SIGNUP:-}
    WOUNDCLOCK_PRIVATE_WEBHOOKS: ${WOUNDCLOCK_PRIVATE_WEBHOOKS:-}
    WOUNDCLOCK_DISCORD_APPLICATION_ID: ${WOUNDCLOCK_DISCORD_APPLICATION_ID:-}
    WOUNDCLOCK_DISCORD_PUBLIC_KEY: ${WOUNDCLOCK_DISCORD_PUBLIC_KEY:-}
    WOUNDCLOCK_EMAIL_FROM: ${WOUNDCLOCK_EMAIL_FROM:-}
    EMAIL_URL: ${EMAIL_URL:-}
  volumes:
    - data:/data # the secret key, which all the processes share
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_started }

services:
  migrate:
    <<: *woundclock
    command: migrate
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *woundclock
    command: web --host 0.0.0.0
    ports:
      - 127.0.0.1:8000:8000

  worker:
    <<: *woundclock
    command: worker
    deploy: { replicas: 2 }

  beat:
    <<: *woundclock
    command: beat

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: woundclock
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username woundclock
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    restart: unless-stopped

volumes:
  data:
  postgres:
