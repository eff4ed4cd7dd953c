package keytable

import (
	"bytes"
	"os"
	"testing"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
)

func TestTheTableIsCurrent(t *testing.T) {
	saved, err := os.ReadFile("observed.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	history, err := ReadHistory(saved)
	if err != nil {
		t.Fatal(err)
	}
	if history.Last != catalog.Newest || !bytes.Equal(history.Bytes(), saved) {
		t.Errorf("observed.jsonl is for %s, or was edited; run cmd/settings-keys -client %s", history.Last, catalog.Newest)
	}
	want, err := history.Table()
	if got, _ := os.ReadFile("../../../claude/catalog/settings_table.go"); err != nil || !bytes.Equal(got, want) {
		t.Errorf("the catalog's table is stale (%v); run cmd/settings-keys", err)
	}
}

func TestAChangeIsDatedOrElseUnchecked(t *testing.T) {
	const first, changedIn, last = catalog.Oldest, catalog.Oldest + 3, catalog.Oldest + 9
	strict, lenient := fact{Types: []string{typeText}, Loses: losesFile}, fact{Types: []string{typeText}, Loses: losesValue}
	var sdks []client.Release
	for v := first; v <= last; v++ {
		sdks = append(sdks, client.Release{Version: v})
	}
	h, _ := ReadHistory(nil)
	h.Last = first
	h.set("dated", 0, strict)
	h.set("notInSDK", 0, strict)
	err := h.date([]string{"dated", "notInSDK"}, facts{"dated": lenient, "notInSDK": lenient}, sdks, func(sdk client.Release, _ []string) (facts, error) {
		if sdk.Version < changedIn {
			return facts{"dated": strict}, nil
		}
		return facts{"dated": lenient}, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		path string
		on   catalog.Version
		want fact
	}{
		{"dated", changedIn - 1, strict}, {"dated", changedIn, lenient},
		{"notInSDK", first, strict}, {"notInSDK", first + 1, unchecked}, {"notInSDK", last - 1, unchecked}, {"notInSDK", last, lenient},
	} {
		if got := h.on(c.path, c.on); !got.equal(c.want) {
			t.Errorf("%s on %s: got %+v, want %+v", c.path, c.on, got, c.want)
		}
	}
}
