package project

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/base/shell/script"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/permission"
	"github.com/cc-ls/cc-ls/internal/claude/skill"
)

const (
	plainPath = `[\pL\pM\pN_./+-]*[\pL\pM\pN_/+-]`
	// mostWritten bounds the work on a text that is nothing else.
	mostWritten = 1000
)

var (
	afterVariable = lazy.Regexp(`\$\{?(CLAUDE_\w+)\}?(?:\\?")?/(` + plainPath + `)`)
	// In a permission rule about files, a slash stands for the project.
	inClaudeFolder = lazy.Regexp("(?:^|[\\s\"'`(=@]|(?:Read|Edit|Write)\\(/)" +
		`((?:\./)?\.claude/[\w-]+/` + plainPath + `)`)
	wholePlainPath = lazy.Regexp(`^` + plainPath + `$`)
	inlineCode     = lazy.Regexp("`[^`\n]+`")
)

// writtenPaths finds the paths that the client doesn't start by itself, and that break all the same when their
// file moves: in permission rules, among a command's arguments, and in a body. Prose has none.
func (s *Snapshot) writtenPaths(file *File, v catalog.Version) []Pointer {
	if file.Kind == catalog.Config {
		return nil
	}
	w := &writtenPaths{file: file, project: s.projectOf(file)}
	if file.Kind.Imports {
		w.project = s.sessionDir(file.Path)
	}
	if s.isUsers(file) || file.Loose {
		w.project = ""
	}
	parsed := file.Parse(v)
	keys, body := keysAndBody(file, parsed)
	w.addAfterVariables()
	w.addInClaudeFolder(keys)
	w.addGranted(parsed)
	w.addInCode(body)
	if file.Kind.Defines == catalog.NamesSkills {
		w.addFilledIn(body)
	}
	if description := parsed.Root.Get("description"); description != nil {
		w.found = slices.DeleteFunc(w.found, func(p Pointer) bool { return description.Span.Touches(p.Span.Start) })
	}
	return w.found
}

func keysAndBody(file *File, parsed *Parsed) (keys, body source.Span) {
	whole := source.Span{End: len(file.Text)}
	switch {
	case file.IsMarkdown():
		return parsed.Header, parsed.Body
	case file.Kind.Syntax == catalog.PlainText:
		return source.Span{}, whole
	}
	return whole, source.Span{}
}

type writtenPaths struct {
	file    *File
	project string // Empty when the file serves any project.
	found   []Pointer
}

// add takes the text at a span for a path that starts in a variable's folder, or with "" in the project.
func (w *writtenPaths) add(variable string, span source.Span) {
	span = withoutOpenName(w.file.Text, span)
	path := script.Path{From: variable, Rest: span.In(w.file.Text)}
	base := w.folderOf(variable)
	if base != "" && wholePlainPath().MatchString(path.Rest) && path.Rest[0] != '/' && len(w.found) < mostWritten {
		w.found = append(w.found, Pointer{span, base, filepath.Join(base, path.Rest), speller(path)})
	}
}

// withoutOpenName cuts a path such as skills/pdf* or skills/v$N back to the folder that it spells out.
func withoutOpenName(text string, span source.Span) source.Span {
	rest := strings.TrimPrefix(text[span.End:], ".")
	goesOn := strings.IndexAny(rest[:min(len(rest), 1)], "*?$[{<") == 0
	if goesOn && filepath.Ext(span.In(text)) == "" {
		span.End = span.Start + strings.LastIndexByte(span.In(text), '/') + 1
	}
	return span
}

func (w *writtenPaths) folderOf(variable string) string {
	switch {
	case variable == "", variable == catalog.ProjectDirVariable:
		return w.project
	case variable == catalog.SkillDirVariable && strings.EqualFold(filepath.Base(w.file.Path), catalog.SkillFile):
		return filepath.Dir(w.file.Path)
	case variable != catalog.PluginRootVariable:
		return ""
	case w.file.Kind == catalog.PluginManifest:
		return filepath.Dir(filepath.Dir(w.file.Path))
	}
	return w.file.Plugin.Dir
}

func (w *writtenPaths) addAfterVariables() {
	for _, match := range afterVariable().FindAllStringSubmatchIndex(w.file.Text, mostWritten) {
		w.add(w.file.Text[match[2]:match[3]], source.Span{Start: match[4], End: match[5]})
	}
}

func (w *writtenPaths) addInClaudeFolder(within source.Span) {
	if !strings.Contains(within.In(w.file.Text), claudeFolder) {
		return
	}
	for _, path := range partsOf(w.file.Text, within, inClaudeFolder()) {
		w.add("", path)
	}
}

func (w *writtenPaths) addInCode(body source.Span) {
	text := body.In(w.file.Text)
	if !strings.Contains(text, claudeFolder) {
		return
	}
	for _, block := range skill.Blocks(text) {
		w.addInClaudeFolder(shifted(block.Span, body.Start))
	}
	for _, code := range inlineCode().FindAllStringIndex(text, -1) {
		w.addInClaudeFolder(source.Span{Start: body.Start + code[0], End: body.Start + code[1]})
	}
}

// addFilledIn finds the scripts of a skill's !`commands`, and the files that it attaches.
func (w *writtenPaths) addFilledIn(body source.Span) {
	text := body.In(w.file.Text)
	for _, inline := range skill.Inlines(text) {
		w.addScripts(shifted(inline.Span, body.Start))
	}
	for _, path := range skill.Attachments(text) {
		if strings.ContainsAny(path.In(text), "./") { // Else it may be a person.
			w.add("", shifted(path, body.Start))
		}
	}
}

// addGranted finds the scripts in rules such as Bash(./deploy.sh *).
func (w *writtenPaths) addGranted(parsed *Parsed) {
	m := &mentions{Document: parsed.Document}
	for _, entry := range m.rules() {
		rule, _ := permission.Parse(entry.Text)
		if rule.Tool != "Bash" {
			continue
		}
		command := strings.TrimRight(rule.Pattern, ":* ")
		at := strings.Index(entry.Span.In(w.file.Text), "("+command)
		if at >= 0 {
			w.addScripts(shifted(source.Span{End: len(command)}, entry.Span.Start+at+len("(")))
		}
	}
}

func (w *writtenPaths) addScripts(command source.Span) {
	text := command.In(w.file.Text)
	if !strings.ContainsAny(text, "./") {
		return
	}
	for _, run := range script.Runs(text) {
		at := strings.LastIndex(run.Span.In(text), run.Rest)
		if at >= 0 && run.IsRelative() && !run.AfterCd {
			w.add("", shifted(source.Span{End: len(run.Rest)}, command.Start+run.Span.Start+at))
		}
	}
}

func shifted(span source.Span, by int) source.Span {
	return source.Span{Start: span.Start + by, End: span.End + by}
}
