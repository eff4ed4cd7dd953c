package host

import (
	"io/fs"
	"os"
	"path/filepath"
)

// Entered returns the host in the folder that the client takes itself to be in: the real one, when the shell came
// there through a link. No session starts in one of Claude Code's own folders, and those are often links, so a
// folder in one keeps its name. So does the home folder, by which the user's own files are known.
func (h Host) Entered() Host {
	isLinked := false
	for dir := h.Dir; filepath.Dir(dir) != dir; dir = filepath.Dir(dir) {
		if SamePath(filepath.Base(dir), ".claude") || SamePath(dir, h.ConfigDir()) {
			return h
		}
		info, err := os.Lstat(dir)
		isLinked = isLinked || (err == nil && info.Mode()&fs.ModeSymlink != 0)
	}
	if !isLinked {
		return h
	}
	real, err := filepath.EvalSymlinks(h.Dir)
	if err != nil {
		return h
	}
	h.Dir = real
	realHome, err := filepath.EvalSymlinks(h.Home())
	below, isAtHome := Below(realHome, real)
	if err == nil && isAtHome {
		h.Dir = filepath.Join(h.Home(), below)
	}
	return h
}
