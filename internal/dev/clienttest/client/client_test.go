package client

import (
	"encoding/json"
	"net"
	"testing"
)

func TestRefusesAnyNetworkButLoopback(t *testing.T) {
	sealed := []net.Interface{{Name: "lo", Flags: net.FlagUp | net.FlagLoopback}, {Name: "tunl0"}}
	if err := onlyLoopback(sealed); err != nil {
		t.Error(err)
	}
	if onlyLoopback(append(sealed, net.Interface{Name: "eth0", Flags: net.FlagUp})) == nil {
		t.Error("an interface that is up was accepted")
	}
}

func TestListedTools(t *testing.T) {
	prompt := "Agents:\n- a: Two\n- lines (Tools: Read, Bash(git:*))\n- ab: Other (Tools: All tools)\n\nMore (text)"
	for name, want := range map[string]string{"a": "Read, Bash(git:*)", "ab": "All tools", "b": ""} {
		if got := listedTools(prompt, name); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestIsAside(t *testing.T) {
	const (
		plain  = `[{"type": "text", "text": "a"}]`
		marked = `[{"type": "text", "text": "a", "cache_control": {"type": "ephemeral"}}]`
	)
	for name, test := range map[string]struct {
		reply, prompt string
		want          bool
	}{
		"a turn":                     {plain, marked, false},
		"a turn with two marks":      {marked, marked, false},
		"a question that isn't kept": {marked, plain, true},
	} {
		body := `{"messages": [{"role": "assistant", "content": ` + test.reply + `},
			{"role": "user", "content": ` + test.prompt + `}]}`
		var request Request
		if err := json.Unmarshal([]byte(body), &request); err != nil {
			t.Fatal(err)
		}
		if got := request.IsAside(); got != test.want {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}
