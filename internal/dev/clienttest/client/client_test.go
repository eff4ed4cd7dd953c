package client

import (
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
