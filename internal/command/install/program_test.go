package install

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/dev/programtest"
)

// On macOS, os.Executable gives the path as the user typed it.
func TestProgramsAreFoundBehindLinksAndDetours(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("making a link needs a privilege")
	}
	bin, err := filepath.EvalSymlinks(programtest.Build(t))
	must(t, err)
	link := filepath.Join(t.TempDir(), "ccls")
	must(t, os.Symlink(filepath.Join(bin, "cc-ls"), link))
	must(t, os.Mkdir(filepath.Join(bin, "passing"), 0o755))

	for _, typed := range []string{link, bin + "/passing/../cc-ls", bin + "/./cc-ls"} {
		self, err := locateSelf(host.Host{}, typed)
		must(t, err)
		line, err := locateStatusLine(host.Host{}, typed)
		must(t, err)
		if self != filepath.Join(bin, "cc-ls") || line != filepath.Join(bin, Program) {
			t.Errorf("from %s, the installers would store %s and %s", typed, self, line)
		}
	}
}
