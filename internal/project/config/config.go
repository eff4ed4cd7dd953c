// Package config reads .cc-ls.yaml and decides which client version to check against.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/cc-ls/cc-ls/internal/base/gitignore"
	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/base/source"
)

// FileName is the configuration file, in the project's root.
const FileName = ".cc-ls.yaml"

// FileNames are FileName, and then the names that people give the file by mistake.
var FileNames = []string{FileName, ".cc-ls.yml", "cc-ls.yaml", "cc-ls.yml"}

// Keys are the keys of the file.
var Keys = []string{"claude-version", "ignore", "rules", "extra-keys", "extra-tools", "extra-models"}

// Levels are what a rule can be set to.
var Levels = []string{"error", "warning", "info", "hint", "off"}

// Config is a project's configuration. The zero Config is that of a project without the file.
type Config struct {
	Target      *Target
	Rules       []RuleLevel
	ExtraKeys   []string
	ExtraTools  []string
	ExtraModels []string
	Mistakes    []Mistake // What they concern is left out, and the rest applies.

	ignore gitignore.Patterns
}

// RuleLevel sets a rule to one of Levels. Whether the rule exists is not known here.
type RuleLevel struct {
	Rule, Level string
	Span        source.Span // Of the rule's name.
}

// Mistake is something wrong in the file.
type Mistake struct {
	Span    source.Span
	Message string
	Choices []string // The words that may stand at Span, if it must be one of a few.
}

// Ignores reports whether a path, relative to the root and with forward slashes, is left unchecked.
func (c *Config) Ignores(path string) bool {
	return c.ignore.Covers(path)
}

// Parse reads the text of the file.
func Parse(text string) *Config {
	if text == "" {
		return &Config{}
	}
	r := reader{Config: &Config{}, text: text, lines: source.NewLines(text)}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for _, root := range r.nextDocument(decoder) {
		r.eachPair(root, "the file", r.key)
	}
	if r.Mistakes != nil {
		return r.Config
	}
	for _, root := range r.nextDocument(decoder) {
		if root.ShortTag() != "!!null" {
			r.mistake(root, `cc-ls reads nothing from here on; remove the "---" above`)
		}
	}
	return r.Config
}

// nextDocument returns the root of the next YAML document, if there is one.
func (r *reader) nextDocument(decoder *yaml.Decoder) []*yaml.Node {
	var document yaml.Node
	err := decoder.Decode(&document)
	if err == nil || errors.Is(err, io.EOF) {
		return document.Content
	}
	mark := yaml.Mark{}
	message := err.Error()
	if failure, ok := errors.AsType[*yaml.LoadError](err); ok {
		mark = failure.Mark
		message = failure.Message
	}
	place := &yaml.Node{Line: mark.Line, Column: mark.Column}
	r.mistake(place, "this is not valid YAML: "+source.Printable(message))
	return nil
}

type reader struct {
	*Config
	text  string
	lines source.Lines
}

func (r *reader) key(key, value *yaml.Node) {
	switch key.Value {
	case "claude-version":
		if target, err := ParseTarget(value.Value, FileName); err != nil {
			r.mistake(value, err.Error())
		} else {
			r.Target = &target
		}
	case "ignore":
		for i, pattern := range r.list(key, value) {
			pattern = strings.TrimPrefix(pattern, "./")
			if why := whyNoMatch(pattern); why != "" {
				r.mistake(cmp.Or(itemOf(value, i), value), why)
			}
			r.ignore = append(r.ignore, gitignore.Parse(pattern)...)
		}
	case "rules":
		r.eachPair(value, `"rules"`, r.rule)
	case "extra-keys":
		r.ExtraKeys = r.list(key, value)
	case "extra-tools":
		r.ExtraTools = r.list(key, value)
	case "extra-models":
		r.ExtraModels = r.list(key, value)
	default:
		r.mistake(key, source.Quote(key.Value)+" is not a key of "+FileName, Keys...)
	}
}

var (
	alternatives = lazy.Regexp(`\{[\w.*/ -]*,[\w.*/, -]*\}`)
	detour       = lazy.Regexp(`^!?~/|//|(^|/)\.\.?(/|$)`)
)

// whyNoMatch says why a pattern can't match the files that it is meant to, or returns "".
func whyNoMatch(pattern string) string {
	switch {
	case hasBackslashAsSlash(pattern):
		return "a backslash separates no folders here, even on Windows; use /"
	case alternatives().MatchString(pattern):
		return "braces give no choice here, as in .gitignore; write one pattern for each"
	case detour().MatchString(pattern):
		return `this matches nothing; write the path from the project's root, without "~", ".", ".." or "//"`
	}
	return ""
}

// hasBackslashAsSlash reports whether a pattern has a backslash that escapes nothing which needs it.
// Before a star it may be either, and a name with a star in it is far rarer than a Windows path.
func hasBackslashAsSlash(pattern string) bool {
	escapes := strings.NewReplacer(`\[`, "", `\]`, "", `\#`, "", `\!`, "", `\ `, "", `\?`, "")
	return strings.Contains(escapes.Replace(pattern), `\`)
}

// itemOf returns an item of a list, or nil when the list is an alias.
func itemOf(list *yaml.Node, index int) *yaml.Node {
	if index < len(list.Content) {
		return list.Content[index]
	}
	return nil
}

func (r *reader) rule(name, level *yaml.Node) {
	if !slices.Contains(Levels, level.Value) {
		r.mistake(level, source.Quote(level.Value)+" is not a level", Levels...)
		return
	}
	r.Rules = append(r.Rules, RuleLevel{name.Value, level.Value, r.span(name)})
}

func (r *reader) eachPair(node *yaml.Node, what string, read func(key, value *yaml.Node)) {
	if node.Kind != yaml.MappingNode {
		if node.ShortTag() != "!!null" {
			r.mistake(node, what+" must be a map of keys and values")
		}
		return
	}
	const mostKeys = 1000 // Far more than there are rules.
	if len(node.Content) > 2*mostKeys {
		r.mistake(node, fmt.Sprintf("%s has over %s keys", what, source.Thousands(mostKeys)))
		return
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(node.Content, 2) {
		if seen[pair[0].Value] {
			r.mistake(pair[0], source.Quote(pair[0].Value)+" is given twice")
			continue
		}
		seen[pair[0].Value] = true
		read(pair[0], pair[1])
	}
}

func (r *reader) list(key, value *yaml.Node) []string {
	var items []string
	if value.Decode(&items) != nil {
		r.mistake(value, fmt.Sprintf("%q must be a list of text, such as [a, b]", key.Value))
	}
	return items
}

func (r *reader) mistake(node *yaml.Node, message string, choices ...string) {
	r.Mistakes = append(r.Mistakes, Mistake{r.span(node), message, choices})
}

// span covers a plain scalar, and for any other node the rest of its line.
func (r *reader) span(node *yaml.Node) source.Span {
	span := r.lines.Span(min(max(node.Line, 1), r.lines.Count()) - 1)
	rest := strings.TrimPrefix(span.In(r.text), source.BOM)
	for range node.Column - 1 {
		_, size := utf8.DecodeRuneInString(rest)
		rest = rest[size:]
	}
	span.Start = span.End - len(rest)
	if node.Value != "" && strings.HasPrefix(rest, node.Value) {
		span.End = span.Start + len(node.Value)
	}
	return span
}
