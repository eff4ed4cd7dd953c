package rules

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/spelling"
	"github.com/cc-ls/cc-ls/internal/lint"
)

var unknownModel = &Rule{
	Name:    "unknown-model",
	Summary: "`model` is not an alias or a model ID.",
	Help: "Claude Code sends any other name to the API as it is written, and the agent fails to start when the API " +
		"doesn't know it. A well-formed ID of a known family is accepted, even one newer than cc-ls, and so is a " +
		"cloud provider's form of it. If your gateway takes other names, list them under `extra-models` in " +
		"`.cc-ls.yaml`.",
	Example: agentExample("model: sonet", "model: sonnet"),
	kinds:   append(kindsWith("model"), catalog.AgentsJSON),
	run:     lint.EachMap(checkModel),
}

func checkModel(p *lint.Pass) {
	model := js.Trim(p.Value("model").Text)
	if model == "" || agent.IsModel(model) || slices.Contains(p.Config.ExtraModels, model) {
		return
	}
	name, large := agent.CutLarge(model)
	value := p.Root.Get("model")
	d := lint.Diagnostic{
		Span:     value.Span,
		Severity: lint.Error,
		Effect:   lint.Fails,
		Message:  "this " + p.Kind.Thing() + " can't start: Claude Code sends " + source.Quote(model) + " to the API as written",
	}
	meant, certain := meantModel(strings.ToLower(name))
	if meant == "" {
		d.Severity = lint.Warning
		d.Message = "this " + p.Kind.Thing() + " can't start unless your provider has a model " + source.Quote(model) +
			"; use " + source.Either(append(modelWords(), "a full model ID"))
		p.Report(d)
		return
	}
	if large && meant != catalog.InheritModel {
		meant += catalog.LargeContextSuffix
	}
	d.Message += didYouMean(meant)
	d.Fixes = respell(p, value.Span, value.Text, meant, certain)
	p.Report(d)
}

func modelWords() []string {
	names := []string{catalog.InheritModel}
	for _, alias := range catalog.Aliases {
		names = append(names, alias.Name)
	}
	return names
}

// meantModel returns the model that a lower-case name misspells, or "". Only a typo in an alias is
// certain, since a gateway may take any other spelling.
func meantModel(name string) (meant string, certain bool) {
	if name == catalog.DefaultAlias {
		return catalog.InheritModel, false
	}
	family, numbers := splitModelName(name)
	if len(numbers) == 0 || !slices.Contains(catalog.Families, family) {
		if !slices.Contains(modelWords(), family) {
			return "", false
		}
		isBareAlias := len(numbers) == 0 && !strings.HasPrefix(name, "claude")
		return family, isBareAlias && spelling.IsPlainTypo(name, family)
	}
	version := strings.Join(numbers, "-")
	older := "claude-" + version + "-" + family
	if slices.ContainsFunc(catalog.Models, func(known catalog.Model) bool { return known.ID == older }) {
		return older, false
	}
	if id := "claude-" + family + "-" + version; agent.IsModelID(id) {
		return id, false
	}
	return "", false
}

// splitModelName returns the family or alias that the one word of a name is near, or "", and the name's numbers.
func splitModelName(name string) (family string, numbers []string) {
	parts := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(" -_.", r) })
	if len(parts) > 0 && spelling.NearMiss(parts[0], []string{"claude"}) != "" {
		parts = parts[1:]
	}
	for _, part := range parts {
		letters := strings.TrimRight(part, "0123456789")
		if number := part[len(letters):]; number != "" {
			numbers = append(numbers, number)
		}
		if letters == "" {
			continue
		}
		if family != "" {
			return "", nil
		}
		family = spelling.NearMiss(letters, append(modelWords(), catalog.Families...))
		if family == "" {
			return "", nil
		}
	}
	return family, numbers
}
