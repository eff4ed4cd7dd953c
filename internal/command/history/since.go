package history

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// ParseSince reads an age such as 7d, or a date or time in the zone of now.
func ParseSince(text string, now time.Time) (time.Time, error) {
	layouts := []string{
		time.DateOnly, dayAndTime, "2006-01-02T15:04", time.DateTime, "2006-01-02T15:04:05", time.RFC3339,
	}
	for _, layout := range layouts {
		if since, err := time.ParseInLocation(layout, text, now.Location()); err == nil {
			return since, nil
		}
	}
	if age, err := time.ParseDuration(text); err == nil && age >= 0 {
		return now.Add(-age), nil
	}
	for unit, days := range map[string]int{"d": 1, "w": 7} {
		digits, found := strings.CutSuffix(text, unit)
		if n, err := strconv.ParseUint(digits, 10, 16); found && err == nil {
			return now.AddDate(0, 0, -int(n)*days), nil
		}
	}
	cure := "write an age such as 12h, 7d or 2w, or a date such as " + now.Format(time.DateOnly)
	return time.Time{}, fmt.Errorf("can't read %s as a time; %s", source.Quote(text), cure)
}
