package frontmatter

import (
	"fmt"
	"strings"
	"testing"
)

func fenced(yaml string) string { return "---\n" + yaml + "\n---\nBody\n" }

func (s Span) in(text string) string { return text[s.Start:s.End] }

func showFields(fields []Field) string {
	parts := make([]string, len(fields))
	for i, field := range fields {
		parts[i] = field.Key + "=" + showValue(field.Value)
	}
	return strings.Join(parts, " ")
}

func showValue(value Value) string {
	switch value.Kind {
	case String:
		if value.Rescued {
			return fmt.Sprintf("rescued%q", value.Text)
		}
		return fmt.Sprintf("%q", value.Text)
	case List:
		parts := make([]string, len(value.Items))
		for i, item := range value.Items {
			parts[i] = showValue(item)
		}
		return "[" + strings.Join(parts, " ") + "]"
	case Map:
		return "{" + showFields(value.Fields) + "}"
	}
	return keyText(value)
}

var causeNames = map[Cause]string{NoOpener: "NoOpener", NoCloser: "NoCloser", TooLarge: "TooLarge", Syntax: "Syntax", NotAMap: "NotAMap"}

// outcome shows a file's fields, or its problem and the text at fault.
func outcome(text, version string) string {
	doc := Parse(text, Options{version})
	if doc.Problem != nil {
		return fmt.Sprintf("%s at %.40s", causeNames[doc.Problem.Cause], doc.Problem.Span.in(text))
	}
	return showFields(doc.Fields)
}

// check takes pairs of YAML and its outcome on the newest client.
func check(t *testing.T, pairs ...string) {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if got := outcome(fenced(pairs[i]), ""); got != pairs[i+1] {
			t.Errorf("%.200q\n got: %.200s\nwant: %s", pairs[i], got, pairs[i+1])
		}
	}
}

func TestFences(t *testing.T) {
	for _, c := range []struct{ text, want, yaml, body string }{
		{"---\na: b\n---\n\n Body \n", `a="b"`, "a: b\n", "Body"},
		{"\uFEFF--- \r\na: b\r\n---\r\nBody\r\n", `a="b"`, "a: b\r\n", "Body"},
		{"---\n\u00a0\n\t\na: b\n---", `a="b"`, "\u00a0\n\t\na: b\n", ""},
		{"---\na: b --- c\nd: e\n---\n", `a="b"`, "a: b ", "c\nd: e\n---"},
		{"---\n---\nBody", "", "", "Body"},
		{"---\n# Nothing\n---\nBody", "", "# Nothing\n", "Body"},
		{"---\n- a\n- b\n---\nBody", "NotAMap at - a", "- a\n- b\n", "Body"},
		{"---\na: 'b\n---\nBody", "Syntax at 'b", "a: 'b\n", "Body"},
		{"", "NoOpener at ", "", ""},
		{"\n---\na: b\n---", "NoOpener at ", "", "---\na: b\n---"},
		{"----\na: b", "NoOpener at ----", "", "----\na: b"},
		{"--- # c\n---", "NoOpener at --- # c", "", "--- # c\n---"},
		{"---\ra: b\r---\r", "NoOpener at ---", "", "---\ra: b\r---"},
		{"\uFEFF---\na: b\n...\n", "NoCloser at ---", "", "---\na: b\n..."},
	} {
		doc := Parse(c.text, Options{})
		if got := outcome(c.text, ""); got != c.want || doc.YAML.in(c.text) != c.yaml || doc.Body.in(c.text) != c.body {
			t.Errorf("%q: got %s, YAML %q, body %q", c.text, got, doc.YAML.in(c.text), doc.Body.in(c.text))
		}
	}
}

func TestDialect(t *testing.T) {
	check(t,
		"a: [yes, on, 1_000, 0b11, 12:30, 2026-01-01, 1e, 0x, 0x1_0, inf, nULL]", `a=["yes" "on" "1_000" "0b11" "12:30" "2026-01-01" "1e" "0x" "0x1_0" "inf" "nULL"]`,
		"a: [True, FALSE, ~, Null, 017, 0o17, 0x1F, -0x1F, 1e3, 1., .5, -.inf]", "a=[true false null null 17 15 31 -31 1000 1 0.5 -Infinity]",
		"a: !int 12\nb: !bool true\nc: !foo 12\nd: !int x", `a=12 b=true c="12" d="x"`,
		"a: 1\na: 2", "a=1 a=2",
		"1.0: a\n~: b\n[c, d]: e", `1="a" null="b" c,d="e"`,
		"a: [!important fix, !!str 12, !!int '12', !!int 12, ! 12, &x y]", `a=["fix" "12" "12" 12 "12" "y"]`,
		"a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nx: 3\n<<: [*a, *b]", "a={x=1 y=1} b={y=2 z=2} x=3 y=1 z=2",
		"<<: text", `<<="text"`,
		"a: [\x1b\u0085\u2028\x7f\uFEFF, \xe9]", `a=["\x1b\u0085\u2028\x7f\ufeff" "�"]`,
		"a: b\rc: d", `a="b" c="d"`,
		`a: ["\/\ud83d\ude00", \ud83d\ude00, "\\ud83d\\ude00"]`, `a=["/😀" "\\ud83d\\ude00" "\\ud83d\\ude00"]`,
		"a: [\n  b,\n# c\n  d\n]", `a=["b" "d"]`,
		"a: b #12", `a="b"`,
		"a: b\n...", `a="b"`,
		"...\na: b", "NotAMap at a: b",
		"a: , b\nc:\n- ,d", `a=", b" c=[",d"]`,
		"a: 'b\r\n  c\r\n\r\n  d\n  e'", `a="b\nc\n\nd e"`,
		"a: |\n  b\n\t\nc: d", `a="b\n" c="d"`,
		"a: [\n  b\n\t]", `a=["b"]`,
		"a:\n|\n  b", "Syntax at |",
	)
}

func TestLineThatStartsWithATab(t *testing.T) {
	check(t,
		"a: 'b'\n\t\nc: d # e", `a="b" c="d"`,
		"a: b\nc: d\n\t\ne: f # g", `a="b" c="d" e="f"`,
		"a: b\nc: [\n\t\n  d]\ne: f # g", `a="b" c=["d"] e="f"`,
		"a: b\nc: 'd'\n\t\ne: f # g", `a="b" c="d" e=rescued"f # g"`,
		"a: b\nc: d # e\n\t# f", `a="b" c=rescued"d # e"`,
		"a: |\n\t\nb: c", `a=rescued"|" b="c"`,
	)
}

func TestRescue(t *testing.T) {
	check(t,
		"a: Use when: asked\nb: plain", `a=rescued"Use when: asked" b="plain"`,
		`a: say: "hi" \d`, `a=rescued"say: \"hi\" \\d"`,
		"a: *\nb: haiku # cheap \nc: {d: e}", `a=rescued"*" b=rescued"haiku # cheap " c=rescued"{d: e}"`,
		"a: *\nb: [c, d]\ne: 'f: g'\nh: [i] # j\nk: \"l\" # m", `a=rescued"*" b=["c" "d"] e="f: g" h=["i"] k="l"`,
		"a: [b,, c]", `a=rescued"[b,, c]"`,
		`a: "b"#c`, `a=rescued"\"b\"#c"`,
		"a:\u3000b: c\nd: *", `a=rescued"b: c" d=rescued"*"`,
		"a:\n\t- b\n\t- c:\n\t\t\td: e", `a=["b" {c={d="e"}}]`,
		"a: b: c\r\nd: e\r", `a=rescued"b: c" d="e"`,
		"a: *b* c\r", `a=rescued"*b* c"`,
		"a: *b c\r", "Syntax at *b c",
		"a: b: c\r\nd: e # f\r", "Syntax at : c",
		"a: b: c\r\nd: 'e\r\n  f'\r", `a=rescued"b: c" d="e f"`,
	)
}

func TestEndOfFrontmatterEndsABlockScalarsLine(t *testing.T) {
	if got := outcome("---\na: |\n  b---\n", ""); got != `a="b\n"` {
		t.Error(got)
	}
}

func TestSyntaxProblemIsOnTheLineToChange(t *testing.T) {
	check(t,
		"a: b\nand c", "Syntax at and c",
		"a: b\nand c\nd: e", "Syntax at and c",
		"a: x: y\nb: c\nstray", "Syntax at stray",
		"a: x: y\r\nb: c\r\nstray\r", "Syntax at stray",
		"a: \"open\nb: c", `Syntax at "open`,
		"a: \"open\nb: \"c\"\nd: e", `Syntax at "open`,
		"a:\n  b: [c,\nd: e", "Syntax at [c,",
		"a: \"b\nc\"", `Syntax at c"`,
		"a:\n  b: [c,\n  d]", "Syntax at   d]",
		"a: [\n\tb\n]", "Syntax at \tb",
		"a: |\n  text\nb: c: d", "Syntax at : d",
		"a: |\n  text\nb: c: d\nstray", "Syntax at stray",
		"a: 日本語:", "Syntax at :",
		`a: "\d"`, `Syntax at \d"`,
		`a: "\ud83d"`, `Syntax at d83d"`,
		"a: b\x00", "Syntax at \x00",
	)
}

// TestKnownDifferences holds what we make of the corners that docs/dev/real-client.md lists. Each comment
// says what the client does instead.
func TestKnownDifferences(t *testing.T) {
	var anchors, fields []string
	for i := range 15 {
		anchors = append(anchors, fmt.Sprintf("&a%d x, *a%[1]d", i))
		fields = append(fields, `"x" "x"`)
	}
	deep := strings.Repeat("[", 9000) + strings.Repeat("]", 9000)
	check(t,
		"a: ["+strings.Join(anchors, ", ")+"]", "a=["+strings.Join(fields, " ")+"]", // Skips the file, from 2.1.340.
		"a: "+deep, "a="+deep, // Skips the file.
		"a: &日本 x", `a=rescued"&日本 x"`, // "x".
		"a: &b: x", `a=rescued"&b: x"`, // "x".
		"a: !b,c d", `a=rescued"!b,c d"`, // ",c d".
		"a: [?]", `a=["?"]`, // No string.
		"a: b\xe2\x82", `a="b��"`, // One replacement character.
	)
	if got := outcome("---\na: |+\n b\n ---", ""); got != `a="b\n\n"` { // "b\n".
		t.Errorf("kept line feeds before an indented closer: %s", got)
	}
}

func TestAWideBlankLineAboveAHashIsAnError(t *testing.T) {
	check(t,
		"a: >\n  \n #\nb: c", `a=rescued">" b="c"`,
		"a: >\n  \n#\nb: c", `a="" b="c"`,
		"a: >1\n  \n #\nb: c", `a=" \n#\n" b="c"`,
	)
}

func TestVersions(t *testing.T) {
	long := strings.Repeat("x", 65_536-len("a: \n"))
	for _, c := range []struct{ text, before, got, from, gets string }{
		{"\uFEFF" + fenced("a: b"), "2.1.238", "NoOpener at \uFEFF---", "2.1.239", `a="b"`},
		{fenced("a: [\n  b,\n]"), "2.1.301", "Syntax at ]", "2.1.302", `a=["b"]`},
		{fenced("a: b: c\r"), "2.1.332", "Syntax at : c", "2.1.333", `a=rescued"b: c"`},
		{fenced("a: *\nb: [c] "), "2.1.338", `a=rescued"*" b=rescued"[c] "`, "2.1.339", `a=rescued"*" b=["c"]`},
		{fenced("a: #" + long), "2.1.339", "a=null", "2.1.340", "TooLarge at ---"},
		{fenced("a: &a [*a]"), "2.1.339", "a=[null]", "not a version", "TooLarge at *a]"},
	} {
		if got, gets := outcome(c.text, c.before), outcome(c.text, c.from); got != c.got || gets != c.gets {
			t.Errorf("%.40q: %s on %s, and %s on %s", c.text, got, c.before, gets, c.from)
		}
	}
}

func TestLimits(t *testing.T) {
	var laughs strings.Builder
	laughs.WriteString("a0: &a0 [x, x]\n")
	for i := 1; i < 80; i++ {
		fmt.Fprintf(&laughs, "a%d: &a%d [*a%d, *a%[3]d]\n", i, i, i-1)
	}
	var keys strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&keys, "k%d,", i)
	}
	repeated := func(times int) string {
		return fenced("a: &a [" + strings.Repeat("x,", 100) + "]\nb: [" + strings.Repeat("*a,", times) + "]")
	}
	for name, c := range map[string]struct {
		text, version string
		tooLarge      bool
	}{
		"frontmatter at the limit, in UTF-16": {fenced("a: " + strings.Repeat("😀", 32_766)), "", false},
		"frontmatter over the limit":          {fenced("a: x" + strings.Repeat("😀", 32_766)), "", true},
		"file at the limit":                   {"---\n---" + strings.Repeat("x", 1<<20-7), "", false},
		"file over the limit":                 {"---\n---" + strings.Repeat("x", 1<<20-6), "2.1.200", true},
		"aliases under the limit":             {repeated(160), "", false},
		"aliases over the limit":              {repeated(165), "", true},
		"aliases before the limit":            {repeated(165), "2.1.339", false},
		"billion laughs":                      {fenced(laughs.String()), "2.1.200", true},
		"nesting that the client takes":       {fenced("a: " + strings.Repeat("[", 3000) + strings.Repeat("]", 3000)), "", false},
		"merges in merges":                    {fenced("a: " + strings.Repeat("{<<: ", 3000) + "{" + keys.String() + strings.Repeat("}", 3001)), "", true},
		"deep brackets":                       {fenced("a: " + strings.Repeat("[", 500_000)), "2.1.200", true},
		"deep dashes":                         {fenced("a:\n" + strings.Repeat("- ", 500_000)), "2.1.200", true},
	} {
		problem := Parse(c.text, Options{c.version}).Problem
		if (problem != nil) != c.tooLarge || problem != nil && problem.Cause != TooLarge {
			t.Errorf("%s: got %+v", name, problem)
		}
	}
}

func BenchmarkParse(b *testing.B) {
	prose := strings.Repeat("Reviews code and tests. ", 30)
	for _, c := range []struct{ name, text string }{
		{"flat", fenced("name: a\ndescription: " + prose + "\ntools: Read, Grep\nmodel: sonnet")},
		{"nested", fenced("name: a\ndescription: " + prose + "\ntools:\n  - Read\n  - Grep\nmodel: sonnet")},
		{"rescued", fenced("name: a\ndescription: Use when: " + prose + "\ntools: Read, Grep\nmodel: sonnet")},
	} {
		b.Run(c.name, func(b *testing.B) { benchmark(b, c.text) })
	}
}

// BenchmarkGrowth shows that time is linear: each pair should have about the same MB/s.
func BenchmarkGrowth(b *testing.B) {
	for _, c := range []struct{ name, head, unit, tail string }{
		{"keys", "", "a: b\n", ""},
		{"rescued keys", "", "a: [b]: c\n", "stray"},
		{"one long list", "a: [", "日本, ", "]"},
		{"one long key", "[", "{a: b}, ", "]: c"},
		{"tabs", "a:\n", "\t- b\n", ""},
		{"comments", "a:\n", "  # c\n\n", "  - b"},
		{"blank lines", "a: 'b", "\n", ""},
		{"merges", "a: &a {b: c}\n", "<<: *a\n", ""},
	} {
		for _, size := range []int{50_000, 500_000} {
			text := fenced(c.head + strings.Repeat(c.unit, size/len(c.unit)) + c.tail)
			b.Run(fmt.Sprint(c.name, "/", size), func(b *testing.B) { benchmark(b, text) })
		}
	}
}

func benchmark(b *testing.B, text string) {
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		Parse(text, Options{"2.1.339"})
	}
}
