package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// The program starts on every refresh, and each of these packages slows every start.
func TestLinksNothingSlowToStart(t *testing.T) {
	slowPackages := []string{"net", "regexp", "github.com/alecthomas/kong", "github.com/go-json-experiment/json"}
	slowSites := []string{"go.uber.org", "go.yaml.in", "go.lsp.dev", "mvdan.cc"}
	out, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil || !strings.Contains(string(out), "cc-ls/statusline") {
		t.Fatalf("go list: %v\n%s", err, out)
	}
	for name := range strings.FieldsSeq(string(out)) {
		site, _, _ := strings.Cut(name, "/")
		if slices.Contains(slowPackages, name) || slices.Contains(slowSites, site) {
			t.Errorf("cc-statusline links %s", name)
		}
	}
}

func TestFlags(t *testing.T) {
	options, _, err := parse([]string{"--show", "idle,model", "--now=7", "--json", "--after", "mine.sh", "--restore", "v9.anything"})
	if err != nil || strings.Join(options.Show, " ") != "idle model" || options.Now.Unix() != 7 || !options.JSON || options.After != "mine.sh" {
		t.Errorf("got %+v, %v", options, err)
	}
	for arg, want := range map[string]string{
		"--now=noon":   "want whole seconds since 1970",
		"--colour":     "-colour",
		"payload.json": "the payload goes on stdin",
	} {
		if _, _, err := parse([]string{arg}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", arg, err, want)
		}
	}
}
