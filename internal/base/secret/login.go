package secret

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// packageSources are written like a login, as in npm:name@next.
var packageSources = []string{"npm", "jsr", "github", "plugin", "mailto"}

// scanLogin finds the password, or the token in place of a name, in a URL without its scheme.
func (s *scanner) scanLogin(rest source.Span) {
	url := rest.In(s.text)
	hostEnd := until(url, 0, "/?#")
	name, afterColon, hasColon := strings.Cut(url[:hostEnd], ":")
	hasPort := afterColon != "" && every(afterColon, isDigit)
	if hasColon && !hasPort && !strings.Contains(url[:hostEnd], "@") { // The password has a slash in it.
		hostEnd = len(url)
	}
	at := strings.LastIndexByte(url[:hostEnd], '@')
	if at < 0 {
		return
	}
	name = name[:min(len(name), at)]
	if mayBeKey(name) && !strings.Contains(name, "@") {
		s.addCredential(source.Span{Start: rest.Start, End: rest.Start + len(name)})
	}
	if len(name) < at {
		s.addCredential(source.Span{Start: rest.Start + len(name) + 1, End: rest.Start + at})
	}
}

// passwordOf returns the part after the colon of user:password. The numbers of a user and a group are none.
func passwordOf(text string, login source.Span) source.Span {
	name, password, found := strings.Cut(login.In(text), ":")
	if !found || every(name, isDigit) && every(password, isDigit) || strings.HasPrefix(password, "//") {
		return source.Span{}
	}
	return source.Span{Start: login.End - len(password), End: login.End}
}

// passwordBeforeHost returns the password at an offset, if @host follows it.
func passwordBeforeHost(text string, at int) source.Span {
	end := until(text, at, whitespace+quotes+":/@")
	if !hasAt(text, end, "@") {
		return source.Span{}
	}
	hostEnd := runEnd(text, end+1, inName)
	host := text[end+1 : hostEnd]
	isHost := host == "localhost" || strings.Contains(host, ".") || hasAt(text, hostEnd, ":(/")
	if !isHost && !mayBeKey(text[at:end]) { // As the skill in name:skill@marketplace.
		return source.Span{}
	}
	return source.Span{Start: at, End: end}
}
