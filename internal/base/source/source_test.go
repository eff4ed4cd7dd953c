package source

import "testing"

func TestPositionCountsCodePointsAndEveryLineBreak(t *testing.T) {
	text := BOM + "a\r\n日本😀x\ry\n"
	lines := NewLines(text)
	for _, c := range []struct{ offset, line, column int }{{3, 1, 1}, {6, 2, 1}, {16, 2, 4}, {18, 3, 1}, {20, 4, 1}} {
		if line, column := lines.Position(c.offset); line != c.line || column != c.column {
			t.Errorf("offset %d: got %d:%d, want %d:%d", c.offset, line, column, c.line, c.column)
		}
	}
	if got := lines.Span(1).In(text); got != "日本😀x" {
		t.Errorf("second line is %q", got)
	}
}

func TestNewlineFollowsTheNeighbours(t *testing.T) {
	text := "a\nb\r\nc"
	for offset, want := range map[int]string{0: "\n", 2: "\r\n", 6: "\r\n"} {
		if got := Newline(text, offset); got != want {
			t.Errorf("offset %d: got %q, want %q", offset, got, want)
		}
	}
}

func TestApplyTakesEditsInAnyOrder(t *testing.T) {
	if got := Apply("abcd", []Edit{{Span{2, 3}, "XX"}, {At(0), ">"}}); got != ">abXXd" {
		t.Errorf("got %q", got)
	}
}

func TestPrintable(t *testing.T) {
	for text, want := range map[string]string{
		"日本 é\\":         "日本 é\\",
		"\x1b[2J\n":      `\x1b[2J\n`,
		"a\u009b\u202Eb": `a\u009b\u202eb`,
		"caf\xe9":        `caf\xe9`,
	} {
		if got := Printable(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestThousands(t *testing.T) {
	for n, want := range map[int]string{0: "0", 999: "999", 117000: "117,000", -150000: "-150,000", 1000000: "1,000,000"} {
		if got := Thousands(n); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
