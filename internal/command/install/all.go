package install

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/shell"
)

// Setup is the status line, the hooks and the plugin, put in or taken out together.
type Setup struct {
	settings Change
	plugin   []Change
	dir      string // The plugin's.
	removes  bool
}

// InstallAll returns the setup that installs or upgrades all three. It fails if any of them would.
// replace is as in Options.
func InstallAll(h host.Host, executable string, replace bool) (Setup, error) {
	self, err := locateSelf(h, executable)
	if err != nil {
		return Setup{}, err
	}
	program, err := locateStatusLine(h, executable)
	if err != nil {
		return Setup{}, err
	}
	line := entry{host: h, dialect: shell.Native(), program: programWord(program), replace: replace}
	setup := Setup{dir: pluginDir(h)}
	setup.settings, err = edited(userFile(h), func(text string) (string, error) {
		text, err := withEntry(text, line)
		if err != nil {
			return "", err
		}
		return withHooks(text, hookCommand(shell.Native(), programWord(self)))
	})
	if err != nil {
		return Setup{}, err
	}
	setup.settings.Notes = installNotes(h, setup.settings)
	if err := settingsAfter(h, setup.settings).OwnHooks(h); err != nil {
		setup.settings.Notes = append(setup.settings.Notes, "Holds and pins won't work yet: "+err.Error())
	}
	setup.plugin, err = installPlugin(setup.dir, self)
	return setup, err
}

// UninstallAll returns the setup that takes away whichever of them is there.
func UninstallAll(h host.Host) (Setup, error) {
	change, err := edited(userFile(h), func(text string) (string, error) {
		text, err := withoutHooks(text)
		if err != nil {
			return "", err
		}
		return withoutEntry(h, text, false)
	})
	if err != nil {
		return Setup{}, err
	}
	change.Notes = append(uninstallNotes(h, change), storedNotes(h)...)
	setup := Setup{settings: change, dir: pluginDir(h), removes: true}
	setup.plugin, err = uninstallPlugin(setup.dir)
	return setup, err
}

func storedNotes(h host.Host) []string {
	dir := filepath.Join(h.ConfigDir(), "cc-ls")
	if !host.Exists(dir) {
		return nil
	}
	return []string{"Any holds, pins and reports of sessions stay in " + dir + ". You can delete that folder."}
}

// Changes returns those that change a file.
func (s Setup) Changes() []Change {
	return slices.DeleteFunc(append([]Change{s.settings}, s.plugin...), Change.isNone)
}

// ApplyAll makes the changes of a plan, as Apply does, and returns lines for the user. With an error,
// they say what was done all the same.
func ApplyAll(h host.Host, plan func() (Setup, error)) ([]string, error) {
	setup, err := plan()
	if err != nil {
		return nil, err
	}
	if len(setup.Changes()) == 0 { // Taking the lock would leave a file.
		return setup.outcome(), nil
	}
	defer takeTurn(h)()
	setup, err = plan() // Another installer may have had its turn.
	if err != nil {
		return nil, err
	}
	if err := writeAll(setup.settings); err != nil {
		return nil, err
	}
	if err := writeAll(setup.plugin...); err != nil {
		return append([]string{setup.settingsOutcome()}, setup.settings.Notes...), setup.pluginFailure(err)
	}
	if setup.removes && len(setup.plugin) > 0 {
		removeEmptyFolders(setup.dir)
	}
	return setup.outcome(), nil
}

func writeAll(changes ...Change) error {
	for _, change := range changes {
		if change.isNone() {
			continue
		}
		if err := change.write(); err != nil {
			return err
		}
	}
	return nil
}

func (s Setup) pluginFailure(cause error) error {
	consequence := "couldn't install the plugin, which gives /hold and /pin"
	if s.removes {
		consequence = "couldn't remove the plugin"
	}
	return fmt.Errorf("%s: %w; see that you can write to %s, and run this again", consequence, cause, s.dir)
}

func (s Setup) outcome() []string {
	return slices.Concat([]string{s.settingsOutcome()}, s.pluginOutcome(), s.settings.Notes)
}

func (s Setup) settingsOutcome() string {
	inSettings := "The status line and the hooks are already installed in "
	switch {
	case s.removes && s.settings.isNone():
		inSettings = "The status line and the hooks are not installed in "
	case s.removes:
		inSettings = "Removed the status line and the hooks from "
	case !s.settings.isNone():
		inSettings = "Installed the status line and the hooks in "
	}
	return inSettings + s.settings.Path
}

func (s Setup) pluginOutcome() []string {
	changed := slices.ContainsFunc(s.plugin, func(c Change) bool { return !c.isNone() })
	switch {
	case !s.removes && changed:
		const reload = "For /hold and /pin in a session that is already open, run /reload-plugins there."
		return []string{"Installed the plugin in " + s.dir, reload}
	case !s.removes:
		return []string{"The plugin is already installed in " + s.dir}
	case !changed:
		return []string{"The plugin is not installed in " + s.dir}
	}
	removed := "Removed the plugin from " + s.dir
	if holdsFiles(s.dir) {
		removed += ", and left the other files there"
	}
	return []string{removed, "An open session may keep it until /reload-plugins."}
}
