// Package client runs a real Claude Code release from npm, cut off from the network, with a
// throw-away home folder and a dummy key, against a mock of the Messages API.
package client

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

const sdkSeries = "0.3"

// Release is a client and the types of its SDK, as kept in a cache folder.
type Release struct {
	Version catalog.Version
	Cache   string
}

func (r Release) dir(part string) string { return filepath.Join(r.Cache, r.Version.String(), part) }

// Executable returns the path of the client. Run it only inside a command from Isolated.
func (r Release) Executable() string { return filepath.Join(r.dir("client"), "claude") }

// Install downloads what the cache lacks.
func (r Release) Install() error {
	if err := r.unpack("@anthropic-ai/claude-code-linux-x64@"+r.Version.String(), r.dir("client")); err != nil {
		return err
	}
	return r.InstallSDK()
}

// SDKFile returns the text of a file of the SDK.
func (r Release) SDKFile(name string) (string, error) {
	text, err := os.ReadFile(filepath.Join(r.dir("sdk"), name))
	return string(text), err
}

// unpack puts an npm package into dir, whole or not at all, and runs none of its scripts.
func (r Release) unpack(spec, dir string) error {
	if _, err := os.Stat(dir); err == nil {
		return nil
	}
	if err := os.MkdirAll(r.Cache, 0o755); err != nil {
		return err
	}
	temp, err := os.MkdirTemp(r.Cache, "download-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(temp) }()
	pack := exec.Command("npm", "pack", "--loglevel=error", "--ignore-scripts", "--pack-destination", temp, spec)
	printed, err := Output(pack)
	if err != nil {
		return err
	}
	archive := filepath.Join(temp, strings.TrimSpace(printed))
	if _, err := Output(exec.Command("tar", "-xzf", archive, "-C", temp)); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return err
	}
	return os.Rename(filepath.Join(temp, "package"), dir)
}

// Output runs a command and returns its output. An error names the command and quotes its stderr.
func Output(cmd *exec.Cmd) (string, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w: %s", filepath.Base(cmd.Path), err, bytes.TrimSpace(stderr.Bytes()))
	}
	return string(out), err
}
