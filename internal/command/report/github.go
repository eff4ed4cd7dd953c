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
		fmt.Fprintf(w, "::%s file=%s,line=%d,endLine=%d%s,title=%s::%s\n",
			githubCommands[f.Severity], file, f.Line, f.EndLine, columns, f.Rule, inMessage.Replace(f.Message))
	}
	if len(shown) > 0 || !view.Quiet {
		fmt.Fprintln(w, r.Summary())
	}
}
