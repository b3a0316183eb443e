#!/usr/bin/env bash
# Lists each enum's values in its class, in the Python stubs that are given. Debian's protoc declares them only in the module,
# so a type checker would refuse Verdict.VERDICT_PASS.
set -euo pipefail

for stub; do
  awk '
    NR == FNR { if (/^[A-Z0-9_]+: [A-Za-z]+$/) members[$2] = members[$2] "    " $1 " _ClassVar[" $2 "]\n"; next }
    { print }
    /^class .*EnumTypeWrapper/ { split($2, name, "("); printf "%s", members[name[1]] }
  ' "$stub" "$stub" >"$stub.new"
  mv "$stub.new" "$stub"
done
