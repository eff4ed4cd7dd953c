package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var githubCommands = [...]string{lint.Hint: "notice", lint.Info: "notice", lint.Warning: "warning", lint.Error: "error"}

// GitHub prints workflow commands, which GitHub Actions shows as annotations, and then the summary.
// It keeps only ten of each level, and the log shows the rest without their place, so each message names it.
func (r *Report) GitHub(w io.Writer, view View) {
	inMessage := strings.NewReplacer("%", "%25")
	inProperty := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	shown := r.annotations(view)
	for _, f := range shown {
		columns := ""
		if f.Line == f.EndLine { // GitHub takes columns only within one line.
			columns = fmt.Sprintf(",col=%d,endColumn=%d", f.Column, f.EndColumn)
		}
		file := inProperty.Replace(source.Printable(f.InRepository))
		message := inMessage.Replace(source.Inert(f.placeInRepository() + ": " + f.Message))
		fmt.Fprintf(w, "::%s file=%s,line=%d,endLine=%d%s,title=%s::%s\n",
			githubCommands[f.Severity], file, f.Line, f.EndLine, columns, f.Rule, message)
	}
	if len(shown) > 0 || !view.Quiet {
		fmt.Fprintln(w, source.Inert(r.Summary()))
	}
}

// mostInJobSummary is under the size past which GitHub drops a step's summary.
const mostInJobSummary = 1000 << 10

// JobSummary returns every finding as Markdown. All is in one indented block, where no text is markup.
func (r *Report) JobSummary(view View) string {
	const indent = "    "
	var page strings.Builder
	page.WriteString("### cc-ls\n\n")
	shown := r.annotations(view)
	for i, f := range shown {
		line := fmt.Sprintf("%s%s: %s: %s [%s]\n", indent, f.placeInRepository(), f.Severity, f.Message, f.Rule)
		if page.Len()+len(line) > mostInJobSummary {
			fmt.Fprintf(&page, "%sThe log has %s more.\n", indent, source.Thousands(len(shown)-i))
			break
		}
		page.WriteString(line)
	}
	if len(shown) > 0 {
		page.WriteString("\n")
	}
	for line := range strings.Lines(r.Summary() + "\n") {
		page.WriteString(indent + line)
	}
	return page.String() + "\n"
}

func (at *Location) placeInRepository() string {
	return fmt.Sprintf("%s:%d", source.Printable(at.InRepository), at.Line)
}
