package settings

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

func TestARunningSessionFindsSettingsAnywhereInALargeStateFile(t *testing.T) {
	const off, variable = `"autoCompactEnabled": false`, `"env": {"DISABLE_AUTO_COMPACT": "1"}`
	bulk := `"projects": {"a": [` + strings.Repeat(`{"display": "say \"autoCompactEnabled\": false}"}, `, 6000) + `0]}`
	padding := func(size int) string { return `"a": "` + strings.Repeat("x", size) + `"` }
	longEnv := func(before, after int) string {
		return `"env": {` + padding(before) + `, "DISABLE_AUTO_COMPACT": "1", ` + padding(after) + `}`
	}
	tests := map[string]struct {
		members []string
		offBy   string
	}{
		"first":                   {[]string{`"numStartups": 3`, off, bulk}, catalog.KeyAutoCompact},
		"last":                    {[]string{bulk, off}, catalog.KeyAutoCompact},
		"before other members":    {[]string{bulk, `"a": {"env": {}}`, variable, `"b": {"c": [1]}`}, catalog.EnvDisableAutoCompact},
		"one at each end":         {[]string{variable, bulk, off}, catalog.EnvDisableAutoCompact},
		"a server's, first":       {[]string{`"mcpServers": {"a": {` + variable + `}}`, bulk}, ""},
		"a server's, last":        {[]string{bulk, `"mcpServers": {"a": {` + variable + `}}`}, ""},
		"a project's":             {[]string{bulk, `"a": {` + off + `}`}, ""},
		"amid a small file":       {[]string{padding(2 * stateMargin), off, padding(2 * stateMargin)}, catalog.KeyAutoCompact},
		"amid a large file":       {[]string{bulk, off, bulk}, catalog.KeyAutoCompact},
		"a variable amid it":      {[]string{bulk, variable, bulk}, catalog.EnvDisableAutoCompact},
		"a server's, amid it":     {[]string{bulk, `"mcpServers": {"a": {` + variable + `}}`, bulk}, ""},
		"across the first cut":    {[]string{longEnv(0, stateMargin), bulk}, catalog.EnvDisableAutoCompact},
		"across the last cut":     {[]string{bulk, longEnv(stateMargin, 0)}, catalog.EnvDisableAutoCompact},
		"a server's, then one":    {[]string{bulk, `"mcpServers": {"a": {` + variable + `}}`, off}, catalog.KeyAutoCompact},
		"the later of two":        {[]string{variable, bulk, `"env": {"DISABLE_AUTO_COMPACT": "0"}`}, ""},
		"only in the text of one": {[]string{bulk}, ""},
	}
	for name, test := range tests {
		h := machine(t, map[string]string{stateFile: "{" + strings.Join(test.members, ",\n") + "}\n"})
		running, whole := RunningLoader(h)(h.Dir, catalog.Newest).OffBy(), Load(h, h.Dir, catalog.Newest, nil).OffBy()
		if running.Name != test.offBy || whole.Name != test.offBy {
			t.Errorf("%s: off by %q when running and by %q otherwise, want %q", name, running.Name, whole.Name, test.offBy)
		}
	}
}

func TestTheSearchFindsEveryVariable(t *testing.T) {
	for _, variable := range catalog.Variables {
		if lastMention([]byte(`{"env": {"`+variable.Name+`": "1"}}`)) == 0 {
			t.Errorf("%s is not found", variable.Name)
		}
	}
}

func TestTheStateFileIsReadAgainOnlyAfterAChange(t *testing.T) {
	h, saved := machine(t, map[string]string{stateFile: ""}), time.Unix(1e9, 0)
	offAfterSaving := func(value string, at time.Time) bool {
		if err := os.WriteFile(StatePath(h), []byte(`{"autoCompactEnabled": `+value+`}`), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := os.Chtimes(StatePath(h), at, at); err != nil {
			t.Fatal(err)
		}
		return Load(h, t.TempDir(), catalog.Newest, nil).OffBy().IsSet()
	}
	if !offAfterSaving("false", saved) {
		t.Error("the file is not read")
	}
	if !offAfterSaving("true ", saved) {
		t.Error("a file of the same size and time is read again, for another folder")
	}
	if offAfterSaving("true ", saved.Add(time.Second)) {
		t.Error("a change goes unnoticed")
	}
}

func TestTheStateFileGivesItsServersHoweverItIsCutShort(t *testing.T) {
	const text = "\ufeff" + `{"tips": {"mcpServers": {"no": 1}}, "projects": {"/a": {"x": [{"mcpServers": {"no": 1}}], "mcpServers": {"one": {}, "t\u0077o": {"a": {}}}},
		"/b": {"mcpServers": []}, "/c": null, "/d": {"mcpServers" : { "three" : null }}}, "mcpServers": {"four": {"command": "x"}}}`
	want := []string{`/a one "one"`, `/a two "t\u0077o"`, `/d three "three"`, ` four "four"`}
	var got []string
	for cut := range len(text) + 1 {
		got = nil
		servers := decodeState("", text[:cut]).servers
		for _, folder := range []string{"/a", "/b", "/c", "/d", ""} {
			for _, server := range servers[folder] {
				got = append(got, folder+" "+server.Key+" "+server.KeySpan.In(text))
			}
		}
		if len(got) > len(want) || !slices.Equal(got, want[:len(got)]) {
			t.Fatalf("cut at %d: got %q", cut, got)
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
