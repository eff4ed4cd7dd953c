package generate

import (
	"regexp"
	"strings"
	"testing"
)

func TestSameSeedGivesSameFiles(t *testing.T) {
	first, again, other := New(1), New(1), New(2)
	differs := false
	for range 100 {
		text := first.File()
		if text != again.File() {
			t.Fatal("one seed gave two files")
		}
		differs = differs || text != other.File()
	}
	if !differs {
		t.Error("two seeds gave the same files")
	}
}

func TestHooksNameNoRealHostOrCommand(t *testing.T) {
	harmless := map[string]bool{`command: "true"`: true, "command: true": true, `command: ""`: true}
	generator := New(1)
	named := regexp.MustCompile(`command: [^\s}]+|://[^/]+`)
	for range 2000 {
		for _, match := range named.FindAllString(generator.hooks()+"\n"+generator.setting(), -1) {
			if !harmless[match] && !strings.HasSuffix(match, ".invalid") {
				t.Fatal(match)
			}
		}
	}
}
