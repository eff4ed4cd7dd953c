package frontmatter

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/generate"
)

// written lists the text of every key and value in a map or list, outermost first.
func written(text string, value Value) []string {
	var all []string
	for _, field := range value.Fields {
		all = append(append(all, field.KeySpan.in(text), field.Value.Span.in(text)), written(text, field.Value)...)
	}
	for _, item := range value.Items {
		all = append(append(all, item.Span.in(text)), written(text, item)...)
	}
	return all
}

func TestSpans(t *testing.T) {
	for yaml, want := range map[string]string{
		"'日本': 😀 x  # c\nb: \"y\\\"\" # d":         `'日本'¦😀 x¦b¦"y\""`,
		"a: x\n  y\n\n  z \nb: 'it''s'":            "a¦x\n  y\n\n  z¦b¦'it''s'",
		"a: |- # c\n  x\n  # y\n\n# z\nb: >\nc:":   "a¦|- # c\n  x\n  # y¦b¦>¦c¦",
		"a: [ 語, {b: c, d}, e: f, ] # ]":           "a¦[ 語, {b: c, d}, e: f, ]¦語¦{b: c, d}¦b¦c¦d¦¦e: f¦e¦f",
		"a:\n- x # c\n-\n- b: []\n# d":             "a¦- x # c\n-\n- b: []¦x¦¦b: []¦b¦[]",
		"a: &x !t y\nb: *x\nc: &z\nd: !t # e\n  f": "a¦&x !t y¦b¦*x¦c¦&z¦d¦!t # e\n  f",
		"a:   x: \"y\" # z \nb:\n\t- 語\n\t- c":     "a¦x: \"y\" # z ¦b¦- 語\n\t- c¦語¦c",
		"a: [\u2028\xff\x01, b]\rc: d\r\ne: f":     "a¦[\u2028\xff\x01, b]¦\u2028\xff\x01¦b¦c¦d¦e¦f",
	} {
		text := "\uFEFF" + fenced(yaml)
		if got := strings.Join(written(text, Value{Fields: Parse(text, Options{}).Fields}), "¦"); got != want {
			t.Errorf("%q\n got %q\nwant %q", yaml, got, want)
		}
	}
}

func TestMissingValueIsJustAfterItsColonOrDash(t *testing.T) {
	text := fenced("a :  # c\nb: {c: , d: e}\nf:\n  -  \n  - g")
	fields := Parse(text, Options{}).Fields
	for before, span := range map[string]Span{"a :": fields[0].Value.Span, "{c:": fields[1].Value.Fields[0].Value.Span, "\n  -": fields[2].Value.Items[0].Span} {
		if want := strings.Index(text, before) + len(before); span != (Span{want, want}) {
			t.Errorf("after %q: got %v, want %d", before, span, want)
		}
	}
}

func TestGeneratedFiles(t *testing.T) {
	generator := generate.New(1)
	for range 4000 {
		text := generator.File()
		checkInvariants(t, text)
		checkValuesReadAlone(t, text)
	}
}

func FuzzParse(f *testing.F) {
	generator := generate.New(2)
	for range 100 {
		f.Add(generator.File())
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkInvariants(t, text)
		checkInvariants(t, "---\n"+text+"---")
	})
}

func checkInvariants(t *testing.T, text string) {
	t.Helper()
	inside := func(inner, outer Span) {
		if inner.Start < outer.Start || inner.End < inner.Start || outer.End < inner.End {
			t.Fatalf("%q: %v is not inside %v", text, inner, outer)
		}
	}
	var walk func(value Value, parent Span)
	walk = func(value Value, parent Span) {
		inside(value.Span, parent)
		// What an alias or a merge brings is written elsewhere.
		if source := value.Span.in(text); strings.HasPrefix(source, "*") || strings.Contains(source, "<<") {
			return
		}
		rest := value.Span
		for _, field := range value.Fields {
			inside(field.KeySpan, rest)
			walk(field.Value, Span{field.KeySpan.End, rest.End})
			rest.Start = field.Value.Span.End
		}
		for _, item := range value.Items {
			walk(item, rest)
			rest.Start = item.Span.End
		}
	}
	whole := Span{0, len(text)}
	for _, version := range []catalog.Version{catalog.Oldest, catalog.Newest} {
		doc := Parse(text, Options{version.String()})
		inside(doc.YAML, whole)
		inside(doc.Body, Span{doc.YAML.End, len(text)})
		walk(Value{Span: doc.YAML, Fields: doc.Fields}, whole)
		if doc.Problem != nil {
			inside(doc.Problem.Span, whole)
		}
	}

	d := draft{text: split(text, catalog.Newest).YAML.in(text)}
	if flat, ok := d.readFlat(); ok && !strings.Contains(d.text, "\x00") {
		if full, problem := d.readWithLibrary(catalog.Newest); problem != nil || fmt.Sprint(flat) != fmt.Sprint(full) {
			t.Fatalf("%q\n   flat: %v\nlibrary: %v, %v", d.text, flat, full, problem)
		}
	}
}

// checkValuesReadAlone checks that a span holds all of its value and nothing else.
func checkValuesReadAlone(t *testing.T, text string) {
	t.Helper()
	for _, field := range Parse(text, Options{}).Fields {
		value := field.Value
		source := field.Value.Span.in(text)
		if value.Rescued {
			if string([]rune(source)) != value.Text {
				t.Fatalf("%q: rescued %q is written %q", text, value.Text, source)
			}
			continue
		}
		// A block scalar's span leaves out its last blank lines, and the rescue changes leading tabs.
		if strings.ContainsAny(source, "|>*") || strings.Contains(source, "\n\t") || strings.Contains(source, "\r\t") {
			continue
		}
		column := value.Span.Start - strings.LastIndexAny(text[:value.Span.Start], "\r\n") - 1
		alone, problem := draft{text: "k:\n" + strings.Repeat(" ", column) + source}.read(catalog.Newest)
		if problem != nil || showValue(alone.Fields[0].Value) != showValue(value) || strings.Trim(source, " \t\r\n") != source {
			t.Fatalf("%q: %s is written %q", text, showValue(value), source)
		}
	}
}
