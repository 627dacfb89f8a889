apiVersion: 1
providers:
  - {name: shelfcast, type: file, options: {path: /etc/grafana/dashboards}}
