package clienttest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

const walkSteps = 200

// walker takes one conversation through random steps, and knows what it has been promised.
type walker struct {
	*openClient
	random *rand.Rand

	held      bool
	pins      []string
	owed      []string // The pins of the last compaction, until a request has had them.
	answers   bool     // The client replies to a ! command.
	lastTurn  int64    // Its size, or zero if the last step that counts was no turn.
	checked   int      // The requests that have been judged.
	taken     []string
	spared    int
	idled     int
	compacted int
}

type walkStep struct {
	name   string
	weight int
	take   func(*walker)
}

var walkStepKinds = []walkStep{
	{"prompt", 12, (*walker).prompt},
	{"idle", 5, (*walker).leaveIdle},
	{"a large turn, and idle", 3, (*walker).growAndLeaveIdle},
	{"prompt at the deadline", 1, (*walker).promptAtDeadline},
	{"!", 4, (*walker).shellCommand},
	{"/branch", 2, (*walker).takeBranch},
	{"←", 1, (*walker).goToBackground},
	{"/rewind", 2, (*walker).goBack},
	{"/model", 2, func(w *walker) { w.pickModel([]string{"opus", "sonnet"}[w.random.IntN(2)]) }},
	{"/btw", 2, func(w *walker) { w.askOnTheSide() }},
	{"resume", 3, (*walker).resume},
	{"/compact", 1, (*walker).compactByHand},
	{"hold or release", 2, (*walker).toggleHold},
	{"pin or unpin", 2, (*walker).changePins},
}

// walk holds the promises of a hold and a pin against whatever a user might do.
func (s *suite) walk() error {
	if s.Release.Version < catalog.FirstIdleCompaction {
		s.printf("this release does not compact while idle")
		return nil
	}
	return s.atDesk(nil, func(d *desk) {
		w := &walker{openClient: d.openTerminal(), random: rand.New(rand.NewPCG(s.Seed, walkSteps)), answers: true}
		w.prompt()
		w.toggleHold()
		w.changePins()
		for range walkSteps {
			w.step()
			if d.failed() {
				d.err = fmt.Errorf("with seed %d, after %s: %w", s.Seed, strings.Join(w.taken, ", "), d.err)
				return
			}
		}
		d.require(w.spared > 0, "the walk of seed %d tested no hold", s.Seed)
		d.require(w.compacted > 0, "the walk of seed %d tested no pin", s.Seed)
		d.report("%d steps with seed %d: %d idle compactions were stopped, and %d came as the list said",
			walkSteps, s.Seed, w.spared, w.idled)
		d.report("all %d compactions had the pins, none that was needed was stopped, and there was always one row",
			w.compacted)
	})
}

func (w *walker) step() {
	var choices []walkStep
	for _, kind := range walkStepKinds {
		choices = append(choices, slices.Repeat([]walkStep{kind}, kind.weight)...)
	}
	step := choices[w.random.IntN(len(choices))]
	w.taken = append(w.taken, step.name)
	step.take(w)
	w.judgeRequests()

	d := w.desk
	list := d.list()
	d.require(len(list) == 1 && list[0].ID == w.id, "the list has not just the conversation's row: %+v", list)
	seen := w.look()
	d.require(seen.Hold.Active == w.held && seen.Pins.Count == len(w.pins),
		"the hold should be %v, with %d pins, and it is listed as %+v", w.held, len(w.pins), seen)
}

// judgeRequests checks each new request for the pins, and for a compaction that should have come before it.
func (w *walker) judgeRequests() {
	d := w.desk
	turns, summaries := d.sent(w.checked, "")
	w.checked = d.nextRequest()
	for _, summary := range summaries {
		has := len(w.pins) == 0 || strings.Contains(summary.LastText(), inSummaryRequest(w.pins...))
		d.require(has, "the request for a summary lacks the pins %q", w.pins)
		w.owed = slices.Clone(w.pins)
		w.compacted++
	}
	for _, turn := range turns {
		has := len(w.owed) == 0 || strings.Contains(turn.Text(), afterCompaction(w.owed...))
		d.require(has, "the request after a compaction lacks the pins %q", w.owed)
		w.owed = nil

		overdue := hasFullTurn(turn.Text(), turn.LastText())
		d.require(!overdue, "a request went out past the threshold: %q", turn.LastText())
	}
}

// hasFullTurn reports whether a prompt that was answered before had a reply past the threshold.
func hasFullTurn(all, unanswered string) bool {
	for _, size := range sizeInPrompt.FindAllStringSubmatch(all, -1) {
		tokens, _ := strconv.Atoi(size[1]) // It is all digits.
		if tokens >= fullTokens && !strings.Contains(unanswered, size[0]) {
			return true
		}
	}
	return false
}

// prompt keeps a conversation small for one turn after a compaction, as a real one is.
func (w *walker) prompt() {
	size := []int64{idleTokens, idleTokens, idleTokens, idleTokens, firstReplyTokens, fullTokens}[w.random.IntN(6)]
	if w.lastTurn == 0 || w.lastTurn == fullTokens {
		size = firstReplyTokens
	}
	w.turn(size)
	w.lastTurn = size
}

func (w *walker) inBackground() bool { return strings.HasPrefix(w.look().Text.Where, "background") }

// leaveIdle allows a compaction only where the list has counted down to it.
func (w *walker) leaveIdle() {
	d := w.desk
	said := w.look()
	asked := d.events(w.id, "PreCompact")
	before := w.compactions()
	summaryIsLost := w.inBackground() // The process that ← left behind may ask for one.
	w.passUntil(w.deadline())
	_, summaries := d.sent(w.checked, "")
	if len(summaries) > 0 && !summaryIsLost {
		d.waitFor("the idle compaction to be recorded", func() bool { return w.compactions() > before })
	}
	switch {
	case w.compactions() > before:
		counted := said.Idle.State == "counting" && !said.Idle.TurnInFlight
		d.require(counted, "it compacted while idle, and had been listed as %+v", said)
		w.idled++
		w.lastTurn = 0
	case summaryIsLost:
		w.checked = d.nextRequest()
	case d.events(w.id, "PreCompact") > asked:
		d.require(w.held, "a compaction was stopped, though there is no hold")
		w.spared++
	}
}

// growAndLeaveIdle is sure to set the client's timer, which by chance alone some walks never do.
func (w *walker) growAndLeaveIdle() {
	w.largeTurn(idleTokens)
	w.lastTurn = idleTokens
	if w.inBackground() {
		w.leaveIdle()
		return
	}
	if w.held {
		w.staysWhole()
		w.spared++
		return
	}
	w.compactsIdle()
	w.idled++
	w.lastTurn = 0
}

// largeTurn has a small one first where a compaction has come or is due.
func (w *walker) largeTurn(tokens int64) {
	if w.lastTurn == 0 || w.lastTurn == fullTokens {
		w.prompt()
		w.judgeRequests()
	}
	w.turn(tokens)
	w.judgeRequests()
}

// promptAtDeadline needs a compaction in the very minute in which the hook looks out for an idle one.
func (w *walker) promptAtDeadline() {
	w.largeTurn(fullTokens)
	w.passUntil(w.deadline().Add(-40 * time.Second))
	w.press("x", "BSpace") // The client doesn't compact while the user is there.
	w.desk.waitFor("the keys to be taken", func() bool { return w.ticked().After(w.deadline().Add(-36 * time.Second)) })
	w.passUntil(w.deadline())
	w.lastTurn = fullTokens
	w.prompt()
}

func (w *walker) shellCommand() {
	d := w.desk
	from := d.nextRequest()
	w.records("<bash-stdout>", func() { w.send("! echo hello") })
	if !w.answers {
		return
	}
	d.waitFor("the reply to a ! command", func() bool {
		turns, _ := d.sent(from, "")
		return len(turns) > 0 && !w.look().Idle.TurnInFlight
	})
	w.rest()
	w.requested = d.lastTurnRequest().at
	if w.lastTurn == fullTokens {
		w.lastTurn = 0
	}
}

func (w *walker) takeBranch() {
	if w.inBackground() { // There the branch would be a second conversation.
		w.resume()
	}
	w.branch()
}

// goToBackground has a turn first, since the client writes nothing under the new ID until it has one.
func (w *walker) goToBackground() {
	w.background()
	w.prompt()
}

// goBack takes back a turn that it has just had, so that there is always one to take back.
func (w *walker) goBack() {
	w.prompt()
	w.judgeRequests()
	w.turn(idleTokens)
	w.judgeRequests()
	w.rewind()
	if w.lastTurn == fullTokens {
		w.lastTurn = 0
	}
}

func (w *walker) resume() {
	w.answers = w.random.IntN(2) == 0
	args := []string{"--resume", w.id, "--settings", fmt.Sprintf(`{"respondToBashCommands": %v}`, w.answers)}
	forks := w.random.IntN(3) == 0
	if forks {
		args = append(args, "--fork-session")
	}
	w.desk.closeAll()
	w.openClient = w.desk.openTerminal(args...)
	if forks { // It has no transcript to resume until it has a turn.
		w.prompt()
	}
}

func (w *walker) compactByHand() {
	w.prompt()
	w.judgeRequests()
	w.compact()
	w.lastTurn = 0
}

// toggleHold holds more often than it releases.
func (w *walker) toggleHold() {
	w.held = !w.held || w.random.IntN(2) == 0
	w.desk.ccls("hold", w.id, "--off="+strconv.FormatBool(!w.held))
}

func (w *walker) changePins() {
	if len(w.pins) > 2 {
		at := w.random.IntN(len(w.pins))
		w.desk.ccls("pin", "--remove", strconv.Itoa(at+1))
		w.pins = slices.Delete(w.pins, at, at+1)
		return
	}
	w.pins = append(w.pins, fmt.Sprintf("Note %d: %s", len(w.taken), pinText))
	w.desk.ccls("pin", w.pins[len(w.pins)-1])
}
