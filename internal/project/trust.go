package project

import (
	"path/filepath"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// Trust returns how far the client trusts the settings file at a path. One that lies in no place
// of the client's may be copied anywhere or passed to --settings, so it gets all the trust there is.
func (s *Snapshot) Trust(path string) catalog.Trust {
	users := filepath.Join(s.Host.ConfigDir(), "settings.json")
	switch dir := filepath.Dir(path); {
	// A repository of dotfiles holds the file that the user's is a link to.
	case isNamed(path, "settings.json") && host.SamePath(s.Real(path), s.Real(users)):
		return catalog.UserTrust
	case isNamed(dir, claudeFolder) && isNamed(path, "settings.local.json"):
		return catalog.LocalTrust
	case isNamed(dir, claudeFolder) && isNamed(path, "settings.json"):
		return catalog.ProjectTrust
	}
	return catalog.ManagedTrust
}
