package statusline

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"
)

// tone is a colour. Only the basic ones are used, which every terminal and theme has.
type tone string

const (
	calm    tone = "" // The terminal's own.
	notable tone = "\x1b[33m"
	urgent  tone = "\x1b[31m"
	reset        = "\x1b[0m"
)

// phrase is one part of the line, from its longest wording to its shortest. An empty one is left out.
type phrase struct {
	wordings [3]string
	tone     tone
	needless bool // It is empty because there is nothing to say, and not because nothing is known.
}

func say(long, short, bare string) phrase { return phrase{wordings: [3]string{long, short, bare}} }

// after puts a lesser phrase in front of p, except where there is room for only one.
func (p phrase) after(lesser phrase) phrase {
	for i := range len(p.wordings) - 1 {
		p.wordings[i] = lesser.wordings[i] + separator + p.wordings[i]
	}
	return p
}

// piece is a phrase in one wording.
type piece struct {
	text string
	tone tone
}

const (
	separator = " · "
	margins   = 4 // The client keeps two columns free on each side.
)

func draw(s *state, parts []part, columns int, colour bool) string {
	phrases := make([]phrase, len(parts))
	for i, part := range parts {
		phrases[i] = part(s)
	}
	return join(fit(phrases, columns), colour)
}

// fit drops words before numbers, and then parts from the right.
func fit(phrases []phrase, columns int) []piece {
	if !slices.ContainsFunc(phrases, func(p phrase) bool { return !p.needless }) {
		return nil
	}
	pieces := []piece{{text: "?"}} // A blank line would look like a crash.
	for length := range len(phrase{}.wordings) {
		shorter := word(phrases, length)
		if len(shorter) > 0 {
			pieces = shorter
		}
		if columns <= 0 || fits(pieces, columns-margins) {
			return pieces
		}
	}
	for len(pieces) > 1 && !fits(pieces, columns) {
		pieces = pieces[:len(pieces)-1]
	}
	for i := range pieces {
		pieces[i].text = clip(pieces[i].text, columns)
	}
	return pieces
}

func word(phrases []phrase, length int) []piece {
	var pieces []piece
	for i, p := range phrases {
		text := p.wordings[length]
		if text == "" {
			continue
		}
		// Red is never the only signal. Neighbours that are both urgent share one mark.
		last := i+1 == len(phrases) || phrases[i+1].tone != urgent
		if p.tone == urgent && last {
			text += "!"
		}
		pieces = append(pieces, piece{text, p.tone})
	}
	return pieces
}

func join(pieces []piece, colour bool) string {
	texts := make([]string, len(pieces))
	for i, p := range pieces {
		texts[i] = p.text
		if colour && p.tone != calm {
			texts[i] = string(p.tone) + p.text + reset
		}
	}
	return strings.Join(texts, separator)
}

func fits(pieces []piece, columns int) bool {
	line := join(pieces, false)
	return len(line) <= columns || uniseg.StringWidth(line) <= columns // Bytes are quicker to count.
}

// clip cuts text to at most that many columns.
func clip(text string, columns int) string {
	if uniseg.StringWidth(text) <= columns {
		return text
	}
	end := 0
	for clusters := uniseg.NewGraphemes(text); clusters.Next(); {
		columns -= clusters.Width()
		if columns < 1 {
			break
		}
		_, end = clusters.Positions()
	}
	return text[:end] + "…"
}
