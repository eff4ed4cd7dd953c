package clienttest

import (
	"regexp"
	"slices"
	"strings"
)

// Each round costs a start of the client, so all disagreements share their rounds.
const mostRounds = 16

// shrink cuts parts out of each file for as long as the two sides still disagree on it.
func (s *suite) shrink(misses []trial) ([]trial, error) {
	smallest := slices.Clone(misses)
	settled := make([]bool, len(misses))
	for range mostRounds {
		var templates []string
		var owners []int
		for i, miss := range smallest {
			for _, template := range cuts(miss.template) {
				if !settled[i] && s.traceable(template) {
					templates = append(templates, template)
					owners = append(owners, i)
				}
			}
			settled[i] = true
		}
		trials, err := s.try(templates, false)
		if err != nil {
			return nil, err
		}
		for n, t := range trials {
			i := owners[n]
			if !t.agrees() && len(t.template) < len(smallest[i].template) {
				smallest[i] = t
				settled[i] = false
			}
		}
	}
	return smallest, nil
}

var word = regexp.MustCompile(`[\pL\d]+|.`)

// cuts returns text with runs of lines left out, and with runs of words left out of a line.
func cuts(text string) []string {
	lines := strings.SplitAfter(text, "\n")
	all := append(withoutRuns(lines), strings.ReplaceAll(text, "\r", ""))
	start := 0
	for _, line := range lines {
		end := start + len(strings.TrimSuffix(line, "\n"))
		for _, shorter := range withoutRuns(word.FindAllString(line, -1)) {
			all = append(all, text[:start]+shorter+text[end:])
		}
		start += len(line)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// withoutRuns joins the parts many times, leaving out a run of 1, 2, 4... of them at each place.
func withoutRuns(parts []string) []string {
	var all []string
	for length := 1; length < len(parts); length *= 2 {
		for at := 0; at+length <= len(parts); at += 1 + length/4 {
			all = append(all, strings.Join(parts[:at], "")+strings.Join(parts[at+length:], ""))
		}
	}
	return all
}
