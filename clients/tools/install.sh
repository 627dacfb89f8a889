#!/usr/bin/env bash
# Installs what generates the Java, Go, TypeScript and C# SDKs and builds their examples, and Docker Compose.
# It needs Debian 12, whose versions of the generators the committed code has, with npm and micromamba.
set -euo pipefail
cd "$(dirname "$0")/../.."

debian=(
    protobuf-compiler protobuf-compiler-grpc-java-plugin protoc-gen-go protoc-gen-go-grpc
    golang-go golang-google-grpc-dev golang-google-protobuf-dev golang-github-golang-protobuf-1-5-dev
    default-jdk-headless maven libgrpc-java libprotobuf-java
    # libgrpc-java needs these and does not say so.
    libanimal-sniffer-java libgeronimo-annotation-1.3-spec-java libgoogle-common-protos-java
    libgoogle-gson-java libnetty-java libnetty-tcnative-java libperfmark-java
    junit5 libexec-maven-plugin-java libmaven-compiler-plugin-java libmaven-jar-plugin-java
    libmaven-resources-plugin-java
)
sudo=$([ "$(id -u)" = 0 ] || echo sudo)
$sudo apt-get update --quiet
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install --quiet --yes --no-install-recommends "${debian[@]}"

micromamba create --yes --quiet --prefix "$PWD/build/sdk" --channel conda-forge libgrpc=1.83.1 docker-compose=5.5.1

npm ci --prefix clients/typescript --no-audit --no-fund
