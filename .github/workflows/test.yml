name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  go:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26" # The newest patch; go.mod would give exactly 1.26.0.
          check-latest: true
      - run: go test ./...
        shell: bash

  everything:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    container:
      image: golang:1.26-bookworm
      # The real client and Wine run in namespaces of their own. The init reaps the processes that tests end.
      options: --privileged --init
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: apt-get update -qq && apt-get install -qq -y bzip2
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: git config --system --add safe.directory '*' && .ci/run
