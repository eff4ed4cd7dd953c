package rules

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/base/shell/script"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var lostDecision = &Rule{
	Name:    "lost-decision",
	Summary: "A hook means to block or to answer, and Claude Code goes on without it.",
	Help: "Only exit status 2 blocks: with 1 the action goes ahead, as after `grep -q … && exit 1`. " +
		"An `async` hook ends too late to block. " +
		"Output whose `hookSpecificOutput` lacks `hookEventName`, or names another event, is discarded, " +
		"a `deny` too.",
	Example: settingsExample(
		hookWith("PreToolUse", `if grep -q sudo; then echo Blocked >&2; exit 1; fi`),
		hookWith("PreToolUse", `if grep -q sudo; then echo Blocked >&2; exit 2; fi`)),
}

var (
	refusal = lazy.Regexp(`\bBLOCK\b|(?i)\b(blocked|blocking|denied|refused|refusing|rejected|forbidden|` +
		`prohibited|disallowed|not (allowed|permitted)|(do not|don't|never|cannot) (edit|modify|commit|push))\b`)
	noRefusal = lazy.Regexp(
		`(?i)\b(non-?|not |n't |never |without |permission |connection )(block|denied|refus|reject)|operation not`)
	decision   = script.NewPhrase(`(permissionDecision|\bdecision)\W{1,8}(deny|block)\b`, "ecision")
	hookOutput = lazy.Regexp(`hookSpecificOutput\\?["']?\s*:\s*\{`)
)

func canBlock(s *script.Survey) bool {
	return slices.ContainsFunc(s.Exits, func(exit script.Exit) bool { return exit.Status == "2" }) ||
		decision.In(s.Code)
}

// part is the command's own text, or one of its scripts.
type part struct {
	*script.Survey
	name string
	// place returns a diagnostic that marks a span of the part.
	place func(source.Span) lint.Diagnostic
}

func partsOf(c *commandPass) []part {
	var parts []part
	if c.own != nil {
		place := func(span source.Span) lint.Diagnostic { return lostAt(c.at(c.ForShell(), span), nil) }
		parts = append(parts, part{c.own, "it", place})
	}
	for _, s := range c.scripts {
		place := func(span source.Span) lint.Diagnostic { return lostAt(c.atRun(s.run), inScript(s, span, "here")) }
		parts = append(parts, part{s.Survey, showPath(c.Pass, s.path), place})
	}
	return parts
}

func lostAt(span source.Span, related []lint.Related) lint.Diagnostic {
	return lint.Diagnostic{Span: span, Severity: lint.Warning, Effect: lint.Ignored, Related: related}
}

func checkDecisions(c *commandPass) {
	if c.Event == nil {
		return
	}
	parts := partsOf(c)
	checkEventName(c, parts)
	if !c.Event.Blocks {
		return
	}
	blocks := slices.ContainsFunc(parts, func(each part) bool { return canBlock(each.Survey) })
	async := c.Holder.Member("async")
	isAsync := async.Value != nil && async.Value.Bool
	switch {
	case c.Holder.Get("asyncRewake") != nil:
	case blocks && isAsync:
		c.found.add(lostDecision.Name, "async", lint.Diagnostic{
			Span:     async.KeySpan,
			Severity: lint.Warning,
			Effect:   lint.Ignored,
			Message:  `this hook can't block, since nothing waits for it; remove "async"`,
		})
	case !blocks && c.Holder.TextAt(catalog.OnFailure.Name) != "block":
		checkExits(c, parts)
	}
}

func checkExits(c *commandPass, parts []part) {
	// The command may turn a script's status into another.
	if c.own != nil && slices.ContainsFunc(c.own.Exits, func(exit script.Exit) bool { return exit.Status == "" }) {
		return
	}
	for _, each := range parts {
		at := slices.IndexFunc(each.Exits, func(exit script.Exit) bool {
			isFailure := exit.Status != "" && exit.Status != "0"
			saysNo := refusal().MatchString(exit.Said) && !noRefusal().MatchString(exit.Said)
			return isFailure && (saysNo || (exit.OnMatch && c.Event.Guard))
		})
		if at < 0 {
			continue
		}
		span := each.Exits[at].Span
		d := each.place(span)
		d.Message = "this hook blocks nothing: " + each.name + " refuses with exit status " +
			each.Exits[at].Status + "; use 2"
		if each.Survey == c.own {
			d.Fixes = c.rewrite("Exit with 2", c.ForShell(), source.Edit{Span: span, New: "2"})
		}
		c.found.add(lostDecision.Name, "status", d)
	}
}

func checkEventName(c *commandPass, parts []part) {
	if slices.ContainsFunc(parts, func(each part) bool { return strings.Contains(each.Code, "hookEventName") }) {
		checkNamedEvent(c)
		return
	}
	for _, each := range parts {
		at := hookOutput().FindStringIndex(each.Code)
		// Other code may add the name, or the map may be spread from another.
		if at == nil || each.Borrows || startsWithSpread(each.Code[at[1]:]) {
			continue
		}
		d := each.place(source.Span{Start: at[0], End: at[0] + len("hookSpecificOutput")})
		if each.Survey == c.own && len(c.runs) == 0 {
			d.Severity = lint.Error
		}
		d.Message = "Claude Code discards this hook's answer: " + each.name + ` prints "hookSpecificOutput" without ` +
			`"hookEventName"; add "hookEventName": "` + c.Event.Name + `" to it`
		c.found.add(lostDecision.Name, "event name", d)
	}
}

var namedEvent = lazy.Regexp(`hookEventName\\?["']?\s*:\s*\\?["'](\w+)`)

// checkNamedEvent leaves scripts alone, since one may serve several events. So may an agent's Stop.
func checkNamedEvent(c *commandPass) {
	if c.own == nil || strings.Count(c.own.Code, "hookEventName") != 1 || strings.Contains(c.Event.Name, "Stop") {
		return
	}
	at := namedEvent().FindStringSubmatchIndex(c.own.Code)
	if at == nil || c.own.Code[at[2]:at[3]] == c.Event.Name {
		return
	}
	name := source.Span{Start: at[2], End: at[3]}
	d := lostAt(c.at(c.ForShell(), name), nil)
	d.Severity = lint.Error
	d.Message = "Claude Code discards this hook's answer: it names another event; use " + source.Quote(c.Event.Name)
	d.Fixes = c.rewrite("Name this event", c.ForShell(), source.Edit{Span: name, New: c.Event.Name})
	c.found.add(lostDecision.Name, "other event", d)
}

func startsWithSpread(code string) bool {
	code = strings.TrimSpace(code)
	return strings.HasPrefix(code, "...") || strings.HasPrefix(code, "**")
}
