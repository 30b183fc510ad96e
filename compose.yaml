# See docs/deploy.md. The settings come from a file named .env beside this one.
x-sancho: &sancho
  build: .
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    postgres:
      condition: service_healthy
  env_file: .env
  environment:
    DATABASE_URL: postgres://sancho@postgres/sancho
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}

services:
  server:
    <<: *sancho
    command: serve --no-worker
    ports:
      - "127.0.0.1:4747:4747"
    healthcheck:
      test:
        [
          "CMD",
          "node",
          "-e",
          "fetch('http://127.0.0.1:4747/api/health').then((r) => process.exit(r.ok ? 0 : 1))",
        ]
      interval: 15s
      start_period: 30s

  worker:
    <<: *sancho
    command: worker

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: sancho
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "sancho"]
      interval: 2s
      retries: 30

volumes:
  postgres:
