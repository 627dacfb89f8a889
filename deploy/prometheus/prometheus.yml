global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: shelfcast
    static_configs:
      - targets: ["gateway:9464"]
  # A Triton of your own adds GPU use and memory. The gateway passes on the request statistics of either kind.
  - job_name: triton
    static_configs:
      - targets: ["triton:8002"]
