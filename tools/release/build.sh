#!/usr/bin/env bash
# Builds every file of a release into dist/, and publishes nothing. Further arguments go to `buildah build`.
set -euo pipefail
version=${1:?usage: build.sh VERSION [ARGUMENT...]}
cd "$(dirname "$0")/../.."

# A release has the form that the Action downloads by, and that both Python and npm take.
if [[ ! $version =~ ^v[0-9]+\.[0-9]+\.[0-9]+(-rc\.[0-9]+)?$ ]]; then
  echo "$version is not a version such as v1.2.3 or v1.2.3-rc.1." >&2
  exit 1
fi
notes=$(tools/release/notes.sh "$version") # first, since it is the step most likely to fail

make dist "VERSION=$version"
tools/release/packages.sh "$version" dist
tools/release/images.sh "$version" dist "${@:2}"
cd dist
shasum -a 256 plumbline* >checksums.txt
echo "$notes" >notes.md
