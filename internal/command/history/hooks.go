package history

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/lazy"
	"github.com/cc-ls/cc-ls/internal/base/secret"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
)

// HookReport is the hooks that the transcripts show to have failed.
type HookReport struct {
	Project         string       `json:"project,omitempty"` // Empty for all projects.
	Sessions        int          `json:"sessions"`
	Hooks           []FailedHook `json:"hooks"` // Guards first, then from the one that failed last.
	UnreadableLines int          `json:"unreadableLines"`
	UnreadableFiles []string     `json:"unreadableFiles"`

	projectsDir string
}

// FailedHook is a hook of one project. What tells of a single failure is of the last.
type FailedHook struct {
	Project  string    `json:"project"`
	Event    string    `json:"event"`
	Hook     string    `json:"hook,omitempty"` // Empty where the client recorded no name.
	Guard    bool      `json:"guard"`
	Failures int       `json:"failures"`
	Last     time.Time `json:"last"`
	Reason   string    `json:"reason"`
	Blocked  bool      `json:"blocked"` // Breaking, it blocked what it was asked about.
}

// hookID tells one hook from another, as far as a transcript can.
type hookID struct {
	event, hook string
	complaint   string // Stands in for a missing name.
}

// failures are those of one hook. Only the last keeps its text, as a hook may fail on every call.
type failures struct {
	runs     []uint64 // The hash of each record's UUID, which a copy keeps.
	last     transcript.HookFailure
	lastTime time.Time
}

var runSeed = maphash.MakeSeed()

func (c *conversation) addFailure(r transcript.Record, since time.Time) {
	if r.Time.Before(since) {
		return
	}
	failure := *r.Failure
	failure.Said = strings.Clone(tellingLine(failure.Said))
	id := hookID{event: failure.Event, hook: failure.Hook}
	if id.hook == "" {
		id.complaint, _, _ = strings.Cut(failure.Said, ": ")
	}
	if c.failures == nil {
		c.failures = map[hookID]*failures{}
	}
	if c.failures[id] == nil {
		c.failures[id] = &failures{}
	}
	c.failures[id].add(failures{[]uint64{maphash.String(runSeed, r.UUID)}, failure, r.Time})
}

func (f *failures) add(more failures) {
	f.runs = append(f.runs, more.runs...)
	if !more.lastTime.Before(f.lastTime) {
		f.last = more.last
		f.lastTime = more.lastTime
	}
}

// exception is the line that names the fault, in a stack trace of Python or Node.
var exception = lazy.Regexp(`(?m)^[\w.]*(Error|Exception)\b.*`)

func tellingLine(said string) string {
	first, rest, _ := strings.Cut(strings.TrimSpace(said), "\n")
	return strings.TrimSpace(cmp.Or(exception().FindString(first), exception().FindString(rest), first))
}

// ReadHooks reads the transcripts for hooks that failed.
func ReadHooks(h host.Host, query Query) (*HookReport, error) {
	found, err := gather(h, query, transcript.NewHookScanner())
	if err != nil {
		return nil, err
	}
	r := &HookReport{
		Project:         found.root,
		UnreadableLines: found.unreadableLines,
		UnreadableFiles: found.unreadableFiles,
		projectsDir:     found.projectsDir,
	}
	type projectHook struct {
		project string
		hookID
	}
	all := map[projectHook]*failures{}
	for _, c := range found.conversations {
		if c.agentID == "" && !c.end.Before(query.Since) {
			r.Sessions++
		}
		for id, own := range c.failures {
			key := projectHook{cmp.Or(found.root, c.dir), id}
			all[key] = cmp.Or(all[key], &failures{})
			all[key].add(*own)
		}
	}
	for key, each := range all {
		r.Hooks = append(r.Hooks, each.summary(key.project))
	}
	slices.SortFunc(r.Hooks, compareHooks)
	return r, nil
}

func compareHooks(a, b FailedHook) int {
	rank := map[bool]int{true: 0, false: 1}
	return cmp.Or(
		rank[a.Guard]-rank[b.Guard],
		b.Last.Compare(a.Last),
		cmp.Compare(a.Project+a.Event+a.Hook+a.Reason, b.Project+b.Event+b.Hook+b.Reason),
	)
}

func (f *failures) summary(project string) FailedHook {
	slices.Sort(f.runs)
	event := catalog.FindHookEvent(f.last.Event)
	return FailedHook{
		Project:  project,
		Event:    f.last.Event,
		Hook:     secret.Hide(f.last.Hook),
		Guard:    event != nil && event.Guard && !f.last.Async,
		Failures: len(slices.Compact(f.runs)),
		Last:     f.lastTime,
		Reason:   whyFailed(f.last),
		Blocked:  f.last.Blocked,
	}
}

var colourCode = lazy.Regexp(`\x1b\[[0-9;]*m`)

func whyFailed(f transcript.HookFailure) string {
	const longest = 300
	const lowestHTTPStatus = 200
	if f.Timeout > 0 {
		return "timed out after " + f.Timeout.String()
	}
	plain := colourCode().ReplaceAllString(f.Said, "") // One can part a secret from its name.
	said := shorten(secret.In(f.Hook).Scrub(plain), longest)
	status := "status " + strconv.FormatInt(f.Status, 10)
	switch {
	case said == "":
		return status + ", with no message"
	case f.Status <= 1, f.Status >= lowestHTTPStatus: // The client gives 1 for its own complaints too.
		return said
	}
	return status + ": " + said
}

// shorten must come after the hiding of secrets, since half of one is not recognised.
func shorten(text string, most int) string {
	characters := []rune(text)
	if len(characters) <= most {
		return text
	}
	return string(characters[:most]) + "…"
}
