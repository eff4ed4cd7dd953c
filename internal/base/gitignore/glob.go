package gitignore

import "strings"

// position is a place in a glob and in a text from which matching can be tried again.
type position struct{ glob, text int }

// matches reports whether a glob covers the whole text. It works on bytes, as git does. Only the
// latest "*" and "**/" are ever tried again, so no line can make it slow.
func matches(glob, text string) bool {
	var at position
	star, folders := position{glob: -1}, position{glob: -1}
	for at.glob < len(glob) || at.text < len(text) {
		if after := strings.TrimLeft(glob[at.glob:], "*"); len(after) < len(glob)-at.glob {
			end := len(glob) - len(after)
			crossesFolders := end-at.glob > 1 && (at.glob == 0 || glob[at.glob-1] == '/')
			switch {
			case crossesFolders && after == "":
				return true
			case crossesFolders && after[0] == '/':
				at.glob = end + 1
				star.glob, folders = -1, at
			default:
				at.glob = end
				star = at
			}
			continue
		}
		if at.glob < len(glob) && at.text < len(text) {
			if size, ok := matchByte(glob[at.glob:], text[at.text]); ok {
				at = position{at.glob + size, at.text + 1}
				continue
			}
		}
		if star.glob >= 0 && star.text < len(text) && text[star.text] != '/' {
			star.text++
			at = star
			continue
		}
		slash := strings.IndexByte(text[folders.text:], '/')
		if folders.glob < 0 || slash < 0 {
			return false
		}
		folders.text += slash + 1
		at, star.glob = folders, -1
	}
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
