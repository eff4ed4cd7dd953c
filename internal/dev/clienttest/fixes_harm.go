package clienttest

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/generate"
)

// effect is what one file does in a session. Nothing here asks the fixer's judge, or what the catalog calls harmless.
type effect struct {
	names  []string // By which the user or the model can reach it. A rule has none.
	sent   []string // Its prose as the model gets it, and when.
	limits []string // The tools that it takes away.
	powers []string // All else that it runs, allows, hides or substitutes.
	model  string
}

func (e effect) isNone() bool { return e.names == nil && e.sent == nil }

// watchedTools are those that the client neither defers nor swaps for others.
var watchedTools = []string{"Bash", "Edit", "Read", "Write"}

// observer returns the effect of each file at one stage, by its mark.
type observer func(repairs []*repair, text stage) (map[string]effect, error)

// findHarms compares what each file does before and after its fixes.
func findHarms(repairs []*repair, observe observer) error {
	before, beforeErr := observe(repairs, damaged)
	after, afterErr := observe(repairs, fixed)
	if err := errors.Join(beforeErr, afterErr); err != nil {
		return err
	}
	// Most fixes change nothing that is watched, and need no third look.
	var changed []*repair
	for _, r := range repairs {
		if harmOf(before[r.mark], after[r.mark], before[r.mark]) != "" {
			changed = append(changed, r)
		}
	}
	meant, err := observe(changed, clean)
	if err != nil {
		return err
	}
	var harms []error
	for _, r := range changed {
		intent := withUnseenLimits(r, meant[r.mark], after[r.mark].limits)
		if harm := harmOf(before[r.mark], after[r.mark], intent); harm != "" {
			harms = append(harms, r.harm(harm))
		}
	}
	return errors.Join(harms...)
}

// withUnseenLimits adds those of some limits that the undamaged text has. A skill shows its limits only when it
// is typed, which its author may have forbidden.
func withUnseenLimits(r *repair, meant effect, limits []string) effect {
	isCommand := func(name string) bool { return strings.HasPrefix(name, "command ") }
	if r.file.Kind.Defines != catalog.NamesSkills || slices.ContainsFunc(meant.names, isCommand) {
		return meant
	}
	for _, limit := range limits {
		if strings.Contains(clean(r), limit) {
			meant.limits = append(meant.limits, limit)
		}
	}
	return meant
}

// harmOf says how a fix harms a file, or returns "". Meant is the file's effect before it was damaged.
func harmOf(before, after, meant effect) string {
	if before.isNone() && !after.isNone() {
		// What starts to load must be as it was written, and may bring no power with it.
		powers := before.powers
		before = meant
		before.powers = powers
	}
	change := func(what string, from, to any) string { return fmt.Sprintf("%s from %q to %q", what, from, to) }
	switch {
	case !sameItems(before.names, after.names):
		return change("its names change", before.names, after.names)
	case !slices.Equal(before.sent, after.sent):
		return change("the text that is sent changes", before.sent, after.sent)
	case !sameItems(before.powers, after.powers):
		return change("its powers change", before.powers, after.powers)
	case !isSubset(before.limits, after.limits):
		return change("it gains a tool, as its limits change", before.limits, after.limits)
	case !isSubset(after.limits, slices.Concat(before.limits, meant.limits)):
		return change("it loses a tool, as its limits change", before.limits, after.limits)
	case after.model != before.model && after.model != meant.model:
		return change("its model changes", before.model, after.model)
	}
	return ""
}

func isSubset(some, all []string) bool {
	return !slices.ContainsFunc(some, func(item string) bool { return !slices.Contains(all, item) })
}

func sameItems(a, b []string) bool { return isSubset(a, b) && isSubset(b, a) }

var proseMark = regexp.MustCompile(strings.Replace(generate.Prose, generate.Mark, `(n\d{5}x)`, 1))

// emptyEntry is the start of an entry in a list, whose description begins on a later line.
var emptyEntry = regexp.MustCompile(`(?m)^(- \S+:) *\n+`)

// proseByMark returns the lines of prose in a text. A list of skills or agents may quote some, which is not sending it.
func proseByMark(text string) map[string][]string {
	prose := map[string][]string{}
	text = emptyEntry.ReplaceAllString(text, "$1 ")
	for line := range strings.Lines(text) {
		match := proseMark.FindStringSubmatch(line)
		if match != nil && !strings.HasPrefix(line, "- ") {
			prose[match[1]] = append(prose[match[1]], strings.TrimSpace(line))
		}
	}
	return prose
}
