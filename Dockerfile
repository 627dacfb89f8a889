FROM python:3.11-slim-bookworm

RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql libgomp1 \
    && rm -rf /var/lib/apt/lists/*

COPY . /src
# This index has torch without CUDA. For a GPU, build with --build-arg TORCH_INDEX=https://pypi.org/simple
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
RUN python -m venv /opt/shelfcast \
    && /opt/shelfcast/bin/pip install --no-cache-dir --extra-index-url "$TORCH_INDEX" /src \
    && useradd --uid 10001 --create-home shelfcast \
    && install -d -o shelfcast -m 700 /var/lib/shelfcast

ENV PATH=/opt/shelfcast/bin:$PATH SHELFCAST_HOME=/var/lib/shelfcast
USER 10001
WORKDIR /home/shelfcast
VOLUME /var/lib/shelfcast
EXPOSE 50051
HEALTHCHECK --start-period=5m CMD ["python", "-c", "import shelfcast_client as c; c.Client().wait_until_serving(5)"]
ENTRYPOINT ["shelfcast"]
# The service has no access control: publish the port with -p 127.0.0.1:50051:50051.
CMD ["serve", "--host", "0.0.0.0"]
