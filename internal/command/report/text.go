package report

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/fatih/color"
	"github.com/rivo/uniseg"

	"github.com/cc-ls/cc-ls/internal/base/secret"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var severityColours = [...]color.Attribute{
	lint.Hint:    color.FgCyan,
	lint.Info:    color.FgCyan,
	lint.Warning: color.FgYellow,
	lint.Error:   color.FgRed,
}

// Text prints what --fix has changed, each finding with an excerpt, and then the summary.
func (r *Report) Text(w io.Writer, view View) {
	var page strings.Builder
	r.writeText(&page, view)
	fmt.Fprint(w, source.Inert(page.String()))
}

func (r *Report) writeText(w io.Writer, view View) {
	out := &textWriter{Writer: w, coloured: view.Coloured}
	out.fixed(r.Fixed)
	shown, folded := fold(r.shown(view), view)
	for _, f := range shown {
		out.finding(f)
		more := folded[f]
		if more > 0 {
			note := "Likewise in " + source.Count(more, "more file") + "; --verbose shows them."
			fmt.Fprintf(w, "  %s\n", out.paint(note, color.Bold))
		}
		fmt.Fprintln(w)
	}
	if len(shown) > 0 || !view.Quiet {
		fmt.Fprintln(w, r.Summary())
	}
}

type textWriter struct {
	io.Writer
	coloured bool

	secretsOf string // The path of the file whose secrets these are. A file's findings stand together.
	secrets   secret.Secrets
}

func (w *textWriter) paint(text string, attributes ...color.Attribute) string {
	if !w.coloured {
		return text
	}
	brush := color.New(attributes...)
	brush.EnableColor()
	return brush.Sprint(text)
}

// fixed prints even under --quiet: nobody's files change without a word.
func (w *textWriter) fixed(files []FixedFile) {
	for _, file := range files {
		for _, made := range file.Made {
			place := w.paint(source.Printable(file.Path)+":"+strconv.Itoa(made.Line)+":", color.Bold)
			label := w.paint("fixed:", color.Bold, color.FgGreen)
			fmt.Fprintln(w, place, label, made.Title, w.paint("["+made.Rule+"]", color.Faint))
		}
	}
	if len(files) > 0 {
		fmt.Fprintln(w)
	}
}

func (w *textWriter) finding(f *Finding) {
	colour := severityColours[f.Severity]
	place := w.paint(f.place()+":", color.Bold)
	label := w.paint(f.Severity.String()+":", color.Bold, colour)
	fmt.Fprintln(w, place, label, f.Message, w.paint("["+f.Rule+"]", color.Faint))

	if w.secretsOf != f.Path {
		w.secretsOf = f.Path
		w.secrets = secret.In(f.text)
	}
	line, carets := excerpt(w.secrets.Line(f.span))
	if line != "" && f.span.End > 0 {
		number := strconv.Itoa(f.Line)
		gap := strings.Repeat(" ", len(number))
		fmt.Fprintf(w, "  %s %s\n", w.paint(number+" |", color.Faint), line)
		fmt.Fprintf(w, "  %s %s\n", w.paint(gap+" |", color.Faint), w.paint(carets, colour))
	}
	for _, note := range f.Others {
		fmt.Fprintf(w, "  %s: %s\n", note.place(), note.Message)
	}
	if f.NotFixed != "" {
		fmt.Fprintf(w, "  not fixed: %s\n", f.NotFixed)
	}
}

// fold keeps a warning that many files have for only the first few of them. It also returns the
// number of files left out, by the last finding that stands for them.
func fold(findings []*Finding, view View) (kept []*Finding, folded map[*Finding]int) {
	const examples, leastFolded = 3, 2
	if view.Least < lint.Warning {
		return findings, nil
	}
	byWarning := map[string][]*Finding{}
	for _, f := range findings {
		if f.Severity == lint.Warning {
			key := f.sameness()
			byWarning[key] = append(byWarning[key], f)
		}
	}
	hidden := map[*Finding]bool{}
	folded = map[*Finding]int{}
	for _, alike := range byWarning {
		var firstOfFile []int // A file's findings stand together.
		for i, f := range alike {
			if i == 0 || f.Path != alike[i-1].Path {
				firstOfFile = append(firstOfFile, i)
			}
		}
		if len(firstOfFile) < examples+leastFolded {
			continue
		}
		cut := firstOfFile[examples]
		folded[alike[cut-1]] = len(firstOfFile) - examples
		for _, f := range alike[cut:] {
			hidden[f] = true
		}
	}
	return slices.DeleteFunc(findings, func(f *Finding) bool { return hidden[f] }), folded
}

// sameness is equal for findings that differ at most in the text that they mark, such as two bad
// colours, and in the paths that they name, such as where each file belongs.
func (f *Finding) sameness() string {
	message := strings.ReplaceAll(f.Message, source.Quote(strings.Trim(f.span.In(f.text), `"'`)), "")
	isPath := func(word string) bool { return strings.Contains(word, "/") || strings.Contains(word, ".md") }
	return f.Rule + strings.Join(slices.DeleteFunc(strings.Fields(message), isPath), " ")
}

func (at *Location) place() string {
	return source.Printable(at.Path) + ":" + strconv.Itoa(at.Line) + ":" + strconv.Itoa(at.Column)
}

// excerpt returns the part of a line around its middle, and the carets that go under that.
func excerpt(start, middle, end string) (line, carets string) {
	const mostBefore, mostInAll = 40, 100
	near := max(0, len(start)-(mostBefore+1)*utf8.UTFMax) // A line can be megabytes long.
	before := []rune(strings.TrimPrefix(start[near:], source.BOM))
	if len(before) > mostBefore {
		before = append([]rune("…"), before[len(before)-mostBefore:]...)
	}
	room := mostInAll - len(before)
	take := func(text string) string {
		for i := range text {
			if room--; room == -1 {
				return text[:i] + "…"
			} else if room < -1 {
				return ""
			}
		}
		return text
	}
	show := func(text string) string { return source.Printable(strings.ReplaceAll(text, "\t", "    ")) }
	lead := show(string(before))
	marked := show(take(middle))
	return lead + marked + show(take(end)),
		strings.Repeat(" ", uniseg.StringWidth(lead)) + strings.Repeat("^", max(1, uniseg.StringWidth(marked)))
}
