//go:build !linux && !darwin && !windows

package registry

// Claude Code has no release for other systems, so any record there is another machine's.

func ownDomain() func(string) bool { return func(string) bool { return false } }

func (Record) running() bool { return false }

func parentOf(int) int { return 0 }
