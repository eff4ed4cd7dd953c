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
	files := places(h, managedPlaces(), projectDir, v)
	for i, place := range files {
		files[i] = place.read(read, v)
	}
	return combine(h, files, stateSettings(StatePath(h)), v)
}

// RunningLoader returns Load for sessions that are running, which is quicker on a large state file.
// It searches that once, and reads the user's and the managed files once for each version.
func RunningLoader(h host.Host) func(projectDir string, v catalog.Version) *Layers {
	type key struct {
		path    string
		version catalog.Version
	}
	var mutex sync.Mutex
	shared := map[key]Layer{}
	readShared := func(place Layer, v catalog.Version) Layer {
		mutex.Lock()
		defer mutex.Unlock()
		layer, known := shared[key{place.Path, v}]
		if !known {
			layer = place.read(ReadFile, v)
			shared[key{place.Path, v}] = layer
		}
		return layer
	}
	managed := managedPlaces()
	state := searchState(StatePath(h))
	return func(projectDir string, v catalog.Version) *Layers {
		files := places(h, managed, projectDir, v)
		for i, place := range files {
			if place.Scope == Local || place.Scope == Project {
				files[i] = place.read(ReadFile, v)
			} else {
				files[i] = readShared(place, v)
			}
		}
		return combine(h, files, state, v)
	}
}

// read returns the layer with its file, which stays nil if there is none.
func (l Layer) read(read func(path string) (string, error), v catalog.Version) Layer {
	text, err := read(l.Path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return l
	}
	l.File = l.Scope.parse(text, v)
	l.Err = err
	return l
}

// combine lays the files over the state file's settings, and those over the environment.
func combine(h host.Host, files []Layer, state []compaction.Setting, v catalog.Version) *Layers {
	layers := &Layers{Config: compaction.Config{Version: v}}
	for _, layer := range files {
		switch {
		case layer.File == nil:
		case layer.Err != nil || layer.Rejected():
			layers.Skipped = append(layers.Skipped, layer)
		default:
			layers.Files = append(layers.Files, layer)
			layers.Settings = append(layers.Settings, layer.settings()...)
		}
	}
	layers.Overrides = layers.modelOverrides()
	layers.Available = layers.availableModels()
	for _, setting := range state {
		variable := catalog.FindVariable(setting.Name)
		if variable == nil || variable.Since <= v {
			layers.Settings = append(layers.Settings, setting)
		}
	}
	for _, variable := range catalog.Variables {
		value, set := h.Lookup(variable.Name)
		if set && variable.Since <= v {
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
		window := model.Value.Member(catalog.KeyWindow)
		if window.Value != nil && model.Key != "" && !l.Drops(window.Value) {
			setting := l.Setting(window)
			setting.Model = model.Key
			found = append(found, setting)
		}
	}
	for member := range l.Root.Effective() {
		isPlain := member.Value.Kind < jsontree.Array
		if isPlain && catalog.Settings.Field(member.Key) != nil && !l.Drops(member.Value) {
			found = append(found, l.Setting(member))
		}
	}
	for member := range l.Member(catalog.KeyEnv).Value.Effective() {
		variable := catalog.FindVariable(member.Key)
		if variable != nil && variable.Since <= l.Version {
			found = append(found, l.Setting(member))
		}
	}
	return found
}

// Setting returns a member of the file with its origin.
func (l Layer) Setting(member jsontree.Member) compaction.Setting {
	setting := compaction.Setting{
		Name:  member.Key,
		Value: member.Value.AsText(),
		Path:  l.Path,
		Line:  lineOf(l.Text, member.KeySpan.Start),
	}
	if !l.utf16 { // Whoever reads the file again gets other bytes.
		setting.Span = member.Span()
	}
	return setting
}

func lineOf(text string, offset int) int { return 1 + strings.Count(text[:offset], "\n") }

// Lookup returns the member at a path of keys from the highest file that has it, and that file.
// The member's Value is nil when none has. The client merges maps key by key, so look up a
// key inside a map by its whole path.
func (l *Layers) Lookup(path ...string) (jsontree.Member, Layer) {
	for _, layer := range l.Files {
		member := layer.Member(path...)
		if member.Value != nil {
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

// StatusLineBelow returns the command that an entry in the local file at path keeps from running, or "".
func (l *Layers) StatusLineBelow(path string) string {
	for _, layer := range l.Files {
		command := CommandOf(layer.Root.Get(catalog.KeyStatusLine))
		if command != "" && layer.Scope != Managed && layer.Path != path {
			return command
		}
	}
	return ""
}
