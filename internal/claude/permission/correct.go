package permission

import (
	"strings"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// correct returns the rule without that problem, or "". The result may have another.
func correct(rule Rule, problem Problem) string {
	switch problem {
	case Malformed, Unbalanced, LowerCase, NotAName, UnknownTool, WildcardTool:
		return reshape(rule)
	case MCPPattern:
		if !rule.Whole() {
			return "" // Without its pattern the rule would be wider.
		}
		return rule.Tool
	case PathNotRead:
		rule.Tool = rule.syntax().PathsGoTo
		return rule.String()
	}
	pattern, ok := correctPattern(rule.Pattern, problem)
	if !ok {
		return ""
	}
	rule.Pattern = pattern
	return rule.String()
}

// correctPattern returns the pattern without that problem, if there is an evident one.
func correctPattern(pattern string, problem Problem) (string, bool) {
	switch problem {
	case PrefixMarkOnPath:
		return strings.TrimSuffix(pattern, prefixMark), true
	case NotDomain:
		name := host(pattern)
		return catalog.DomainMark + name, name != ""
	case InnerPrefixMark, SpaceBeforeMark, LiteralStar:
		words := strings.Fields(strings.ReplaceAll(pattern, prefixMark, " *"))
		return strings.ReplaceAll(strings.Join(words, " "), "* *", "*"), true
	case ColonForSpace:
		program, rest, _ := strings.Cut(pattern, ":")
		return program + " " + strings.TrimSpace(rest), true
	case QuotedPattern:
		return strings.Trim(pattern, `"'`), true
	case OwnParameter:
		_, value, _ := strings.Cut(pattern, ":")
		return strings.TrimSpace(value), true
	case SpacesAroundPath:
		return strings.NewReplacer(" /", "/", "/ ", "/").Replace(strings.TrimSpace(pattern)), true
	case Variable:
		variable, rest, _ := strings.Cut(pattern, "/")
		name := strings.Trim(variable, "${}%")
		return "~/" + rest, name == "HOME" || name == "USERPROFILE"
	case Backslash:
		return strings.ReplaceAll(pattern, `\`, "/"), true
	case DoubledMark:
		return strings.TrimSuffix(pattern, "*"), true
	case LeadingSpace:
		return strings.TrimSpace(pattern), true
	case OneSlash:
		return "/" + pattern, true
	}
	return "", false
}

// reshape rewrites what starts with the name of a tool, such as bash:git or Bash (git *, as Tool(pattern).
func reshape(rule Rule) string {
	text := strings.TrimSpace(rule.String())
	end := strings.IndexAny(text+"(", "(: ")
	name := toolNamed(text[:end])
	rest := strings.TrimSpace(text[end:])
	switch {
	case name == "":
		return ""
	case rest == "", rest == prefixMark:
		return name
	case rest[0] == ':':
		return name + "(" + strings.TrimSpace(rest[1:]) + ")"
	case rest[0] != '(':
		return ""
	case !strings.Contains(rest, ")"):
		return name + rest + ")"
	}
	return name + strings.TrimSuffix(rest, ",")
}

func toolNamed(inAnyCase string) string {
	for _, tool := range catalog.Tools {
		if strings.EqualFold(tool.Name, inAnyCase) {
			return tool.Name
		}
	}
	return ""
}

// host returns the host of a URL that stands for a whole site, or "".
func host(pattern string) string {
	pattern = strings.TrimPrefix(pattern, catalog.DomainMark)
	if _, rest, found := strings.Cut(pattern, "://"); found {
		pattern = rest
	}
	name, path, _ := strings.Cut(strings.TrimSuffix(pattern, prefixMark), "/")
	if strings.Trim(path, "*") != "" || !strings.Contains(name, ".") || !only(name, "*-.") {
		return ""
	}
	return name
}
