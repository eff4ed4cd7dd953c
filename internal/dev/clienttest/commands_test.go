//go:build linux

package clienttest

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/generate"
)

// The client hands most commands to sh, so sh can stand in for it.
func TestWeKnowWhichHooksRunTheirScriptInAShell(t *testing.T) {
	const seed = 1
	hooks := slices.DeleteFunc(newScriptHooks(seed, 150), func(hook scriptHook) bool {
		return hook.Args != nil || strings.HasSuffix(hook.Path, ".py")
	})
	s := &suite{Options: Options{Release: client.Release{Version: catalog.Newest}, Seed: seed, Out: t.Output()}}
	err := s.compareHooks(hooks, func(hooks []scriptHook, where situation) ([]string, error) {
		root := filepath.Join(t.TempDir(), where.project)
		marks := t.TempDir()
		if err := writeHooks(root, hooks); err != nil {
			return nil, err
		}
		for _, hook := range hooks {
			command := exec.Command("/bin/sh", "-c", hook.Command)
			command.Dir = filepath.Join(root, where.cd)
			command.Env = []string{
				"PATH=/usr/bin:/bin", generate.MarksVariable + "=" + marks, catalog.ProjectDirVariable + "=" + root,
			}
			if hook.InPlugin {
				command.Env = append(command.Env, catalog.PluginRootVariable+"="+root+"/"+generate.PluginFolder)
			}
			_ = command.Run() // Many are meant to fail.
		}
		return marksIn(marks)
	})
	if err != nil {
		t.Error(err)
	}
}
