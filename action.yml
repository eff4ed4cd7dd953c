name: cc-ls
description: Check what Claude Code will really do with this repository's agents, skills, hooks and settings.
branding: { icon: check-circle, color: orange }

inputs:
  new-since:
    description: Report only what this commit doesn't have. By default the base of a pull request or a merge queue; "" reports everything.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
  strict:
    description: With true, warnings fail too.
    default: "false"
  sarif:
    description: With true, every finding also goes to code scanning, which needs security-events set to write.
    default: "false"
  working-directory:
    description: Where the repository is checked out.
    default: .

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version: "1.26"
        cache: false
    - name: Build cc-ls
      shell: bash
      env:
        CGO_ENABLED: "0"
        GOFLAGS: -buildvcs=false
        GOWORK: "off"
      run: go -C "$GITHUB_ACTION_PATH" build -o "$RUNNER_TEMP/cc-ls/" ./cmd/cc-ls
    - name: Write SARIF
      if: inputs.sarif == 'true'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: '"$RUNNER_TEMP/cc-ls/cc-ls" check --format sarif >"$RUNNER_TEMP/cc-ls.sarif" || test $? = 1'
    - if: inputs.sarif == 'true'
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ runner.temp }}/cc-ls.sarif
        checkout_path: ${{ github.workspace }}/${{ inputs.working-directory }}
    - name: Check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        NEW_SINCE: ${{ inputs.new-since }}
        STRICT: ${{ inputs.strict }}
        PULL_BASE: ${{ github.event.pull_request.base.sha }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
      run: sh "$GITHUB_ACTION_PATH/packaging/action.sh" "$RUNNER_TEMP/cc-ls/cc-ls"
