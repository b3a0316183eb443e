# shellcheck shell=bash disable=SC2034
# Sourced by the scripts beside it, from the repository's root.

root=$PWD
tools=${XDG_CACHE_HOME:-$HOME/.cache}/plumbline-ci
python_bin=$tools/python/bin # not on PATH: it holds a protoc whose output older protobufs cannot import
scratch=$(mktemp -d)
background=()

clean_up() {
  for ((i = ${#background[@]} - 1; i >= 0; i--)); do
    kill "${background[i]}" 2>/dev/null || continue
    wait "${background[i]}" || true
  done
  chmod -R u+w "$scratch" && rm -rf "$scratch"
}
trap clean_up EXIT

fail() {
  echo "FAILED: $1" >&2
  exit 1
}

# start LOG COMMAND... runs a command until the script ends.
start() {
  "${@:2}" >"$1" 2>&1 &
  background+=($!)
}

# await LOG COMMAND... repeats a command until it succeeds, and shows the log if it never does.
await() {
  for _ in $(seq 600); do
    "${@:2}" >/dev/null 2>&1 && return
    sleep 0.1
  done
  tail -n 30 "$1" >&2
  fail "gave up waiting for: ${*:2}"
}

# address_in LOG grpc|http prints where a Plumbline server is listening, once it is.
address_in() {
  await "$1" grep '"msg":"serving"' "$1"
  grep '"msg":"serving"' "$1" | jq -r ".$2"
}
