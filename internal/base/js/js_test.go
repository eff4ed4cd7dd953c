package js

import "testing"

func TestInteger(t *testing.T) {
	for _, c := range []struct {
		text string
		n    float64
		rest string
	}{
		{" 150000 ", 150000, ""}, {"1.5e5", 150000, ""}, {"150,000", 150000, ""}, {"1_000_000", 1000000, ""},
		{"150 000", 150000, ""}, {"2_0", 2, "_0"}, {"1,000_000", 1, ",000_000"}, {"2 turns", 2, " turns"},
		{"150000.7", 150000, ".7"}, {"-3", -3, ""},
	} {
		if n, rest, ok := Integer(c.text); !ok || n != c.n || rest != c.rest {
			t.Errorf("%q: got %v %q %v", c.text, n, rest, ok)
		}
	}
	for _, text := range []string{"", "auto", "-", "1.55e1", "1e999"} {
		if n, _, ok := Integer(text); ok {
			t.Errorf("%q read as %v", text, n)
		}
	}
}

func TestDecimal(t *testing.T) {
	if n, rest, ok := Decimal("150.5K"); !ok || n != 150.5 || rest != "K" {
		t.Errorf("got %v %q %v", n, rest, ok)
	}
	if n, rest, ok := Decimal("150.k"); !ok || n != 150 || rest != ".k" {
		t.Errorf("got %v %q %v", n, rest, ok)
	}
}

func TestTextRules(t *testing.T) {
	if got := Trim("\u00A0\uFEFFa\u0085"); got != "a\u0085" {
		t.Errorf("Trim: %q", got)
	}
	if got := Len("日😀"); got != 3 {
		t.Errorf("Len: %d", got)
	}
	for n, want := range map[float64]string{150000: "150000", 1e21: "1e+21", 1e-7: "1e-7", 0.5: "0.5"} {
		if got := NumberText(n); got != want {
			t.Errorf("NumberText: got %q, want %q", got, want)
		}
	}
}
