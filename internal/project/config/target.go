package config

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// Sources of a Target that nobody named.
const (
	FromInstalled = "the installed client"
	FromCatalog   = "the newest that cc-ls knows"
)

// Target is the client versions that files must work on.
type Target struct {
	Low, High catalog.Version
	Open      bool   // It also covers every release after High, which is then at least the newest known.
	Source    string // Where it came from: a flag, a file, FromInstalled or FromCatalog.
}

// ParseTarget reads one version (2.1.296), a range (2.1.290..2.1.330) or an open range (2.1.290..).
func ParseTarget(text, from string) (Target, error) {
	first, last, isRange := strings.Cut(strings.TrimSpace(text), "..")
	low, ok := catalog.ParseVersion(first)
	target := Target{Low: low, High: low, Open: isRange && last == "", Source: from}
	switch {
	case target.Open:
		target.High = max(low, catalog.Newest)
	case isRange && ok:
		target.High, ok = catalog.ParseVersion(last)
	}
	if !ok {
		examples := fmt.Sprintf("%[1]v..%[2]v or %[1]v..", catalog.Oldest, catalog.Newest)
		return Target{}, fmt.Errorf("%s is not a Claude Code version such as %v, or a range such as %s",
			source.Quote(text), catalog.Newest, examples)
	}
	if target.High < low {
		return Target{}, fmt.Errorf("the range %s ends before it starts", source.Quote(text))
	}
	return target, nil
}

func (t Target) String() string {
	switch {
	case t.Open:
		return t.Low.String() + ".."
	case t.Low == t.High:
		return t.Low.String()
	}
	return t.Low.String() + ".." + t.High.String()
}

// Known reports whether the catalog has all that the target has, so that an unknown name can't simply be new.
func (t Target) Known() bool {
	return t.Source != FromCatalog && !t.Open && t.Low >= catalog.Oldest && t.High <= catalog.Newest
}

// Choose returns the first target that is given: named, as by a flag or an editor; the
// configuration's; or else fallback's, which is normally Detect.
func (c *Config) Choose(named *Target, fallback func() Target) Target {
	switch {
	case named != nil:
		return *named
	case c.Target != nil:
		return *c.Target
	}
	return fallback()
}

// ClientProgram is the name of Claude Code on the PATH.
const ClientProgram = "claude"

const detectLimit = 2 * time.Second

// Detect returns the version of the installed client, or else the newest in the catalog.
func Detect(h host.Host) Target {
	path := h.LookPath(ClientProgram)
	if path != "" {
		ctx, cancel := context.WithTimeout(context.Background(), detectLimit)
		defer cancel()
		command := exec.CommandContext(ctx, path, "--version")
		command.Env = h.Env
		command.WaitDelay = detectLimit / 10
		output, _ := command.Output() // A client that fails prints no version.
		for word := range strings.FieldsSeq(string(output)) {
			if version, ok := catalog.ParseVersion(word); ok {
				return Target{Low: version, High: version, Source: FromInstalled}
			}
		}
	}
	return Target{Low: catalog.Newest, High: catalog.Newest, Source: FromCatalog}
}
