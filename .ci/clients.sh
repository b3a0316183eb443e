#!/usr/bin/env bash
# Builds the wheel and the npm tarball, installs each outside the checkout, and tests it against the real binary.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/common.sh

go build -o "$scratch/plumbline" ./cmd/plumbline
go build -o "$scratch/recorder" ./internal/testkit/recorder/serve
go run ./internal/testkit/dumpcases >"$scratch/cases.jsonl"
cd "$scratch"
certificate() { openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj "/CN=$1" -keyout "$1.key" -out "$1.crt" "${@:2}" 2>/dev/null; }
certificate ca
certificate own -CA ca.crt -CAkey ca.key -addext subjectAltName=DNS:localhost,IP:127.0.0.1 -addext basicConstraints=CA:FALSE
echo test-token >tokens
export TEST_RECORDER=$scratch/recorder
export TEST_BINARY=$scratch/plumbline TEST_CREDENTIALS=$scratch TEST_REPOSITORY=$root TEST_CASES=$scratch/cases.jsonl

PYTHON=$python_bin/python "$root/tools/release/packages.sh" v0.0.1-rc.1 "$scratch"
"$python_bin/python" -m venv --system-site-packages python
python/bin/python -m pip install --quiet --no-index --no-deps ./*-0.0.1rc1-*.whl
cp -r "$root/clients/python/tests" python-tests
python/bin/python -m pytest -q python-tests
# The oldest libraries that the wheel allows are Debian's.
OLDEST=$(echo python/lib/python3*/site-packages)
PYTHONPATH=$OLDEST /usr/bin/python3 python-tests/oldest_libraries.py
# Its types reach a caller.
cat >typed.py <<'PYTHON'
import plumbline
from plumbline.v1 import ValidateNTHRequest, Verdict

valid: bool = plumbline.Client().validate_nth({}).valid
passes: bool = plumbline.Client().validate_nth(ValidateNTHRequest()).verdict == Verdict.VERDICT_PASS
wrong: int = plumbline.Client().validate_nth({})  # type: ignore[assignment]
PYTHON
"$python_bin/mypy" --strict --python-executable python/bin/python typed.py

mkdir node && cd node
echo '{"type": "module"}' >package.json
npm install --silent --no-audit --no-fund ../plumbline-k8s-client-0.0.1-rc.1.tgz
cp -r "$root/clients/typescript/test" .
node --test test/*.test.js
cat >typed.ts <<'TYPESCRIPT'
import { connect } from "@plumbline-k8s/client";

export const valid: boolean = (await connect().validateNTH({})).valid;
await connect().validateNTH({ nodeTerminationHandler: { managedASGTag: "team" } });
// @ts-expect-error: a misspelt key
await connect().validateNTH({ kopsVerison: "1.28.4" });
TYPESCRIPT
"$root/clients/typescript/node_modules/.bin/tsc" --noEmit --strict --skipLibCheck --module nodenext --target es2022 typed.ts
