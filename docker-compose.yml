# `docker compose up`, then open http://localhost:5173. See docs/running.md.

x-pinwheel: &pinwheel
  image: ${PINWHEEL_IMAGE:-pinwheel}
  pull_policy: never
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-environment: &environment
  PINWHEEL_TOKEN: ${PINWHEEL_TOKEN:-}
  # Only the relay is reached from outside, and it makes that check for all.
  PINWHEEL_ALLOW_NO_TOKEN: "true"
  PINWHEEL_LOG_FORMAT: ${PINWHEEL_LOG_FORMAT:-json}

x-health: &health
  interval: 2s
  timeout: 5s
  retries: 5
  start_period: 60s

services:
  # It has the published ports, so that the others can be scaled: `docker compose up --scale sessions=3`.
  relay:
    <<: *pinwheel
    command: [service, relay, --published-on, "${PINWHEEL_HOST:-127.0.0.1}"]
    environment:
      <<: *environment
      PINWHEEL_LISTEN: 0.0.0.0:5173
      PINWHEEL_ALLOW_NO_TOKEN: ${PINWHEEL_ALLOW_NO_TOKEN:-false}
    ports:
      - ${PINWHEEL_HOST:-127.0.0.1}:${PORT:-5173}:5173
      - 127.0.0.1:${PINWHEEL_PROJECTS_PORT:-50051}:50051
      - 127.0.0.1:${PINWHEEL_ASSETS_PORT:-50052}:50052
      - 127.0.0.1:${PINWHEEL_SHADERS_PORT:-50053}:50053
      - 127.0.0.1:${PINWHEEL_SESSIONS_PORT:-50054}:50054
    healthcheck:
      <<: *health
      test: [CMD, pinwheel, service, relay, --check]
    depends_on:
      gateway: { condition: service_healthy }

  gateway:
    <<: *pinwheel
    # All share one image, so only one of them builds it.
    build:
      context: .
      dockerfile: deploy/Dockerfile
      network: host
    command: [service, gateway]
    environment:
      <<: *environment
      PINWHEEL_LISTEN: 0.0.0.0:5173
      PINWHEEL_PROJECTS: projects:50051
      PINWHEEL_ASSETS: assets:50052
      PINWHEEL_SHADERS: shaders:50053
      PINWHEEL_SESSIONS: sessions:50054
      PINWHEEL_ALLOW_HOST: ${PINWHEEL_ALLOW_HOST:-}
      PINWHEEL_NO_EXAMPLES: ${PINWHEEL_NO_EXAMPLES:-false}
    healthcheck:
      <<: *health
      test: [CMD, pinwheel, service, gateway, --check]
    depends_on:
      projects: { condition: service_healthy }
      assets: { condition: service_healthy }
      shaders: { condition: service_healthy }
      sessions: { condition: service_healthy }

  projects:
    <<: *pinwheel
    command: [service, projects]
    environment:
      <<: *environment
      PINWHEEL_LISTEN: 0.0.0.0:50051
      PINWHEEL_DATABASE_URL: postgres://pinwheel:${POSTGRES_PASSWORD:-pinwheel}@postgres/pinwheel
    healthcheck:
      <<: *health
      test: [CMD, pinwheel, service, projects, --check]
    depends_on:
      postgres: { condition: service_healthy }

  assets:
    <<: *pinwheel
    command: [service, assets]
    environment:
      <<: *environment
      PINWHEEL_LISTEN: 0.0.0.0:50052
    volumes: ["assets:/data"]
    healthcheck:
      <<: *health
      test: [CMD, pinwheel, service, assets, --check]

  shaders:
    <<: *pinwheel
    command: [service, shaders]
    environment:
      <<: *environment
      PINWHEEL_LISTEN: 0.0.0.0:50053
      PINWHEEL_REDIS_URL: redis://redis
    healthcheck:
      <<: *health
      test: [CMD, pinwheel, service, shaders, --check]
    depends_on:
      redis: { condition: service_healthy }

  sessions:
    <<: *pinwheel
    command: [service, sessions]
    environment:
      <<: *environment
      PINWHEEL_LISTEN: 0.0.0.0:50054
      PINWHEEL_REDIS_URL: redis://redis
      PINWHEEL_PROJECTS: projects:50051
      PINWHEEL_ASSETS: assets:50052
    healthcheck:
      <<: *health
      test: [CMD, pinwheel, service, sessions, --check]
    depends_on:
      redis: { condition: service_healthy }

  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: pinwheel
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-pinwheel}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      <<: *health
      # Over TCP, because the server that sets up a new database listens on its socket only.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, pinwheel]

  redis:
    image: redis:7.0-bookworm
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes"]
    volumes: ["redis:/data"]
    healthcheck:
      <<: *health
      test: [CMD, redis-cli, ping]

volumes:
  assets:
  postgres:
  redis:
