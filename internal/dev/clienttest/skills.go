package clienttest

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/skill"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/generate"
	"github.com/cc-ls/cc-ls/internal/project"
)

const (
	pluginName     = "plug"
	pluginManifest = `{"name": "` + pluginName + `"}`

	skillBatchSize = 500 // Small, so that reading skills doesn't use up the client's time for commands.
	skillTries     = 5
)

// skillReading is what one side makes of a skill or a command. The zero value means that nobody can run it.
type skillReading struct {
	Typed       string // The name in the menu.
	Description string // In the menu.
	Listed      string // Its entry for the model, which holds both its names.
}

// compareSkills checks that we and the client find and read generated skills and commands alike.
func (s *suite) compareSkills() error {
	generator := generate.New(s.Seed)
	files := map[string]string{catalog.ManifestPath: pluginManifest}
	paths := make([]string, s.Files)
	for serial := range paths {
		path, text := generator.Skill()
		paths[serial] = withSerial(path, serial)
		files[paths[serial]] = withSerial(text, serial)
	}
	ours, err := predictSkills(files, s.Release.Version)
	if err != nil {
		return err
	}
	theirs := map[string]skillReading{}
	for batch := range slices.Chunk(paths, skillBatchSize) {
		some := map[string]string{catalog.ManifestPath: pluginManifest}
		for _, path := range batch {
			some[path] = files[path]
		}
		readings, err := s.askSkills(some, ours)
		if err != nil {
			return err
		}
		maps.Copy(theirs, readings)
	}
	misses := 0
	for serial, path := range paths {
		mark := withSerial(generate.Mark, serial)
		if ours[mark] == theirs[mark] {
			continue
		}
		misses++
		if misses <= mostShown {
			s.printf("%s: %q\n      ours %q\n    theirs %q", path, files[path], ours[mark], theirs[mark])
		}
	}
	s.printf("%d of %d skills and commands agree; somebody can run %d (seed %d)",
		s.Files-misses, s.Files, len(theirs), s.Seed)
	switch {
	case misses*filesPerMiss > s.Files:
		return fmt.Errorf("%d files disagree, over one in %d", misses, filesPerMiss)
	case len(theirs)*2 < s.Files || len(theirs)*20 > s.Files*19:
		return fmt.Errorf("%d of %d files can be run; the figure needs between a half and 95%%", len(theirs), s.Files)
	}
	return nil
}

// askSkills returns the client's readings. On a busy machine it gives up listing commands after
// three seconds, without a word, so it is asked again while a file that we expect is missing.
func (s *suite) askSkills(files map[string]string, ours map[string]skillReading) (map[string]skillReading, error) {
	for try := 1; ; try++ {
		loaded, err := s.loadSkills(files)
		theirs := bySerial(loaded)
		missing := 0
		for path := range files {
			mark := serialInName.FindString(path)
			if ours[mark] != (skillReading{}) && theirs[mark] == (skillReading{}) {
				missing++
			}
		}
		if err != nil || missing == 0 || try == skillTries {
			return theirs, err
		}
		s.printf("the client left out %d files; asking again", missing)
	}
}

// predictSkills writes the files out, so that finding them is tested too.
func predictSkills(files map[string]string, v catalog.Version) (map[string]skillReading, error) {
	root, err := os.MkdirTemp("", "skills")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(root)
	if err := (&client.Sandbox{Project: root}).Write(files); err != nil {
		return nil, err
	}
	h := host.Host{Dir: root}
	readings := map[string]skillReading{}
	for _, each := range project.Open(h, root).Session(root, v).Names(catalog.NamesSkills).All() {
		r := readSkill(each.Parsed().Skill, v)
		if r != (skillReading{}) {
			readings[serialInName.FindString(each.Name)] = r
		}
	}
	return readings, nil
}

// readSkill says what we expect of a skill in the menu and in the listing.
func readSkill(each skill.Skill, v catalog.Version) skillReading {
	each.Description = uncoloured(each.Description)
	each.WhenToUse = uncoloured(each.WhenToUse)
	isHidden := func(name string) bool {
		return name == "" || (v >= catalog.MenuHidesSpaces && !skill.CanBeTyped(name))
	}
	var r skillReading
	typed := slices.DeleteFunc([]string{each.Alias, each.Name}, isHidden)
	if each.InMenu && len(typed) > 0 {
		r.Typed = typed[0]
		r.Description = visible(skill.Skill{Description: each.Description}.Summary(v))
	}
	if each.Unlisted == skill.Listed {
		names, summary := each.Entry(v, catalog.ListingMaxUnits)
		r.Listed = visible(strings.TrimPrefix(names, "- ") + summary)
	}
	return r
}

var sourceInDescription = regexp.MustCompile(`^\(` + pluginName + `\) | \(project\)$`)

func bySerial(loaded client.Skills) map[string]skillReading {
	readings := map[string]skillReading{}
	for _, command := range loaded.Menu {
		names := strings.Join(append(command.Aliases, command.Name), " ")
		mark := serialInName.FindString(names)
		if mark != "" {
			description := sourceInDescription.ReplaceAllString(command.Description, "")
			readings[mark] = skillReading{Typed: command.Name, Description: visible(description)}
		}
	}
	for _, entry := range loaded.Listing {
		name, _, _ := strings.Cut(entry, ": ")
		mark := serialInName.FindString(name)
		if mark != "" {
			r := readings[mark]
			r.Listed = cmp.Or(r.Listed, visible(entry))
			readings[mark] = r
		}
	}
	return readings
}

var terminalColour = regexp.MustCompile("\x1b\\[[0-9;]*m")

func uncoloured(text string) string { return terminalColour.ReplaceAllString(text, "") }

// visible leaves out spaces and what can't be seen, which the client blanks by rules that matter to no check of ours.
func visible(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || !unicode.IsGraphic(r) || r == unicode.ReplacementChar {
			return -1
		}
		return r
	}, uncoloured(text))
}
