package statusline

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"os/exec"
	"runtime"
	"testing"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/shell"
)

// TestMain lets this program play three generations: a status line, the command that it runs, and
// that command's child. The child holds a connection, whose end shows that it has gone.
func TestMain(m *testing.M) {
	switch os.Getenv("GENERATION") {
	case "":
		os.Exit(m.Run())
	case "status line":
		_ = runContained(generation(context.Background(), "command"))
	case "command":
		child := exec.Command(os.Args[0])
		child.Env = append(os.Environ(), "GENERATION=child")
		if child.Start() == nil && os.Getenv("BACKGROUND") == "" {
			_ = child.Wait()
		}
	case "child":
		if connection, err := net.Dial("tcp", os.Getenv("ADDRESS")); err == nil {
			_, _ = io.Copy(connection, connection)
		}
	}
}

func awaitChild(t *testing.T, start func()) net.Conn {
	t.Helper()
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	t.Setenv("ADDRESS", listener.Addr().String())
	start()
	deadline := time.Now().Add(time.Minute)
	_ = listener.SetDeadline(deadline)
	child, err := listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = child.Close() })
	_ = child.SetDeadline(deadline)
	return child
}

func expectGone(t *testing.T, child net.Conn) {
	t.Helper()
	if _, err := child.Read(make([]byte, 1)); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("the child still runs")
	}
}

func TestACommandThatRunsLateLeavesNoChild(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	child := awaitChild(t, func() { go func() { _ = runContained(generation(ctx, "command")) }() })
	cancel()
	expectGone(t, child)
}

func TestAKilledStatusLineLeavesNoChild(t *testing.T) {
	line := exec.Command(os.Args[0])
	child := awaitChild(t, func() {
		line.Env = append(os.Environ(), "GENERATION=status line")
		_ = line.Start()
	})
	_ = line.Process.Kill()
	_ = line.Wait()
	expectGone(t, child)
}

// Status lines often refresh a cache that way.
func TestACommandThatFinishesKeepsItsBackgroundJob(t *testing.T) {
	t.Setenv("BACKGROUND", "1")
	child := awaitChild(t, func() { _ = runContained(generation(t.Context(), "command")) })
	_, _ = child.Write([]byte{1})
	if _, err := child.Read(make([]byte, 1)); err != nil {
		t.Errorf("the job has ended: %v", err)
	}
}

func generation(ctx context.Context, name string) *exec.Cmd {
	env := append(os.Environ(), "GENERATION="+name)
	if runtime.GOOS != "windows" { // There, part of the guard is in the shell's script.
		return shellCommand(ctx, host.Host{Env: env}, shell.POSIX.Program(os.Args[0]))
	}
	cmd := exec.CommandContext(ctx, os.Args[0])
	cmd.Env = env
	return cmd
}
