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
	d := lint.Diagnostic{
		Severity: lint.Error,
		Effect:   lint.Skipped,
		Covers:   lint.WholeFile,
		Message:  what + source.Printable(cause.Error()),
	}
	tooBig := errors.Is(cause, host.ErrTooLarge)
	switch {
	case errors.Is(cause, fs.ErrNotExist):
		d.Message = what + "it is a link to something that doesn't exist"
	case tooBig && p.File.IsMarkdown():
		d.Rule = tooLarge.Name
		d.Message = "Claude Code " + p.Kind.Skipped + ": " + fileTooLarge
	case tooBig:
		d.Effect = lint.None
		const most = project.MaxFileBytes >> 20
		d.Message = fmt.Sprintf("this file was not checked: it is over %d MiB, the most that cc-ls reads", most)
	}
	p.Report(d)
}
