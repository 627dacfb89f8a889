# For a host with no GPU: docker compose -f compose.yaml -f compose.cpu.yaml up
services:
  triton:
    build: { args: !reset null }
    deploy: !reset null
