package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/base/source"
	"github.com/cc-ls/cc-ls/internal/base/table"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/imports"
	"github.com/cc-ls/cc-ls/internal/project"
)

// whyLeftOut has the fates that a reader may not expect.
var whyLeftOut = map[project.Fate]string{
	project.NoFile:     "there is no such file",
	project.NotText:    "Claude Code imports no such kind of file",
	project.Oversize:   "it is over 4 MiB",
	project.TooFar:     fmt.Sprintf("it is over %d imports deep", catalog.MaxImportHops),
	project.Unapproved: "it lies outside this folder, which you have not approved",
	project.Excluded:   catalog.KeyExcludes + " matches it",
	project.Displaced:  "it is read only in place of a " + catalog.MainFile + ", or when imported",
}

// instructions lists the files that the session starts with, in the order of sending.
func (s *session) instructions() []Instruction {
	reached := s.sees.Instructions()
	listed := map[string]bool{} // What one import loses, another may bring.
	for _, file := range reached {
		if file.Fate == project.Sent {
			listed[file.Path] = true
		}
	}
	found := []Instruction{}
	for _, file := range reached {
		entry := Instruction{Path: s.show(file.Path)}
		switch {
		case file.Fate == project.Sent:
			entry.send(imports.Sent(file.Text, s.Version))
		case listed[file.Path], !s.isMissed(file):
			continue
		case file.Fate == project.Displaced && s.Version < catalog.AgentsFileRead:
			entry.Reason = "this release reads it only when imported"
		default:
			entry.Reason = whyLeftOut[file.Fate]
		}
		listed[file.Path] = true
		if file.From != nil {
			line := 1 + strings.Count(file.From.Text[:file.At], "\n")
			entry.ImportedBy = Origin{Path: s.show(file.From.Path), Line: line}
		}
		found = append(found, entry)
	}
	return append(found, s.memory()...)
}

// isMissed tells a file that is left out from a mention such as @team or @types/node.
func (s *session) isMissed(file *project.Instruction) bool {
	if file.Fate == project.NoFile {
		return imports.IsProse(file.Path)
	}
	return whyLeftOut[file.Fate] != "" && s.snapshot.IsFile(file.Path)
}

// memory returns the index of the notes that Claude keeps by itself, if there is one.
func (s *session) memory() []Instruction {
	path := s.sees.Memory()
	text, _ := s.snapshot.Read(path) // There is none until Claude writes a note.
	if js.Trim(text) == "" {
		return nil
	}
	entry := Instruction{Path: s.show(path)}
	cut := imports.MemoryCut(text)
	entry.send(js.Trim(text[:cut]))
	if cut < len(text) {
		entry.Reason = "cut from line " + source.Thousands(1+strings.Count(text[:cut], "\n")) + " on"
	}
	return []Instruction{entry}
}

func (i *Instruction) send(text string) {
	i.Sent = true
	i.Characters = js.Len(text)
	i.Tokens = estimate(i.Characters)
}

func (p *page) instructions(files []Instruction) {
	if len(files) == 0 {
		return
	}
	p.heading("What a session starts with")
	sent := slices.DeleteFunc(slices.Clone(files), func(file Instruction) bool { return !file.Sent })
	if len(sent) == 0 {
		p.paragraph(indent, indent, "No file of instructions.")
	} else {
		p.sentFiles(sent)
	}
	short := slices.DeleteFunc(slices.Clone(files), func(file Instruction) bool { return file.Reason == "" })
	for _, file := range short[:min(len(short), mostFiles)] {
		p.paragraph(indent, indent+indent, file.shortfall())
	}
	if len(short) > mostFiles {
		more := source.Thousands(len(short) - mostFiles)
		p.paragraph(indent, indent, "And "+more+" more; --format json lists them all.")
	}
}

func (p *page) sentFiles(files []Instruction) {
	const mostSent = 3 * mostFiles
	var rows [][]string
	total := 0
	for _, file := range files {
		total += file.Tokens
		importer := ""
		if file.ImportedBy != (Origin{}) {
			importer = file.ImportedBy.String()
		}
		rows = append(rows, []string{file.Path, "~" + source.Thousands(file.Tokens), importer})
	}
	if len(rows) > mostSent {
		more := "and " + source.Thousands(len(rows)-mostSent) + " more"
		rows = append(rows[:mostSent], []string{more, "", "--format json lists them all"})
	}
	if len(rows) > 1 {
		rows = append(rows, []string{"in all", "~" + source.Thousands(total), ""})
	}
	columns := []table.Column{{Title: "File"}, {Title: "Tokens", Right: true}, {Title: "Imported by"}}
	p.WriteString(table.Format(indent, columns, rows))
}

func (i *Instruction) shortfall() string {
	switch {
	case i.Sent:
		return i.Path + " is " + i.Reason + "."
	case i.ImportedBy != (Origin{}):
		return "Not " + i.Path + ", from " + i.ImportedBy.String() + ": " + i.Reason + "."
	}
	return "Not " + i.Path + ": " + i.Reason + "."
}
