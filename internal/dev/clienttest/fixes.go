package clienttest

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/command/check"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/generate"
	"github.com/cc-ls/cc-ls/internal/project"
	"github.com/cc-ls/cc-ls/internal/project/config"
)

// filesPerProject keeps a session's context small, since each file that is used adds to it.
const filesPerProject = 40

// repair is a damaged file, with its serial in place, and what --fix has made of it.
type repair struct {
	generate.Damaged
	mark  string
	file  project.File
	fixed string
}

func (r *repair) harm(what string) error {
	return fmt.Errorf("%s: %s\ndamaged: %q\n  fixed: %q", r.Path, what, r.Text, r.fixed)
}

// fixes has the client confirm that --fix does no harm. The kinds share Files between them.
func (s *suite) fixes() error {
	generator := generate.New(s.Seed)
	kinds := generate.DamagedKinds()
	var all []*repair
	var harms []error
	for i, kind := range kinds {
		count := (s.Files + i) / len(kinds)
		repairs, err := fixDamaged(generator, kind, count, s.Release.Version)
		harms = append(harms, err, findHarms(repairs, s.observe), findHarms(repairs, predictEffects(s.Release.Version)))
		all = append(all, repairs...)
		s.printf("%s: %d of %d changed", workingPath(kind), len(repairs), count)
	}
	s.printf("%d of %d damaged files were changed, %d of them with several accidents (seed %d)",
		len(all), s.Files, countSeveral(all), s.Seed)
	return errors.Join(append(harms, checkShareFixed(all, s.Files))...)
}

// workingPath names a kind by where its files lie, since some kinds share a noun.
func workingPath(kind *catalog.Kind) string { return generate.New(0).Damaged(kind).Path }

// checkShareFixed keeps the property from passing because little was tried.
func checkShareFixed(repairs []*repair, damaged int) error {
	several := countSeveral(repairs)
	if len(repairs)*6 < damaged || several*20 < damaged {
		return fmt.Errorf("of %d files %d were changed, %d with several accidents; want a sixth and a twentieth",
			damaged, len(repairs), several)
	}
	return nil
}

func countSeveral(repairs []*repair) (several int) {
	for _, r := range repairs {
		if r.Accidents > 1 {
			several++
		}
	}
	return several
}

// fixDamaged runs --fix on damaged files of a kind, and returns those that it changes.
func fixDamaged(g *generate.Generator, kind *catalog.Kind, count int, v catalog.Version) ([]*repair, error) {
	var all []*repair
	for serial := range count {
		all = append(all, newRepair(g.Damaged(kind), serial))
	}
	var errs []error
	for _, together := range inProjects(all) {
		errs = append(errs, fixProject(together, v))
	}
	for _, r := range all {
		switch {
		case r.file.Kind != kind:
			errs = append(errs, r.harm("it is not found as a "+kind.Noun))
		case r.fixed == r.Text:
		case r.Conflict:
			errs = append(errs, r.harm("a file with a conflict is changed"))
		case !r.file.With(r.fixed).Parse(v).Loads:
			errs = append(errs, r.harm("it is changed, and stays skipped"))
		}
	}
	changed := slices.DeleteFunc(all, func(r *repair) bool { return r.fixed == r.Text })
	return changed, errors.Join(errs...)
}

func newRepair(template generate.Damaged, serial int) *repair {
	r := &repair{Damaged: template, mark: withSerial(generate.Mark, serial)}
	r.Path = withSerial(template.Path, serial)
	r.Clean = withSerial(template.Clean, serial)
	r.Text = withSerial(template.Text, serial)
	r.Beside = map[string]string{}
	for path, text := range template.Beside {
		r.Beside[withSerial(path, serial)] = withSerial(text, serial)
	}
	return r
}

// inProjects groups the files that can lie in one project.
func inProjects(repairs []*repair) (projects [][]*repair) {
	var sociable []*repair
	for _, r := range repairs {
		if r.Alone {
			projects = append(projects, []*repair{r})
		} else {
			sociable = append(sociable, r)
		}
	}
	return slices.AppendSeq(projects, slices.Chunk(sociable, filesPerProject))
}

// stage picks one of a repair's three texts.
type stage func(*repair) string

func clean(r *repair) string   { return r.Clean }
func damaged(r *repair) string { return r.Text }
func fixed(r *repair) string   { return r.fixed }

func projectFiles(repairs []*repair, text stage) map[string]string {
	files := map[string]string{}
	for _, r := range repairs {
		maps.Copy(files, r.Beside)
		files[r.Path] = text(r)
	}
	return files
}

// fixProject runs the command twice on real files, and fills in what it makes of each.
func fixProject(repairs []*repair, v catalog.Version) error {
	root, err := os.MkdirTemp("", "fixes")
	if err != nil {
		return err
	}
	defer os.RemoveAll(root)
	box := &client.Sandbox{Project: root}
	files := projectFiles(repairs, damaged)
	files[".git/HEAD"] = ""
	if err := box.Write(files); err != nil {
		return err
	}
	h := host.Host{Dir: root}
	options := check.Options{Fix: true, Target: &config.Target{Low: v, High: v}}
	first, err := check.Run(h, options)
	if err != nil {
		return err
	}
	snapshot := project.Open(h, root)
	for _, r := range repairs {
		r.file = snapshot.Classify(h.Abs(r.Path))
		r.fixed, err = snapshot.Read(r.file.Path)
		if err != nil {
			return err
		}
	}
	if len(first.Fixed) == 0 {
		return nil
	}
	again, err := check.Run(h, options)
	if err == nil && len(again.Fixed) > 0 {
		return fmt.Errorf("a second run changes more: %v", again.Fixed)
	}
	return err
}
