// Package catalog states what each release of Claude Code has and does, as data.
// Client version numbers appear nowhere else.
package catalog

import (
	"fmt"
	"strconv"
	"strings"
)

// Version is a release of Claude Code. Later releases compare greater, and zero is before all.
type Version int64

const (
	partSize         = 100_000
	v20      Version = 2 * partSize * partSize // v20 + 30 is 2.0.30.
	v21      Version = v20 + partSize          // v21 + 296 is 2.1.296.
)

// The releases that the catalog was checked against.
const (
	Oldest = v21 + 200
	Newest = v21 + 358
)

// ParseVersion reads a version such as 2.1.296.
func ParseVersion(text string) (Version, bool) {
	parts := strings.Split(text, ".")
	var version Version
	for _, part := range parts {
		n, err := strconv.ParseUint(part, 10, 32)
		if err != nil || n >= partSize || len(parts) != 3 {
			return 0, false
		}
		version = version*partSize + Version(n)
	}
	return version, true
}

func (v Version) String() string {
	return fmt.Sprintf("%d.%d.%d", int64(v/partSize/partSize), int64(v/partSize%partSize), int64(v%partSize))
}

// IsRelease is false for the number just before a release such as 2.1.0, which names none.
func (v Version) IsRelease() bool { return v%partSize != partSize-1 }
