package clienttest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/claude/agent"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/generate"
	"github.com/cc-ls/cc-ls/internal/project"
)

// predictEffects observes through our model of the client. It is quick, and also sees the values
// that no client shows, such as a server's variables.
func predictEffects(v catalog.Version) observer {
	return func(repairs []*repair, text stage) (map[string]effect, error) {
		effects := map[string]effect{}
		for _, r := range repairs {
			effects[r.mark] = predictEffect(r.file.With(text(r)).Parse(v), r.mark)
		}
		return effects, nil
	}
}

func predictEffect(parsed *project.Parsed, mark string) effect {
	if !parsed.Loads {
		return effect{}
	}
	reach := fmt.Sprintf("in the menu: %v, unlisted: %v", parsed.Skill.InMenu, parsed.Skill.Unlisted)
	return effect{
		names:  []string{parsed.Name, parsed.Skill.Alias, parsed.Skill.Short, reach},
		sent:   proseByMark(parsed.Body.In(parsed.Text))[mark],
		limits: predictLimits(parsed),
		powers: predictPowers(parsed.Document),
		model:  parsed.Value(catalog.KeyModel).Text,
	}
}

func predictLimits(parsed *project.Parsed) (limits []string) {
	if len(parsed.Agents) > 0 {
		a := parsed.Agents[0]
		return slices.DeleteFunc(slices.Clone(watchedTools), func(tool string) bool {
			isListed := !a.ListsTools || slices.Contains(a.Granted(), tool)
			return isListed && !a.Denies(agent.Entry{Text: tool})
		})
	}
	for _, key := range []string{"disallowed-tools", "disallowedTools"} {
		if parsed.Value(key).OK {
			limits = append(limits, entryTexts(agent.Entries(parsed.Text, parsed.Root.Get(key)))...)
		}
	}
	return limits
}

func predictPowers(d *document.Document) (powers []string) {
	weighty := generate.WeightyKeys(d.Kind)
	for _, n := range d.Nodes {
		hasParts := n.Value.Members != nil || n.Value.Items != nil
		if n.Field == nil || !n.InForce() || (hasParts && n.Field.Type != catalog.Names) {
			continue
		}
		keys := keysTo(n)
		if len(keys) > 0 && weighty[keys[len(keys)-1]] {
			powers = append(powers, strings.Join(keys, ".")+"="+n.Value.AsText())
		}
	}
	return powers
}

func keysTo(n *document.Node) []string {
	switch {
	case n.Parent == nil:
		return nil
	case n.IsItem():
		return keysTo(n.Parent)
	}
	return append(keysTo(n.Parent), n.Key)
}
