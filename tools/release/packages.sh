#!/usr/bin/env bash
# Builds the wheel and the npm tarball into a folder, with a tag's version. PYTHON needs the packages build and setuptools.
set -euo pipefail
usage="usage: packages.sh VERSION FOLDER"
version=${1:?$usage}
version=${version#v}
folder=$(realpath "${2:?$usage}")
cd "$(dirname "$0")/../.."
make --silent clients/typescript/node_modules/.package-lock.json

# The version is written into copies, so that the checkout stays as it is.
copies=$(mktemp -d)
trap 'rm -rf "$copies"' EXIT
git ls-files -co --exclude-standard -z clients/python clients/typescript | xargs -0 cp --parents -t "$copies"
ln -s "$PWD/clients/typescript/node_modules" "$copies/clients/typescript/"

cd "$copies/clients/python"
sed -i "s/^version = .*/version = \"$version\"/" pyproject.toml
"${PYTHON:-python3}" -m build --wheel --no-isolation --outdir "$folder" . >../build.log 2>&1 || { cat ../build.log; exit 1; }

cd ../typescript
npm pkg set "version=$version"
npm pack --silent --pack-destination "$folder"
