#!/usr/bin/env bash
# Gives the Action a release's binary, if it is pinned to that release's tag.
# Its outputs are `downloaded`, or else `cache-key`, which stands for the source that must be built.
set -euo pipefail

folder=$RUNNER_TEMP/plumbline-action
version=${PLUMBLINE_ACTION_REF:-}

fail() {
  echo "::error title=plumbline::$1" >&2
  exit 3
}

sha256() { if command -v sha256sum >/dev/null; then sha256sum "$@"; else shasum -a 256 "$@"; fi; }

# download NAME fetches one of the release's files into the working folder.
download() {
  local address=$PLUMBLINE_ACTION_SERVER/$PLUMBLINE_ACTION_REPOSITORY/releases/download/$version/$1
  curl --fail --silent --show-error --location --retry 3 --output "$1" "$address" ||
    fail "Could not download $address. To build from source, pin the Action to a commit."
}

# source_hash changes with any file that the binary may be built from.
source_hash() {
  cd "$GITHUB_ACTION_PATH"
  find go.mod go.sum clients/go cmd gen internal server \( -name testdata -o -name node_modules \) -prune -o \
    -type f -print | LC_ALL=C sort | git hash-object --no-filters --stdin-paths | sha256 | cut -c 1-32
}

# Windows' archive is a zip file, which the runner's bash may have no program for, so Windows builds.
case $RUNNER_OS/$RUNNER_ARCH in
Linux/X64) platform=linux_amd64 ;;
Linux/ARM64) platform=linux_arm64 ;;
macOS/X64) platform=darwin_amd64 ;;
macOS/ARM64) platform=darwin_arm64 ;;
*) platform= ;;
esac

# An earlier step may have left another version's binary.
rm -rf "$folder"
mkdir -p "$folder"
if [[ -z $platform || ! $version =~ ^v[0-9]+\.[0-9]+\.[0-9]+(-rc\.[0-9]+)?$ ]]; then
  hash=$(source_hash)
  echo "cache-key=plumbline-$RUNNER_OS-$RUNNER_ARCH-$hash" >>"$GITHUB_OUTPUT"
  exit 0
fi

cd "$folder"
name=plumbline_${version}_$platform
download checksums.txt
download "$name.tar.gz"
grep -qxF "$(sha256 "$name.tar.gz")" checksums.txt ||
  fail "$name.tar.gz does not have the checksum that the release's checksums.txt gives, so it was not run."
tar -xzf "$name.tar.gz" --strip-components=1 "$name/plumbline"
echo downloaded=true >>"$GITHUB_OUTPUT"
