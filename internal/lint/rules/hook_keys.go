package rules

import (
	"math"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/claude/launch"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
)

var timeoutUnit = &Rule{
	Name:    "timeout-unit",
	Summary: "A hook's timeout is written in milliseconds.",
	Help:    "It is in seconds, so with `5000` a hook that hangs holds the session for 83 minutes.",
	Example: settingsExample(
		`{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "make lint", "timeout": 5000}]}]}}`,
		`{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "make lint", "timeout": 5}]}]}}`),
}

// checkHookKeys judges the keys of a hook that are well-formed, and don't do what they seem to.
func checkHookKeys(p *lint.Pass) {
	var found repeats
	launch.Nodes(p.Document, func(n *document.Node, offer *jsontree.Value) {
		switch {
		case n.Field == catalog.Handler && n.InForce():
			checkTimeout(n.Value, &found)
			checkOnce(p, n.Value, &found)
			if n.Value.TextAt("type") == "http" {
				checkHeaders(p, n.Value, &found)
			}
		case n.Field == catalog.Matcher && n.InForce() && n.Value.Is(jsontree.String):
			m := matcherPass{p, launch.EventOf(n), project.PluginOver(p.File, p.Root, offer), &found}
			checkUnreadMatcher(m, n)
			checkServerMatcher(m, n.Value)
			checkAgentMatcher(m, n.Value)
		}
	})
	found.report(p)
}

func checkTimeout(handler *jsontree.Value, found *repeats) {
	timeout := handler.Get("timeout")
	// A hook that wakes Claude later may well wait for hours.
	if !timeout.Is(jsontree.Number) || timeout.Number < 1000 || handler.Get("asyncRewake") != nil {
		return
	}
	divides := func(by float64) bool { return math.Mod(timeout.Number, by) == 0 }
	isMinutes := divides(60)
	isMilliseconds := divides(1000) || (divides(500) && !isMinutes)
	if !isMilliseconds {
		return
	}
	seconds := js.NumberText(timeout.Number / 1000)
	found.add(timeoutUnit.Name, "", lint.Diagnostic{
		Span:     timeout.Span,
		Severity: lint.Warning,
		Message: `"timeout" is in seconds, so this hook may take ` + inWords(timeout.Number) +
			"; did you mean " + seconds + "?",
		Fixes: edit("Write the timeout in seconds", timeout.Span, seconds, false),
	})
}

func inWords(seconds float64) string {
	const minute, hour = 60, 3600
	if seconds < 2*hour {
		return js.NumberText(math.Round(seconds/minute)) + " minutes"
	}
	return js.NumberText(math.Round(seconds/hour)) + " hours"
}

func checkOnce(p *lint.Pass, handler *jsontree.Value, found *repeats) {
	once := handler.Member("once")
	if once.Value == nil || !once.Value.Bool || catalog.HookHostOf(p.Kind).ReadsOnce {
		return
	}
	found.add(ignoredHookKey.Name, "once", lint.Diagnostic{
		Span:     once.KeySpan,
		Severity: lint.Warning,
		Effect:   lint.Ignored,
		Message:  `this hook runs every time: "once" counts only in a skill; have the command remember that it has run`,
	})
}

// matcherPass is the surroundings of one matcher.
type matcherPass struct {
	*lint.Pass
	event  *catalog.HookEvent
	plugin project.Plugin
	found  *repeats
}

func checkUnreadMatcher(p matcherPass, matcher *document.Node) {
	matchesAll := slices.Contains([]string{"", "*", ".*", ".+", "^.*$", "all", p.event.Name}, matcher.Value.Text)
	// An agent's Stop is SubagentStop, which has a matcher.
	if !p.event.NoMatcher || matchesAll || (p.Agent != nil && p.event.Name == "Stop") {
		return
	}
	p.found.add(ignoredHookKey.Name, "matcher", lint.Diagnostic{
		Span:     matcher.KeySpan,
		Severity: lint.Warning,
		Effect:   lint.Ignored,
		Message:  "this hook runs every time: " + p.event.Name + " ignores a matcher; test the input in the command",
	})
}

// checkServerMatcher finds a plugin's own server under its short name.
func checkServerMatcher(p matcherPass, matcher *jsontree.Value) {
	if !p.event.MatchesTools || p.plugin.Name == "" || !strings.Contains(matcher.Text, agent.MCPPrefix) {
		return
	}
	for _, server := range p.Snapshot.Servers(p.plugin) {
		short := agent.MCPPrefix + catalog.ToolNamePart(server) + "__"
		full := agent.MCPPrefix + catalog.ToolNamePart("plugin:"+p.plugin.Name+":"+server) + "__"
		start := full
		if strings.Contains(matcher.Text, strings.TrimSuffix(short, "__")+".*") {
			short = strings.TrimSuffix(short, "__") + ".*"
			full += ".*"
		}
		if !strings.Contains(matcher.Text, short) || strings.Contains(matcher.Text, "plugin_") {
			continue
		}
		p.found.add(unprefixedServer.Name, server, lint.Diagnostic{
			Span:     matcher.Span,
			Severity: lint.Warning,
			Effect:   lint.Ignored,
			Message:  "this hook never runs for the plugin's own server, whose tools start with " + source.Quote(start),
			Fixes:    respell(p.Pass, matcher.Span, matcher.Text, strings.ReplaceAll(matcher.Text, short, full), false),
		})
	}
}

// checkAgentMatcher is silent on a name that is like none that we know, since it may be a user's own agent.
func checkAgentMatcher(p matcherPass, matcher *jsontree.Value) {
	if p.event.Matches != catalog.NamesAgents || strings.Trim(matcher.Text, nameCharacters+"|, ") != "" {
		return
	}
	known := agentsBeside(p.Pass, p.plugin)
	for _, name := range strings.FieldsFunc(matcher.Text, func(r rune) bool { return strings.ContainsRune("|, ", r) }) {
		cure := agentMatcherCure(name, p.plugin, known)
		if cure == "" {
			continue
		}
		p.found.add(hookNeverRunsRule, "agent", lint.Diagnostic{
			Span:     matcher.Span,
			Severity: lint.Warning,
			Effect:   lint.Ignored,
			Message:  "this hook never runs for " + source.Quote(name) + ", which is no agent's name" + cure,
		})
	}
}

// agentsBeside returns the names of the agents in a session that has the file, and the plugin that it describes.
func agentsBeside(p *lint.Pass, plugin project.Plugin) []string {
	known := slices.Clone(catalog.BuiltInAgents)
	inPlugin := &project.File{Path: p.File.Path, Plugin: plugin}
	for _, definition := range p.Snapshot.SessionOf(inPlugin, p.Version).Names(catalog.NamesAgents).All() {
		known = append(known, definition.Name)
	}
	return known
}

func agentMatcherCure(name string, plugin project.Plugin, known []string) string {
	meant := spelling.NearMiss(name, known)
	switch {
	case slices.Contains(known, name):
		return ""
	case slices.Contains(known, plugin.Name+":"+name):
		return didYouMean(plugin.Name + ":" + name)
	case meant != "" && spelling.IsPlainTypo(name, meant):
		return didYouMean(meant)
	case catalog.FindTool(name) != nil:
		return "; name an agent, or remove the matcher"
	}
	return ""
}
