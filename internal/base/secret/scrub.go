package secret

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// cutMark is how source.Quote ends a text that it has cut short.
const cutMark = "…"

// Scrub masks what a message quotes of the file's secrets, and whatever Hide finds in it.
func (s Secrets) Scrub(message string) string {
	spans := Find(message)
	quoted := quotedParts(message)
	for _, secret := range s.spellings {
		spans = append(spans, wholeIn(message, secret)...)
		for _, part := range quoted {
			if span, ok := pieceIn(message, part, secret); ok {
				spans = append(spans, span)
			}
		}
	}
	return mask(message, merged(spans))
}

// spellings returns each secret as it is written, as it is read, and as a message escapes those.
// It leaves out a short word that is the value of some variable, since messages quote such words of their own.
func (s *scanner) spellings() []string {
	const longestCommon = 8
	isCommon := func(span source.Span) bool {
		return span.End-span.Start <= longestCommon && every(span.In(s.text), isLetter)
	}
	var all []string
	for _, span := range slices.Concat(s.credentials, slices.DeleteFunc(slices.Clone(s.settings), isCommon)) {
		written := span.In(s.text)
		for _, text := range slices.Compact([]string{written, unescaped(written)}) {
			escaped := strconv.Quote(text)
			all = append(all, text, source.Printable(text), escaped[1:len(escaped)-1])
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// unescaped reads the escapes of JSON and YAML in a part of a string. It keeps those that it doesn't know.
func unescaped(text string) string {
	var out strings.Builder
	for text != "" {
		r, _, rest, err := strconv.UnquoteChar(text, '"')
		switch {
		case strings.HasPrefix(text, `\/`), strings.HasPrefix(text, "''"):
			out.WriteByte(text[1])
			text = text[2:]
		case err != nil:
			out.WriteByte(text[0])
			text = text[1:]
		default:
			out.WriteRune(r)
			text = rest
		}
	}
	return out.String()
}

// isDistinct reports whether a text can't be in a message by chance.
func isDistinct(text string) bool {
	const longestOrdinary = 15
	return mayBeKey(text) || len(text) > longestOrdinary
}

// wholeIn finds a whole secret: anywhere if it is distinct, and else alone between quotes.
func wholeIn(message, secret string) []source.Span {
	var spans []source.Span
	for at := 0; ; {
		n := strings.Index(message[at:], secret)
		if n < 0 {
			return spans
		}
		span := source.Span{Start: at + n, End: at + n + len(secret)}
		isQuoted := hasAt(message, span.Start-1, quotes) && hasAt(message, span.End, quotes)
		if isQuoted || isDistinct(secret) {
			spans = append(spans, span)
		}
		at = span.End
	}
}

// quotedParts returns what lies between one double quote and the next. Quoted text may hold quotes itself, so
// there is no telling which of them open.
func quotedParts(message string) []source.Span {
	var parts []source.Span
	for at := until(message, 0, `"`); at < len(message); {
		end := until(message, at+1, `"`)
		parts = append(parts, source.Span{Start: at + 1, End: end})
		at = end
	}
	return parts
}

// pieceIn finds a piece of a secret in a quoted part of a message: all of the part, or its end where it is cut.
func pieceIn(message string, part source.Span, secret string) (source.Span, bool) {
	const shortestStart = 3
	text, isCut := strings.CutSuffix(part.In(message), cutMark)
	part.End = part.Start + len(text)
	if isDistinct(text) && strings.Contains(secret, text) && !tellsNothing(text) {
		return part, true
	}
	if !isCut {
		return source.Span{}, false
	}
	for start := max(0, part.End-len(secret)); start <= part.End-shortestStart; start++ {
		if strings.HasPrefix(secret, message[start:part.End]) {
			return source.Span{Start: start, End: part.End}, true
		}
	}
	return source.Span{}, false
}
