#!/usr/bin/env bash
# Probes the newest release of a provider that conda-forge has. Further arguments go to `probe plan`.
# It needs micromamba, and root or user namespaces. The rows stay in .cache/PROVIDER.jsonl.
set -euo pipefail
provider=${1:?usage: newest.sh aws|google [ARGUMENT...]}
cd "$(dirname "$0")/../.."

prefix=$(mktemp -d)
trap 'rm -rf "$prefix"' EXIT
micromamba create -y -q -p "$prefix/conda" -c conda-forge terraform "terraform-provider-$provider"
binary=$(find "$prefix/conda" -type f -name "terraform-provider-${provider}_v*")
echo "Probing ${binary##*/}"
go -C tools/probe build -o "$prefix/probe" .
mkdir -p .cache
"$prefix/probe" plan -terraform "$prefix/conda/bin/terraform" "${@:2}" "$binary" ".cache/$provider.jsonl"
