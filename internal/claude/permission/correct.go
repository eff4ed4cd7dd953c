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
		rule.Pattern = ""
	case PrefixMarkOnPath:
		rule.Pattern = strings.TrimSuffix(rule.Pattern, prefixMark)
	case NotDomain:
		rule.Pattern = catalog.DomainMark + host(rule.Pattern)
		if rule.Pattern == catalog.DomainMark {
			return ""
		}
	case InnerPrefixMark, SpaceBeforeMark, LiteralStar:
		rule.Pattern = strings.ReplaceAll(strings.Join(strings.Fields(strings.ReplaceAll(rule.Pattern, prefixMark, " *")), " "), "* *", "*")
	case ColonForSpace:
		program, rest, _ := strings.Cut(rule.Pattern, ":")
		rule.Pattern = program + " " + strings.TrimSpace(rest)
	case QuotedPattern:
		rule.Pattern = strings.Trim(rule.Pattern, `"'`)
	case PathNotRead:
		rule.Tool = rule.syntax().PathsGoTo
	case OwnParameter:
		_, value, _ := strings.Cut(rule.Pattern, ":")
		rule.Pattern = strings.TrimSpace(value)
	case SpacesAroundPath:
		rule.Pattern = strings.NewReplacer(" /", "/", "/ ", "/").Replace(strings.TrimSpace(rule.Pattern))
	case Variable:
		name, rest, _ := strings.Cut(rule.Pattern, "/")
		if name = strings.Trim(name, "${}%"); name != "HOME" && name != "USERPROFILE" {
			return ""
		}
		rule.Pattern = "~/" + rest
	case Backslash:
		rule.Pattern = strings.ReplaceAll(rule.Pattern, `\`, "/")
	case DoubledMark:
		rule.Pattern = strings.TrimSuffix(rule.Pattern, "*")
	case LeadingSpace:
		rule.Pattern = strings.TrimSpace(rule.Pattern)
	case OneSlash:
		rule.Pattern = "/" + rule.Pattern
	default:
		return ""
	}
	return rule.String()
}

// reshape rewrites what starts with the name of a tool, such as bash:git or Bash (git *, as Tool(pattern).
func reshape(rule Rule) string {
	text := strings.TrimSpace(rule.String())
	end := strings.IndexAny(text+"(", "(: ")
	name, rest := toolNamed(text[:end]), strings.TrimSpace(text[end:])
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
