package rules

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/imports"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
)

// importJudge tells the mentions that were meant as imports from prose, and says why each is lost.
type importJudge struct {
	*lint.Pass
	byMention map[mentionKey][]*project.Instruction
	sent      map[string]bool // By real path.
	worst     lint.Severity
}

type mentionKey struct {
	from *project.Instruction
	at   int
}

func newImportJudge(p *lint.Pass, reached []*project.Instruction) *importJudge {
	j := &importJudge{Pass: p, byMention: map[mentionKey][]*project.Instruction{}, sent: map[string]bool{}}
	for _, file := range reached {
		key := mentionKey{file.From, file.At}
		j.byMention[key] = append(j.byMention[key], file)
		if file.Fate == project.Sent {
			j.sent[p.Snapshot.Real(file.Path)] = true
		}
	}
	// A subfolder's file may be written for another project, into which it is copied.
	dir := filepath.Dir(p.File.Path)
	switch {
	case isInAsideFolder(p):
		j.worst = lint.Info
	case dir == p.Snapshot.Root, host.Within(filepath.Join(p.Snapshot.Root, ".claude"), dir):
		j.worst = lint.Error
	default:
		j.worst = lint.Warning
	}
	return j
}

func (j *importJudge) lostFrom(file *project.Instruction) []lostFile {
	isOwn := file.From == nil
	// Other files answer for themselves, or were not written for Claude Code. Only the depth is this file's doing.
	isPage := len(file.Mentions) > 0 && imports.IsProse(file.Path)
	isJudged := isOwn || (isPage && !isCheckedForImports(j.Pass, file.Path))
	var lost []lostFile
	for _, mention := range file.Mentions[:min(len(file.Mentions), mostMentions)] {
		found, isLost := j.beyondReach(file, mention)
		if !isLost && isJudged {
			found, isLost = j.judge(file, mention)
			isLost = isLost && (isOwn || standsAlone(file.Text, found.span))
		}
		if isLost {
			found.from = file
			found.severity = min(found.severity, j.worst)
			lost = append(lost, found)
		}
	}
	return lost
}

// mostMentions bounds the work for a file that is nothing but @s.
const mostMentions = 10 * lint.MaxDiagnostics

func (j *importJudge) beyondReach(file *project.Instruction, mention imports.Mention) (lostFile, bool) {
	for i, target := range j.byMention[mentionKey{file, mention.At}] {
		if target.Fate == project.TooFar && !j.sent[j.Snapshot.Real(target.Path)] {
			lost := lostMention(file.Text, mention.At, mention.Paths[i].Span.End, tooFar)
			lost.severity = min(lost.severity, lint.Warning)
			return lost, true
		}
	}
	return lostFile{}, false
}

func (j *importJudge) judge(file *project.Instruction, mention imports.Mention) (lostFile, bool) {
	targets := j.byMention[mentionKey{file, mention.At}]
	isFound := func(target *project.Instruction) bool {
		return !slices.Contains([]project.Fate{project.NoFile, project.IsFolder, project.NotText}, target.Fate)
	}
	if mention.Place == imports.Quoted {
		return lostFile{}, false
	}
	if lost, isLost := j.lostByStart(file, mention); isLost {
		return lost, true
	}
	at := slices.IndexFunc(targets, isFound)
	if at >= 0 && targets[at].Fate != project.Unapproved {
		lost := lostMention(file.Text, mention.At, mention.Paths[at].Span.End, "it is over 4 MiB")
		return lost, targets[at].Fate == project.Oversize
	}
	if meant, found := j.meantBy(file, mention.At); found {
		return j.misspelled(file, mention, meant), !j.sent[j.Snapshot.Real(meant.path)]
	}
	if len(targets) == 0 {
		return lostFile{}, false
	}
	return j.absent(mention.Paths[0], targets[0])
}

var startsWithVariable = lazy.Regexp(`^\$\{?(CLAUDE_\w+|HOME)\}?/`)

// lostByStart is for a path that is wrong by its first part, whatever is on this machine.
func (j *importJudge) lostByStart(file *project.Instruction, mention imports.Mention) (lostFile, bool) {
	const longest = 200
	start := mention.At + 1
	written := file.Text[start:min(start+longest, len(file.Text))]
	written = written[:strings.IndexAny(written+"\n", " \t\r\n")]
	lost := lostMention(file.Text, mention.At, start+len(written), "")
	switch {
	case startsWithVariable().MatchString(written):
		lost.cause = "it fills in no variable; start the path in this file's folder"
	case strings.HasPrefix(written, "/") && isForOnePerson(j.Pass, written):
		lost.cause = "on other machines there is no such folder; use a path in the project"
		lost.severity = min(lost.severity, lint.Warning)
	}
	return lost, lost.cause != ""
}

// lostMention weighs a mention. On a line of its own it is surely an import. In a sentence it may only
// point Claude to a file, and that is the usual meaning where the file is code.
func lostMention(text string, at, end int, cause string) lostFile {
	lost := lostFile{span: source.Span{Start: at, End: end}, cause: cause, severity: lint.Info}
	lost.name = strings.Trim(keyword().ReplaceAllString(text[at+1:end], ""), `"'`)
	switch {
	case standsAlone(text, lost.span):
		lost.severity = lint.Error
	case imports.IsProse(lost.name):
		lost.severity = lint.Warning
	}
	return lost
}

func standsAlone(text string, span source.Span) bool {
	const margin = 8 // No more is looked at, since a line can be long.
	before := text[max(span.Start-margin, 0):span.Start]
	lineStart := strings.LastIndexByte(before, '\n') + 1
	after, _, _ := strings.Cut(text[span.End:min(span.End+margin, len(text))], "\n")
	return js.Trim(before[lineStart:]) == "" && js.Trim(after) == ""
}

// meantFile is a file that a person would take a mention to name.
type meantFile struct {
	path     string
	end      int  // Of its name, with any closing quote.
	fromRoot bool // It is found from the project's root, and not from the importing file.
}

var (
	extensionEnd = lazy.Regexp(`\.[A-Za-z][A-Za-z0-9]*`)
	keyword      = lazy.Regexp(`^(import|include):? +`) // As in other languages.
)

// meantBy reads what follows an @ as loosely as a person does, and returns the file that is then there.
func (j *importJudge) meantBy(file *project.Instruction, at int) (meantFile, bool) {
	const longest, mostTries = 200, 4
	start := at + 1 + len(keyword().FindString(file.Text[at+1:]))
	rest := file.Text[start:min(start+longest, len(file.Text))]
	rest = rest[:strings.IndexAny(rest+"\n", "\r\n@`")]
	for _, extension := range slices.Backward(extensionEnd().FindAllStringIndex(rest, mostTries)) {
		written := rest[:extension[1]]
		meant := meantFile{end: start + len(written)}
		quote := written[:1]
		if strings.Contains(`"'`, quote) && strings.HasPrefix(rest[len(written):], quote) {
			written = written[1:]
			meant.end++
		}
		name := strings.NewReplacer(`\ `, " ", `\_`, "_", `\`, "/").Replace(written)
		meant.path = j.Snapshot.ImportTarget(file.Path, name)
		if j.isOurFile(meant.path) {
			return meant, true
		}
		meant.path = filepath.Join(j.Snapshot.Root, name)
		meant.fromRoot = true
		if j.isOurFile(meant.path) && !j.Snapshot.SameFile(meant.path, file.Path) {
			return meant, true
		}
	}
	return meantFile{}, false
}

// isOurFile keeps a shared file's verdict from resting on what else is on this machine.
func (j *importJudge) isOurFile(path string) bool {
	mayLook := host.Within(j.Snapshot.Root, path) || j.Snapshot.IsUsers(j.File.Path)
	return mayLook && j.Snapshot.IsFile(path)
}

// misspelled says why a file that is there is not imported.
func (j *importJudge) misspelled(file *project.Instruction, mention imports.Mention, meant meantFile) lostFile {
	lost := lostMention(file.Text, mention.At, meant.end, "")
	written := file.Text[mention.At+1 : meant.end]
	switch {
	case !imports.IsText(filepath.ToSlash(meant.path)):
		lost.cause = "it imports no file that ends in " + source.Quote(filepath.Ext(meant.path))
		lost.severity = min(lost.severity, lint.Warning)
		return lost
	case mention.Place == imports.HTML:
		lost.cause = "it takes what directly follows a tag for HTML; put a blank line after the tag"
		return lost
	case keyword().MatchString(written):
		lost.cause = "the path stands right after the @, with no word between"
	case meant.fromRoot:
		lost.cause = "a path starts in the folder of the file that has it, not at the project's root"
	case written != lost.name:
		lost.cause = "a path takes no quotes"
	case strings.Contains(strings.ReplaceAll(written, `\ `, ""), `\`):
		lost.cause = "a backslash ends a path"
	case strings.Count(written, " ") > strings.Count(written, `\ `):
		lost.cause = `a space ends a path, unless a backslash stands before it`
	case imports.Spell(written) == "./"+written:
		lost.cause = `a path that starts with such a character needs "./" before it`
	default:
		lost.cause = "it needs a space before the @ and after the path, and no Markdown marks within"
	}
	lost.edit = j.respell(file, lost.span, meant)
	return lost
}

// respell returns the edit after which the line imports the file, or nil.
func (j *importJudge) respell(file *project.Instruction, span source.Span, meant meantFile) *source.Edit {
	name := host.Host{Dir: j.Snapshot.ImportBase(file.Path)}.Rel(meant.path)
	written := "@" + imports.Spell(name)
	line := source.LineAt(file.Text, span.Start)
	before := strings.TrimLeft(file.Text[line.Start:span.Start], " \t")
	isNamed := func(found imports.Path) bool { return path.Clean(found.Text) == name }
	for _, text := range []string{written, written + " ", " " + written, " " + written + " "} {
		for _, mention := range imports.Find(before+text+file.Text[span.End:line.End], j.Version) {
			isNew := mention.At == len(before)+strings.IndexByte(text, '@')
			if isNew && slices.ContainsFunc(mention.Paths, isNamed) {
				return &source.Edit{Span: span, New: text}
			}
		}
	}
	return nil
}

// placeholder matches a path that stands for any, or that each person may or may not have.
var placeholder = lazy.Regexp(`(?i)[<>{}\[\]$…]|\.\.\.|\.local\.|\bpath/to/|xxx|yyyy|` +
	`(^|/)(file|file_?name|path|name|foo|bar|example|x)\.\w+$`)

// absent is for an import that names no file, however it is read.
func (j *importJudge) absent(written imports.Path, target *project.Instruction) (lostFile, bool) {
	file := target.From
	lost := lostMention(file.Text, written.Span.Start-1, written.Span.End, "")
	isAlone := lost.severity == lint.Error
	startsAsPath := strings.HasPrefix(written.Text, "./") || strings.HasPrefix(written.Text, "../")
	hasExtension := imports.Extension(written.Text) != "" && imports.IsText(written.Text)
	isPath := startsAsPath || imports.IsProse(written.Text) || (isAlone && hasExtension)
	switch {
	case target.Fate == project.IsFolder, target.Fate == project.NoFile && strings.Contains(written.Text, "*"):
		lost.cause = "an import names one file, not a folder or a pattern"
		lost.severity = lint.Warning
		return lost, isAlone && strings.Contains(written.Text, "/")
	case target.Fate != project.NoFile, placeholder().MatchString(written.Text), !isPath:
		return lost, false
	}
	presence := j.Snapshot.Presence(target.Path)
	if presence != project.Absent {
		lost.cause = "the commit leaves that file out; add it"
		return lost, presence == project.Unstaged
	}
	lost.cause = "there is no such file"
	base := j.Snapshot.ImportBase(file.Path)
	if base != j.Snapshot.Root && !filepath.IsAbs(written.Text) && !strings.HasPrefix(written.Text, "~") {
		lost.cause += ", starting in " + source.Quote(j.Snapshot.Show(base))
	}
	lost.cause += "; correct the path, or remove it"
	if !j.Snapshot.Exists(filepath.Dir(target.Path)) {
		lost.severity = min(lost.severity, lint.Warning) // A build or an install may bring the folder.
	}
	return lost, true
}
