package client

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"runtime"
)

// Isolated returns a command that runs a program in a new network namespace, with only loopback.
func Isolated(program string, args ...string) (*exec.Cmd, error) {
	if runtime.GOOS != "linux" {
		return nil, errors.New("the client is run only on Linux, in a network namespace")
	}
	flags := []string{"--net"}
	if os.Geteuid() != 0 {
		flags = append(flags, "--map-root-user")
	}
	flags = append(flags, "sh", "-c", `PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"`, "sh", program)
	return exec.Command("unshare", append(flags, args...)...), nil
}

// requireIsolation fails unless this process can reach nothing but loopback.
func requireIsolation() error {
	interfaces, err := net.Interfaces()
	if err != nil {
		return err
	}
	return onlyLoopback(interfaces)
}

func onlyLoopback(interfaces []net.Interface) error {
	for _, each := range interfaces {
		if each.Flags&net.FlagUp != 0 && each.Flags&net.FlagLoopback == 0 {
			return fmt.Errorf("refusing to run the client while network interface %s is up", each.Name)
		}
	}
	return nil
}

// Contained is Isolated with a PID namespace too, so that no background process of a client outlives the program.
func Contained(program string, args ...string) (*exec.Cmd, error) {
	// The shell stays as process 1, to collect the orphans.
	wrapper := []string{"--pid", "--fork", "--mount-proc", "--kill-child", "sh", "-c", `"$@"; exit $?`, "sh", program}
	return Isolated("unshare", append(wrapper, args...)...)
}
