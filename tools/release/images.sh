#!/usr/bin/env bash
# Builds the two images into a folder, as archives for `docker load`. Further arguments go to `buildah build`.
set -euo pipefail
usage="usage: images.sh VERSION FOLDER [ARGUMENT...]"
version=${1:?$usage}
folder=$(realpath "${2:?$usage}")
cd "$(dirname "$0")/../.."

# The OCI format has no HEALTHCHECK.
build=(buildah build --format docker --build-arg "VERSION=$version" "${@:3}")
archive() { echo "docker-archive:$folder/${1}_${version}_image.tar:localhost/$1:$version"; }
"${build[@]}" --target maintenance --tag "$(archive plumbline-maintenance)" .
"${build[@]}" --tag "$(archive plumbline)" .
