# NVIDIA's Triton with the models' code in it. It starts empty: the gateway sends it the trained models.
# Build it from the repository's root. 25.10 has Python 3.12, and CUDA 13.0 like PyPI's torch 2.13.
FROM nvcr.io/nvidia/tritonserver:25.10-py3

RUN apt-get update \
    && apt-get install --yes --no-install-recommends python3-venv \
    && rm -rf /var/lib/apt/lists/*

RUN --mount=type=bind,target=/src \
    python3 -m venv /opt/shelfcast \
    && /opt/shelfcast/bin/pip install --no-cache-dir /src \
    && useradd --uid 10001 --create-home shelfcast \
    && install --directory --owner shelfcast --mode 700 /models /run/triton

# The Python backend takes its packages from the first python3 on PATH.
ENV PATH=/opt/shelfcast/bin:$PATH
USER 10001
EXPOSE 8002

HEALTHCHECK --start-period=1m \
    CMD ["curl", "--fail", "--silent", "--noproxy", "*", "--output", "/dev/null", "http://127.0.0.1:8002/metrics"]
# Whoever can call Triton can make it run code, so it takes calls on a Unix socket alone.
# It appends the port to the path: the address is unix:/run/triton/grpc:8001.
CMD ["tritonserver", "--model-repository=/models", "--model-control-mode=explicit", "--allow-http=false", \
    "--grpc-address=unix:/run/triton/grpc", "--grpc-port=8001", "--metrics-address=0.0.0.0", "--metrics-port=8002"]
