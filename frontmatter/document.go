// Package frontmatter reads the YAML frontmatter of a subagent file the way Claude Code does,
// which is not the way the YAML standard does, and keeps the position of everything in it.
package frontmatter

// Options selects the client whose reading is wanted.
type Options struct {
	// ClaudeVersion is a release such as "2.1.296". Anything else means the newest known one.
	ClaudeVersion string
}

// Span is the bytes of the file from Start up to, not including, End.
type Span struct{ Start, End int }

// Document is a file as the client reads it.
type Document struct {
	// Fields are the top-level keys in the order written. Of a repeated key the last counts;
	// keys merged in with "<<" appear only where they count. There are none when Problem is set.
	Fields []Field
	// YAML is the text between the fences. The three dashes that close it start at its end.
	YAML Span
	// Body is the rest of the file, trimmed: the system prompt. Without both fences it is the whole file.
	Body Span
	// Problem says why the client finds no fields, or is nil.
	Problem *Problem
}

// Field is one key of a map.
type Field struct {
	Key     string
	KeySpan Span // Includes quotes.
	Value   Value
}

// Kind is the type that the client gives a value.
type Kind uint8

// The kinds of value.
const (
	Null Kind = iota
	Bool
	Number
	String
	List
	Map
)

// Value is a YAML value.
type Value struct {
	Kind Kind
	Bool bool
	// Rescued reports that the frontmatter is not valid YAML and that the client put this value,
	// up to the end of its line, in quotes before trying again.
	Rescued bool
	// Span includes any quotes, tag and anchor, and no comment after the value. It is empty for a
	// missing value, just after the colon or dash. For an alias it covers the alias, and its
	// items and fields lie at the anchor.
	Span   Span
	Text   string // Of a String.
	Number float64
	Items  []Value // Of a List.
	Fields []Field // Of a Map, as in Document.
}

// Cause is a reason why the client finds no fields in a file.
type Cause uint8

// The causes of a Problem.
const (
	NoOpener Cause = iota + 1 // The file does not begin with a line of "---".
	NoCloser                  // No "---" follows the opener.
	TooLarge                  // The file, the frontmatter, its nesting or its aliases exceed a limit.
	Syntax                    // The YAML does not parse, even after the client's rescue.
	NotAMap                   // The YAML is a list, a scalar or several documents.
)

// Problem is why the client finds no fields in a file.
type Problem struct {
	Cause Cause
	// Span is the place at fault. For Syntax it is on the line that has to change.
	Span Span
	// Detail describes the fault in a short phrase. Its wording may change.
	Detail string
}
