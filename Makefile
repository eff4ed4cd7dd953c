# build, test, demo and bench need only Go and make. docs/install.md says what the others need.

VERSION  ?= 0.1.0
PLATFORM ?= $(shell go env GOOS)-$(shell go env GOARCH)
PLATFORMS ?= $(foreach os,linux darwin windows,$(os)-amd64 $(os)-arm64)

VSCODE := editors/vscode
GO_BUILD := CGO_ENABLED=0 go build -trimpath

.PHONY: build test demo bench lint

build:
	$(GO_BUILD) -o bin/ ./cmd/...

test:
	go test ./...

bench:
	go test -run '^$$' -bench . -benchtime 1x -p 1 ./internal/bench ./lsp ./internal/history
