package sessions

import (
	"testing"
	"time"
	_ "time/tzdata" // Windows has no zones of its own for Go.
)

func TestParseEnd(t *testing.T) {
	zone, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	now := time.Date(2026, 10, 24, 22, 0, 0, 0, zone) // The clocks go back in this night.
	for text, want := range map[string]string{
		"23:30": "10-24 21:30", "09:00": "10-25 08:00", "9:00": "10-25 08:00", "9am": "10-25 08:00", "11:15 PM": "10-24 21:15",
		"22:00": "10-25 21:00", "2026-10-26 09:00": "10-26 08:00", "2026-10-26T09:00:00Z": "10-26 09:00",
		"2026-10-24T09:00": "", "9": "", "25:00": "", "8h": "", "": "",
	} {
		got, err := ParseEnd(text, now)
		if (err != nil) != (want == "") || (err == nil && got.UTC().Format("01-02 15:04") != want) {
			t.Errorf("%q: got %v, %v", text, got.UTC(), err)
		}
	}
}
