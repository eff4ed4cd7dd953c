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
  enable: [depguard, errorlint, modernize, nolintlint, unconvert, usetesting]
  exclusions:
    presets: [std-error-handling] # Close, Flush, Fprint and Remove.
  settings:
    depguard:
      rules:
        # The floors of docs/architecture.md: each rule keeps one floor from all that lie below it.
        faces:
          files:
            - &answers "**/internal/{lint,ide,explain,history,sessions,hook,fix,install}/**"
            - &world "**/internal/{workspace,config}/**"
            - &models "**/internal/{agent,skill,pattern,permission,settings,compaction,status,holds}/**"
            - &readers "**/{frontmatter,internal/jsontree,internal/transcript,internal/registry}/**"
            - &ground "**/internal/{catalog,source,host,gitignore,js,shell,table,watch}/**"
            - "!$test"
          deny:
            - { pkg: github.com/cc-ls/cc-ls/lsp, desc: &up imports point down or along a floor }
            - { pkg: github.com/cc-ls/cc-ls/statusline, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/report, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/check, desc: *up }
        answers:
          files: [*world, *models, *readers, *ground, "!$test"]
          deny:
            - { pkg: github.com/cc-ls/cc-ls/internal/lint, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/ide, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/explain, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/history, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/sessions, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/hook, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/fix, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/install, desc: *up }
        world:
          files: [*models, *readers, *ground, "!$test"]
          deny:
            - { pkg: github.com/cc-ls/cc-ls/internal/workspace, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/config, desc: *up }
        models:
          files: [*readers, *ground, "!$test"]
          deny:
            - { pkg: github.com/cc-ls/cc-ls/internal/agent, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/settings, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/compaction, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/status, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/holds, desc: *up }
        readers:
          files: [*ground, "!$test"]
          deny:
            - { pkg: github.com/cc-ls/cc-ls/frontmatter, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/jsontree, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/transcript, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/registry, desc: *up }
        protocol:
          files: [*answers, *world, *models, *readers, *ground, "!$test"]
          deny:
            - { pkg: go.lsp.dev, desc: only the lsp package knows the protocol }
        test-tooling:
          files: ["!$test", "!**/internal/clienttest/**"]
          deny:
            - { pkg: github.com/cc-ls/cc-ls/internal/clienttest, desc: only tests may import it }
