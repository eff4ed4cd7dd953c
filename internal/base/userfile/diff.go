package userfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/cc-ls/cc-ls/internal/base/secret"
	"github.com/cc-ls/cc-ls/internal/base/source"
)

const contextLines = 3

// Both git and patch pass over lines that start with #.
const (
	onlyForReading = "# This change is for reading and can't be applied: a secret in it is shown as " + secret.Mask + ".\n"
	lacksContext   = "# A line with a secret is left out. Apply this with patch -p1 or git apply --unidiff-zero.\n"
)

// Diff returns the change as a unified diff that git and patch can apply, or "" when there is none.
// It shows no secret. The context stops short of one; a change to a line that holds one is masked and
// commented out, so that no tool writes the mask into the file.
func Diff(name, before, after string) string {
	if before == after {
		return ""
	}
	var body strings.Builder
	var isMasked, isBare bool
	lines := compare(before, after)
	for _, h := range hunksOf(lines) {
		h.write(&body, lines)
		isMasked = isMasked || slices.ContainsFunc(lines[h.start:h.end], func(l line) bool { return l.hasSecret })
		isBare = isBare || h.isBare(lines)
	}
	if strings.Contains(name, " ") {
		name += "\t" // Or patch takes the name to end at the space.
	}
	diff := "--- a/" + name + "\n+++ b/" + name + "\n" + body.String()
	switch {
	case isMasked:
		return onlyForReading + "# " + strings.ReplaceAll(strings.TrimSuffix(diff, "\n"), "\n", "\n# ") + "\n"
	case isBare:
		return lacksContext + diff
	}
	return diff
}

// The signs before the lines of a diff.
const (
	kept    = ' '
	removed = '-'
	added   = '+'
)

// line is a line of either text, or of both.
type line struct {
	sign                 byte
	shown                string // With its line break.
	hasSecret            bool
	oldNumber, newNumber int // Of this line or else the next, from 1.
}

func (l line) isContext() bool { return l.sign == kept && !l.hasSecret }

// side is one of the two texts, read line by line.
type side struct {
	text    string
	secrets secret.Secrets
	at      int
	number  int
}

func (s *side) nextLine() source.Span {
	span := source.Span{Start: s.at, End: len(s.text)}
	n := strings.IndexByte(s.text[s.at:], '\n')
	if n >= 0 {
		span.End = s.at + n + 1
	}
	s.at = span.End
	s.number++
	return span
}

// compare returns every line of both texts, in the order of a diff.
func compare(before, after string) []line {
	from := &side{text: before, secrets: secret.In(before), number: 1}
	to := &side{text: after, secrets: secret.In(after), number: 1}
	var lines []line
	take := func(sign byte, own, other *side) {
		l := line{sign: sign, oldNumber: from.number, newNumber: to.number}
		span := own.nextLine()
		if sign == kept {
			otherSpan := other.nextLine()
			l.shown = span.In(own.text)
			l.hasSecret = own.secrets.Overlaps(span) || other.secrets.Overlaps(otherSpan)
		} else {
			l.shown = other.secrets.Scrub(own.secrets.Show(span)) // The change may be what gives a secret away.
			l.hasSecret = l.shown != span.In(own.text)
		}
		lines = append(lines, l)
	}
	for _, edit := range append(udiff.Lines(before, after), udiff.Edit{Start: len(before), End: len(before)}) {
		for from.at < edit.Start {
			take(kept, from, to)
		}
		for from.at < edit.End {
			take(removed, from, to)
		}
		for end := to.at + len(edit.New); to.at < end; {
			take(added, to, from)
		}
	}
	return lines
}

// hunk is the lines from start up to, not including, end.
type hunk struct{ start, end int }

func hunksOf(lines []line) []hunk {
	var hunks []hunk
	for at := 0; at < len(lines); at++ {
		if lines[at].sign == kept {
			continue
		}
		changes := hunk{at, endOfChanges(lines, at)}
		hunks = append(hunks, changes.withContext(lines))
		at = changes.end
	}
	return hunks
}

// endOfChanges returns the end of the last change that shares a hunk with the one at an index.
func endOfChanges(lines []line, at int) int {
	end := at
	for ; at < len(lines) && at <= end+2*contextLines; at++ {
		if lines[at].sign != kept {
			end = at + 1
		} else if lines[at].hasSecret {
			break
		}
	}
	return end
}

// withContext adds the lines around a hunk. It adds no more above than below, since patch takes that to mean
// the end of the file.
func (h hunk) withContext(lines []line) hunk {
	below := 0
	for below < contextLines && h.end < len(lines) && lines[h.end].isContext() {
		below++
		h.end++
	}
	if h.end == len(lines) {
		below = contextLines
	}
	for above := 0; above < below && h.start > 0 && lines[h.start-1].isContext(); above++ {
		h.start--
	}
	return h
}

// isBare reports whether a hunk lacks the context without which git looks for it only at one end of the file.
func (h hunk) isBare(lines []line) bool {
	if h.end < len(lines) {
		return lines[h.end-1].sign != kept
	}
	return h.start > 0 && lines[h.start].sign == added
}

func (h hunk) write(out *strings.Builder, lines []line) {
	lines = lines[h.start:h.end]
	from := extent(lines, lines[0].oldNumber, added)
	to := extent(lines, lines[0].newNumber, removed)
	fmt.Fprintf(out, "@@ -%s +%s @@\n", from, to)
	for _, l := range lines {
		out.WriteByte(l.sign)
		out.WriteString(l.shown)
		if !strings.HasSuffix(l.shown, "\n") {
			out.WriteString("\n\\ No newline at end of file\n")
		}
	}
}

// extent says which lines of one text a hunk covers. Those with the other text's sign don't count.
func extent(lines []line, first int, othersSign byte) string {
	count := 0
	for _, l := range lines {
		if l.sign != othersSign {
			count++
		}
	}
	switch count {
	case 0:
		return fmt.Sprintf("%d,0", first-1)
	case 1:
		return fmt.Sprint(first)
	}
	return fmt.Sprintf("%d,%d", first, count)
}
