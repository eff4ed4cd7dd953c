package rules

import (
	"path/filepath"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/jsontree"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/lint"
	"github.com/cc-ls/cc-ls/internal/project"
)

// strayAdvice has the kinds whose strays need more said than where they belong.
var strayAdvice = map[*catalog.Kind]func(*lint.Pass, *lint.Diagnostic){
	catalog.IgnoreFile:   adviseOnIgnoreFile,
	catalog.Instructions: adviseOnInstructions,
	catalog.Marketplace:  adviseOnMarketplace,
	catalog.PluginHooks:  adviseOnHooks,
	catalog.Servers:      adviseOnServers,
	catalog.Settings:     adviseOnSettings,
}

const neverLoads = "Claude Code never loads this file"

// checkStray is for a file that lies near its kind's place.
func checkStray(p *lint.Pass) {
	file := p.File
	d := lint.Diagnostic{Span: p.Line(0), Severity: lint.Warning, Effect: lint.Skipped}
	if file.Exclusion == project.Astray {
		d.Covers = lint.WholeFile
	} else {
		d.Effect = lint.Ignored
	}
	if file.Belongs != "" {
		d.Message = neverLoads + "; move it to " + belongs(p)
		d.Fixes = move(p, file.Path, file.Belongs)
	}
	if filepath.Base(file.Path) == catalog.SkillFile { // Its other files go with it.
		d.Fixes = move(p, filepath.Dir(file.Path), filepath.Dir(file.Belongs))
	}
	if advise := strayAdvice[p.Kind]; advise != nil {
		advise(p, &d)
	}
	if isInAsideFolder(p) || p.Snapshot.IsImported(file.Path, p.Version) {
		d.Severity = lint.Info
	}
	p.Report(d)
}

func belongs(p *lint.Pass) string { return source.Quote(p.Snapshot.Show(p.File.Belongs)) }

// isInAsideFolder reports whether a file lies below a folder of templates, examples or the like.
func isInAsideFolder(p *lint.Pass) bool {
	below, _ := host.Below(p.Snapshot.Root, filepath.Dir(p.File.Path))
	for name := range strings.SplitSeq(strings.ToLower(below), "/") {
		if name == "" || name == ".claude" || name == catalog.ManifestFolder {
			continue
		}
		for _, word := range []string{"template", "example", "fixture", "testdata", "sample", "scaffold", "backup"} {
			if strings.Contains(name, word) {
				return true
			}
		}
		if project.IsPutAside(name) {
			return true
		}
	}
	return false
}

func adviseOnIgnoreFile(p *lint.Pass, d *lint.Diagnostic) {
	d.Message = "Claude Code has no " + catalog.IgnoreFileName + ", so it reads and sends the files listed here; " +
		`deny them in the settings, as in "permissions": {"deny": ["Read(.env)"]}`
	if p.Snapshot.IsNamedInSetUp(filepath.Dir(p.File.Path), "claudeignore") {
		d.Severity = lint.Info // A hook of theirs reads it.
	}
}

func adviseOnInstructions(p *lint.Pass, d *lint.Diagnostic) {
	if strings.EqualFold(p.File.Path, p.File.Belongs) {
		name := source.Quote(filepath.Base(p.File.Belongs))
		d.Message = neverLoads + " on Linux, where case counts; rename it to " + name
	}
}

func adviseOnMarketplace(p *lint.Pass, d *lint.Diagnostic) {
	d.Message = `Claude Code finds no marketplace in this repository, unless a source's "path" names this file; ` +
		"move it to " + belongs(p)
}

func adviseOnHooks(p *lint.Pass, d *lint.Diagnostic) {
	d.Message = "Claude Code never runs these hooks, since only a plugin has such a file; " +
		`put them under "hooks" in ` + belongs(p)
	if !p.Loads {
		d.Fixes = nil // As settings, it would be skipped.
	}
	if isCopied(p, "hooks") {
		d.Severity = lint.Info
	}
}

func adviseOnServers(p *lint.Pass, d *lint.Diagnostic) {
	cure := "they belong in " + belongs(p)
	if p.Snapshot.IsUsers(p.File.Path) {
		cure = `add your own with "claude mcp add --scope user"`
		d.Fixes = nil
	}
	d.Message = "Claude Code starts none of these servers, unless --mcp-config names this file; " + cure
	if isCopied(p, catalog.KeyServers) {
		d.Severity = lint.Info
	}
}

func adviseOnSettings(p *lint.Pass, d *lint.Diagnostic) {
	d.Message = neverLoads + ", unless --settings names it; settings belong in " + belongs(p)
	if p.Snapshot.Exists(p.File.Belongs) && p.File.Exclusion == project.Astray {
		d.Severity = lint.Info // A second set, to choose by the flag.
	}
}

// isCopied reports whether the file that the client does read has each name that a stray has under a key.
func isCopied(p *lint.Pass, key string) bool {
	text, _ := p.Snapshot.Read(p.File.Belongs) // Without it, nothing is copied.
	read, _ := jsontree.Parse(text)
	own := p.File.Parse(p.Version).Root.Get(key)
	for member := range own.Effective() {
		if read.Get(key).Get(member.Key) == nil {
			return false
		}
	}
	return own.Is(jsontree.Object)
}
