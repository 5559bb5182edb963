# Replicas behind HAProxy, with gRPC on 127.0.0.1:50051 and HTTP on 127.0.0.1:8080:
#   docker compose -f docker/compose.yaml up --build
name: dealproof

services:
  dealproof:
    image: dealproof
    build:
      context: ..
      dockerfile: docker/Dockerfile
    read_only: true
    # Proofs and CNFs are spooled here. A tmpfs would count against the memory limit.
    volumes:
      - /tmp
    cap_drop: [ALL]
    # Longer than the drain, DEALPROOF_DRAIN_SECONDS.
    stop_grace_period: 15s
    restart: unless-stopped
    deploy:
      replicas: 3
      resources:
        limits:
          cpus: "2"
          memory: 2g

  haproxy:
    image: haproxy:2.6
    ports:
      - "127.0.0.1:50051:50051"
      - "127.0.0.1:8080:8080"
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    restart: unless-stopped
    depends_on:
      dealproof:
        condition: service_healthy
