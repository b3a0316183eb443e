#!/usr/bin/env bash
# Holds the exported Go API to two baselines: the release in testdata/released-commit, and the commit of the last `make baseline`.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/common.sh

module=$(go list -m)
go -C tools/apidiff build -o "$scratch/apidiff" golang.org/x/exp/cmd/apidiff
for commit in "$(cat testdata/released-commit)" "$(git log -1 --format=%H -- testdata/contract-baseline.json)"; do
  mkdir -p "$scratch/$commit"
  git archive "$commit" | tar -x -C "$scratch/$commit"
  (cd "$scratch/$commit" && "$scratch/apidiff" -m -w "$scratch/baseline.api" "$module")
  "$scratch/apidiff" -m -incompatible "$scratch/baseline.api" "$module" >"$scratch/breaks" 2>"$scratch/log" || { cat "$scratch/log"; exit 1; }
  # An example is a command, which nobody can import; and a new RPC must add a method to the generated client's interface.
  if grep -vE -e "^- package $module/examples/.*: removed$" -e '^- \./gen/.*\.DecisionServiceClient\.\w+: added$' "$scratch/breaks"; then
    fail "a program written against $commit would no longer build"
  fi
done
echo "The exported Go API keeps all of both baselines."
