version: "2"

run:
  build-tags: [e2e]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

linters:
  default: standard
  enable: [depguard, errorlint, funlen, gocognit, lll, modernize, nestif, nolintlint, unconvert, usetesting]
  exclusions:
    presets: [std-error-handling] # Close, Flush, Fprint and Remove.
    rules:
      # A message or a row of a table reads best, and is found by grep, when it stays on one line.
      - linters: [lll]
        source: '^\s*(\w+:\s+|\w+\s+= )?["`].*["`],?$'
      - linters: [lll] # A struct's tag can't be broken.
        source: '`.*help:".*`$'
      - linters: [lll]
        path: (_test\.go|catalog/(settings_table|models)\.go)$
      - linters: [funlen]
        path: _test\.go$
  settings:
    lll: { line-length: 120, tab-width: 4 }
    funlen: { lines: 60, statements: 40 }
    gocognit: { min-complexity: 20 }
    depguard:
      rules:
        # The layers of docs/dev/architecture.md: each rule keeps one layer from all that lie below it.
        interfaces:
          files:
            - &answers "**/internal/{lint,ide}/**"
            - &project "**/internal/{project,session}/**"
            - &claude "**/{frontmatter,internal/claude}/**"
            - &base "**/internal/base/**"
            - "!$test"
          deny:
            - { pkg: github.com/cc-ls/cc-ls/lsp, desc: &up imports point down or within a layer }
            - { pkg: github.com/cc-ls/cc-ls/statusline, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/command, desc: *up }
            - { pkg: go.lsp.dev, desc: only the lsp package knows the protocol }
        answers:
          files: [*project, *claude, *base, "!$test"]
          deny:
            - { pkg: github.com/cc-ls/cc-ls/internal/lint, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/ide, desc: *up }
        project:
          files: [*claude, *base, "!$test"]
          deny:
            - { pkg: github.com/cc-ls/cc-ls/internal/project, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/session, desc: *up }
        claude:
          files: [*base, "!$test"]
          deny:
            - { pkg: github.com/cc-ls/cc-ls/frontmatter, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/claude, desc: *up }
        test-tooling:
          files: ["!$test", "!**/internal/dev/**"]
          deny:
            - { pkg: github.com/cc-ls/cc-ls/internal/dev, desc: only tests may import it }
