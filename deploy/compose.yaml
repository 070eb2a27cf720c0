# Copy example.env to .env in this folder, fill it in, and run: docker compose up --detach --build
name: secondthought

x-service: &service
  restart: unless-stopped
  logging:
    driver: local  # which rotates

x-site: &site
  <<: *service
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  env_file: .env
  environment:
    DATABASE_URL: postgres://secondthought:${POSTGRES_PASSWORD:?set it in .env}@postgres/secondthought?connect_timeout=5
    REDIS_URL: redis://redis/0
    # No port of the web server is published, so only these containers and their host can reach it.
    SECONDTHOUGHT_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  volumes:
    - data:/data
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_started

services:
  migrate:
    <<: *site
    command: [migrate]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *site
    command: [run, web, --host, 0.0.0.0]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
      start_period: 30s

  worker:
    <<: *site
    command: [run, worker]

  beat:
    <<: *site
    command: [run, beat]

  proxy:
    <<: *service
    image: caddy:2
    environment:
      SECONDTHOUGHT_URL: ${SECONDTHOUGHT_URL:?set it in .env}
      SECONDTHOUGHT_UPSTREAMS: web:8000
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  postgres:
    <<: *service
    image: postgres:17
    # By default it logs each failed statement with its values, which may be a vote.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: secondthought
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    shm_size: 256mb
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, secondthought]
      interval: 5s
      start_period: 60s

  redis:
    <<: *service
    image: redis:7
    # It holds nothing that cannot be lost.
    command: [redis-server, --save, ""]

volumes:
  certificates:
  data:
  database:
