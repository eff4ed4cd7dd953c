// Package script says what a shell command or a script would do, without running it. What it can't
// follow, it leaves out. cc-statusline must not link it.
package script

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/base/source"
)

// The From of a path that starts in the home folder, and of one that asks git for the repository's root.
const (
	Home    = "HOME"
	GitRoot = "git rev-parse --show-toplevel"
)

const workingFolder = "PWD"

// Path is a word that names a file.
type Path struct {
	From       string // The variable that it starts with, if any.
	HasDefault bool   // Something else stands in when that variable is not set.
	Rest       string // With forward slashes, unless it starts with a drive.
}

var onDrive = lazy.Regexp(`^[A-Za-z]:[\\/]`)

// IsAbsolute reports whether the path starts at the root of a disk, on any system.
func (p Path) IsAbsolute() bool {
	return p.From == "" && (strings.HasPrefix(p.Rest, "/") || onDrive().MatchString(p.Rest))
}

// IsRelative reports whether the path starts in the working folder.
func (p Path) IsRelative() bool { return p.From == "" && !p.IsAbsolute() }

func (p Path) under(dir Path) Path {
	if !p.IsRelative() || dir == (Path{}) {
		return p
	}
	dir.Rest = path.Join(dir.Rest, p.Rest)
	return dir
}

// word is a word of a command, as far as it is known without running anything.
type word struct {
	Path
	known    bool
	span     source.Span
	unquoted source.Span // The variable, if the shell splits its value at spaces.
	saysHere bool        // It is relative, by way of $PWD.
}

// text returns the word if it is plain text, and else something that no program or flag is called.
func (w word) text() string {
	if w.known && w.From == "" {
		return w.Rest
	}
	return "$/" + w.Rest
}

func parse(text string) *syntax.File {
	// The parser calls itself for each level, and no real command is this deep.
	const deepest = 20_000
	if strings.Count(text, "(")+strings.Count(text, "{") > deepest {
		return nil
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		return nil
	}
	return file
}

func spanOf(node syntax.Node) source.Span {
	return source.Span{Start: int(node.Pos().Offset()), End: int(node.End().Offset())}
}

func readWord(text string, written *syntax.Word) word {
	w := word{span: spanOf(written)}
	if w.span.End > len(text) {
		return word{}
	}
	if bare := strings.Trim(w.span.In(text), `"'`); onDrive().MatchString(bare) {
		w.Rest = strings.NewReplacer(`"`, "", "'", "").Replace(bare)
		w.known = !strings.ContainsAny(bare, "$%")
		return w
	}
	if !w.addParts(written.Parts, false) {
		return word{span: w.span}
	}
	if strings.HasPrefix(w.span.In(text), "~/") {
		w.From = Home
		w.Rest = w.Rest[1:]
	}
	if w.From == "" && strings.HasPrefix(w.Rest, "~") { // In quotes, or another user's home.
		return word{span: w.span}
	}
	w.known = w.From == "" || w.Rest == "" || w.Rest[0] == '/'
	if w.From != "" {
		w.Rest = strings.TrimLeft(w.Rest, "/")
	}
	if w.From == workingFolder {
		return word{Path: Path{Rest: "./" + w.Rest}, known: w.known, span: w.span, saysHere: true}
	}
	return w
}

func (w *word) addParts(parts []syntax.WordPart, quoted bool) bool {
	for _, part := range parts {
		if !w.addPart(part, quoted) {
			return false
		}
	}
	return true
}

func (w *word) addPart(part syntax.WordPart, quoted bool) bool {
	switch part := part.(type) {
	case *syntax.Lit:
		if quoted {
			return w.addText(part.Value)
		}
		isPattern := part.Value != "[" && strings.ContainsAny(part.Value, "*?[{")
		return !isPattern && w.addText(strings.ReplaceAll(part.Value, `\ `, " "))
	case *syntax.SglQuoted:
		return !part.Dollar && w.addText(part.Value)
	case *syntax.DblQuoted:
		return w.addParts(part.Parts, true)
	case *syntax.CmdSubst:
		return w.Path == (Path{}) && w.startAtOutput(part)
	case *syntax.ParamExp:
		if w.Path != (Path{}) || !isPlain(part) {
			return false
		}
		w.From = part.Param.Value
		w.HasDefault = part.Exp != nil
		if !quoted {
			w.unquoted = spanOf(part)
		}
		return true
	}
	return false
}

// startAtOutput knows the two commands that print a folder which we know.
func (w *word) startAtOutput(substitution *syntax.CmdSubst) bool {
	switch {
	case isOutputOf(substitution, GitRoot):
		w.From = GitRoot
	case isOutputOf(substitution, "pwd"):
		w.From = workingFolder
	}
	return w.From != ""
}

func isOutputOf(substitution *syntax.CmdSubst, command string) bool {
	if len(substitution.Stmts) != 1 {
		return false
	}
	call, isCall := substitution.Stmts[0].Cmd.(*syntax.CallExpr)
	isText := func(arg *syntax.Word, text string) bool { return arg.Lit() == text }
	return isCall && slices.EqualFunc(call.Args, strings.Fields(command), isText)
}

// addText refuses what another shell, or the program that passes the command on, may read otherwise.
func (w *word) addText(text string) bool {
	w.Rest += text
	return !strings.ContainsAny(text, "\\$%\n\r")
}

// isPlain reports whether an expansion gives the variable's own value, if it has one.
func isPlain(p *syntax.ParamExp) bool {
	isChanged := p.Excl || p.Length || p.Index != nil || p.Slice != nil || p.Repl != nil
	if p.Param == nil || isChanged {
		return false
	}
	return p.Exp == nil || hasDefault(p)
}

func hasDefault(p *syntax.ParamExp) bool {
	return p.Exp != nil && (p.Exp.Op == syntax.DefaultUnset || p.Exp.Op == syntax.DefaultUnsetOrNull)
}
