package sessions

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// ParseLength reads how long a hold is to last, such as 90m, 8h or 2d.
func ParseLength(text string) (time.Duration, error) {
	length, err := time.ParseDuration(text)
	if digits, inDays := strings.CutSuffix(text, "d"); inDays {
		var days uint64
		days, err = strconv.ParseUint(digits, 10, 16)
		length = time.Duration(days) * 24 * time.Hour
	}
	if err != nil || length < time.Second {
		return 0, fmt.Errorf("can't read %s as a length of time; write it as 90m, 8h or 2d", source.Quote(text))
	}
	return length, nil
}

// ParseEnd reads when a hold is to end, in the zone of now. A time of day means the next one.
func ParseEnd(text string, now time.Time) (time.Time, error) {
	compact := strings.ToLower(strings.ReplaceAll(text, " ", ""))
	for _, layout := range []string{"15:04", "15:04:05", "3pm", "3:04pm"} {
		if clock, err := time.Parse(layout, compact); err == nil {
			return nextTime(clock, now), nil
		}
	}
	dated := []string{"2006-01-02 15:04", "2006-01-02T15:04", time.DateTime, "2006-01-02T15:04:05", time.RFC3339}
	for _, layout := range dated {
		end, err := time.ParseInLocation(layout, text, now.Location())
		switch {
		case err != nil:
		case end.After(now):
			return end, nil
		default:
			return time.Time{}, fmt.Errorf("%s has passed already", source.Quote(text))
		}
	}
	example := now.AddDate(0, 0, 1).Format(time.DateOnly) + "T09:00"
	return time.Time{}, fmt.Errorf("can't read %s as a time; write it as 09:00, 9am or %s", source.Quote(text), example)
}

// nextTime goes by the calendar, since a day on which the clocks change is not 24 hours long.
func nextTime(clock, now time.Time) time.Time {
	year, month, day := now.Date()
	hour, minute, second := clock.Clock()
	today := time.Date(year, month, day, hour, minute, second, 0, now.Location())
	if today.After(now) {
		return today
	}
	return time.Date(year, month, day+1, hour, minute, second, 0, now.Location())
}
