#!/usr/bin/env bash
# Prints the commit that the Action compares with, once it is in the clone. It prints nothing if there is to be no base.
set -euo pipefail

fail() {
  echo "::error title=plumbline::$1" >&2
  exit 3
}

is_shallow() { [[ $(git rev-parse --is-shallow-repository) == true ]]; }

fetch() {
  git fetch --quiet --no-tags --no-recurse-submodules "$@" >&2 ||
    fail "Git could not fetch the base. Give actions/checkout fetch-depth: 0, so that nothing has to be fetched."
}

require_clone() {
  git rev-parse --verify --quiet HEAD >/dev/null ||
    fail "There is no Git clone to take the base from. Run actions/checkout first, or give the input base: none."
}

# use_commit ID prints a full commit id. It fetches only that commit, and leaves a full clone full.
use_commit() {
  local depth=()
  if is_shallow; then depth=(--depth=1); fi
  git cat-file -e "$1^{commit}" 2>/dev/null || fetch ${depth[@]+"${depth[@]}"} origin "$1"
  echo "$1"
}

# parent N prints a parent of HEAD. It reads the commit itself, since a shallow clone's history shows none.
parent() { git cat-file commit HEAD | sed -n '1,/^$/s/^parent //p' | sed -n "$1p"; }

pull_request_base() {
  local head=$PLUMBLINE_ACTION_PULL_REQUEST_HEAD target=refs/remotes/origin/$GITHUB_BASE_REF
  # GitHub's merge commit. Its first parent may be newer than the event's base.sha, and what was merged in between
  # is no part of the pull request.
  if [[ $(parent 2) == "$head" ]]; then
    use_commit "$(parent 1)"
    return
  fi
  # Any other checkout needs history, to find where the branches part.
  if is_shallow; then
    fetch --unshallow origin "+refs/heads/$GITHUB_BASE_REF:$target"
  elif ! git rev-parse --verify --quiet "$target" >/dev/null; then
    fetch origin "+refs/heads/$GITHUB_BASE_REF:$target"
  fi
  # pull_request_target checks out the target branch, which would be compared with itself, and pass.
  git merge-base --is-ancestor "$head" HEAD 2>/dev/null ||
    fail "The checkout does not hold the pull request. Give actions/checkout ref: $head, or give the input base: none."
  git merge-base "$target" HEAD || fail "The pull request shares no history with its target branch."
}

base=${PLUMBLINE_ACTION_BASE:-auto}
if [[ $base == none || $base =~ ^0{40,64}$ ]]; then # the zeros are what a push gives for a new branch
  exit 0
elif [[ $base =~ ^[0-9a-f]{40,64}$ ]]; then
  require_clone
  use_commit "$base"
elif [[ $base != auto ]]; then
  echo "$base"
elif [[ -n ${PLUMBLINE_ACTION_PULL_REQUEST_HEAD:-} && ${GITHUB_EVENT_NAME:-} =~ ^pull_request(_target)?$ ]]; then
  require_clone
  pull_request_base
elif [[ ${GITHUB_EVENT_NAME:-} == merge_group ]]; then
  require_clone
  use_commit "$PLUMBLINE_ACTION_MERGE_GROUP_BASE"
fi
# A push gets no base. Compared with the push before it, a branch would pass as soon as anything else was pushed to it.
