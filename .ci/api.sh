#!/usr/bin/env bash
# Holds the exported Go API to that of the last release, whose commit is in testdata/released-commit.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/common.sh

module=$(go list -m)
go -C tools/apidiff build -o "$scratch/apidiff" golang.org/x/exp/cmd/apidiff
mkdir "$scratch/released"
git archive "$(cat testdata/released-commit)" | tar -x -C "$scratch/released"
(cd "$scratch/released" && "$scratch/apidiff" -m -w "$scratch/released.api" "$module")
"$scratch/apidiff" -m -incompatible "$scratch/released.api" "$module" >"$scratch/breaks" 2>"$scratch/log" || { cat "$scratch/log"; exit 1; }
# An example is a command, which nobody can import; and a new RPC must add a method to the generated client's interface.
if grep -vE -e "^- package $module/examples/.*: removed$" -e '^- \./gen/.*\.DecisionServiceClient\.\w+: added$' "$scratch/breaks"; then
  fail "a program written against the last release would no longer build"
fi
echo "The exported Go API keeps all of the last release."
