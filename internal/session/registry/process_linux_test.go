package registry

import (
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

func TestProcStartTellsAReusedID(t *testing.T) {
	_, own := readStat(os.Getpid())
	for procStart, want := range map[string]int{own: 1, own + "0": 0} {
		if got := readOne(t, os.Getpid(), map[string]any{"procStart": procStart}); len(got.Open) != want {
			t.Errorf("procStart %s, where the process has %s: got %+v", procStart, own, got)
		}
	}
}

func TestAnUncollectedProcessIsNotOpen(t *testing.T) {
	child := briefProcess()
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = child.Wait() }()
	if err := unix.Waitid(unix.P_PID, child.Process.Pid, &unix.Siginfo{}, unix.WEXITED|unix.WNOWAIT, nil); err != nil {
		t.Fatal(err)
	}
	if got := readOne(t, child.Process.Pid, nil); len(got.Open) > 0 {
		t.Errorf("got %+v", got)
	}
}
