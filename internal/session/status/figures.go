package status

import (
	"strconv"
	"time"
)

// Size writes a count of tokens in few characters, as 272K.
func Size(tokens int64) string {
	thousands := (tokens + 500) / 1000
	switch {
	case tokens < 1000:
		return strconv.FormatInt(tokens, 10)
	case thousands < 1000:
		return strconv.FormatInt(thousands, 10) + "K"
	}
	return strconv.FormatFloat(float64(tokens)/1e6, 'f', 2, 64) + "M"
}

// Minutes writes a time to the nearest minute, as 38m.
func Minutes(left time.Duration) string {
	if left < time.Minute {
		return "<1m"
	}
	return strconv.FormatInt(int64(left.Round(time.Minute)/time.Minute), 10) + "m"
}

// Span writes a time that may be long, as 38m or 8h.
func Span(length time.Duration) string {
	if length < 100*time.Minute {
		return Minutes(length)
	}
	return strconv.Itoa(int(length.Round(time.Hour)/time.Hour)) + "h"
}

// Clock writes a time of day in the zone of now, with the date when that could be in doubt.
func Clock(at, now time.Time) string {
	layout := "15:04"
	if at.Sub(now).Abs() > 20*time.Hour {
		layout = "Jan 2 15:04"
	}
	return at.In(now.Location()).Format(layout)
}
