package status

import (
	"strconv"
	"time"
)

// Size writes a count of tokens in few characters, as 272K.
func Size(tokens int64) string {
	switch thousands := (tokens + 500) / 1000; {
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
