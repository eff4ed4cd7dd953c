package ide

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint/rules"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

var testedTarget = config.Target{Low: testedClient, High: testedClient}

// open reads a project afresh.
func open(of *project.Snapshot) *Workspace {
	snapshot := project.Open(of.Host, of.Root)
	w := &Workspace{Folders: []string{snapshot.Root}}
	for _, file := range snapshot.LoadAll(snapshot.Discover(snapshot.Root)) {
		if !strings.HasPrefix(file.Path, snapshot.Host.Home()) {
			w.Documents = append(w.Documents, &Document{File: file, Snapshot: snapshot, Target: testedTarget})
		}
	}
	return w
}

func applyChange(t *testing.T, change *Change) {
	for _, file := range change.Files {
		must(t, os.WriteFile(file.In.Path, []byte(source.Apply(file.In.Text, file.Edits)), 0o644))
	}
	for _, move := range change.Moves {
		must(t, os.MkdirAll(filepath.Dir(move.To), 0o755))
		must(t, os.Rename(move.From, move.To))
	}
}

func onDisk(t *testing.T, root string) map[string]string {
	texts := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && name != ".git/HEAD" {
			text, _ := os.ReadFile(filepath.Join(root, name))
			texts[name] = string(text)
		}
		return err
	}))
	return texts
}

func asText(texts map[string]string) string {
	var all strings.Builder
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		fmt.Fprintf(&all, "-- %s --\n%s\n", name, texts[name])
	}
	return all.String()
}

// model is a project in which ‹7› stands for the seventh name. It knows what each use means, so it
// says what a rename must give without asking the code under test.
type model struct {
	random *rand.Rand
	files  map[string]string
	names  []string
	// uses are the ways to write a name of each subject.
	uses map[catalog.Subject][]string
}

var placeholder = regexp.MustCompile(`‹\d+›`)

// newName returns names that are parts of each other, and of the syntax around them.
func (m *model) newName() string {
	for {
		name := m.pick("a", "db", "pdf", "Agent", "mcp", "kit", "skills", "re-view")
		name += m.pick("", "", "x", "-a", "_db", "2")
		if !slices.ContainsFunc(m.names, func(other string) bool { return strings.EqualFold(name, other) }) {
			return name
		}
	}
}

func (m *model) pick(choices ...string) string { return choices[m.random.IntN(len(choices))] }

func (m *model) define(subject catalog.Subject, prefixes ...string) string {
	m.names = append(m.names, m.newName())
	name := fmt.Sprintf("‹%d›", len(m.names)-1)
	for _, prefix := range prefixes {
		m.uses[subject] = append(m.uses[subject], prefix+name)
	}
	return name
}

func (m *model) use(subject catalog.Subject) string { return m.pick(m.uses[subject]...) }

func (m *model) tool() string {
	return "mcp__" + strings.ReplaceAll(m.use(catalog.NamesServers), ":", "_")
}

// keys returns frontmatter with uses in it, and a body that has one in a call and one in prose.
func (m *model) keys(own string, isAgent bool) string {
	agent := m.use(catalog.NamesAgents)
	skill := m.use(catalog.NamesSkills)
	keys := m.pick("context: fork\nagent: "+agent, "allowed-tools: Skill("+skill+" *), "+m.tool()+"__get")
	if isAgent {
		keys = m.pick(
			"skills: "+skill+", "+m.use(catalog.NamesSkills),
			"skills:\n  - '"+skill+"'",
			`skills: ["`+skill+`"]`,
		)
		keys += m.pick(
			"\ntools: Read, Agent("+agent+", Explore), "+m.tool(),
			"\ndisallowedTools: ["+m.tool()+"__*]",
			"\ndisallowedTools: Task("+agent+")",
		)
	}
	text := "---\n" + own + "description: 日本😀\n" + keys + "\n---\n" +
		m.pick(`subagent_type="`+agent+`"`, "`subagent_type: "+agent+"`") + " with the pdf skills, a db or a kit.\n"
	return m.pick(text, text, strings.ReplaceAll(text, "\n", "\r\n"), source.BOM+text)
}

func generate(seed uint64) *model {
	m := &model{
		random: rand.New(rand.NewPCG(seed, 24)),
		files:  map[string]string{},
		uses:   map[catalog.Subject][]string{},
	}
	agents := catalog.NamesAgents
	skills := catalog.NamesSkills
	styles := catalog.NamesStyles
	servers := catalog.NamesServers
	repeated := m.define(skills, "")
	listed := m.define(skills, "kit:", "")
	own := map[string]string{ // By path, the key that gives a name.
		".claude/agents/one.md":                                    "name: " + m.define(agents, "") + "\n",
		".claude/agents/team/two.md":                               `name: "` + m.define(agents, "") + "\"\n",
		"kit/agents/sub/" + m.define(agents, "kit:sub:") + ".md":   "",
		"kit/agents/three.md":                                      "name: " + m.define(agents, "kit:") + "\n",
		".claude/skills/" + m.define(skills, "") + "/SKILL.md":     "name: " + m.define(skills, "") + "\n",
		".claude/skills/" + repeated + "/SKILL.md":                 "name: " + repeated + "\n",
		".claude/commands/git/" + m.define(skills, "git:") + ".md": "",
		"kit/skills/" + m.define(skills, "kit:", "") + "/SKILL.md": "",
		"kit/extra/" + listed + "/SKILL.md":                        "name: kit:" + listed + "\n",
		"kit/commands/" + m.define(skills, "kit:", "") + ".md":     "",
	}
	m.files[".claude/output-styles/"+m.define(styles, "")+".md"] = "Be brief.\n"
	m.files["kit/output-styles/s.md"] = "---\nname: " + m.define(styles, "kit:") + "\n---\n"
	server := m.define(servers, "")
	m.files[".mcp.json"] = `{"mcpServers": {"` + server + `": {"command": "a"}, "` + m.define(servers, "") + `": {"command": "a"}}}`
	m.files["kit/.mcp.json"] = `{"` + m.define(servers, "plugin:kit:") + `": {"command": "a"}}`
	inline := m.define(servers, "plugin:kit:")
	m.files["kit/.claude-plugin/plugin.json"] = `{"name": "kit", "skills": ["./extra/` + listed + `/"],
		"mcpServers": {"` + inline + `": {"command": "a"}}, "channels": [{"server": "` + inline + `"}]}`
	m.files[".claude-plugin/marketplace.json"] = `{"name": "m", "owner": {"name": "o"}, "plugins": [{"name": "kit", "source": "./kit"}]}`
	for _, path := range slices.Sorted(maps.Keys(own)) {
		m.files[path] = m.keys(own[path], strings.Contains(path, "agents/"))
	}
	m.files[".claude/"+m.pick("settings.json", "settings.local.json")] = `{
		"agent": "` + m.use(agents) + `", "outputStyle": "` + m.use(styles) + `",
		"skillOverrides": {"` + m.use(skills) + `": "name-only"}, "enabledMcpjsonServers": ["` + server + `"],
		"permissions": {"deny": ["Task(` + m.use(agents) + `)", "Skill(` + m.use(skills) + `)", "` + m.tool() + `__drop"]},
		"hooks": {
			"SubagentStop": [{"matcher": "^(Explore|` + m.use(agents) + `)$", "hooks": []}],
			"PreToolUse": [{"matcher": "Bash|` + m.tool() + `__.*", "hooks": [{"type": "mcp_tool", "server": "` + server + `", "tool": "a"}]}]}}`
	// In a package, a nearer agent has the name that the first has at the root.
	m.files["pkg/.claude/agents/own.md"] = "---\nname: " + m.names[2] + "\ndescription: d\n---\n"
	m.files["pkg/.claude/settings.json"] = `{"agent": "` + m.names[2] + `"}`
	return m
}

func (m *model) fill(text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(found string) string {
		index, _ := strconv.Atoi(strings.Trim(found, "‹›"))
		return m.names[index]
	})
}

func (m *model) render() map[string]string {
	texts := map[string]string{}
	for path, text := range m.files {
		texts[m.fill(path)] = m.fill(text)
	}
	return texts
}

// cursorOn returns any one of the places where a name can be asked about.
func (m *model) cursorOn(w *Workspace, index int) *Name {
	var names []*Name
	wanted := fmt.Sprintf("‹%d›", index)
	for _, path := range slices.Sorted(maps.Keys(m.files)) {
		at := slices.IndexFunc(w.Documents, func(d *Document) bool { return d.Snapshot.Show(d.Path) == m.fill(path) })
		if strings.Contains(path, wanted) {
			names = append(names, w.Documents[at].NameAt(0))
		}
		before, _, isThere := strings.Cut(m.files[path], wanted)
		if isThere && !strings.HasSuffix(before, "./extra/") {
			names = append(names, w.Documents[at].NameAt(len(m.fill(before))))
		}
	}
	return names[m.random.IntN(len(names))]
}

func findings(w *Workspace) map[string]int {
	counts := map[string]int{}
	snapshot := w.Documents[0].Snapshot
	checker := rules.NewChecker(snapshot, snapshot.Config(), testedTarget)
	for _, d := range w.Documents {
		for _, found := range checker.Check(&d.File) {
			counts[found.Rule]++
		}
	}
	return counts
}

// rename renames one name on disk, and expects the files to be what the model then says.
func (m *model) rename(t *testing.T, snapshot *project.Snapshot, index int, to string) error {
	w := open(snapshot)
	change, err := w.Rename(m.cursorOn(w, index), to)
	if err != nil {
		return err
	}
	applyChange(t, change)
	m.names[index] = to
	diff := udiff.Unified("want", "got", asText(m.render()), asText(onDisk(t, snapshot.Root)))
	if diff != "" {
		t.Fatalf("name %d to %s:\n%s", index, to, diff)
	}
	return nil
}

func TestRenameChangesEveryUseAndNothingElse(t *testing.T) {
	for seed := range uint64(8) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { renameEachAndBack(t, generate(seed)) })
	}
}

func renameEachAndBack(t *testing.T, m *model) {
	const shadowed = 2
	snapshot := layOut(t, m.render())
	before := findings(open(snapshot))
	for index, old := range slices.Clone(m.names) {
		if err := m.rename(t, snapshot, index, m.newName()); err != nil {
			t.Fatalf("%s: %v", old, err)
		}
		for rule, count := range findings(open(snapshot)) {
			if count > before[rule] {
				t.Errorf("%s: check finds a new %s", old, rule)
			}
		}
		err := m.rename(t, snapshot, index, old)
		isTaken := index == shadowed // The package's agent has kept that name.
		if (err != nil) != isTaken {
			t.Fatalf("back to %s: %v", old, err)
		}
	}
}

// changeAsText shows what a change would make of the lines and the files that it touches.
func changeAsText(snapshot *project.Snapshot, change *Change, err error) (lines []string) {
	if err != nil {
		lines = append(lines, "error: "+err.Error())
	}
	if change == nil {
		return lines
	}
	for _, file := range change.Files {
		for _, edit := range udiff.Lines(file.In.Text, source.Apply(file.In.Text, file.Edits)) {
			for line := range strings.Lines(edit.New) {
				lines = append(lines, snapshot.Show(file.In.Path)+": "+strings.TrimSpace(line))
			}
		}
	}
	for _, move := range change.Moves {
		lines = append(lines, snapshot.Show(move.From)+" → "+snapshot.Show(move.To))
	}
	return lines
}
