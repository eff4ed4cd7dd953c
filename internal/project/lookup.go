package project

import (
	"path/filepath"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// Lookup returns the definition that a name in a file stands for in the session, or nil.
func (s Session) Lookup(file *File, mention Mention) *Definition {
	if file.Kind.Names != nil { // What is given on the command line wins.
		for _, own := range s.snapshot.Definitions(file, s.Version) {
			if own.Subject == mention.Subject && own.Name == mention.Name {
				return own
			}
		}
	}
	if mention.Subject == catalog.NamesServers {
		return s.lookupServer(file, mention)
	}
	names := s.Names(mention.Subject)
	found := names.Resolve(mention.Name)
	if len(found) == 0 && mention.Form == MainAgent {
		found = names.Resolve(PluginOver(file, file.Parse(s.Version).Root, nil).Name + ":" + mention.Name)
	}
	needsWholeName := mention.Form == AsPrefix || mention.Form == Typed
	if len(found) == 0 || (needsWholeName && len(names.Called(mention.Name)) == 0) {
		return nil
	}
	return found[0]
}

func (s Session) lookupServer(file *File, mention Mention) *Definition {
	if file.Kind == catalog.PluginManifest {
		if own := s.snapshot.ownServer(file, mention); own != nil {
			return own
		}
	}
	for _, server := range s.AllServers() {
		if mention.Form.Spell(server.Name) == mention.Name {
			return server
		}
	}
	return nil
}

// ownServer finds a name among the servers of a manifest's plugin. A channel gives it without the prefix.
func (s *Snapshot) ownServer(manifest *File, mention Mention) *Definition {
	for _, p := range s.ownerAt(filepath.Dir(filepath.Dir(manifest.Path))).plugins {
		for _, server := range s.pluginServers(p.Plugin) {
			isBareName := mention.Form == AsName && server.Name == p.serverPrefix()+mention.Name
			if isBareName || mention.Form.Spell(server.Name) == mention.Name {
				return server
			}
		}
	}
	return nil
}
