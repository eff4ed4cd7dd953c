package agent

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

var (
	wellFormedID = sync.OnceValue(func() *regexp.Regexp {
		family := "(" + strings.Join(catalog.Families, "|") + ")"
		return regexp.MustCompile(`^claude-(` + family + `-\d+(-\d+)?|\d(-\d)?-` + family + `)(-\d{8}|-latest)?$`)
	})
	// providerForm matches what cloud providers and gateways put around an ID.
	providerForm = lazy.Regexp(`^arn:|[./]claude-|^claude-[a-z\d-]+(@\w+|-v\d+(:\d+)?)$`)
)

// IsModel reports whether an agent can start on a name: inherit, an alias, or an ID in any provider's form.
func IsModel(written string) bool {
	name, _ := CutLarge(written)
	_, isAlias := catalog.FindAlias(strings.ToLower(name))
	if isAlias || strings.EqualFold(written, catalog.InheritModel) {
		return true
	}
	return IsModelID(name) || providerForm().MatchString(name)
}

// IsModelID reports whether a name is the ID of a model of a known family, even one newer than the catalog.
func IsModelID(name string) bool {
	isKnown := slices.ContainsFunc(catalog.Models, func(known catalog.Model) bool { return known.ID == name })
	return isKnown || wellFormedID().MatchString(name)
}

// CutLarge returns a model's name without the suffix that asks for the large context, and whether it had that.
func CutLarge(name string) (string, bool) {
	at := len(name) - len(catalog.LargeContextSuffix)
	if at > 0 && strings.EqualFold(name[at:], catalog.LargeContextSuffix) {
		return name[:at], true
	}
	return name, false
}
