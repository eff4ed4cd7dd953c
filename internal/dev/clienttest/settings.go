package clienttest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/claude/settings"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/generate"
)

// settingsPerMiss is the least number of settings files for which one disagreement is allowed.
const settingsPerMiss = 1000

// compareSettings checks that we and the client reject the same generated settings files.
func (s *suite) compareSettings() error {
	schema, err := s.Release.SettingsSchema()
	if err != nil {
		return err
	}
	generator := generate.New(s.Seed)
	texts := make([]string, s.Files)
	for i := range texts {
		texts[i] = generator.Settings(schema)
	}
	reader, err := s.Release.NewSettingsReader()
	if err != nil {
		return err
	}
	defer reader.Close()
	readings, err := reader.Read(texts)
	if err != nil {
		return err
	}
	var misses []string
	loaded := 0
	for i, reading := range readings {
		verdict := fmt.Sprint("the client rejects it: ", reading.Errors)
		if reading.Kept != nil {
			verdict = "the client loads it"
			loaded++
		}
		if settings.Parse(texts[i], s.Release.Version).Rejected() != (reading.Kept == nil) {
			misses = append(misses, strings.Join(strings.Fields(texts[i]), " ")+"\n    "+verdict)
		}
	}
	agreeing := s.Files - len(misses)
	s.printf("%d of %d settings files agree; the client loads %d (seed %d)", agreeing, s.Files, loaded, s.Seed)
	slices.SortStableFunc(misses, func(a, b string) int { return cmp.Compare(len(a), len(b)) })
	for _, miss := range misses[:min(len(misses), mostShown)] {
		s.printf("%s", miss)
	}
	return s.judgeAgreement(len(misses), settingsPerMiss, loaded)
}
