package lint

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/cc-ls/cc-ls/internal/agent"
	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/source"
)

var unknownModel = &Rule{
	Name:    "unknown-model",
	Summary: "`model` is not an alias or a model ID.",
	Help: "Claude Code sends any other name to the API as it is written, and the agent fails to start when the API doesn't know it. " +
		"A well-formed ID of a known family is accepted, even one newer than cc-ls, and so is a cloud provider's form of it. " +
		"If your gateway takes other names, list them under `extra-models` in `.cc-ls.yaml`.",
	Example: agentExample("model: sonet", "model: sonnet"),
	agent:   checkModel,
}

var (
	wellFormedID = sync.OnceValue(func() *regexp.Regexp {
		family := "(" + strings.Join(catalog.Families, "|") + ")"
		return regexp.MustCompile(`^claude-(` + family + `-\d+(-\d+)?|\d(-\d)?-` + family + `)(-\d{8}|-latest)?$`)
	})
	// providerForm matches what cloud providers and gateways put around an ID.
	providerForm = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^arn:|[./]claude-|^claude-[a-z\d-]+(@\w+|-v\d+(:\d+)?)$`)
	})
)

func checkModel(p *pass, a *agent.Agent) {
	if a.Model == "" || isModel(a.Model) || slices.Contains(p.config.ExtraModels, a.Model) {
		return
	}
	name, large := cutSuffixFold(a.Model, catalog.LargeContextSuffix)
	value := a.Fields.Get("model")
	d := Diagnostic{
		Span: value.Span, Severity: Error, Effect: Fails,
		Message: "this agent can't start: Claude Code sends " + source.Quote(a.Model) + " to the API as written",
	}
	meant, certain := meantModel(strings.ToLower(name))
	if meant == "" {
		d.Severity = Warning
		d.Message = "this agent can't start unless your provider has a model " + source.Quote(a.Model) +
			"; use " + source.Either(append(modelWords(), "a full model ID"))
		p.report(d)
		return
	}
	if large && meant != catalog.InheritModel {
		meant += catalog.LargeContextSuffix
	}
	d.Message += didYouMean(meant)
	d.Fixes = p.respell(value.Span, value.Text, meant, certain)
	p.report(d)
}

func isModel(written string) bool {
	name, _ := cutSuffixFold(written, catalog.LargeContextSuffix)
	if _, isAlias := catalog.FindAlias(strings.ToLower(name)); isAlias || strings.EqualFold(written, catalog.InheritModel) {
		return true
	}
	return isKnownID(name) || wellFormedID().MatchString(name) || providerForm().MatchString(name)
}

func isKnownID(name string) bool {
	return slices.ContainsFunc(catalog.Models, func(known catalog.Model) bool { return known.ID == name })
}

func cutSuffixFold(text, suffix string) (string, bool) {
	if at := len(text) - len(suffix); at > 0 && strings.EqualFold(text[at:], suffix) {
		return text[:at], true
	}
	return text, false
}

func modelWords() []string {
	names := []string{catalog.InheritModel}
	for _, alias := range catalog.Aliases {
		names = append(names, alias.Name)
	}
	return names
}

// meantModel returns the model that a lower-case name misspells, or "". Only a slip in an alias is
// certain, since a gateway may take any other spelling.
func meantModel(name string) (meant string, certain bool) {
	if name == catalog.DefaultAlias {
		return catalog.InheritModel, false
	}
	parts := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(" -_.", r) })
	if len(parts) > 0 && nearMiss(parts[0], []string{"claude"}) != "" {
		parts = parts[1:]
	}
	var family string
	var numbers []string
	for _, part := range parts {
		letters := strings.TrimRight(part, "0123456789")
		if letters != "" && family != "" {
			return "", false
		}
		if letters != "" {
			if family = nearMiss(letters, append(modelWords(), catalog.Families...)); family == "" {
				return "", false
			}
		}
		if number := part[len(letters):]; number != "" {
			numbers = append(numbers, number)
		}
	}
	if len(numbers) == 0 || !slices.Contains(catalog.Families, family) {
		if !slices.Contains(modelWords(), family) {
			return "", false
		}
		return family, len(numbers) == 0 && !strings.HasPrefix(name, "claude") && isPlainSlip(name, family)
	}
	version := strings.Join(numbers, "-")
	if older := "claude-" + version + "-" + family; isKnownID(older) {
		return older, false
	}
	if id := "claude-" + family + "-" + version; wellFormedID().MatchString(id) {
		return id, false
	}
	return "", false
}
