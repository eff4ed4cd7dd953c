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
        # The layers of docs/architecture.md: each rule keeps one layer from all that lie below it.
        interfaces:
          files:
            - &answers "**/internal/{lint,ide,explain,history,sessions,hook,fix,install}/**"
            - &project "**/internal/{workspace,config}/**"
            - &models "**/internal/{document,markdown,agent,skill,pattern,permission,settings,compaction,status,holds}/**"
            - &readers "**/{frontmatter,internal/jsontree,internal/transcript,internal/registry}/**"
            - &base "**/internal/{catalog,source,spelling,host,gitignore,js,shell,table,watch}/**"
            - "!$test"
          deny:
            - { pkg: github.com/cc-ls/cc-ls/lsp, desc: &up imports point down or within a layer }
            - { pkg: github.com/cc-ls/cc-ls/statusline, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/report, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/check, desc: *up }
        answers:
          files: [*project, *models, *readers, *base, "!$test"]
          deny:
            - { pkg: github.com/cc-ls/cc-ls/internal/lint, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/ide, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/explain, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/history, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/sessions, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/hook, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/fix, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/install, desc: *up }
        project:
          files: [*models, *readers, *base, "!$test"]
          deny:
            - { pkg: github.com/cc-ls/cc-ls/internal/workspace, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/config, desc: *up }
        models:
          files: [*readers, *base, "!$test"]
          deny:
            - { pkg: github.com/cc-ls/cc-ls/internal/document, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/markdown, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/agent, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/skill, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/pattern, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/permission, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/settings, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/compaction, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/status, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/holds, desc: *up }
        readers:
          files: [*base, "!$test"]
          deny:
            - { pkg: github.com/cc-ls/cc-ls/frontmatter, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/jsontree, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/transcript, desc: *up }
            - { pkg: github.com/cc-ls/cc-ls/internal/registry, desc: *up }
        protocol:
          files: [*answers, *project, *models, *readers, *base, "!$test"]
          deny:
            - { pkg: go.lsp.dev, desc: only the lsp package knows the protocol }
        test-tooling:
          files: ["!$test", "!**/internal/clienttest/**"]
          deny:
            - { pkg: github.com/cc-ls/cc-ls/internal/clienttest, desc: only tests may import it }
