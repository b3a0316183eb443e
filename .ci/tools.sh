#!/usr/bin/env bash
# Installs the programs from conda-forge that .ci/run needs, into the user's cache.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/common.sh

# conda NAME PACKAGE... makes an environment, again if its packages have changed.
conda() {
  local prefix=$tools/$1
  if [[ $(cat "$prefix/.packages" 2>/dev/null) != "${*:2}" ]]; then
    rm -rf "$prefix"
    micromamba create -y -q -p "$prefix" -c conda-forge "${@:2}"
    echo "${*:2}" >"$prefix/.packages"
  fi
}
conda python python=3.11 grpcio=1.83 protobuf=7.35 python-build setuptools pip pytest ruff=0.16 mypy=2.3 types-protobuf
conda programs kubernetes-server=1.34 kubernetes-client=1.34 etcd grpcurl actionlint=1.7
conda terraform terraform=1.15.5 terraform-provider-google=7.33.0
