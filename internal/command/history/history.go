// Package history finds the compactions that really happened, and the hooks that failed, in Claude Code's transcripts.
// It only reads, and it keeps no conversation text.
package history

import (
	"cmp"
	"errors"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/session/registry"
)

const (
	mainName     = "main"
	unknownAgent = "(unknown agent)"
)

// Query picks the transcripts to read.
type Query struct {
	All      bool // Every project, not only that of the working folder.
	Since    time.Time
	Progress func(done, total int64) // In bytes. It may be nil.
}

// Report is what the transcripts show.
type Report struct {
	Project         string       `json:"project,omitempty"` // Empty for all projects.
	Sessions        int          `json:"sessions"`
	Subagents       int          `json:"subagents"`
	Compactions     []Compaction `json:"compactions"`
	Agents          []Agent      `json:"agents"`
	UnreadableLines int          `json:"unreadableLines"`
	UnreadableFiles []string     `json:"unreadableFiles"` // Each with the cause.

	projectsDir   string
	conversations []*conversation // From the one that ended first.
	present       present
	named         map[string]int // How many sessions have each name, in lower case.
}

// Kind says what started a compaction.
type Kind string

// The kinds of compaction.
const (
	Manual Kind = "manual"
	Auto   Kind = "auto"
	Idle   Kind = "idle"
)

// Compaction is one compaction. A count that was not recorded is zero.
type Compaction struct {
	Time        time.Time  `json:"time"`
	Project     string     `json:"project"`
	Session     string     `json:"session"`
	SessionName string     `json:"sessionName,omitempty"`
	Agent       string     `json:"agent,omitempty"` // Empty for the main conversation.
	AgentID     string     `json:"agentId,omitempty"`
	Kind        Kind       `json:"kind"`
	Reason      string     `json:"reason"`
	Before      int64      `json:"tokensBefore,omitzero"`
	After       int64      `json:"tokensAfter,omitzero"` // Without the system prompt and tools.
	NextReply   int64      `json:"tokensAtNextReply,omitzero"`
	Model       string     `json:"model,omitempty"`
	Version     string     `json:"version,omitempty"`
	Resume      ResumeCost `json:"resumeCost,omitzero"`

	id     string
	copied bool
	cause  cause
}

// ResumeCost is the input that coming back to an idle conversation costs, in tokens at the base price.
type ResumeCost struct {
	With    int64 `json:"with"`    // The summary request reads the cache, and the summary is written to it.
	Without int64 `json:"without"` // The whole conversation is written to a cold cache.
}

func resumeCost(c Compaction) ResumeCost {
	if c.Before == 0 || c.After == 0 {
		return ResumeCost{}
	}
	before := float64(c.Before)
	after := float64(c.After)
	read := catalog.FindModel(c.Model, catalog.Newest).CacheRead
	return ResumeCost{
		With:    int64(math.Round(before*read + after*catalog.CacheWrite1h)),
		Without: int64(math.Round(before * catalog.CacheWrite1h)),
	}
}

// Read reads the transcripts. One that can't be read is named in the report, and hides no other.
func Read(h host.Host, query Query) (*Report, error) {
	found, err := gather(h, query, transcript.NewScanner())
	if err != nil {
		return nil, err
	}
	r := &Report{
		Project:         found.root,
		UnreadableLines: found.unreadableLines,
		UnreadableFiles: found.unreadableFiles,
		projectsDir:     found.projectsDir,
		present:         newPresent(h),
		named:           map[string]int{},
	}
	for _, c := range found.conversations {
		r.add(c, query.Since)
	}
	slices.SortStableFunc(r.conversations, func(a, b *conversation) int { return a.end.Compare(b.end) })
	r.Compactions = withoutCopies(r.Compactions)
	r.count()
	r.Agents = r.present.judge(r.conversations, r.Project)
	return r, nil
}

// gathered is the conversations that a query picks, and what could not be read of them.
type gathered struct {
	root, projectsDir string
	conversations     []*conversation
	unreadableLines   int
	unreadableFiles   []string
}

func gather(h host.Host, query Query, scanner *transcript.Scanner) (gathered, error) {
	if h.ConfigDir() == "" {
		return gathered{}, errors.New("can't find your transcripts: set HOME or CLAUDE_CONFIG_DIR")
	}
	within := scope{paths: h.PathRules}
	if !query.All {
		root, err := filepath.EvalSymlinks(project.Root(h, h.Dir))
		if err != nil {
			return gathered{}, err
		}
		within.root = root
		if h.Getenv("CLAUDE_CONFIG_DIR") != "" {
			within.folder = h.Getenv("CLAUDE_CODE_PROJECT_DIR_NAME")
		}
	}
	g := gathered{root: within.root, projectsDir: transcript.ProjectsDir(h.ConfigDir())}
	found, problems := within.find(g.projectsDir, query.Since)
	readAll(found, scanner, query)
	joinSessions(found, openNames(h))
	for _, c := range withoutCopiedRuns(found) {
		if c.err != nil {
			problems = append(problems, c.err)
		}
		if within.holds(c) {
			g.unreadableLines += c.unreadable
			g.conversations = append(g.conversations, c)
		}
	}
	for _, problem := range problems {
		g.unreadableFiles = append(g.unreadableFiles, problem.Error())
	}
	return g, nil
}

// openNames returns the name of each open session by its ID. A transcript has only one from /rename.
func openNames(h host.Host) map[string]string {
	records, _ := registry.Read(h.ConfigDir()) // Without it, a session goes by its ID.
	names := map[string]string{}
	for _, record := range records.All() {
		names[record.SessionID] = record.Name
	}
	return names
}

// joinSessions tells each subagent about its session, since it may itself run in a worktree.
func joinSessions(conversations []*conversation, names map[string]string) {
	mains := map[[2]string]*conversation{}
	for _, c := range conversations {
		if c.agentID == "" {
			mains[[2]string{c.folder, c.session}] = c
		}
	}
	for _, c := range conversations {
		main := cmp.Or(mains[[2]string{c.folder, c.session}], c)
		c.dir = cmp.Or(main.dir, c.dir)
		c.name = cmp.Or(names[c.session], main.name)
		c.isCopy = main.isCopy
		c.mainModel = main.withSuffix(main.askedModel)
	}
}

func (r *Report) add(c *conversation, since time.Time) {
	if (c.peak == 0 && len(c.compactions) == 0) || c.end.Before(since) {
		return
	}
	if r.Project != "" && !r.present.host.PathRules.Within(r.Project, c.dir) {
		c.dir = r.Project // It has moved here since.
	}
	r.conversations = append(r.conversations, c)
	for i := range c.compactions {
		event := &c.compactions[i]
		event.Project = c.dir
		event.SessionName = c.name
		event.Reason = r.present.reason(c, *event)
		if !event.Time.Before(since) {
			r.Compactions = append(r.Compactions, *event)
		}
	}
}

// count passes over a copy that has nothing of its own to show.
func (r *Report) count() {
	listed := map[string]bool{}
	for _, event := range r.Compactions {
		listed[event.Session] = true
	}
	for _, c := range r.conversations {
		switch {
		case c.agentID != "":
			r.Subagents++
		case c.hasOwn || listed[c.session]:
			r.Sessions++
			r.named[strings.ToLower(c.name)]++
		}
	}
}
