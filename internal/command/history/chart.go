package history

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/transcript"
)

// Chart is the size of one conversation's context over time.
type Chart struct {
	Session     string  `json:"session"`
	SessionName string  `json:"sessionName,omitempty"`
	Agent       string  `json:"agent,omitempty"`
	Model       string  `json:"model"`
	CompactsAt  int64   `json:"compactsAt,omitzero"` // With today's settings. Zero for an agent that is gone.
	Points      []Point `json:"points"`

	report      *Report
	compactions []Compaction
}

// Point is the size of the context after a reply or a compaction.
type Point struct {
	Time       time.Time `json:"time"`
	Tokens     int64     `json:"tokens"`
	Compaction Kind      `json:"compaction,omitempty"`
}

// Chart returns the last conversation that name picks: a session's or an agent's name, or the
// start of an ID. With no name it is the last main conversation.
func (r *Report) Chart(name string) (*Chart, error) {
	c, err := r.pick(name)
	if err != nil {
		return nil, err
	}
	chart := &Chart{
		Session:     c.session,
		SessionName: c.name,
		Agent:       c.agent,
		Model:       c.model,
		report:      r,
		compactions: c.compactions,
	}
	if !r.present.isGone(c) {
		chart.CompactsAt = r.present.threshold(c, c.askedModel, c.client()).CompactsAt
	}
	var last transcript.Record
	toCome := c.compactions
	_, err = c.scan(transcript.NewScanner(), io.Discard, func(record transcript.Record) {
		switch {
		case record.Kind == transcript.Reply && last.Kind == transcript.Boundary && record.Time.Before(last.Time):
			kept := Point{Time: record.Time, Tokens: record.Tokens} // /branch has moved it to after the compaction.
			chart.Points = slices.Insert(chart.Points, len(chart.Points)-1, kept)
			return
		case record.Kind == transcript.Reply && record.ID == last.ID && last.Kind == transcript.Reply:
			chart.Points[len(chart.Points)-1].Tokens = record.Tokens
		case record.Kind == transcript.Reply:
			chart.Points = append(chart.Points, Point{Time: record.Time, Tokens: record.Tokens})
		case record.Kind == transcript.Boundary && len(toCome) > 0:
			chart.Points = append(chart.Points, Point{record.Time, record.After, toCome[0].Kind})
			toCome = toCome[1:]
		default:
			return
		}
		last = record
	})
	return chart, err
}

func (r *Report) pick(name string) (*conversation, error) {
	if len(r.conversations) == 0 {
		return nil, errors.New("found " + nothingFound(r.Project, r.projectsDir))
	}
	name = cmp.Or(name, mainName)
	for _, matches := range []func(*conversation) bool{
		func(c *conversation) bool { return cmp.Or(c.agent, mainName) == name },
		func(c *conversation) bool { return c.agentID == "" && strings.EqualFold(c.name, name) },
		func(c *conversation) bool { return strings.HasPrefix(cmp.Or(c.agentID, c.session), name) },
	} {
		for _, c := range slices.Backward(r.conversations) {
			if matches(c) {
				return c, nil
			}
		}
	}
	return nil, fmt.Errorf("no session or agent matches %s; cc-ls history lists them", source.Quote(name))
}
