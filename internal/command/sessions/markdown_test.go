package sessions

import "testing"

func TestAPinIsNotTakenForMarkup(t *testing.T) {
	for line, want := range map[string]string{
		"Holding auth-bug until 09:00. ~68%": "Holding auth-bug until 09:00. ~68%",
		"1. fix #12 - soon":                  "1. fix #12 - soon",
		"1. # a *b*":                         `1. \# a \*b\*`,
		"12. > a":                            `12. \> a`,
		"1. 5. a":                            `1. 5\. a`,
		"   ---":                             `   \---`,
		"      --warm":                       "      --warm",
		"   2) a":                            `   2\) a`,
		"1. https://a.b/c_d e_f@a.b":         `1. https\://a.b/c\_d e\_f\@a.b`,
	} {
		got := asMarkdown([]string{line})
		if got != want {
			t.Errorf("%q is shown as %q, not %q", line, got, want)
		}
	}
}
