name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    # .ci/run wants root on Debian 12, and buildah wants to mount.
    container:
      image: node:20-bookworm
      options: --privileged
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the Go API is compared with the last release
      - uses: actions/setup-go@v6
        with:
          go-version: 1.26.x
      - uses: mamba-org/setup-micromamba@v2
      - run: git config --global --add safe.directory "$PWD" && bash .ci/run
