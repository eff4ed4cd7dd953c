package sessions

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/compaction"
	"github.com/cc-ls/cc-ls/internal/session/status"
)

// Sizes in tokens.
const (
	onePrompt = 2_000
	oneTurn   = 10_000
	fewTurns  = 30_000
)

// room is what it takes for a copy to get through its first turn without compacting again.
type room struct {
	flags []string // Of the command that resumes it.
	notes []string

	tokens int64
	config compaction.Config
	model  string
	auto   compaction.Result // With the flags so far.
}

// makeRoom changes as little as will do.
func makeRoom(state *status.State, tokens int64) *room {
	reply := state.Tail.Reply
	r := &room{tokens: tokens, config: state.Layers.Config, model: cmp.Or(reply.AskedModel, reply.Model)}
	// Only a size that was answered shows how large the model's context is.
	r.auto = r.config.Recorded(r.model, cmp.Or(reply.Tokens, tokens))
	if r.left() < onePrompt {
		r.tryLargerContext()
	}
	if r.compactsAtOnce() {
		r.tryLargerWindow()
	}
	if r.compactsAtOnce() { // The model has no more room to give, or a variable beats that flag.
		r.turnOff()
	}
	r.noteWhatIsLeft()
	return r
}

func (r *room) left() int64 { return r.auto.Ceiling() - r.tokens }

func (r *room) compactsAtOnce() bool {
	return r.auto.Mode == compaction.Threshold && r.tokens+oneTurn >= r.auto.CompactsAt
}

func (r *room) tryLargerContext() {
	name := r.model + catalog.LargeContextSuffix
	larger := r.config.AsItRan().Main(name)
	if r.auto.Model.Class != catalog.Model200K || larger.Model.Context <= r.auto.Model.Context {
		return
	}
	r.auto = larger
	r.flags = append(r.flags, "--model", name)
	r.notes = append(r.notes, "It fills its model's context, so the command asks for 1M, which may cost more.")
}

func (r *room) tryLargerWindow() {
	const headroom, step = 150_000, 50_000
	window := strconv.FormatInt(min((r.tokens+headroom)/step*step, catalog.LargeContext), 10)
	config := r.config
	config.Settings = slices.Concat([]compaction.Setting{{Name: catalog.KeyWindow, Value: window}}, config.Settings)
	r.auto = config.Recorded(r.model, r.auto.Model.Context)
	if !r.compactsAtOnce() {
		r.flags = append(r.flags, "--autocompact", window)
		r.notes = append(r.notes, "It would compact again at once, so the command gives it a larger window.")
	}
}

// turnOff sets the variable, which unlike the key reaches the status line.
func (r *room) turnOff() {
	r.flags = append(r.flags, "--settings", `{"env":{"`+catalog.EnvDisableAutoCompact+`":"1"}}`)
	r.notes = append(r.notes, "It would compact again at once, so the command turns auto-compaction off.")
}

func (r *room) noteWhatIsLeft() {
	cure := "go back with /rewind"
	if r.auto.Model.Context < catalog.LargeContext {
		cure = "pick a larger one with /model, or " + cure
	}
	switch {
	case r.left() < onePrompt:
		r.notes = append(r.notes, "It is too long for its model to take another prompt: first "+cure+".")
	case r.left() < fewTurns:
		r.notes = append(r.notes, "Its model has room for about "+status.Size(r.left())+" more. Then "+cure+".")
	}
}
