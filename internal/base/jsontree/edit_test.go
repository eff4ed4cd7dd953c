package jsontree

import (
	"testing"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

func TestAppendFollowsTheLayoutAndRemoveUndoesIt(t *testing.T) {
	for before, want := range map[string]string{
		`{"a": []}`:                            `{"a": [0]}`,
		`{"a": [ ]}`:                           `{"a": [0 ]}`,
		`{"a": [1]}`:                           `{"a": [1, 0]}`,
		"{\n\t\"a\": []\n}":                    "{\n\t\"a\": [\n\t\t0\n\t]\n}",
		"{\r\n  \"a\": [\r\n  ]\r\n}":          "{\r\n  \"a\": [\r\n    0\r\n  \r\n  ]\r\n}",
		"{\n \"a\": [\n     1\n ]\n}":          "{\n \"a\": [\n     1,\n     0\n ]\n}",
		"{\"b\": 1, \"a\": [\n  ],\n\"c\": 2}": "{\"b\": 1, \"a\": [0\n  ],\n\"c\": 2}",
	} {
		root, _ := Parse(before)
		got := source.Apply(before, []source.Edit{root.Get("a").Append(before, "0")})
		if got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
		root, _ = Parse(got)
		list := root.Get("a")
		if undone := source.Apply(got, []source.Edit{list.Remove(got, list.Items[len(list.Items)-1])}); undone != before {
			t.Errorf("got %q back, want %q", undone, before)
		}
	}
}

func TestSetAndRemoveAnyMember(t *testing.T) {
	const text = `{"a": 1, "b": 2, "a": 3}`
	root, _ := Parse(text)
	for want, edit := range map[string]source.Edit{
		`{"a": 1, "b": 2, "a": 0}`:          root.Set(text, "a", "0"),
		`{"a": 1, "b": 2, "a": 3, "\"": 0}`: root.Set(text, `"`, "0"),
		`{"b": 2, "a": 3}`:                  root.Remove(text, root.Members[0].Value),
		`{"a": 1, "a": 3}`:                  root.Remove(text, root.Get("b")),
	} {
		if got := source.Apply(text, []source.Edit{edit}); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
