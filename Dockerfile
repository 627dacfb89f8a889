# The whole service. Unless it is given others, it runs its own PostgreSQL and Triton.
# Debian 12, since a later one's PostgreSQL would not open the volume's database.
FROM python:3.14-slim-bookworm AS base

FROM base AS build
RUN apt-get update \
    && apt-get install --yes --no-install-recommends gcc libc6-dev \
    && rm -rf /var/lib/apt/lists/*
# This index has torch without CUDA, which is gigabytes smaller. For a GPU, leave it empty.
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
RUN --mount=type=bind,target=/src \
    python3 -m venv /opt/shelfcast \
    && /opt/shelfcast/bin/pip install --no-cache-dir ${TORCH_INDEX:+--extra-index-url "$TORCH_INDEX"} /src

FROM base
# The sample cluster and its key are removed: every copy of the image would share them.
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends libgomp1 postgresql tini \
    && rm -rf /var/lib/apt/lists/* /var/lib/postgresql/* /etc/postgresql/* /etc/ssl/private/* \
    && useradd --uid 10001 --home-dir /var/lib/shelfcast shelfcast \
    && install --directory --owner shelfcast --group shelfcast --mode 700 /var/lib/shelfcast
COPY --from=build /opt/shelfcast /opt/shelfcast

ENV PATH=/opt/shelfcast/bin:$PATH \
    SHELFCAST_HOME=/var/lib/shelfcast \
    SHELFCAST_HOST=0.0.0.0 \
    SHELFCAST_METRICS_PORT=9464
USER 10001
WORKDIR /var/lib/shelfcast
VOLUME /var/lib/shelfcast
EXPOSE 50051

# The first start trains a model.
HEALTHCHECK --start-period=15m --timeout=10s \
    CMD ["python", "-c", "import os, urllib.request as web; web.build_opener(web.ProxyHandler({})).open('http://127.0.0.1:' + os.environ['SHELFCAST_METRICS_PORT'] + '/health')"]
# tini collects what a killed PostgreSQL or Triton leaves behind.
ENTRYPOINT ["tini", "--", "shelfcast"]
CMD ["serve"]
