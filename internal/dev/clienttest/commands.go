package clienttest

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/generate"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/lint/rules"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

const (
	filesPerCommand = 4
	hookBatchSize   = 125 // The client starts them all at once.

	projectHooksPath = ".claude/settings.json"
	pluginHooksPath  = generate.PluginFolder + "/hooks/hooks.json"
)

// situation is where a session is when its hooks run.
type situation struct {
	name    string
	project string // The name of its folder.
	cd      string // Where Claude has gone from there.
	// warning is what we say of a hook that fails only here.
	warning string
}

var situations = []situation{
	{name: "at the root", project: "plain", cd: "."},
	{name: "after a cd", project: "plain", cd: "sub", warning: "has run cd"},
	{name: "under a path with a space", project: "with space", cd: ".", warning: "has a space"},
}

// hookRunner runs the hooks in a situation, and returns the marks of the scripts that ran to their end.
type hookRunner func(hooks []scriptHook, where situation) ([]string, error)

// scriptHook is a generated hook, with what we say of it.
type scriptHook struct {
	generate.ScriptHook
	mark  string
	found []lint.Diagnostic
}

// compareCommands checks that we know which generated hooks run their script.
func (s *suite) compareCommands() error {
	return s.compareHooks(newScriptHooks(s.Seed, max(1, s.Files/filesPerCommand)), s.runHooks)
}

func newScriptHooks(seed uint64, count int) []scriptHook {
	generator := generate.New(seed)
	hooks := make([]scriptHook, count)
	for serial := range hooks {
		hook := generator.ScriptHook()
		hook.Command = withSerial(hook.Command, serial)
		hook.Path = withSerial(hook.Path, serial)
		hook.Text = withSerial(hook.Text, serial)
		for i, arg := range hook.Args {
			hook.Args[i] = withSerial(arg, serial)
		}
		hooks[serial] = scriptHook{ScriptHook: hook, mark: withSerial(generate.Mark, serial)}
	}
	return hooks
}

func (s *suite) compareHooks(hooks []scriptHook, run hookRunner) error {
	if err := checkHooks(hooks, s.Release.Version); err != nil {
		return err
	}
	var failures []error
	for _, where := range situations {
		var ran []string
		for batch := range slices.Chunk(hooks, hookBatchSize) {
			marks, err := run(batch, where)
			if err != nil {
				return err
			}
			ran = append(ran, marks...)
		}
		failures = append(failures, s.judgeHooks(hooks, where, ran))
	}
	return errors.Join(failures...)
}

func (s *suite) judgeHooks(hooks []scriptHook, where situation, ran []string) error {
	silent := 0
	wrong := 0
	for _, hook := range hooks {
		didRun := slices.Contains(ran, hook.mark)
		objection := hook.objection(where)
		switch {
		case didRun == (objection == ""):
			continue
		case !didRun && hook.Obscure:
			silent++
			continue
		}
		wrong++
		if wrong <= mostShown {
			s.printf("%+v\n    ran %s: %t; we say %q", hook.ScriptHook, where.name, didRun, objection)
		}
	}
	s.printf("%s, %d of %d scripts ran; we are right on %d, silent on %d that are obscure, and wrong on %d (seed %d)",
		where.name, len(ran), len(hooks), len(hooks)-silent-wrong, silent, wrong, s.Seed)
	if wrong > 0 {
		return fmt.Errorf("%s, %d hooks disagree", where.name, wrong)
	}
	return nil
}

// objection returns our message that the hook fails in a situation, or "".
func (h *scriptHook) objection(where situation) string {
	for _, d := range h.found {
		isOfHere := where.warning != "" && strings.Contains(d.Message, where.warning)
		if d.Effect != lint.None || isOfHere {
			return d.Message
		}
	}
	return ""
}

// checkHooks checks each hook in a file of its own, since a file's repeated mistake is one diagnostic.
func checkHooks(hooks []scriptHook, v catalog.Version) error {
	root, err := os.MkdirTemp("", "hooks")
	if err != nil {
		return err
	}
	defer os.RemoveAll(root)
	if err := writeHooks(root, hooks); err != nil {
		return err
	}
	snapshot := project.Open(host.Host{Dir: root}, root)
	checker := rules.NewChecker(snapshot, &config.Config{}, config.Target{Low: v, High: v})
	for i, hook := range hooks {
		path := projectHooksPath
		if hook.InPlugin {
			path = pluginHooksPath
		}
		file := snapshot.Classify(filepath.Join(root, path))
		hooks[i].found = checker.Check(file.With(hooksText(hooks[i:i+1], hook.InPlugin)))
	}
	return nil
}

// hooksText returns the project's settings, or the plugin's hooks.json.
func hooksText(hooks []scriptHook, ofPlugin bool) string {
	type object = map[string]any
	handlers := []object{}
	for _, hook := range hooks {
		handler := object{"type": "command", "command": hook.Command}
		if hook.Args != nil {
			handler["args"] = hook.Args
		}
		if hook.InPlugin == ofPlugin {
			handlers = append(handlers, handler)
		}
	}
	groups := []object{{"matcher": "Read", "hooks": handlers}}
	text, _ := json.Marshal(object{"hooks": object{"PreToolUse": groups}}) // Maps of plain values.
	return string(text)
}

func writeHooks(root string, hooks []scriptHook) error {
	files := map[string]string{
		".git/HEAD":      "",
		"sub/note":       "A note.\n",
		projectHooksPath: hooksText(hooks, false),
		pluginHooksPath:  hooksText(hooks, true),

		generate.PluginFolder + "/" + catalog.ManifestPath: pluginManifest,
	}
	for _, hook := range hooks {
		if hook.Text != "" {
			files[hook.Path] = hook.Text
		}
	}
	err := (&client.Sandbox{Project: root}).Write(files)
	for _, hook := range hooks {
		if hook.Text != "" && hook.Executable {
			err = errors.Join(err, os.Chmod(filepath.Join(root, hook.Path), 0o755))
		}
	}
	return err
}

// runHooks has the model change folder, and then read a file.
func (s *suite) runHooks(hooks []scriptHook, where situation) ([]string, error) {
	var steps []client.Reply
	box, err := s.Release.NewSandbox(func(request client.Request) client.Reply {
		if len(steps) == 0 || len(request.Tools) == 0 {
			return client.Reply{}
		}
		next := steps[0]
		steps = steps[1:]
		return next
	})
	if err != nil {
		return nil, err
	}
	defer box.Close()
	box.Project = filepath.Join(filepath.Dir(box.Project), where.project)
	steps = []client.Reply{
		{Tool: "Bash", Input: map[string]any{"command": "cd " + where.cd}},
		{Tool: "Read", Input: map[string]any{"file_path": filepath.Join(box.Project, "sub", "note")}},
	}
	if err := writeHooks(box.Project, hooks); err != nil {
		return nil, err
	}
	box.Env = append(box.Env, generate.MarksVariable+"="+box.Home, "DISABLE_COMPACT=1")
	_, err = box.RunTurn("--allowedTools", "Bash", "--plugin-dir", filepath.Join(box.Project, generate.PluginFolder))
	if err != nil {
		return nil, err
	}
	return marksIn(box.Home)
}

func marksIn(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	var marks []string
	for _, entry := range entries {
		if serialInName.MatchString(entry.Name()) {
			marks = append(marks, entry.Name())
		}
	}
	return marks, err
}
