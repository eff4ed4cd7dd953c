package registry

import (
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// ownDomain returns a test for a record's domain. The containers of a Mac run Linux.
func ownDomain() func(string) bool {
	return func(domain string) bool { return !strings.HasPrefix(domain, "linux") }
}

func (r Record) running() bool {
	const zombie = 5
	info, err := unix.SysctlKinfoProc("kern.proc.pid", r.PID)
	if err != nil || int(info.Proc.P_pid) != r.PID || info.Proc.P_stat == zombie {
		return false
	}
	return r.couldHaveWritten(time.Unix(info.Proc.P_starttime.Unix()))
}

// parentOf is zero when that is unknown.
func parentOf(pid int) int {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return 0
	}
	return int(info.Eproc.Ppid)
}
