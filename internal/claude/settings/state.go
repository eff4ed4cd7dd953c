package settings

import (
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
)

// The client keeps its history in the state file too, so that can be megabytes.
const maxStateBytes = 256 << 20

// StatePath returns the path of the client's state file, or "" when there is no home folder.
func StatePath(h host.Host) string {
	dir := h.Home()
	if h.Getenv("CLAUDE_CONFIG_DIR") != "" {
		dir = h.ConfigDir()
	}
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, ".claude.json")
}

// StateServers returns the MCP servers in the state file, without their values, by project folder.
// Those for every project are under "".
func StateServers(path string) map[string][]jsontree.Member { return loadState(path).servers }

// StateProjects returns the folders in which the user has run the client.
func StateProjects(path string) []string { return loadState(path).projects }

// AllowsOutsideImports reports whether the user has let a project import files from outside a session's folder.
func AllowsOutsideImports(path, project string) bool {
	return slices.Contains(loadState(path).importsAllowed, filepath.ToSlash(project))
}

// stateSettings returns the settings in the state file. One that doesn't parse has none.
func stateSettings(path string) []compaction.Setting {
	found := loadState(path)
	if !found.whole {
		return nil
	}
	return found.settings
}

// state is what the state file holds for us, up to any bad syntax.
type state struct {
	settings []compaction.Setting
	servers  map[string][]jsontree.Member
	whole    bool // The text is one valid object.

	projects       []string
	importsAllowed []string // By project folder.
}

// lastState is the state file as it was last read. Every folder and every keystroke shares it.
var lastState struct {
	sync.Mutex
	path  string
	info  fs.FileInfo
	found state
}

// loadState decodes the file again only after a change.
func loadState(path string) state {
	info, err := os.Stat(path)
	if err != nil {
		return state{}
	}
	lastState.Lock()
	defer lastState.Unlock()
	if lastState.path != path || !sameContent(lastState.info, info) {
		text, _ := host.ReadFile(path, maxStateBytes) // What can't be read holds nothing.
		lastState.path = path
		lastState.info = info
		lastState.found = decodeState(path, text)
	}
	return lastState.found
}

func sameContent(a, b fs.FileInfo) bool {
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

// stateDecoder walks tokens, since a tree would take ten times the memory of the text.
type stateDecoder struct {
	state
	path, text string
	start      int // Past any byte-order mark.
	in         *jsontext.Decoder
}

func decodeState(path, text string) state {
	body := strings.TrimPrefix(text, source.BOM)
	d := stateDecoder{
		state: state{servers: map[string][]jsontree.Member{}},
		path:  path,
		text:  text,
		start: len(text) - len(body),
		in:    jsontext.NewDecoder(strings.NewReader(body), jsontree.AsJavaScript...),
	}
	for member := range d.members() {
		switch member.Key {
		case catalog.KeyAutoCompact:
			d.takeSetting(member)
		case catalog.KeyEnv:
			d.takeVariables()
		case "mcpServers":
			d.takeServers("")
		case "projects":
			d.takeProjects()
		}
	}
	d.whole = d.in.StackDepth() == 0 && strings.TrimSpace(text[d.offset():]) == ""
	slices.Reverse(d.settings) // The last duplicate wins.
	return d.state
}

func (d *stateDecoder) offset() int { return d.start + int(d.in.InputOffset()) }

func (d *stateDecoder) takeSetting(member jsontree.Member) {
	written, err := d.in.ReadValue()
	if err != nil {
		return
	}
	value, _ := jsontree.Parse(string(written)) // It was read as JSON just now.
	d.settings = append(d.settings, compaction.Setting{
		Name:  member.Key,
		Value: value.AsText(),
		Path:  d.path,
		Line:  lineOf(d.text, member.KeySpan.Start),
		Span:  source.Span{Start: member.KeySpan.Start, End: d.offset()},
	})
}

func (d *stateDecoder) takeVariables() {
	for member := range d.members() {
		if catalog.FindVariable(member.Key) != nil {
			d.takeSetting(member)
		}
	}
}

func (d *stateDecoder) takeServers(folder string) {
	d.servers[folder] = slices.AppendSeq(d.servers[folder], d.members())
}

func (d *stateDecoder) takeProjects() {
	for project := range d.members() {
		d.projects = append(d.projects, project.Key)
		for member := range d.members() {
			switch member.Key {
			case "mcpServers":
				d.takeServers(project.Key)
			case "hasClaudeMdExternalIncludesApproved":
				if d.in.PeekKind() == 't' {
					d.importsAllowed = append(d.importsAllowed, project.Key)
				}
			}
		}
	}
}

// members gives the keys of the next value, if that is an object, up to any bad syntax. It skips
// each value that the caller leaves unread.
func (d *stateDecoder) members() iter.Seq[jsontree.Member] {
	return func(yield func(jsontree.Member) bool) {
		if d.in.PeekKind() != '{' {
			return
		}
		_, _ = d.in.ReadToken()
		for d.in.PeekKind() == '"' {
			quoted, err := d.in.ReadValue()
			if err != nil {
				return
			}
			span := source.Span{Start: d.offset() - len(quoted), End: d.offset()}
			key, _ := jsontext.AppendUnquote(nil, quoted) // Bad UTF-8 is replaced.
			if !yield(jsontree.Member{Key: string(key), KeySpan: span}) {
				return
			}
			unread := d.offset() == span.End
			if unread && d.in.SkipValue() != nil {
				return
			}
		}
		_, _ = d.in.ReadToken() // The closing brace.
	}
}
