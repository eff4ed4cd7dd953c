package transcript

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

const (
	prompt    = `{"type":"user","message":{"content":"hi"},"timestamp":"2026-01-01T00:00:01Z"}`
	feedback  = `{"type":"user","isMeta":true,"message":{"content":"Stop hook feedback"},"timestamp":"2026-01-01T00:00:02Z"}`
	request   = `{"type":"api-request","querySource":"repl_main_thread","timestamp":"2026-01-01T00:00:02Z"}`
	reply     = `{"message":{"id":"m","model":"opus","usage":{"input_tokens":7,"output_tokens":2}},"type":"assistant","timestamp":"2026-01-01T00:00:03Z"}`
	toolCall  = `{"message":{"model":"opus","content":[{"type":"tool_use"}]},"type":"assistant","timestamp":"2026-01-01T00:00:03Z"}`
	turnEnd   = `{"type":"system","subtype":"turn_duration"}`
	result    = `{"type":"user","message":{"content":[{"type":"tool_result"}]},"timestamp":"2026-01-01T00:00:04Z"}`
	hookStop  = `{"isSidechain":false,"attachment":{"type":"hook_stopped_continuation"},"type":"attachment"}`
	apiError  = `{"type":"assistant","message":{"model":"<synthetic>"},"isApiErrorMessage":true}`
	escape    = `{"type":"user","message":{"content":[{"type":"text","text":"[Request interrupted by user for tool use]"}]}}`
	boundary  = `{"type":"system","subtype":"compact_boundary","compactMetadata":{"preTokens":9}}`
	notice    = `{"type":"system","subtype":"informational","content":"Compacted while idle"}`
	sidechain = `{"isSidechain":true,"type":"assistant","message":{"model":"haiku"},"timestamp":"2026-01-01T00:00:09Z"}`
)

func long(size int) string {
	return `{"type":"user","isMeta":true,"message":{"content":"` + strings.Repeat("x", size) + `"}}`
}

func TestTail(t *testing.T) {
	type view struct {
		requested, open int // The second.
		broken, idle    bool
	}
	for name, c := range map[string]struct {
		lines []string
		want  view
	}{
		"a turn":                       {[]string{prompt, reply, turnEnd}, view{requested: 1}},
		"with its request":             {[]string{prompt, request, reply, reply}, view{requested: 2}},
		"a turn that a hook prolongs":  {[]string{prompt, reply, feedback, reply, feedback}, view{requested: 2}},
		"a subagent's reply":           {[]string{prompt, reply, sidechain}, view{requested: 1}},
		"a cut-off line":               {[]string{prompt, reply, prompt[:40]}, view{requested: 1}},
		"long lines":                   {[]string{prompt, long(1 << 20), reply, long(70_000)}, view{requested: 1}},
		"a prompt out of reach":        {[]string{prompt, long(maxTail), reply}, view{requested: 3}},
		"a new prompt":                 {[]string{request, reply, turnEnd, prompt}, view{requested: 2, open: 1}},
		"a prompt that landed late":    {[]string{reply, turnEnd, `{"uuid":"u",` + prompt[1:]}, view{requested: 1}},
		"a tool at work":               {[]string{prompt, toolCall}, view{requested: 1, open: 3}},
		"a tool that ends a turn":      {[]string{prompt, toolCall, prompt, turnEnd}, view{requested: 1}},
		"Esc":                          {[]string{prompt, toolCall, prompt, escape}, view{requested: 1, broken: true}},
		"a hook stops a tool call":     {[]string{prompt, toolCall, result, hookStop, turnEnd}, view{requested: 1, broken: true}},
		"the first of two, in a panel": {[]string{prompt, toolCall, result, hookStop, result}, view{requested: 1, broken: true}},
		"a prompt after a stop":        {[]string{prompt, toolCall, result, hookStop, prompt}, view{requested: 1, open: 1}},
		"a Stop hook stops a turn":     {[]string{prompt, reply, hookStop, turnEnd}, view{requested: 1}},
		"a stop in an earlier turn":    {[]string{hookStop, prompt, toolCall, result}, view{requested: 1, open: 4}},
		"an API error":                 {[]string{prompt, reply, prompt, apiError, turnEnd}, view{requested: 1, broken: true}},
		"a prompt after an error":      {[]string{prompt, reply, apiError, prompt}, view{requested: 1, open: 1}},
		"an idle compaction":           {[]string{prompt, reply, boundary, notice}, view{requested: 1, idle: true}},
		"/compact after that":          {[]string{prompt, reply, boundary, notice, boundary}, view{requested: 1}},
		"a turn after that":            {[]string{boundary, notice, prompt, reply}, view{requested: 1}},
		"a quoted notice":              {[]string{prompt, reply, `{"type":"attachment","attachment":` + notice + `}`}, view{requested: 1}},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			text := source.BOM + strings.Join(c.lines, newline)
			tail := tailOf(strings.NewReader(text), int64(len(text)), false)
			got := view{tail.Requested.Second(), tail.OpenSince.Second(), tail.Broken, tail.IdleNotice}
			if got != c.want || tail.Reply.Model != "opus" {
				t.Errorf("%s: got %+v from %q, want %+v", name, got, tail.Reply.Model, c.want)
			}
		}
	}
}

func tailOfLines(lines ...string) *Tail {
	text := strings.Join(lines, "\n")
	return tailOf(strings.NewReader(text), int64(len(text)), false)
}

func TestCompactionStaysUntilTheNextPrompt(t *testing.T) {
	const news = `{"type":"user","message":{"content":"<task-notification>done"},"timestamp":"2026-01-01T00:00:01Z"}`
	result := `{"type":"user","message":{"content":[{"tool_use_id":"t","type":"tool_result","content":"` + strings.Repeat("x", 9000) + `"}]},"timestamp":"2026-01-01T00:00:02Z"}`
	timed := func(second string) string {
		return `{"timestamp":"2026-01-01T00:00:` + second + `Z",` + boundary[1:]
	}
	work := strings.TrimSpace(strings.Repeat(toolCall+"\n"+result+"\n", 100))
	for name, c := range map[string]struct {
		lines []string
		shown bool
	}{
		"in the last turn":          {[]string{prompt, boundary, feedback, request, reply, turnEnd}, true},
		"early in a long turn":      {[]string{prompt, boundary, work, reply, turnEnd}, true},
		"while the turn goes on":    {[]string{prompt, boundary, work}, true},
		"before a task's news":      {[]string{prompt, boundary, request, reply, turnEnd, news, reply}, true},
		"written before its prompt": {[]string{reply, turnEnd, timed("02"), feedback, prompt, reply}, true},
		"just before a prompt":      {[]string{reply, turnEnd, timed("00"), feedback, prompt, reply}, false},
		"before a new prompt":       {[]string{prompt, boundary, request, reply, turnEnd, prompt}, false},
		"before a turn":             {[]string{prompt, boundary, reply, prompt, reply}, false},
		"before a long turn":        {[]string{prompt, boundary, reply, prompt, work, reply}, false},
		"while idle, before a turn": {[]string{reply, boundary, notice, prompt, reply}, false},
		"of a subagent":             {[]string{prompt, `{"isSidechain":true,` + boundary[1:], request, reply}, false},
	} {
		if tail := tailOfLines(c.lines...); (tail.TurnBoundary.Before == 9) != c.shown || tail.JustCompacted() {
			t.Errorf("%s: got %+v", name, tail)
		}
	}
}

func TestUsage(t *testing.T) {
	const (
		wroteLong = `"cache_creation":{"ephemeral_1h_input_tokens":5,"ephemeral_5m_input_tokens":0},"cache_creation_input_tokens":5`
		onlyRead  = `"cache_read_input_tokens":5,"iterations":[]`
		passes    = `"iterations":[{"type":"message","input_tokens":10,"output_tokens":1},{"input_tokens":12,"output_tokens":2,"type":"message"},{"type":"advisor_message","input_tokens":99}]`
	)
	for name, c := range map[string]struct {
		usages         []string
		tokens, output int64
		cache          time.Duration
	}{
		"no cache":               {[]string{wroteLong, `"input_tokens":7,"output_tokens":2`}, 9, 2, 0},
		"a long cache":           {[]string{wroteLong}, 5, 0, time.Hour},
		"a short cache":          {[]string{wroteLong, `"cache_creation_input_tokens":5`}, 5, 0, 5 * time.Minute},
		"replies that only read": {[]string{wroteLong, onlyRead, onlyRead}, 5, 0, time.Hour},
		"the advisor":            {[]string{passes + `,"input_tokens":22,"output_tokens":3`}, 14, 2, 0},
	} {
		var lines []string
		for _, usage := range c.usages {
			lines = append(lines, prompt, `{"type":"assistant","message":{"usage":{`+usage+`}}}`)
		}
		if tail := tailOfLines(lines...); tail.Reply.Tokens != c.tokens || tail.Reply.Output != c.output || tail.CacheLife != c.cache {
			t.Errorf("%s: got %+v and a cache of %v", name, tail.Reply.Usage, tail.CacheLife)
		}
	}
}

func TestAtRestNeedsProof(t *testing.T) {
	const last = `{"type":"assistant","message":{"stop_reason":"end_turn"},"timestamp":"2026-01-01T00:00:03Z"}`
	if !tailOfLines("damage long before", prompt, request, last, turnEnd).AtRest {
		t.Error("a turn that has ended is not at rest")
	}
	inOrder := tailOfLines(prompt, request, last, turnEnd)
	for _, lines := range [][]string{{prompt, last, request, turnEnd}, {prompt, last, turnEnd, request}} {
		if tail := tailOfLines(lines...); *tail != *inOrder {
			t.Errorf("with the request written late, got %+v, want %+v", tail, inOrder)
		}
	}
	for name, lines := range map[string][]string{
		"a new prompt":           {prompt, last, turnEnd, prompt},
		"half of a new prompt":   {prompt, last, turnEnd, prompt[:40]},
		"a new request":          {prompt, last, strings.Replace(request, ":02Z", ":04Z", 1)},
		"a compaction":           {prompt, last, boundary},
		"a reply still arriving": {prompt, strings.Replace(last, `"end_turn"`, "null", 1)},
		"a tool call":            {prompt, toolCall},
		"a request out of reach": {prompt, long(maxTail), last},
	} {
		if tailOfLines(lines...).AtRest {
			t.Errorf("%s: at rest", name)
		}
	}
}

func TestTailOfARealTranscript(t *testing.T) {
	tail := ReadTail("testdata/idle-after-recap-2.1.358.jsonl")
	if !tail.IdleNotice || tail.Boundary.Before != 272_650 || tail.Boundary.After != 3064 || tail.Reply.Tokens != 272_650 ||
		tail.Requested.Format(time.TimeOnly) != "19:40:45" {
		t.Errorf("got %+v", tail)
	}
	for _, path := range []string{"", "testdata", "testdata/missing.jsonl"} {
		if tail := ReadTail(path); *tail != (Tail{}) {
			t.Errorf("%q: got %+v", path, tail)
		}
	}
}

// endless is a transcript that is one line, and counts what is read of it.
type endless struct{ read int }

func (e *endless) ReadAt(p []byte, _ int64) (int, error) {
	e.read += len(p)
	return len(p), nil
}

func TestTailIsBounded(t *testing.T) {
	var file endless
	if tailOf(&file, 1<<40, false); file.read > 2*maxTail {
		t.Errorf("read %d bytes", file.read)
	}
}

func TestLinesBackward(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var want, got []string
		for i, size := range rapid.SliceOf(rapid.SampledFrom([]int{1, 90, firstRead - 1, firstRead, 5 * firstRead})).Draw(t, "sizes") {
			want = append(want, strings.Repeat(string(rune('a'+i%26)), size))
		}
		text := strings.Join(want, "\n")
		for line := range linesBackward(strings.NewReader(text), int64(len(text))) {
			got = append(got, string(line))
		}
		if slices.Reverse(got); !slices.Equal(got, want) {
			t.Fatalf("got %d lines, want %d", len(got), len(want))
		}
	})
}

func TestScanGoesOnPastBadLines(t *testing.T) {
	longReply := `{"message":{"content":"` + strings.Repeat("x", maxLine) + `"},"type":"assistant"}`
	lines := []string{reply, "", "garbage", `{"type":"new-kind"}`, long(2 * maxLine), longReply, prompt[:30], boundary, reply[:50]}
	var kinds []Kind
	unreadable, err := NewScanner().Scan(strings.NewReader(strings.Join(lines, "\n")), func(r Record) { kinds = append(kinds, r.Kind) })
	if err != nil || unreadable != 4 || !slices.Equal(kinds, []Kind{Reply, Boundary}) {
		t.Errorf("got %v and %d unreadable lines, %v", kinds, unreadable, err)
	}
}

func TestScanKeepsTheOrderOfALargeTranscript(t *testing.T) {
	var text strings.Builder
	total := int64(0)
	for ; text.Len() < 2*maxLine; total++ {
		fmt.Fprintf(&text, `{"type":"assistant","message":{"usage":{"input_tokens":%d}}}`+"\n%s\n", total, long(int(total)))
	}
	next := int64(0)
	unreadable, err := NewScanner().Scan(strings.NewReader(text.String()), func(r Record) {
		if r.Tokens == next {
			next++
		}
	})
	if err != nil || unreadable != 0 || next != total {
		t.Errorf("got %d of %d in order, and %d unreadable lines, %v", next, total, unreadable, err)
	}
}

// The two readers must agree on the last reply.
func FuzzReaders(f *testing.F) {
	f.Add([]byte(strings.Join([]string{prompt, request, toolCall, escape, reply, apiError, boundary, notice}, "\n")))
	if real, err := os.ReadFile("testdata/idle-after-recap-2.1.358.jsonl"); err == nil {
		f.Add(real[len(real)/2:])
	}
	scanner := NewScanner()
	f.Fuzz(func(t *testing.T, text []byte) {
		var last Record
		_, err := scanner.Scan(bytes.NewReader(text), func(r Record) {
			if r.Kind == Reply && !r.Sidechain {
				last = r
			}
		})
		if got := tailOf(bytes.NewReader(text), int64(len(text)), false).Reply; err != nil || got.Tokens != last.Tokens || got.ID != last.ID {
			t.Errorf("the tail has %+v, the scan %+v, %v", got, last, err)
		}
	})
}
