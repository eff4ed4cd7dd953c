package js_test

import (
	"testing"

	"github.com/cc-ls/cc-ls/internal/base/js"
)

func TestIsURLAsJavaScriptHasIt(t *testing.T) {
	for text, want := range map[string]bool{
		"https://example.com/a b":  true,
		"\u00a0http://localhost ":  true,
		"http://${HOST}/hook":      true,
		"localhost:3000":           true,
		"https://bücher.example":   true,
		"http://localhost:${PORT}": false,
		"http://localhost:99999":   false,
		"http://1.2.3.256":         false,
		"example.com/hook":         false,
		"":                         false,
	} {
		if js.IsURL(text) != want {
			t.Errorf("IsURL(%q): want %v", text, want)
		}
	}
}
