package shell

import "strings"

// Dialect says which shells a command must suit.
type Dialect uint8

// The dialects.
const (
	POSIX   Dialect = iota
	Windows         // Both Git Bash and PowerShell: installing Git changes which one runs a command.
)

// PowerShell takes curly quotes for straight ones.
const (
	singleQuotes = "'‘’‚‛"
	doubleQuotes = `"“”„`
)

func isPlain(text string) bool {
	return strings.Trim(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:") == ""
}

// Quote returns text as one argument. It reports false when the dialect has no way to write it.
func (d Dialect) Quote(text string) (string, bool) {
	switch {
	case text != "" && isPlain(text):
		return text, d == POSIX || !strings.HasPrefix(text, "/")
	case d == POSIX:
		return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'", true
	}
	// The two shells escape quotes differently, and PowerShell 5 loses them, and a final backslash,
	// on the way to a program. Git Bash rewrites what looks like an absolute path.
	changed := strings.ContainsAny(text, singleQuotes+doubleQuotes) || strings.HasSuffix(text, `\`)
	looksAbsolute := strings.HasPrefix(text, "/") || strings.Contains(text, "=/")
	return "'" + text + "'", !changed && !looksAbsolute
}

// Program returns a path with forward slashes as the first word of a command.
func (d Dialect) Program(path string) string {
	if d == POSIX {
		word, _ := d.Quote(path)
		return word
	}
	// A word that starts with a quote is mere text to PowerShell, so each folder is quoted by itself.
	names := strings.Split(path, "/")
	for i, name := range names {
		if !isPlain(name) {
			names[i] = quoteName(name)
		}
	}
	return strings.Join(names, "/")
}

func quoteName(name string) string {
	var word strings.Builder
	for _, r := range name {
		if strings.ContainsRune(singleQuotes, r) {
			word.WriteString(`'"` + string(r) + `"'`)
		} else {
			word.WriteRune(r)
		}
	}
	return strings.ReplaceAll("'"+word.String()+"'", "''", "") // Two in a row are an escape in PowerShell.
}
