package settings

import (
	"errors"
	"io/fs"
	"strings"
	"sync"
	"syscall"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
)

// Scope says whose settings a file holds.
type Scope string

// The scopes, highest first.
const (
	Managed Scope = "managed"
	Local   Scope = "local"
	Project Scope = "project"
	User    Scope = "user"
)

// Layer is a settings file in its place.
type Layer struct {
	*File
	Scope Scope
	Path  string
	Err   error // Why the file could not be read.
}

// Layers are the settings of a session that starts in one folder.
type Layers struct {
	compaction.Config
	Files   []Layer // Those in force, highest first.
	Skipped []Layer // Those that are rejected or can't be read.
}

// Load reads every settings file that applies in projectDir, the state file and the
// environment. read returns the text of a settings file; when it is nil, the disk is read.
func Load(h host.Host, projectDir string, v catalog.Version, read func(path string) (string, error)) *Layers {
	if read == nil {
		read = ReadFile
	}
	return load(h, places(h, managedPlaces(), projectDir, v), v, func(l Layer) Layer { return l.read(read, v) }, wholeState(StatePath(h)))
}

// LoadRunning is Load for a session that is running. It is quicker on a large state file.
func LoadRunning(h host.Host, projectDir string, v catalog.Version) *Layers {
	return RunningLoader(h)(projectDir, v)
}

// RunningLoader returns LoadRunning for many sessions. It searches the state file once, and reads
// the user's and the managed files once for each version.
func RunningLoader(h host.Host) func(projectDir string, v catalog.Version) *Layers {
	type key struct {
		path    string
		version catalog.Version
	}
	var mutex sync.Mutex
	shared := map[key]Layer{}
	managed, state := managedPlaces(), runningState(StatePath(h))
	return func(projectDir string, v catalog.Version) *Layers {
		return load(h, places(h, managed, projectDir, v), v, func(l Layer) Layer {
			if l.Scope == Local || l.Scope == Project {
				return l.read(ReadFile, v)
			}
			mutex.Lock()
			defer mutex.Unlock()
			if _, known := shared[key{l.Path, v}]; !known {
				shared[key{l.Path, v}] = l.read(ReadFile, v)
			}
			return shared[key{l.Path, v}]
		}, state)
	}
}

// read returns the layer with its file, which stays nil if there is none.
func (l Layer) read(read func(path string) (string, error), v catalog.Version) Layer {
	if text, err := read(l.Path); !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
		l.File, l.Err = l.Scope.parse(text, v), err
	}
	return l
}

func load(h host.Host, places []Layer, v catalog.Version, read func(Layer) Layer, state []compaction.Setting) *Layers {
	layers := &Layers{Config: compaction.Config{Version: v}}
	for _, place := range places {
		switch layer := read(place); {
		case layer.File == nil:
		case layer.Err != nil || layer.Rejected():
			layers.Skipped = append(layers.Skipped, layer)
		default:
			layers.Files = append(layers.Files, layer)
			layers.Settings = append(layers.Settings, layer.settings()...)
		}
	}
	layers.Overrides, layers.Available = layers.modelOverrides(), layers.availableModels()
	for _, setting := range state {
		if variable := catalog.FindVariable(setting.Name); variable == nil || variable.Since <= v {
			layers.Settings = append(layers.Settings, setting)
		}
	}
	for _, variable := range catalog.Variables {
		if value, set := h.Lookup(variable.Name); set && variable.Since <= v {
			layers.Settings = append(layers.Settings, compaction.Setting{Name: variable.Name, Value: value})
		}
	}
	return layers
}

// ReadFile returns the saved text of a settings file.
func ReadFile(path string) (string, error) {
	const limit = 16 << 20
	return host.ReadFile(path, limit)
}

// settings lists the file's plain values in the order that compaction.Config asks for.
func (l Layer) settings() []compaction.Setting {
	var found []compaction.Setting
	for model := range l.Member(catalog.KeyModelSettings).Value.Effective() {
		if window := model.Value.Member(catalog.KeyWindow); window.Value != nil && model.Key != "" && !l.Drops(window.Value) {
			setting := l.Setting(window)
			setting.Model = model.Key
			found = append(found, setting)
		}
	}
	for member := range l.Root.Effective() {
		if member.Value.Kind < jsontree.Array && catalog.Settings.Field(member.Key) != nil && !l.Drops(member.Value) {
			found = append(found, l.Setting(member))
		}
	}
	for member := range l.Member(catalog.KeyEnv).Value.Effective() {
		if variable := catalog.FindVariable(member.Key); variable != nil && variable.Since <= l.Version {
			found = append(found, l.Setting(member))
		}
	}
	return found
}

// Setting returns a member of the file with its origin.
func (l Layer) Setting(member jsontree.Member) compaction.Setting {
	setting := compaction.Setting{
		Name: member.Key, Value: member.Value.AsText(), Path: l.Path, Line: 1 + strings.Count(l.Text[:member.KeySpan.Start], "\n"),
	}
	if !l.utf16 { // Whoever reads the file again gets other bytes.
		setting.Span = member.Span()
	}
	return setting
}

// Lookup returns the member at a path of keys from the highest file that has it, and that file.
// The member's Value is nil when none has. The client merges maps key by key, so look up a
// key inside a map by its whole path.
func (l *Layers) Lookup(path ...string) (jsontree.Member, Layer) {
	for _, layer := range l.Files {
		if member := layer.Member(path...); member.Value != nil {
			return member, layer
		}
	}
	return jsontree.Member{}, Layer{}
}

// StatusLineOffBy returns the setting that keeps the status line from running, or none.
func (l *Layers) StatusLineOffBy() compaction.Setting {
	_, owner := l.Lookup(catalog.KeyStatusLine)
	return l.commandsOffBy(owner.Scope)
}
