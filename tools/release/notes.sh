#!/usr/bin/env bash
# Prints what a changelog says under the heading "## VERSION", which may go on with a date.
set -euo pipefail
usage="usage: notes.sh VERSION [CHANGELOG]"
version=${1:?$usage}
changelog=${2:-$(dirname "$0")/../../CHANGELOG.md}

notes=$(awk -v version="$version" '/^## / { inside = $2 == version; next } inside' "$changelog" | sed '/./,$!d')
if [[ -z $notes ]]; then
  echo "$changelog has nothing under \"## $version\". Give its section \"Unreleased\" that heading, and tag again." >&2
  exit 1
fi
# A release's page is not in the repository, so a link to one of its files must be whole.
files=https://github.com/plumbline-k8s/plumbline/blob/$version
sed -E "s,\]\(([^):#][^):]*)\),]($files/\1),g" <<<"$notes"
