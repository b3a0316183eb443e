#!/usr/bin/env bash
# Installs Debian's packages that .ci/run needs, unless they are there already.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/common.sh

debian=(protobuf-compiler protobuf-compiler-grpc python3-grpcio python3-protobuf buildah busybox-static ca-certificates curl jq openssl shellcheck chromium firefox-esr gcc make iproute2)
if ! dpkg -s "${debian[@]}" >/dev/null 2>&1; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${debian[@]}" >/dev/null
fi
