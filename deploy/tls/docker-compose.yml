# Adds TLS. From the repository's root:
#   docker compose -f docker-compose.yml -f deploy/tls/docker-compose.yml up

services:
  gateway:
    environment:
      PINWHEEL_TOKEN: ${PINWHEEL_TOKEN:?a studio that others can reach needs a token}

  caddy:
    image: caddy:2.11
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    security_opt: ["no-new-privileges:true"]
    environment:
      PINWHEEL_DOMAIN: ${PINWHEEL_DOMAIN:-localhost}
    ports: ["${PINWHEEL_HTTP_PORT:-80}:80", "${PINWHEEL_HTTPS_PORT:-443}:443"]
    volumes: ["./deploy/tls/Caddyfile:/etc/caddy/Caddyfile:ro", "caddy:/data"]
    tmpfs: [/config]
    depends_on:
      gateway: { condition: service_healthy }

volumes:
  caddy:
