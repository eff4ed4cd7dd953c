package spelling

import "testing"

func TestAShortNameIsPlainlyMeantOnlyWithItsOwnLetters(t *testing.T) {
	for _, c := range []struct {
		word, meant string
		plain       bool
	}{
		{"Raed", "Read", true}, {"shipp", "ship", true}, {"reviewar", "reviewer", true},
		{"Cash", "Bash", false}, {"ships", "ship", false}, {"god", "good", false},
	} {
		if IsPlainTypo(c.word, c.meant) != c.plain {
			t.Errorf("%q for %q: want %v", c.word, c.meant, c.plain)
		}
	}
}
