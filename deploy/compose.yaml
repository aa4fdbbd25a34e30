# A public site on one machine. `.env` beside this file holds DOMAIN and DATABASE_PASSWORD.
name: vorchess

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # which rotates its files

services:
  proxy:
    <<: *service
    image: docker.io/library/caddy:2
    # IPv4 only: Docker would pass on every IPv6 client under one address, and so under one limit.
    ports: ["0.0.0.0:80:80", "0.0.0.0:443:443"]
    environment:
      DOMAIN: ${DOMAIN:?set DOMAIN in .env to the name of the site}
      UPSTREAM: server:8081
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    ulimits:
      nofile: 65536

  server:
    <<: *service
    build:
      context: ..
      dockerfile: deploy/Containerfile
    environment:
      VORCHESS_DATABASE: postgres://vorchess@database/vorchess?sslmode=disable
      PGPASSWORD: ${DATABASE_PASSWORD:?set DATABASE_PASSWORD in .env}
      VORCHESS_PUBLIC_URL: https://${DOMAIN}/
      VORCHESS_BEHIND_PROXY: "true"
    volumes:
      - endgames:/data
    depends_on:
      database:
        condition: service_healthy
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 65536

  database:
    <<: *service
    image: docker.io/library/postgres:17
    environment:
      POSTGRES_USER: vorchess
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the socket already answers while a new database is being set up.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "vorchess"]
      interval: 5s
      retries: 24

volumes:
  certificates:
  database:
  endgames:
