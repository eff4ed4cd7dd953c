//go:build !linux && !darwin && !windows

package host

import "time"

// Slept returns how long the machine has slept since it started. Claude Code doesn't run on this system.
func Slept() time.Duration { return 0 }
