package clienttest

import (
	"flag"
	"testing"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/generate"
)

var damagedFiles = flag.Int("damaged", 60, "how many damaged files of each kind to fix")

func TestFixesDoNoHarm(t *testing.T) {
	for seed, v := range []catalog.Version{catalog.Newest, catalog.AgentWindow} {
		generator := generate.New(uint64(seed))
		kinds := generate.DamagedKinds()
		var all []*repair
		for _, kind := range kinds {
			repairs, err := fixDamaged(generator, kind, *damagedFiles, v)
			if err != nil {
				t.Error(err)
			}
			if err := findHarms(repairs, predictEffects(v)); err != nil {
				t.Errorf("on %v: %v", v, err)
			}
			all = append(all, repairs...)
		}
		if err := checkShareFixed(all, len(kinds)**damagedFiles); err != nil {
			t.Error(err)
		}
	}
}
