package main

import (
	"slices"
	"testing"
)

func TestPinArguments(t *testing.T) {
	for typed, want := range map[string][]string{
		"":                               nil,
		` Say "yes",  it's $(exit 2) `:   {"--", `Say "yes",  it's $(exit 2)`},
		"two\nlines --clear":             {"--", "two\nlines --clear"},
		"--no-verify is forbidden":       {"--", "--no-verify is forbidden"},
		"- one thing":                    {"--", "- one thing"},
		"--clera":                        {"--clera"},
		"-- --clear":                     {"--", "--clear"},
		"--clear it's new":               {"--clear", "--", "it's new"},
		`--session "my work" 'the note'`: {"--session", "my work", "--", "'the note'"},
		"--remove=1,2":                   {"--remove=1,2"},
		"--remove":                       {"--remove"},
	} {
		got := pinArguments(typed)
		if !slices.Equal(got, want) {
			t.Errorf("/pin %s gives %q, want %q", typed, got, want)
		}
	}
}
