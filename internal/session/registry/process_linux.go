package registry

import (
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/cc-ls/cc-ls/internal/base/host"
)

// ownDomain returns a test for the name that a client here gives its machine and PID namespace.
func ownDomain() func(string) bool {
	machine, _ := os.ReadFile("/etc/machine-id") // The client, too, does without what is missing.
	namespace, _ := os.Readlink("/proc/self/ns/pid")
	own := "linux:" + strings.TrimSpace(string(machine)) + ":" + namespace
	return func(domain string) bool { return domain == own }
}

func (r Record) running() bool {
	state, startTicks := readStat(r.PID)
	switch {
	case state == "", state == "Z", state == "X": // Gone, or ended and not yet collected.
		return false
	case r.procStart != "":
		return r.procStart == startTicks
	}
	const tick = time.Second / 100
	var sinceBoot unix.Timespec
	ticks, err := strconv.ParseInt(startTicks, 10, 64)
	if err != nil || unix.ClockGettime(unix.CLOCK_BOOTTIME, &sinceBoot) != nil {
		return false
	}
	return r.couldHaveWritten(time.Now().Add(time.Duration(ticks)*tick - time.Duration(sinceBoot.Nano())))
}

// readStat returns fields 3 and 22 of /proc/PID/stat.
func readStat(pid int) (state, startTicks string) {
	fields := statFields(pid)
	if fields == nil {
		return "", ""
	}
	return fields[0], fields[19]
}

// statFields starts with field 3, or is nil. Field 2 is a name, which may hold anything.
func statFields(pid int) []string {
	// os.ReadFile makes three times the system calls.
	file, err := unix.Open("/proc/"+strconv.Itoa(pid)+"/stat", unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	defer func() { _ = unix.Close(file) }()
	var stat [1024]byte
	size, _ := unix.Read(file, stat[:])
	text := string(stat[:max(size, 0)])
	fields := strings.SplitN(strings.TrimSpace(text[strings.LastIndexByte(text, ')')+1:]), " ", 21)
	if len(fields) < 21 {
		return nil
	}
	return fields
}

// TmuxSocket returns the socket of the tmux server that the client runs in, or "" when that is unknown.
func (r Record) TmuxSocket() string {
	environment, _ := os.ReadFile("/proc/" + strconv.Itoa(r.PID) + "/environ") // Another user's is closed to us.
	server := host.Host{Env: strings.Split(string(environment), "\x00")}.Getenv("TMUX")
	socket, _, _ := strings.Cut(server, ",")
	return socket
}

// parentOf is zero when that is unknown.
func parentOf(pid int) int {
	fields := statFields(pid)
	if fields == nil {
		return 0
	}
	parent, _ := strconv.Atoi(fields[1])
	return parent
}
