package lint

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
	"github.com/cc-ls/cc-ls/internal/project"
)

var manifestKinds = []*catalog.Kind{catalog.PluginManifest, catalog.Marketplace}

var invalidManifest = &Rule{
	Name:    "invalid-manifest",
	Summary: "Claude Code refuses a plugin, or a marketplace, over its manifest.",
	Help: "`plugin.json` and `marketplace.json` are strict JSON. Each path in them starts with `./`, and `agents` names files, never a folder. " +
		"One bad value in `plugin.json` costs the whole plugin, and one in a marketplace's entry costs that plugin. " +
		"So does an unknown key in an option, a language server, a monitor or a channel. " +
		"An entry with `\"strict\": false` can't list agents, commands, skills, hooks or output styles for a plugin that has a `plugin.json`.",
	Example: Example{Path: catalog.ManifestPath, Wrong: `{"name": "kit", "agents": "./agents"}` + "\n", Right: `{"name": "kit"}` + "\n"},
	kinds:   manifestKinds,
	file:    checkManifest,
	across:  (*Checker).checkOffers,
}

func checkManifest(p *pass) {
	switch problem := p.Problem; {
	case p.Has(document.BadSyntax):
		p.reportLost(Diagnostic{Span: problem.Span, Message: "this file is not strict JSON: " + problem.Detail, Fixes: commaFix(p)})
	case p.Has(document.NotAMap):
		p.reportLost(Diagnostic{Span: p.line(problem.Span.Start), Message: "this file must hold a map, and holds " + problem.Detail})
	case strings.HasPrefix(p.Text, source.BOM) && p.Version < catalog.ManifestBOMAccepted:
		mark := source.Span{End: len(source.BOM)}
		p.reportLost(Diagnostic{Span: mark, Message: "this file starts with a byte-order mark; save it without", Fixes: edit("Remove the mark", mark, "", false)})
	}
	var lost []*document.Node
	mistakes := map[*document.Node][]Diagnostic{}
	reported := map[*document.Node]bool{} // A list of bad paths is one mistake.
	for _, flaw := range p.Flaws {
		key := flaw.Node
		for key != flaw.Loses && key.Parent != nil && key.Parent != flaw.Loses {
			key = key.Parent
		}
		if isInHooks(flaw) || flaw.Cause == document.TooNew || (reported[key] && flaw.Cause != document.Missing) {
			continue
		}
		reported[key] = true
		var entry *document.Node // Nil for the whole file.
		if !flaw.Fatal {
			entry = flaw.Loses
		}
		if mistakes[entry] == nil {
			lost = append(lost, entry)
		}
		mistakes[entry] = append(mistakes[entry], manifestMistake(p, flaw))
	}
	for _, entry := range lost {
		reportRefusal(p, entry, mistakes[entry])
	}
}

// reportRefusal gives one error for a refused file or entry, however many mistakes it has.
// It is a warning if each of them may be none.
func reportRefusal(p *pass, entry *document.Node, mistakes []Diagnostic) {
	d := mistakes[0]
	for _, other := range mistakes[1:min(len(mistakes), maxDiagnostics)] {
		d.Related = append(d.Related, Related{Path: p.file.Path, Span: other.Span, Message: "also, " + other.Message})
		d.covers = append(d.covers, other.Span)
	}
	if len(mistakes) > 1 {
		d.Message += fmt.Sprintf(" (the first of %d mistakes)", len(mistakes))
	}
	if slices.ContainsFunc(mistakes, func(m Diagnostic) bool { return m.Severity != Warning }) {
		d.Severity = Error
	}
	if entry == nil {
		effect, consequence := p.lostKeys()
		d.Effect, d.Message = effect, consequence+": "+d.Message
	} else {
		d.Effect, d.Message = Ignored, refusesEntry(entry.Value)+d.Message
	}
	p.report(d)
}

// isInHooks reports whether a flaw lies in a map of events, which invalid-hook judges.
func isInHooks(flaw document.Flaw) bool {
	top := flaw.Top()
	return top.Field != nil && top.Field.Type == catalog.Hooks && top.Value.Kind == jsontree.Object
}

func manifestMistake(p *pass, flaw document.Flaw) (d Diagnostic) {
	switch n := flaw.Node; {
	case flaw.Cause == document.Missing && n.Parent == nil:
		d = Diagnostic{Span: p.line(n.Value.Span.Start), Message: fmt.Sprintf("this file needs %q (%s)", flaw.Missing.Name, flaw.Missing.Wants())}
	case flaw.Cause == document.Missing:
		d = Diagnostic{Span: document.Head(n.Value), Message: fmt.Sprintf("%s needs %q (%s)", nodeName(n), flaw.Missing.Name, flaw.Missing.Wants())}
	case flaw.Cause == document.StrayKey:
		d = strayKeyMistake(p, n)
	case flaw.Cause == document.FailsCheck:
		d = Diagnostic{Span: document.Place(n.Member), Message: nodeName(n) + " " + n.Field.Check.Wants()}
	default:
		d = Diagnostic{Span: document.Place(n.Member), Message: nodeName(n) + " must be " + n.Field.Wants()}
		fits := func(v catalog.Version) bool {
			return n.Field.Type == catalog.Word && document.Read(p.Kind, n.Field, n.Value, v).OK
		}
		if since, works := firstVersion(p.Version, fits); works {
			d.Message = fmt.Sprintf("%s as %s needs Claude Code %v", nodeName(n), source.Quote(n.Value.Text), since)
		}
		if n.Value.Kind == jsontree.String && n.Field.Starts != "" {
			d.Message, d.Fixes = d.Message+pathCure(n), pathFix(p, n)
		}
	}
	return d
}

func strayKeyMistake(p *pass, n *document.Node) Diagnostic {
	if n.Field != nil {
		return Diagnostic{Span: n.KeySpan, Message: fmt.Sprintf("%s needs Claude Code %v", source.Quote(n.Key), n.Field.Since)}
	}
	d := Diagnostic{Span: n.KeySpan, Message: nodeName(n.Parent) + " can't have " + source.Quote(n.Key)}
	if meant := nearestField(n.Parent.Keys, n.Key); meant != nil {
		d.Message, d.Fixes = d.Message+didYouMean(meant.Name), p.respell(n.KeySpan, n.Key, meant.Name, false)
	} else if !p.known {
		d.Severity, d.Message = Warning, d.Message+", unless that key is newer than cc-ls"
	}
	return d
}

func pathCure(n *document.Node) string {
	if n.Top().Key == "agents" && filepath.Clean(n.Value.Text) == "agents" {
		return "; remove the key, as that folder is read by default"
	}
	return ""
}

// pathFix is never certain, since it switches a whole plugin on.
func pathFix(p *pass, n *document.Node) []Fix {
	path := strings.TrimPrefix(strings.TrimPrefix(n.Value.Text, "${CLAUDE_PLUGIN_ROOT}"), "/")
	meant := &jsontree.Value{Kind: jsontree.String, Text: "./" + path}
	if strings.HasPrefix(n.Value.Text, "..") || !document.Read(p.Kind, n.Field, meant, p.Version).OK {
		return nil
	}
	return p.respell(n.Value.Span, n.Value.Text, meant.Text, false)
}

func refusesEntry(entry *jsontree.Value) string {
	if name := entry.Get("name"); name.Is(jsontree.String) {
		return "Claude Code can't install " + source.Quote(name.Text) + ": "
	}
	return "Claude Code can't install this plugin: "
}

// offers calls visit with each entry of a marketplace that the client takes and that has a path for its source.
func offers(path string, d *document.Document, visit func(entry *jsontree.Value, dir string)) {
	for _, n := range d.Nodes {
		if n.Field != catalog.Offer || !n.InForce() {
			continue
		}
		if dir := project.SourceDir(filepath.Dir(filepath.Dir(path)), d.Root, n.Value); dir != "" {
			visit(n.Value, dir)
		}
	}
}

// checkOffers judges what an entry's fields alone don't show.
func (c *Checker) checkOffers(file *checked) (found []Diagnostic) {
	if file.Kind != catalog.Marketplace {
		return nil
	}
	marketplace := file.Parse(c.Target.High)
	offers(file.Path, marketplace, func(entry *jsontree.Value, dir string) {
		d := Diagnostic{Severity: Error, Effect: Ignored}
		from, strict := entry.Get("source"), entry.Get("strict")
		part := slices.IndexFunc(catalog.PartKeys, func(key string) bool { return entry.Get(key) != nil })
		switch {
		case !isLocalSource(from.Text, marketplace.Root):
			d.Span, d.Message = from.Span, `"source" must start with "./"`
		case !host.Within(filepath.Dir(filepath.Dir(file.Path)), dir):
			d.Span, d.Message = from.Span, "its folder lies outside the marketplace"
		case strict == nil || strict.Bool || part < 0:
			return
		case c.Project.Exists(filepath.Join(dir, catalog.ManifestPath)):
			d.Span = strict.Span
			d.Message = fmt.Sprintf(`it has a plugin.json, so this entry can list %q only with "strict": true`, catalog.PartKeys[part])
		default:
			return
		}
		d.Message = refusesEntry(entry) + d.Message
		found = append(found, d)
	})
	return found
}

func isLocalSource(path string, marketplace *jsontree.Value) bool {
	if catalog.IsBareSource(path) {
		return marketplace.Get("metadata").Get("pluginRoot") != nil
	}
	return path == "." || strings.HasPrefix(path, "./")
}
