package bench

import (
	"os/exec"
	"syscall"
	"testing"
)

// reportPeakMemory reports an upper bound: Linux counts the benchmark's own memory until the program starts.
func reportPeakMemory(b *testing.B, command *exec.Cmd) {
	if err := command.Run(); command.ProcessState == nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, "peak-MB")
}
