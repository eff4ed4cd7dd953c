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
	"github.com/cc-ls/cc-ls/internal/claude/settings"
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
	files, paths := map[string]string{catalog.ManifestPath: pluginManifest}, make([]string, s.Files)
	for serial := range paths {
		path, text := generator.Skill()
		paths[serial] = withSerial(path, serial)
		files[paths[serial]] = withSerial(text, serial)
	}
	ours, err := predictSkills(files, s.Release.Version)
	if err != nil {
		return err
	}
	theirs, misses := map[string]skillReading{}, 0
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
	for serial, path := range paths {
		if mark := withSerial(generate.Mark, serial); ours[mark] != theirs[mark] {
			if misses++; misses <= mostShown {
				s.printf("%s: %q\n      ours %q\n    theirs %q", path, files[path], ours[mark], theirs[mark])
			}
		}
	}
	s.printf("%d of %d skills and commands agree; somebody can run %d (seed %d)", s.Files-misses, s.Files, len(theirs), s.Seed)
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
		theirs, missing := bySerial(loaded), 0
		for path := range files {
			if mark := serialInName.FindString(path); ours[mark] != (skillReading{}) && theirs[mark] == (skillReading{}) {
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
	for _, each := range project.Open(h, root).Sessions().Skills(root, settings.Load(h, root, v, nil)) {
		var r skillReading
		each.Description, each.WhenToUse = uncoloured(each.Description), uncoloured(each.WhenToUse)
		isHidden := func(name string) bool { return name == "" || (v >= catalog.MenuHidesSpaces && !skill.CanBeTyped(name)) }
		if names := slices.DeleteFunc([]string{each.Alias, each.Name}, isHidden); each.InMenu && len(names) > 0 {
			r.Typed, r.Description = names[0], visible(skill.Skill{Description: each.Description}.Summary(v))
		}
		if each.Unlisted == skill.Listed {
			names, summary := each.Entry(v, catalog.ListingMaxUnits)
			r.Listed = visible(strings.TrimPrefix(names, "- ") + summary)
		}
		if r != (skillReading{}) {
			readings[serialInName.FindString(each.Name)] = r
		}
	}
	return readings, nil
}

var sourceInDescription = regexp.MustCompile(`^\(` + pluginName + `\) | \(project\)$`)

func bySerial(loaded client.Skills) map[string]skillReading {
	readings := map[string]skillReading{}
	for _, command := range loaded.Menu {
		if mark := serialInName.FindString(strings.Join(append(command.Aliases, command.Name), " ")); mark != "" {
			readings[mark] = skillReading{Typed: command.Name, Description: visible(sourceInDescription.ReplaceAllString(command.Description, ""))}
		}
	}
	for _, entry := range loaded.Listing {
		name, _, _ := strings.Cut(entry, ": ")
		if mark := serialInName.FindString(name); mark != "" {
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
