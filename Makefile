# build, test and demo need only Go and make. CONTRIBUTING.md says what the others need.

VERSION   ?= 0.1.0
PLATFORM  ?= $(shell go env GOOS)_$(shell go env GOARCH)
PLATFORMS ?= $(foreach os,linux darwin windows,$(os)_amd64 $(os)_arm64)

BUILD  := CGO_ENABLED=0 go build -trimpath -ldflags '-s -w'
E2E    := go test -tags e2e -count 1 -parallel 1 -timeout 30m ./internal/dev/e2e
VSCODE := editors/vscode
NPM    := $(VSCODE)/node_modules/.package-lock.json

.PHONY: build test demo bench lint test-editors test-install test-client test-windows test-arm64 extension launcher vsix dist
.DELETE_ON_ERROR:

build:
	$(BUILD) -o bin/ ./cmd/...

test:
	go test ./...

# On a copy, with an empty home folder, so that your own settings don't change the output.
demo: build
	@set -e; temp=$$(mktemp -d); pids=; trap 'rm -rf "$$temp"; kill $$pids' EXIT; \
	for session in 1 2 3 4; do sleep 60 & pids="$$pids $$!"; done; \
	cp -R examples/project "$$temp"; cd "$$temp/project"; mv claude .claude; \
	run() { echo "\$$ $$*"; env -i HOME="$$temp" PATH="$(CURDIR)/bin" TZ=UTC TERM="$$TERM" NO_COLOR="$$NO_COLOR" "$$@"; }; \
	status=0; run cc-ls check --claude-version 2.1.358 || status=$$?; test $$status = 1; echo; \
	run cc-statusline --now 1798228294 < "$(CURDIR)/examples/payload.json"; echo; \
	HOME="$$temp" sh "$(CURDIR)/examples/open-sessions.sh" $$pids; run cc-ls sessions --now 1798251000

bench:
	go test -run '^$$' -bench . -benchtime 1x -p 1 ./internal/dev/bench ./lsp ./internal/command/history ./internal/session/undo

lint: .cache/env/lint .cache/env/actionlint $(NPM)
	for os in linux darwin windows; do GOOS=$$os go vet -tags e2e ./... || exit; done
	.cache/env/lint/bin/golangci-lint run --allow-parallel-runners
	.cache/env/lint/bin/shellcheck .ci/run .ci/test-* .ci/wine packaging/*.sh
	.cache/env/actionlint/bin/actionlint -shellcheck .cache/env/lint/bin/shellcheck
	$(VSCODE)/node_modules/.bin/tsc -p packaging/npm
	npm --prefix $(VSCODE) run lint
	go run ./internal/dev/clienttest/cmd/test-client -only types

test-editors: build vsix .cache/env/editors .cache/env/code-server
	VSIX="$(CURDIR)/dist/cc-ls_$(VERSION)_$(PLATFORM).vsix" $(E2E) -run TestEditors

test-install: build launcher release.$(PLATFORM) .cache/env/pre-commit
	VERSION=$(VERSION) PLATFORM=$(PLATFORM) $(E2E) -run TestInstall

test-client: $(NPM)
	go run ./internal/dev/clienttest/cmd/test-client \
		$(if $(CLIENT),-client $(CLIENT)) $(if $(SEED),-seed $(SEED)) $(if $(FILES),-files $(FILES))

# PowerShell doesn't run under Wine, so its Linux build tries the commands that the installers write.
test-windows: .cache/env/wine .cache/env/wine-tools .cache/env/pwsh
	PATH="$(CURDIR)/.cache/env/pwsh/bin:$$PATH" go test -count 1 -run TestShells ./internal/command/install
	.ci/test-windows ./...

test-arm64:
	.ci/test-arm64

vsix: release.$(PLATFORM)

dist: launcher $(addprefix release.,$(PLATFORMS))
	cd dist && shasum -a 256 cc-ls_$(VERSION)_* > checksums.txt

release.%: extension
	sh packaging/package.sh $(VERSION) $(subst _, ,$*)

launcher: $(NPM)
	sh packaging/launcher.sh $(VERSION)

extension: $(NPM)
	npm --prefix $(VSCODE) run build

$(NPM): $(VSCODE)/package-lock.json
	npm --prefix $(VSCODE) ci

.cache/env/wine:
	.ci/wine install "$(CURDIR)/$@" || { rm -rf $@; exit 1; }

# Git Bash can't fork under Wine, so a shell and tools that are written in Go stand in for it.
.cache/env/wine-tools: INSTALL = GOMODCACHE="$$(go env GOMODCACHE)" GOOS=windows GOARCH=amd64 GOBIN= GOPATH="$(CURDIR)/$@" go install
.cache/env/wine-tools:
	$(INSTALL) $(foreach tool,cat head mkdir sleep tr,github.com/u-root/u-root/cmds/core/$(tool)@v0.15.0) && \
	$(INSTALL) mvdan.cc/sh/v3/cmd/gosh@v3.12.0 && mv $@/bin/windows_amd64/gosh.exe $@/bin/windows_amd64/sh.exe || { rm -rf $@; exit 1; }

# The other test tools come from conda-forge. Delete a folder to install it again.
.cache/env/lint:        PACKAGES := golangci-lint=2.12.2 shellcheck=0.11.0
.cache/env/editors:     PACKAGES := nvim=0.12.2 helix=25.07.1 tmux
.cache/env/code-server: PACKAGES := code-server=4.114.0
.cache/env/pre-commit:  PACKAGES := pre-commit=4.7.0
.cache/env/actionlint:  PACKAGES := actionlint=1.7.12
.cache/env/pwsh:        PACKAGES := powershell=7.6.6
.cache/env/%:
	micromamba create -q -y -p "$(CURDIR)/$@" -c conda-forge $(PACKAGES) || { rm -rf $@; exit 1; }
