package js_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/nlnwa/whatwg-url/url"

	"github.com/cc-ls/cc-ls/internal/base/js"
)

func TestIsURLAgreesWithAFullParser(t *testing.T) {
	starts := []string{"http://", "https://", "HTTP:", "ws:/", `http:\\`, "file://", "app://", "app:", "", "//", "1a:", " http://"}
	parts := []string{"localhost", "a.b", "${HOST}", "$PORT", ":", ":80", ":99999", "/", "/x y", "?q", "#f", "@", "me:pw@", " ", "127.0.0.1", "1", ".", "256", "0x1f", "09", "[::1]", "%41", "%zz", "<", "_", "a-"}
	random := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		chosen := []string{starts[random.IntN(len(starts))]}
		for range random.IntN(4) {
			chosen = append(chosen, parts[random.IntN(len(parts))])
		}
		text := strings.Join(chosen, "")
		if _, err := url.Parse(js.Trim(text)); js.IsURL(text) != (err == nil) {
			t.Errorf("IsURL(%q) = %v, but the parser says %v", text, js.IsURL(text), err)
		}
	}
}
