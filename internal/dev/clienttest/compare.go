package clienttest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/generate"
)

const (
	batchSize = 2500
	mostShown = 12 // Disagreements, since each takes many files to shrink.
	// filesPerMiss is the least number of files for which one disagreement is allowed.
	filesPerMiss = 500
)

// reading is what one side makes of a file. The zero value means that it does not load.
type reading = client.Agent

// trial is one file as both sides read it.
type trial struct {
	template     string // Still with generate.Mark.
	text         string
	ours, theirs reading
}

func (t trial) agrees() bool { return t.ours == t.theirs }

// compare checks that we and the client read generated files alike.
func (s *suite) compare() error {
	generator := generate.New(s.Seed)
	var templates []string
	for len(templates) < s.Files {
		template := generator.File()
		if s.traceable(template) {
			templates = append(templates, template)
		}
	}
	trials, err := s.try(templates, true)
	if err != nil {
		return err
	}
	loaded := 0
	for _, t := range trials {
		if t.theirs != (reading{}) {
			loaded++
		}
	}
	misses := slices.DeleteFunc(trials, trial.agrees)
	s.printf("%d of %d files agree; the client loads %d (seed %d)", s.Files-len(misses), s.Files, loaded, s.Seed)
	if err := s.showShrunk(misses); err != nil {
		return err
	}
	return s.judgeAgreement(len(misses), filesPerMiss, loaded)
}

// judgeAgreement fails when too many generated files disagree, or too few or too many load.
func (s *suite) judgeAgreement(misses, perMiss, loaded int) error {
	switch {
	case misses*perMiss > s.Files:
		return fmt.Errorf("%d files disagree, over one in %d", misses, perMiss)
	case loaded*5 < s.Files || loaded*5 > s.Files*4:
		return fmt.Errorf("%d of %d files load; the figure needs between a fifth and four fifths", loaded, s.Files)
	}
	return nil
}

// traceable reports whether the agent of a file, as far as we know, can be told from others by its name.
func (s *suite) traceable(template string) bool {
	ours := predict(withSerial(template, 0), s.Release.Version)
	return ours == reading{} || serialInName.MatchString(ours.Name)
}

func withSerial(template string, serial int) string {
	return strings.ReplaceAll(template, generate.Mark, fmt.Sprintf("n%05dx", serial))
}

var serialInName = regexp.MustCompile(`n(\d{5})x`)

// try has both sides read the files. Without trace, an agent with no serial in its name is missed.
func (s *suite) try(templates []string, trace bool) ([]trial, error) {
	var all []trial
	for batch := range slices.Chunk(templates, batchSize) {
		trials := map[int]*trial{}
		for serial, template := range batch {
			text := withSerial(template, serial)
			trials[serial] = &trial{template: template, text: text, ours: predict(text, s.Release.Version)}
		}
		if err := s.ask(trials, slices.Sorted(maps.Keys(trials)), trace); err != nil {
			return nil, err
		}
		for serial := range batch {
			all = append(all, *trials[serial])
		}
	}
	return all, nil
}

// ask fills in the client's reading of the trials with those serials. The client does not say
// which file gave an agent, so one with no serial in its name is traced by halving.
func (s *suite) ask(trials map[int]*trial, serials []int, trace bool) error {
	files := map[string]string{}
	for _, serial := range serials {
		files[fmt.Sprintf(".claude/agents/%d.md", serial)] = trials[serial].text
	}
	agents, err := s.load(files)
	if err != nil {
		return err
	}
	untraced := false
	for _, agent := range agents {
		agent.Model = reportedModel(agent.Model)
		match := serialInName.FindStringSubmatch(agent.Name)
		switch {
		case len(serials) == 1:
			trials[serials[0]].theirs = agent
		case match != nil:
			serial, _ := strconv.Atoi(match[1])
			trials[serial].theirs = agent
		default:
			untraced = true
		}
	}
	if !untraced || !trace {
		return nil
	}
	rest := slices.DeleteFunc(serials, func(serial int) bool { return trials[serial].theirs != reading{} })
	for half := range slices.Chunk(rest, max(1, (len(rest)+1)/2)) {
		if err := s.ask(trials, half, trace); err != nil {
			return err
		}
	}
	return nil
}

// showShrunk prints the shortest disagreements, made smaller still, as rows for a conformance table.
func (s *suite) showShrunk(misses []trial) error {
	slices.SortStableFunc(misses, func(a, b trial) int { return cmp.Compare(len(a.text), len(b.text)) })
	shrunk, err := s.shrink(misses[:min(len(misses), mostShown)])
	if err != nil {
		return err
	}
	rows := json.NewEncoder(s.Out)
	rows.SetEscapeHTML(false)
	for i, t := range shrunk {
		name := fmt.Sprintf("seed-%d-%d", s.Seed, i+1)
		if err := rows.Encode(t.row(name, s.Release.Version)); err != nil {
			return err
		}
	}
	return nil
}
