#!/usr/bin/env bash
# Builds the release archives and their checksums into dist/. `make dist` runs it.
set -euo pipefail
cd "$(dirname "$0")/.."
version=$1 ldflags=$2

rm -rf dist
mkdir dist
for platform in ${PLATFORMS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64}; do
  name=plumbline_${version}_${platform/\//_}
  mkdir "dist/$name"
  export CGO_ENABLED=0 GOOS=${platform%/*} GOARCH=${platform#*/}
  go build -trimpath -ldflags "$ldflags" -o "dist/$name/" ./cmd/plumbline
  go -C clients/maintenance build -trimpath -ldflags "$ldflags" -o "$PWD/dist/$name/" ./cmd/plumbline-maintenance
  cp README.md "dist/$name/"
  if [[ $platform == windows/* ]]; then
    (cd dist && zip -qr "$name.zip" "$name")
  else
    tar -C dist -czf "dist/$name.tar.gz" "$name"
  fi
  rm -r "dist/${name:?}"
done
cd dist
shasum -a 256 plumbline_* | tee checksums.txt
