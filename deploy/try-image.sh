#!/usr/bin/env bash
# Builds the Dockerfile on a clean Debian root and runs the image, with no Docker engine and no image registry.
# This machine's Python, which must have a prefix of its own, stands in for the base image's.
# It needs root, and Debian's buildah, debootstrap, iproute2 and openssl. Arguments go to `buildah build`.
set -euo pipefail
cd "$(dirname "$0")/.."

# Without a network of its own, the service would listen on every address of this machine.
try() {
    ip link set lo up
    mkdir -m 755 "$work/tls"
    openssl req -x509 -newkey rsa:2048 -noenc -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1 \
        -out "$work/tls/server.crt" -keyout "$work/tls/server.key" 2>/dev/null
    chmod 644 "$work/tls/server.key"
    words() { buildah inspect --type image --format "{{range $1}}{{printf \"%q \" .}}{{end}}" shelfcast; }
    buildah run --volume "$work/tls:/tls:ro" --volume "$PWD/clients/python/examples:/examples:ro" \
        --env "start=$(words .Docker.Config.Entrypoint) $(words .Docker.Config.Cmd)" \
        --env "health=$(words 'slice .Docker.Config.Healthcheck.Test 1')" \
        "$(buildah from --pull-never shelfcast)" -- bash -euc "$(declare -f inside); inside"
}

# What docs/containers.md tells an operator to do, as the image's user.
inside() {
    [ "$(id -u)" != 0 ]
    if eval "timeout 120 $start" 2>/tmp/refusal; then exit 1; fi
    grep -e --tls-cert /tmp/refusal
    if eval "$health" 2>/dev/null; then exit 1; fi

    token=$(shelfcast token create trial --scope read --scope push)
    eval "exec $start --tls-cert /tls/server.crt --tls-key /tls/server.key --steps 10" &
    service=$!
    trap 'kill $service' EXIT
    until eval "$health" 2>/dev/null; do kill -0 $service && ((SECONDS < 600)) || exit 1; sleep 2; done

    export SHELFCAST_TOKEN=$token SHELFCAST_SERVER_CA=/tls/server.crt
    python - <<'END'
import datetime, os, pathlib
from shelfcast_client import Client, Rows

milk, days = {"store": "north", "sku": "milk"}, (datetime.date.today() - datetime.timedelta(n) for n in range(1, 57))
client = Client(token=os.environ["SHELFCAST_TOKEN"], root_certificates=pathlib.Path("/tls/server.crt").read_bytes())
client.push(
    Rows("sales", [milk | {"date": str(day), "quantity": 10} for day in days]),
    Rows("stock", [milk | {"on_hand": 30}]),
    Rows("suppliers", [{"sku": "milk", "supplier": "dairy", "lead_time_days": 2}]),
)
END
    python /examples/example.py north milk | grep "of milk from dairy"
    trap - EXIT
    kill $service
    wait $service
}

work=$(mktemp --directory)
trap 'buildah rm --all >/dev/null; rm -rf --one-file-system "$work"' EXIT
chmod 755 "$work"
export BUILDAH_ISOLATION=chroot
buildah() { command buildah --root "$work/images" --runroot "$work/run" "$@"; }

debootstrap --variant=minbase --include=ca-certificates bookworm "$work/debian" >"$work/debootstrap.log"
base=$(buildah from scratch)
buildah add --quiet "$base" "$work/debian" /
buildah add --quiet "$base" "$("python$(<.python-version)" -c 'import sys; print(sys.base_prefix)')" /usr/local
buildah config --env PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin "$base"
buildah commit --quiet --rm "$base" "docker.io/library/python:$(<.python-version)-slim-bookworm"
buildah build --pull-never --format docker --tag shelfcast "$@" .
buildah images shelfcast

export work
unshare --net bash -euc "$(declare -f buildah try inside); try"
echo "The image built, turned healthy, forecast over TLS and stopped cleanly."
