// Package compaction says when Claude Code compacts a conversation, and what decides that.
// It reads no file and no clock.
package compaction

import (
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// Setting is the value of a key or a variable, and where it was given. The zero Setting is none.
type Setting struct {
	Name  string
	Model string // For a window under modelSettings or an entry of modelOverrides, the name that it is under.
	Value string // As JavaScript's String would write it.
	Path  string // Empty for a variable of the shell.
	Line  int
	Span  source.Span
}

// IsSet reports whether s is a setting at all.
func (s Setting) IsSet() bool { return s.Name != "" }

// Config is everything that a client of one version has been told.
type Config struct {
	Version catalog.Version
	// Settings holds the keys and variables that the client accepts, highest file first and the
	// shell last. Within a file, the windows of single models come before the top-level one.
	Settings []Setting
	// Overrides holds the entries of modelOverrides that count: each Model is asked for as Value.
	Overrides []Setting
	Available ModelList
}

// Get returns the value of a top-level key or a variable that counts. A blank value hides those
// below it, and is itself none.
func (c Config) Get(name string) Setting {
	for _, setting := range c.Settings {
		if setting.Name == name && setting.Model == "" {
			if setting.Value == "" {
				break
			}
			return setting
		}
	}
	return Setting{}
}

// SwitchedOn returns the setting that turns a switch on, or none.
func (c Config) SwitchedOn(name string) Setting {
	sticks := name == catalog.EnvDisableCompact && c.Version >= catalog.DisableCompactSticks
	for _, setting := range c.Settings {
		if setting.Name != name {
			continue
		}
		if IsOn(setting.Value) {
			return setting
		}
		if !sticks {
			break
		}
	}
	return Setting{}
}

// number returns the value of a numeric variable, or zero and none when it counts as unset.
func (c Config) number(name string) (float64, Setting) {
	setting := c.Get(name)
	if setting.Value == "" {
		return 0, Setting{}
	}
	n, _ := ReadNumber(catalog.FindVariable(name).Reads, setting.Value, c.Version)
	if n > 0 {
		return n, setting
	}
	return 0, Setting{}
}

// Provider returns the service that the models come from, and the variable that chooses it.
func (c Config) Provider() (catalog.Provider, Setting) {
	for _, provider := range catalog.Providers {
		by := c.SwitchedOn(provider.Variable)
		if by.IsSet() {
			return provider, by
		}
	}
	return catalog.Provider{}, Setting{}
}

// OffBy returns the setting that turns automatic compaction off, or none.
func (c Config) OffBy() Setting {
	for _, name := range []string{catalog.EnvDisableCompact, catalog.EnvDisableAutoCompact} {
		setting := c.SwitchedOn(name)
		if setting.IsSet() {
			return setting
		}
	}
	return c.setToFalse(catalog.KeyAutoCompact)
}

func (c Config) setToFalse(key string) Setting {
	setting := c.Get(key)
	if setting.Value == "false" {
		return setting
	}
	return Setting{}
}
