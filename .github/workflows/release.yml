name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26" # The newest patch; go.mod would give exactly 1.26.0.
          check-latest: true
          cache: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: make dist VERSION="${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v6
        with:
          name: dist
          path: dist
          overwrite: true

  # A job of its own: no build tool runs beside these rights, and a second try publishes the same bytes.
  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
      id-token: write # npm's trusted publishing.
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm install --global 'npm@^11.5.1' # The first with trusted publishing.
      - uses: actions/download-artifact@v7
        with:
          name: dist
          path: dist
      - run: sh packaging/publish.sh "${GITHUB_REF_NAME#v}"
        env:
          GH_TOKEN: ${{ github.token }}
