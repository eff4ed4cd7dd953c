name: Newest client

on:
  schedule:
    - cron: "17 5 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  compare:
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
      - run: sudo apt-get update -qq && sudo apt-get install -qq -y libfaketime tmux
      - name: Compare cc-ls with the newest release
        shell: bash
        run: |
          version=$(npm view @anthropic-ai/claude-code version)
          echo "Claude Code $version" | tee client.log
          # Root, for the network namespace.
          sudo env "PATH=$PATH" GOFLAGS=-buildvcs=false make test-client CLIENT="$version" 2>&1 | tee -a client.log
      - if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: log
          path: client.log

  # A job of its own, so that the client never runs beside a token that can write.
  report:
    needs: compare
    if: failure()
    runs-on: ubuntu-latest
    permissions:
      issues: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: log
      - name: Open one issue for each release that differs
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          title="cc-ls differs from $(head -n 1 client.log)"
          if ! gh issue list --state all --search "in:title \"$title\"" --json title --jq '.[].title' | grep -qxF "$title"; then
            { echo "docs/dev/real-client.md says how to support a new release."; echo; tail -n 150 client.log | cut -c 1-300 | sed 's/^/    /'; } |
              gh issue create --title "$title" --body-file -
          fi
