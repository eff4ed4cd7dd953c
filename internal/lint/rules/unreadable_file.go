package rules

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
)

var unreadableFile = &Rule{
	Name:    "unreadable-file",
	Summary: "A file can't be read.",
	Help:    "The file is a broken link, a loop of links, a pipe or a device, or its permissions forbid reading it. The other files are still checked.",
	Example: Example{Path: examplePath, Wrong: LinkPrefix + "moved-away.md\n", Right: agentWith("model: sonnet")},
	kinds:   append(slices.Clip(catalog.Kinds), catalog.Config, catalog.UnreadableFolder),
	run:     checkUnreadable,
}

// LinkPrefix begins the text of an example that stands for a symbolic link.
const LinkPrefix = "(a symbolic link to) "

func checkUnreadable(p *lint.Pass) {
	cause := p.File.Err
	if cause == nil {
		return
	}
	if failure, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = failure.Err
	}
	what := "this file can't be read: "
	if p.Kind == catalog.UnreadableFolder {
		what = "this folder can't be read: "
	}
	d := lint.Diagnostic{Severity: lint.Error, Effect: lint.Skipped, Covers: lint.WholeFile, Message: what + source.Printable(cause.Error())}
	switch tooBig := errors.Is(cause, host.ErrTooLarge); {
	case errors.Is(cause, fs.ErrNotExist):
		d.Message = what + "it is a link to something that doesn't exist"
	case tooBig && p.File.IsMarkdown():
		d.Rule, d.Message = tooLarge.Name, "Claude Code "+p.Kind.Skipped+": "+fileTooLarge
	case tooBig:
		d.Effect, d.Message = lint.None, fmt.Sprintf("this file was not checked: it is over %d MiB, the most that cc-ls reads", project.MaxFileBytes>>20)
	}
	p.Report(d)
}
