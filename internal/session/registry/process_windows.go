package registry

import (
	"strings"
	"time"
	"unsafe"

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

// parentOf is zero when that is unknown.
func parentOf(pid int) int {
	processes, err := windows.CreateToolhelp32Snapshot(windows.TH32CS_SNAPPROCESS, 0)
	if err != nil {
		return 0
	}
	defer func() { _ = windows.CloseHandle(processes) }()
	var entry windows.ProcessEntry32
	entry.Size = uint32(unsafe.Sizeof(entry))
	for err = windows.Process32First(processes, &entry); err == nil; err = windows.Process32Next(processes, &entry) {
		if int(entry.ProcessID) == pid {
			return int(entry.ParentProcessID)
		}
	}
	return 0
}
