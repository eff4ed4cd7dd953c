package secret

import (
	"encoding/base64"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// scanWords finds credentials in commands, URLs, rules and lists of arguments, wherever those stand.
func (s *scanner) scanWords(names []source.Span) {
	var done, urlEnd int
	for _, span := range names {
		if span.Start < done {
			continue
		}
		word := span.In(s.text)
		inURL := span.Start < urlEnd
		if isToken(word) || inURL && isKeyInURL(word) {
			s.addCredential(trimmed(s.text, span, "."))
		}
		at := span.End
		if !inURL && strings.HasPrefix(s.text[at:], "://") {
			urlEnd = until(s.text, at, whitespace+quotes)
			s.scanLogin(source.Span{Start: at + len("://"), End: urlEnd})
			continue
		}
		if word == "--after-base64" || word == "--restore" {
			done = s.scanEncoded(skip(s.text, at, blanks+"="))
			continue
		}
		found := s.credentialAfter(span, inURL)
		if found.End > found.Start {
			s.addCredential(found)
			done = found.End
		}
	}
}

// scanEncoded judges the user's own status line, which our entry keeps in base64, by what it says.
// It returns where to go on.
func (s *scanner) scanEncoded(at int) int {
	span := source.Span{Start: at, End: until(s.text, at, whitespace+quotes+`\`)}
	word := span.In(s.text)
	afterVersion := word[strings.LastIndexByte(word, '.')+1:]
	command, err := base64.RawURLEncoding.DecodeString(afterVersion)
	if err != nil || !utf8.Valid(command) {
		return at
	}
	if len(Find(string(command))) > 0 {
		s.addCredential(span)
	}
	return span.End
}

// credentialAfter returns the credential that a word announces, or an empty span.
func (s *scanner) credentialAfter(span source.Span, inURL bool) source.Span {
	word := span.In(s.text)
	next := skip(s.text, span.End, blanks)
	switch {
	case strings.HasPrefix(word, "-"):
		return s.afterFlag(span)
	case hasAt(s.text, next, "="):
		return s.afterAssignment(span, next, inURL)
	case hasAt(s.text, span.End, ":"):
		return s.afterColon(span, inURL)
	case word == "Bearer", word == "Basic":
		return s.marked(weakHint, argumentAt(s.text, next))
	case word == "apiKeyHelper":
		return s.echoed(skip(s.text, span.End, blanks+quotes+":"))
	case next > span.End && hintOf(word) == strongHint: // As in "setx API_KEY value".
		return s.marked(weakHint, argumentAt(s.text, next))
	}
	return source.Span{}
}

// marked returns a value if the hint makes it a credential, and else an empty span.
func (s *scanner) marked(h hint, value source.Span) source.Span {
	if !h.marks(value.In(s.text)) {
		return source.Span{}
	}
	return value
}

// afterAssignment reads NAME=value, NAME = "value" and a URL's parameter.
func (s *scanner) afterAssignment(name source.Span, equals int, inURL bool) source.Span {
	h := hintOf(name.In(s.text))
	if h == noHint {
		return source.Span{}
	}
	at := equals + 1
	if equals > name.End {
		at = skip(s.text, at, blanks)
	}
	if inURL || hasAt(s.text, name.Start-1, "?&") {
		return wordAt(s.text, at, "&#")
	}
	return s.marked(h, argumentAt(s.text, at))
}

// afterColon reads a header such as "X-Api-Key: value", and a login such as user:password@host.
func (s *scanner) afterColon(name source.Span, inURL bool) source.Span {
	word := name.In(s.text)
	at := skip(s.text, name.End+1, blanks)
	h := hintOf(word)
	if h == noHint {
		if inURL || slices.Contains(packageSources, word) {
			return source.Span{}
		}
		return passwordBeforeHost(s.text, name.End+1)
	}
	isHeader := strings.EqualFold(word, "authorization") || strings.HasPrefix(strings.ToLower(word), "x-")
	startsString := hasAt(s.text, name.Start-1, quotes) && at > name.End+1
	switch {
	case startsString && strings.EqualFold(word, "cookie"):
		return source.Span{Start: at, End: closingQuote(s.text, at, quoteBefore(s.text, name.Start))}
	case isHeader, startsString:
		return s.marked(h, argumentAt(s.text, at))
	}
	return s.marked(weakHint, argumentAt(s.text, at)) // It may be a sentence, or a plugin's skill.
}

// passwordFlags are the short flags that take a password or a cookie, with the programs in which they do.
var passwordFlags = map[string][]string{
	"-p": {"sshpass", " login", "mongo"},
	"-P": {"sqlcmd"},
	"-a": {"redis-cli"},
	"-b": {"curl"},
}

// afterFlag reads --token value, --token=value, -u user:password, and the flags of some programs.
func (s *scanner) afterFlag(span source.Span) source.Span {
	flag := span.In(s.text)
	switch {
	case flag == "-u", flag == "--user", flag == "--proxy-user":
		return passwordOf(s.text, argumentAt(s.text, flagValueStart(s.text, span.End)))
	case strings.HasPrefix(flag, "-u") && hasAt(s.text, span.End, ":"):
		return argumentAt(s.text, span.End+1)
	case flag == "--password-stdin", flag == "--with-token", flag == "-S" && follows(s.text, span.Start, "sudo"):
		return s.piped(span.Start)
	case follows(s.text, span.Start, passwordFlags[flag]...):
		return argumentAt(s.text, flagValueStart(s.text, span.End))
	case strings.HasPrefix(flag, "-p") && follows(s.text, span.Start, "mysql", "mariadb", "sshpass"):
		return argumentAt(s.text, span.Start+len("-p"))
	}
	h := hintOf(flag)
	if h == noHint {
		return source.Span{}
	}
	return s.marked(h, argumentAt(s.text, flagValueStart(s.text, span.End)))
}

// printers are the starts of commands that print their argument, the longer first.
var printers = []string{"echo -n ", "echo ", "printf %s ", "printf '%s' ", "printf "}

// echoed reads the argument of a command that only prints it.
func (s *scanner) echoed(command int) source.Span {
	for _, printer := range printers {
		if strings.HasPrefix(s.text[command:], printer) {
			return argumentAt(s.text, command+len(printer))
		}
	}
	return source.Span{}
}

// piped reads what is printed into the command that has a flag at an offset.
func (s *scanner) piped(flag int) source.Span {
	const reach = 500
	start := max(0, flag-reach)
	start += strings.LastIndexAny(s.text[start:flag], lineBreaks) + 1
	pipe := strings.LastIndexByte(s.text[start:flag], '|')
	for command := start + pipe - 1; command >= start; command-- {
		printed := s.echoed(command)
		if printed.End > printed.Start {
			return printed
		}
	}
	return source.Span{}
}

// follows reports whether one of the programs is named shortly before an offset, on its line.
func follows(text string, at int, programs ...string) bool {
	const reach = 100
	before := text[max(0, at-reach):at]
	before = before[strings.LastIndexAny(before, lineBreaks+";&|")+1:]
	return slices.ContainsFunc(programs, func(program string) bool { return strings.Contains(before, program) })
}

// flagValueStart finds a flag's value in a command, or in the next item of a list in JSON or YAML.
// It returns the end of the text if there is none.
func flagValueStart(text string, flagEnd int) int {
	if hasAt(text, flagEnd, "=") {
		return flagEnd + 1
	}
	at := skip(text, flagEnd+len(quoteAt(text, flagEnd)), blanks)
	continues := hasAt(text, at, ",") || hasAt(text, at, `\`) && endsLine(text, at+1)
	switch {
	case continues:
		at = skip(text, at+1, whitespace)
	case endsLine(text, at):
		at = skip(text, at, whitespace)
		if strings.HasPrefix(text[at:], "- ") {
			at = skip(text, at+1, blanks)
		} else if quoteAt(text, at) == "" {
			return len(text)
		}
	case !hasAt(text, at-1, blanks):
		return len(text)
	}
	isFlag := hasAt(text, at+len(quoteAt(text, at)), "-")
	if isFlag {
		return len(text)
	}
	return at
}

// argumentAt returns the word or the quoted text at an offset, without a "Bearer " at its start.
func argumentAt(text string, at int) source.Span {
	quote := quoteAt(text, at)
	if quote != "" {
		quote = text[at:skip(text, at, quotes+`\`)] // Inside single quotes, one is written '\''.
	}
	start := at + len(quote)
	if quote != "" && hasAt(text, start, blanks+",]})") { // The quote closes a string.
		return source.Span{}
	}
	start += schemeLength(text[start:])
	if quote == "" {
		return wordAt(text, start, "")
	}
	return source.Span{Start: start, End: closingQuote(text, start, quote)}
}

// wordAt returns the word at an offset, without the punctuation of the rule or the list that it ends.
// A reference, a wildcard and a <placeholder> give an empty span.
func wordAt(text string, at int, stops string) source.Span {
	const longest = 4096 // Or a huge line without a blank would be read again for each name in it.
	text = text[:min(len(text), at+longest)]
	reference := referenceLength(text[at:])
	hasFallback := strings.HasPrefix(text[at+reference:], ":-")
	if reference > 0 && !hasFallback || hasAt(text, at, "*<>[{|;`") {
		return source.Span{}
	}
	word := source.Span{Start: at, End: until(text, at, whitespace+quotes+"`"+stops)}
	return trimmed(text, word, `\,;:*)]}`)
}

// scanPrivateKeys finds the lines of a key in the PEM format.
func (s *scanner) scanPrivateKeys() {
	const marker = "PRIVATE KEY-----"
	inBase64 := func(c byte) bool { return isAlnum(c) || strings.IndexByte(`+/=\`, c) >= 0 }
	for at := 0; ; {
		n := strings.Index(s.text[at:], marker)
		if n < 0 {
			return
		}
		at += n + len(marker)
		isEnd := follows(s.text, at, "-----END")
		for !isEnd {
			start := skip(s.text, at, whitespace)
			at = runEnd(s.text, start, inBase64)
			s.addCredential(source.Span{Start: start, End: at})
			isEnd = at == start
		}
	}
}
