// Package settings reads Claude Code's settings files as the client does, and layers them.
package settings

import (
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/claude/document"
)

// File is one settings file, as a client of one version reads it.
type File struct {
	*document.Document
	utf16 bool
}

// Parse reads the saved text of a settings file.
func Parse(text string, v catalog.Version) *File { return User.parse(text, v) }

func (s Scope) parse(text string, v catalog.Version) *File {
	kind := catalog.Settings
	if s == Managed {
		kind = catalog.ManagedSettings
	}
	return &File{document.ReadJSON(kind, text, v), document.IsUTF16(text)}
}

// Rejected reports whether the client skips the whole file.
func (f *File) Rejected() bool { return !f.Loads }
