package skill

import (
	"strings"
	"testing"
)

func TestCountedFromOne(t *testing.T) {
	for _, c := range []struct{ hint, body, want string }{
		{"<version> <channel>", "Ship $1 to $2.", "$1 $2"},
		{"[target branch]", "Open `$1/x`, given $ARGUMENTS.", "$1"},
		{"<dir> [--secrets] | --all <parent>", "Scan $1.", "$1"},
		{"<dir> [stack]", "Scan $1.", "$1"},
		{"<a>", "````md\n```\n$2\n```\n````\nUse $1.", "$1"},
		{"<version> <channel>", "Ship $ARGUMENTS[1] to $2.", "$ARGUMENTS[1] $2"},
		{"<dir> [stack]", "Scan $ARGUMENTS[1].", "$ARGUMENTS[1]"},

		{"", "Ship $1.", ""},
		{"<version> <channel>", "Ship $0 to $1.", ""},
		{"<version> <channel>", "Ship $ARGUMENTS[0] to $1.", ""},
		{"<version> <channel>", "Ship $ARGUMENTS, on channel $1.", ""},
		{"<task> [--base <ref>]", "The script takes $1 and $2.", ""},
		{"<version> <channel>", "Ship $ARGUMENTS, on channel $ARGUMENTS[1].", ""},
		{"<version> <channel>", "Ship $0 to $ARGUMENTS[1].", ""},
		{"<file>", "Review $ARGUMENTS with `sed -E \"s/(a)/$1/\"`, or `a.replace(/(b)/, '$1')`. It costs $1, or $1 each.", ""},
		{"[--last N]", "Read $1.", ""},
		{"<a>", "```sh\nf() { echo $1; }\n```", ""},
		{"<a>", "`awk '{print $1}'`, \\$1, $1.50, $1-3M, $1/month, $1 per run, $10", ""},
	} {
		var got []string
		for _, each := range CountedFromOne(c.body, c.hint) {
			got = append(got, each.Span.In(c.body))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%q with the hint %q gives %q, want %q", c.body, c.hint, got, c.want)
		}
	}
}
