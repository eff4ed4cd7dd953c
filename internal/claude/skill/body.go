package skill

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/base/source"
)

// Inline is a shell command in a body, whose output is to take its place.
type Inline struct {
	Span source.Span // Of the command alone.
	Runs bool        // False when its mark follows other text.
}

var (
	blockCommand = lazy.Regexp("(?s)```!\\s*(.*?)\n?```")
	markedCode   = lazy.Regexp("!`([^`]+)`")
	codeSpan     = lazy.Regexp("`[^`\n]+`")
)

// Inlines returns the commands of a body, in order.
func Inlines(body string) []Inline {
	var found []Inline
	if strings.Contains(body, "```!") {
		for _, match := range blockCommand().FindAllStringSubmatchIndex(body, -1) {
			found = append(found, Inline{source.Span{Start: match[2], End: match[3]}, true})
		}
	}
	if !strings.Contains(body, "!`") {
		return found
	}
	for _, match := range markedCode().FindAllStringSubmatchIndex(withoutCode(body), -1) {
		runs := followsSpace(body, match[0])
		if runs || strings.IndexByte(`=:("'[/*|>`, body[match[0]-1]) >= 0 { // After a word it ends a sentence.
			found = append(found, Inline{source.Span{Start: match[2], End: match[3]}, runs})
		}
	}
	slices.SortFunc(found, func(a, b Inline) int { return a.Span.Start - b.Span.Start })
	return found
}

// withoutCode blanks the inline code that is no command, and keeps the offsets.
func withoutCode(body string) string {
	text := []byte(body)
	for _, match := range codeSpan().FindAllStringIndex(body, -1) {
		start := match[0]
		if start == 0 || (body[start-1] != '!' && body[start-1] != '`') {
			copy(text[start+1:], strings.Repeat(" ", match[1]-start-2))
		}
	}
	return string(text)
}

func followsSpace(text string, at int) bool {
	return at == 0 || strings.IndexByte(" \t\r\n", text[at-1]) >= 0
}

// A path ends at its last letter or digit, and what follows a # chooses lines.
var attachment = lazy.Regexp(`^@(?:"([^"\n]+)"|([^\s"#]*\w))`)

// Attachments returns the paths after an @, whose files are sent with a body.
func Attachments(body string) []source.Span {
	var found []source.Span
	for at := 0; ; at++ {
		next := strings.IndexByte(body[at:], '@')
		if next < 0 {
			return found
		}
		at += next
		if !followsSpace(body, at) {
			continue
		}
		const longest = 1024
		match := attachment().FindStringSubmatchIndex(body[at:min(len(body), at+longest)])
		if match != nil {
			found = append(found, source.Span{Start: at + max(match[2], match[4]), End: at + max(match[3], match[5])})
		}
	}
}

// Block is a fenced block of code.
type Block struct {
	Span     source.Span // Without its fences.
	Language string
}

// Blocks returns the fenced blocks of a body. One that is never closed runs to the end.
func Blocks(body string) []Block {
	var blocks []Block
	offset := 0
	open := ""
	for line := range strings.Lines(body) {
		next := fenceAfter(line, open)
		switch {
		case open == "" && next != "":
			language := strings.ToLower(strings.Trim(line, "`~ \t\r\n"))
			blocks = append(blocks, Block{source.Span{Start: offset + len(line), End: len(body)}, language})
		case open != "" && next == "":
			blocks[len(blocks)-1].Span.End = offset
		}
		open = next
		offset += len(line)
	}
	return blocks
}

// IsShell reports whether the block is marked as commands for a shell.
func (b Block) IsShell() bool {
	return slices.Contains([]string{"sh", "bash", "zsh", "shell"}, b.Language)
}

var scriptSigns = lazy.Regexp(`(?m)^\s*(#!/|function \w|[\w-]+ ?\(\) *\{)`)

// OwnParameters returns the $1, $2 and so on that belong to the shell code in a body, and are
// replaced all the same. With takesArguments, only those in a whole script or a function count.
func OwnParameters(body string, takesArguments bool) []source.Span {
	if !strings.Contains(body, "$1") && !strings.Contains(body, "$2") {
		return nil
	}
	all := placeholders(body)
	isArgument := func(each placed) bool { return !each.inCode || each.Number == 0 }
	takesArguments = takesArguments || slices.ContainsFunc(all, isArgument)
	var found []source.Span
	for _, block := range Blocks(body) {
		if !block.IsShell() || (takesArguments && !scriptSigns().MatchString(block.Span.In(body))) {
			continue
		}
		first, _ := slices.BinarySearchFunc(all, block.Span.Start, func(each placed, at int) int {
			return each.Span.Start - at
		})
		for _, each := range all[first:] {
			if each.Span.Start >= block.Span.End {
				break
			}
			isShort := each.Span.End-each.Span.Start == len("$1")
			if isShort && each.Number > 0 && !inComment(body, each.Span.Start) {
				found = append(found, each.Span)
			}
		}
	}
	return found
}

func inComment(code string, at int) bool {
	const reach = 200
	before := code[max(0, at-reach):at]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return strings.HasPrefix(strings.TrimSpace(line), "#")
}
