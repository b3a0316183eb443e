# What can go wrong without a commit here: a provider that changes what it replaces, and a newly known vulnerability.
name: Upstream
on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  probe:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        provider: [aws, google]
    # The probe makes a network namespace.
    container:
      image: node:20-bookworm
      options: --privileged
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: 1.26.x
      - uses: mamba-org/setup-micromamba@v2
      - run: git config --global --add safe.directory "$PWD" && tools/probe/newest.sh ${{ matrix.provider }}
      - uses: actions/upload-artifact@v4
        if: ${{ failure() }}
        with:
          name: rows-${{ matrix.provider }}
          path: .cache/${{ matrix.provider }}.jsonl
          include-hidden-files: true
  vulnerabilities:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        module: [., clients/maintenance]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: 1.26.x
          check-latest: true
      - run: go run golang.org/x/vuln/cmd/govulncheck@latest ./...
        working-directory: ${{ matrix.module }}
