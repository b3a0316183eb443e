#!/usr/bin/env bash
# Builds the Dockerfile with buildah, and calls the container. There may be no registry to pull
# golang from, so a stand-in with this machine's Go is the builder.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/common.sh

export BUILDAH_ISOLATION=chroot BUILDAH_FORMAT=docker # the OCI format has no HEALTHCHECK
buildah=(buildah --storage-driver vfs --root "$scratch/storage" --runroot "$scratch/run")

go mod download
go -C clients/maintenance mod download
builder=$("${buildah[@]}" from scratch)
files=$("${buildah[@]}" mount "$builder")
install -D /bin/busybox "$files/bin/sh"
for applet in mkdir cp; do ln "$files/bin/sh" "$files/bin/$applet"; done
install -D -m 644 /etc/ssl/certs/ca-certificates.crt "$files/etc/ssl/certs/ca-certificates.crt"
mkdir "$files/tmp"
"${buildah[@]}" config --env PATH=/usr/local/go/bin:/bin --env GOMODCACHE=/modules --env GOCACHE=/cache --env GOPROXY=off "$builder"
"${buildah[@]}" commit --quiet "$builder" localhost/builder >/dev/null

tools/release/images.sh v0.0.1-test "$scratch" "${buildah[@]:1}" --quiet --pull-never --build-arg BUILDER=localhost/builder \
  -v "$(go env GOROOT):/usr/local/go:ro" -v "$(go env GOMODCACHE):/modules:ro" -v "$(go env GOCACHE):/cache" >/dev/null
maintenance=$("${buildah[@]}" from --quiet "docker-archive:$scratch/plumbline-maintenance_v0.0.1-test_image.tar")
"${buildah[@]}" run "$maintenance" -- /plumbline-maintenance --version | grep ' v0.0.1-test$'

container=$("${buildah[@]}" from --quiet "docker-archive:$scratch/plumbline_v0.0.1-test_image.tar")
"${buildah[@]}" inspect --type image localhost/plumbline:v0.0.1-test | jq -e '.Docker.config | .User == "65532:65532" and .Healthcheck.Test[1:] == ["/plumbline", "health"]'
files=$("${buildah[@]}" mount "$container")
diff <(cd "$files" && find . -type f -perm -004 | sort) <(printf '%s\n' ./etc/ssl/certs/ca-certificates.crt ./plumbline)
"${buildah[@]}" run "$container" -- /plumbline version | grep '^plumbline v0.0.1-test '
# The container shares this machine's network, so it is kept to loopback.
start "$scratch/log" "${buildah[@]}" run "$container" -- /plumbline serve --grpc-addr 127.0.0.1:0 --http-addr 127.0.0.1:0
grpc=$(address_in "$scratch/log" grpc)
curl -sS --noproxy '*' -d @examples/requests/nth.json "http://$(address_in "$scratch/log" http)/v1/nth:validate" | jq -e .valid
"${buildah[@]}" run --env "PLUMBLINE_GRPC_ADDR=:${grpc##*:}" "$container" -- /plumbline health
