package settings

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

const (
	claudeFolder = ".claude"
	sharedName   = "settings.json"
	localName    = "settings.local.json"
)

// managedDir is replaced in tests, which must leave the machine's own folder alone.
var managedDir = host.ManagedDir

// places lists where settings files may be, highest first.
func places(h host.Host, managed []Layer, projectDir string, v catalog.Version) []Layer {
	layers := append(make([]Layer, 0, len(managed)+4), managed...)
	add := func(scope Scope, parts ...string) {
		path := filepath.Join(parts...)
		if parts[0] != "" && !slices.ContainsFunc(layers, func(l Layer) bool { return l.Path == path }) {
			layers = append(layers, Layer{Scope: scope, Path: path})
		}
	}
	if projectDir != "" {
		add(Local, LocalFile(h, projectDir, v))
	}
	add(Local, projectDir, claudeFolder, localName)
	if filepath.Join(projectDir, claudeFolder) != h.ConfigDir() { // In the home folder, the file is still the user's.
		add(Project, projectDir, claudeFolder, sharedName)
	}
	add(User, h.ConfigDir(), sharedName)
	return layers
}

// DropInsPath returns the folder of further managed files, which need not exist.
func DropInsPath() string { return filepath.Join(managedDir(), catalog.ManagedDropIns) }

// managedPlaces lists the managed files, highest first. They are the same for every folder.
func managedPlaces() []Layer {
	var layers []Layer
	dropIns := DropInsPath()
	entries, _ := os.ReadDir(dropIns) // Most machines have no such folder.
	for _, entry := range slices.Backward(entries) {
		if catalog.IsInJSONFolder(entry.Name()) {
			layers = append(layers, Layer{Scope: Managed, Path: filepath.Join(dropIns, entry.Name())})
		}
	}
	return append(layers, Layer{Scope: Managed, Path: filepath.Join(managedDir(), catalog.ManagedFile)})
}

// UserFile returns the path of the user's settings, which need not exist.
func UserFile(h host.Host) string { return filepath.Join(h.ConfigDir(), sharedName) }

// SharedFile returns the path of the settings that everyone who starts in dir shares.
func SharedFile(dir string) string { return filepath.Join(dir, claudeFolder, sharedName) }

// LocalFile returns the highest local settings file of a session that starts in dir, which is
// also the one that the client writes to. It need not exist. It lies at the root of the main
// checkout, unless that is the home folder or someone else's: then it lies in dir.
func LocalFile(h host.Host, dir string, v catalog.Version) string {
	root := host.MainCheckout(host.GitRoot(dir))
	if root != "" && root != dir && v >= catalog.LocalSettingsAtRoot && isUsersCheckout(h, root) {
		dir = root
	}
	return filepath.Join(dir, claudeFolder, localName)
}

func isUsersCheckout(h host.Host, root string) bool {
	folder, err := os.Stat(root)
	if err != nil || !ownedByUser(folder) {
		return false
	}
	if home, err := os.Stat(h.Home()); err == nil && os.SameFile(home, folder) {
		return false
	}
	if git, err := os.Lstat(filepath.Join(root, ".git")); err != nil || !ownedByUser(git) {
		return false
	}
	claude, err := os.Lstat(filepath.Join(root, claudeFolder))
	return err != nil || ownedByUser(claude)
}
