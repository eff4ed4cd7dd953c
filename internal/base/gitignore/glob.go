package gitignore

import "strings"

// position is a place in a glob and in a text from which matching can be tried again.
type position struct{ glob, text int }

// matcher tries a glob on a text. It works on bytes, as git does. Only the latest "*" and "**/" are
// ever tried again, so no line can make it slow.
type matcher struct {
	glob, text    string
	at            position
	star, folders position // Just after the latest "*" and "**/". Their glob is -1 when there is none.
}

// Matches reports whether a glob covers the whole text.
func Matches(glob, text string) bool {
	none := position{glob: -1}
	m := matcher{glob: glob, text: text, star: none, folders: none}
	for m.at.glob < len(glob) || m.at.text < len(text) {
		switch {
		case strings.HasPrefix(glob[m.at.glob:], "*"):
			m.passStars()
		case m.passByte():
		case !m.tryAgain():
			return false
		}
	}
	return true
}

// passStars lets a run of stars match nothing at first, unless it is a "**" at the end.
func (m *matcher) passStars() {
	after := strings.TrimLeft(m.glob[m.at.glob:], "*")
	end := len(m.glob) - len(after)
	startsName := m.at.glob == 0 || m.glob[m.at.glob-1] == '/'
	crossesFolders := startsName && end-m.at.glob > 1
	switch {
	case crossesFolders && after == "":
		m.at = position{len(m.glob), len(m.text)}
	case crossesFolders && after[0] == '/':
		m.at.glob = end + 1
		m.folders = m.at
		m.star.glob = -1
	default:
		m.at.glob = end
		m.star = m.at
	}
}

// passByte reports whether the next item of the glob matches the next byte.
func (m *matcher) passByte() bool {
	if m.at.glob == len(m.glob) || m.at.text == len(m.text) {
		return false
	}
	size, ok := matchByte(m.glob[m.at.glob:], m.text[m.at.text])
	if ok {
		m.at = position{m.at.glob + size, m.at.text + 1}
	}
	return ok
}

// tryAgain gives the "*" one more byte, or else the "**/" one more folder. It reports whether it could.
func (m *matcher) tryAgain() bool {
	if m.star.glob >= 0 && m.star.text < len(m.text) && m.text[m.star.text] != '/' {
		m.star.text++
		m.at = m.star
		return true
	}
	slash := strings.IndexByte(m.text[m.folders.text:], '/')
	if m.folders.glob < 0 || slash < 0 {
		return false
	}
	m.folders.text += slash + 1
	m.at = m.folders
	m.star.glob = -1
	return true
}

// matchByte matches the first item of a glob, and returns that item's length.
func matchByte(glob string, c byte) (size int, ok bool) {
	switch glob[0] {
	case '?':
		return 1, c != '/'
	case '\\':
		return 2, len(glob) > 1 && glob[1] == c
	case '[':
		rest, ok := matchSet(glob[1:], c)
		return len(glob) - len(rest), ok && c != '/'
	}
	return 1, glob[0] == c
}

// classes are the named sets, each as the first and last byte of its ranges.
var classes = [...][2]string{
	{"[:alnum:]", "09AZaz"}, {"[:alpha:]", "AZaz"}, {"[:blank:]", "  \t\t"}, {"[:cntrl:]", "\x00\x1f\x7f\x7f"},
	{"[:digit:]", "09"}, {"[:graph:]", "!~"}, {"[:lower:]", "az"}, {"[:print:]", " ~"},
	{"[:punct:]", "!/:@[`{~"}, {"[:space:]", "  \t\n\r\r"}, {"[:upper:]", "AZ"}, {"[:xdigit:]", "09AFaf"},
}

// matchSet matches what follows a "[", and returns what follows the "]". An open set matches nothing.
func matchSet(set string, c byte) (rest string, ok bool) {
	negated := strings.IndexAny(set, "!^") == 0
	if negated {
		set = set[1:]
	}
	for first := true; set != ""; first = false {
		if set[0] == ']' && !first {
			return set[1:], ok != negated
		}
		var ranges string
		for ranges, set = nextRanges(set); ranges != ""; ranges = ranges[2:] {
			ok = ok || (ranges[0] <= c && c <= ranges[1])
		}
	}
	return "", false
}

func nextRanges(set string) (ranges, rest string) {
	for _, class := range classes {
		if rest, found := strings.CutPrefix(set, class[0]); found {
			return class[1], rest
		}
	}
	low, rest := nextByte(set)
	if len(rest) < 2 || rest[0] != '-' || rest[1] == ']' {
		return low + low, rest
	}
	high, rest := nextByte(rest[1:])
	return low + max(low, high), rest
}

func nextByte(set string) (c, rest string) {
	if set[0] == '\\' && len(set) > 1 {
		set = set[1:]
	}
	return set[:1], set[1:]
}
