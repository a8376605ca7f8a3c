# Settings come from a .env file beside this one. docs/hosting.md lists them.
services:
  questhall:
    build: .
    command: questhall serve --host 0.0.0.0 --workers 2
    restart: unless-stopped
    env_file: .env
    environment:
      DATABASE_URL: postgres://questhall@database/questhall
      PGPASSWORD: ${POSTGRES_PASSWORD:?Put a POSTGRES_PASSWORD in .env}
      # The port is published on loopback only, so whatever reaches it is the host's proxy.
      FORWARDED_ALLOW_IPS: 172.16.0.0/12,192.168.0.0/16
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: questhall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username questhall
      interval: 5s
      retries: 12

volumes:
  data:
  database:
