package registry

import (
	"strings"
	"time"

	"golang.org/x/sys/windows"
)

// ownDomain returns a test for a record's domain. WSL and containers run Linux.
func ownDomain() func(string) bool {
	return func(domain string) bool { return !strings.HasPrefix(domain, "linux") }
}

func (r Record) running() bool {
	const stillActive = 259
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(r.PID))
	if err != nil {
		return false
	}
	defer func() { _ = windows.CloseHandle(process) }()
	var status uint32
	if windows.GetExitCodeProcess(process, &status) != nil || status != stillActive {
		return false
	}
	var began, unused windows.Filetime
	if windows.GetProcessTimes(process, &began, &unused, &unused, &unused) != nil {
		return false
	}
	return r.couldHaveWritten(time.Unix(0, began.Nanoseconds()))
}
