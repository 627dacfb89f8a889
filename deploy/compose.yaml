# The gateway, Triton on the GPUs, PostgreSQL, Prometheus and Grafana. docs/containers.md has the first start.
name: shelfcast

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  cap_drop: [ALL]
  logging: { driver: local } # it rotates

services:
  gateway:
    <<: *service
    build: { context: .. }
    environment:
      SHELFCAST_DATABASE: postgresql://shelfcast@postgres/shelfcast
      PGPASSWORD: ${POSTGRES_PASSWORD:?put it in deploy/.env}
      SHELFCAST_TRITON: unix:/run/triton/grpc:8001
      SHELFCAST_TLS_CERT: /run/secrets/tls-cert
      SHELFCAST_TLS_KEY: /run/secrets/tls-key
      SHELFCAST_METRICS_HOST: 0.0.0.0
    # Any other setting, such as the ERP's.
    env_file: [{ path: gateway.env, required: false }]
    secrets: [tls-cert, tls-key]
    volumes: ["gateway:/var/lib/shelfcast", "triton-socket:/run/triton"]
    ports: ["50051:50051"]
    networks: [default, database, metrics]
    depends_on:
      postgres: { condition: service_healthy }
      triton: { condition: service_healthy }
    stop_grace_period: 1m # calls in flight finish

  triton:
    <<: *service
    build: { context: .., args: { TORCH_INDEX: "" } }
    # Whoever can call Triton can make it run code, so it takes calls on a Unix socket alone.
    command: [triton, "unix:/run/triton/grpc:8001", --metrics, "0.0.0.0:8002"]
    healthcheck:
      test: [CMD, python, -c, "import socket; socket.socket(socket.AF_UNIX).connect('/run/triton/grpc:8001')"]
      interval: 5s
    volumes: ["triton-socket:/run/triton"]
    networks: [metrics]
    deploy:
      resources:
        reservations:
          devices: [{ driver: nvidia, count: all, capabilities: [gpu] }]

  postgres:
    <<: *service
    image: postgres:15-bookworm # no newer than the pg_dump in the gateway's image
    user: postgres
    environment:
      POSTGRES_USER: shelfcast
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put it in deploy/.env}
    shm_size: 256mb
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [database]
    healthcheck:
      # Over TCP, since the server that sets up a new cluster answers on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=shelfcast]
      interval: 5s
      start_period: 1m

  prometheus:
    <<: *service
    image: prom/prometheus:v3.13.4
    command:
      - --config.file=/etc/prometheus/prometheus.yml
      - --storage.tsdb.path=/prometheus
      - --storage.tsdb.retention.time=1y
    volumes: ["./prometheus:/etc/prometheus:ro", "prometheus:/prometheus"]
    networks: [metrics, dashboards]

  grafana:
    <<: *service
    image: grafana/grafana:13.2.6
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?put it in deploy/.env}
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    volumes:
      - ./grafana/provisioning:/etc/grafana/provisioning:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    ports: ["127.0.0.1:3000:3000"]
    networks: [dashboards]

networks:
  database: { internal: true }
  metrics: { internal: true }
  dashboards: {}

volumes:
  gateway: {}
  postgres: {}
  prometheus: {}
  grafana: {}
  triton-socket:
    driver_opts: { type: tmpfs, device: tmpfs, o: "uid=10001,mode=0700,size=1m" }

secrets:
  tls-cert: { file: tls/server.crt }
  tls-key: { file: tls/server.key }
