//go:build !linux

package bench

import (
	"os/exec"
	"testing"
)

func reportPeakMemory(*testing.B, *exec.Cmd) {}
