package table

import (
	"slices"
	"testing"
)

func TestFormat(t *testing.T) {
	tests := []struct {
		name    string
		columns []Column
		rows    [][]string
		want    string
	}{
		{
			"wide characters and numbers line up",
			[]Column{{Title: "Agent"}, {Title: "At", Right: true}, {Title: "Why"}},
			[][]string{{"審査員", "67,000", "own"}, {"a", "367,000"}},
			"> Agent        At  Why\n> 審査員   67,000  own\n> a       367,000\n",
		},
		{
			"control characters stay text, with no headings",
			[]Column{{}, {}},
			[][]string{{"\x1b[2J", "x"}, {"a\nb", "y"}},
			"> \\x1b[2J  x\n> a\\nb     y\n",
		},
	}
	for _, test := range tests {
		if got := Format("> ", test.columns, test.rows); got != test.want {
			t.Errorf("%s: got\n%swant\n%s", test.name, got, test.want)
		}
	}
}

func TestWrap(t *testing.T) {
	want := []string{"a bb", "審査", "c", "too-long", "d", "", "e"}
	if got := Wrap("a bb 審査 c too-long d\n\ne", 5); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTop(t *testing.T) {
	const text = "1234\n日本語\n\nend\n"
	for _, c := range []struct {
		width, height int
		want          string
	}{
		{80, 4, "1234\n日本語\n\nend"},
		{80, 3, "1234\n日本語\n"},
		{4, 3, "1234\n日本語"},
		{4, 2, "1234"},
		{2, 1, "1234"},
	} {
		if got := Top(text, c.width, c.height); got != c.want {
			t.Errorf("Top on %dx%d = %q, want %q", c.width, c.height, got, c.want)
		}
	}
}
