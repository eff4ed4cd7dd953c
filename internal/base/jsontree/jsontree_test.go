package jsontree

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

func TestSpansAndRepeatedKeys(t *testing.T) {
	text := source.BOM + "{\r\n \"日\": 1, \"a\" : [ true , null, 1.5e5 ],\"日\": \"x\\n\"}"
	root, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	if got := root.Member("a"); got.KeySpan.In(text) != `"a"` || got.Value.Items[2].Span.In(text) != "1.5e5" {
		t.Errorf("spans: %+v", got)
	}
	var seen []string
	for member := range root.Effective() {
		seen = append(seen, member.Key+"="+member.Value.AsText())
	}
	if got := strings.Join(seen, " "); got != "a=true,,150000 日=x\n" {
		t.Errorf("effective members: %q", got)
	}
}

func TestTheLastKeyCountsInAnObjectOfAnySize(t *testing.T) {
	for _, between := range []int{1, 30, 31, 100} {
		root, _ := Parse(`{"a": 1, ` + strings.Repeat(`"b": 0, `, between) + `"a": 2}`)
		if count := len(slices.Collect(root.Effective())); root.Get("a").Number != 2 || root.Get("c") != nil || count != 2 {
			t.Errorf("with %d keys between: a is %v, of %d members", between, root.Get("a").Number, count)
		}
	}
}

func TestSyntaxErrorsNameTheMistake(t *testing.T) {
	for _, c := range []struct{ text, at, message string }{
		{"{\"a\": 1,\n}", ",", "a trailing comma"},
		{`{"a": [1, ]}`, ",", "a trailing comma"},
		{"{\n// note\n}", "// note", "a comment"},
		{`{'a': 1}`, "'", "single quotes"},
		{"{\"a\": 1\n\"b\": 2}", `"`, "a missing comma before this"},
		{`[{} {}]`, "{", "a missing comma before this"},
		{`{"a" 1}`, "1", "a missing colon before this"},
		{`{"a" = 1}`, "=", `"=" where a colon belongs`},
		{`{"a": 1; "b": 2}`, ";", `";" where a comma belongs`},
		{`["a": 1]`, ":", "a key in a list; a map needs braces"},
		{`{"a", "b"}`, ",", "a key with no value"},
		{`{"a": }`, "}", "a key with no value"},
		{`{"a": , "b": 1}`, ",", "a key with no value"},
		{`[1,, 2]`, ",", "a comma too many"},
		{`{"a": [1}`, "}", `"}" where "]" belongs`},
		{`{a: 1}`, "a", "a key without double quotes"},
		{`{"a": 1, {"b": 2}}`, "{", "a value with no key"},
		{`{"a": True}`, "T", bareValue},
		{`{"a": 5s}`, "s", bareValue},
		{`{"a": “b”}`, "“", "curly quotes"},
		{"{\u00a0}", "\u00a0", "a character that doesn't show, U+00A0"},
		{`{"a": "say "hi""}`, "h", `a quote within quotes; write \" for it`},
		{`{"a": "C:\Users"}`, `\`, `a lone backslash; write \\ for it`},
		{"{\"a\": \"b,\n\"c\": 1}", "", `a quote that is not closed on its line`},
		{"{\"a\": \"b\tc\"}", "\t", `a tab or another control character within quotes; write \t for a tab`},
		{`{"a": 1} x`, "x", "text after the end of the JSON value"},
		{"{\n\"a\": 1\n", `"a": 1`, "the JSON ends before it is complete"},
	} {
		if _, err := Parse(c.text); err == nil || err.Span.In(c.text) != c.at || err.Message != c.message {
			t.Errorf("%q: got %+v", c.text, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`{"a": [1, "b", {"c": null}],}`)
	f.Fuzz(func(t *testing.T, text string) {
		value, err := Parse(text)
		if valid := json.Valid([]byte(strings.TrimPrefix(text, source.BOM))); valid != (err == nil) {
			t.Fatalf("valid is %v, but the error is %v", valid, err)
		}
		if err != nil {
			_ = err.Span.In(text)
		} else if !json.Valid([]byte(value.Span.In(text))) {
			t.Fatalf("the span %v is not the value", value.Span)
		}
	})
}
