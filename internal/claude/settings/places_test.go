//go:build unix

package settings

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/claude/catalog"
)

// filesInForce returns the settings files of a session in dir, as seen from above the home folder.
func filesInForce(h host.Host, dir string, v catalog.Version) []string {
	top := host.Host{Dir: filepath.Dir(h.Home())}
	var paths []string
	for _, layer := range Load(h, top.Abs(dir), v, nil).Files {
		paths = append(paths, top.Rel(layer.Path))
	}
	return paths
}

func TestLocalFilesInAWorktree(t *testing.T) {
	const local, shared = "/.claude/settings.local.json", "/.claude/settings.json"
	worktree := func(repository, back string) map[string]string {
		return map[string]string{
			"tree/.git":                              "gitdir: ../" + repository + "/worktrees/tree\n",
			repository + "/worktrees/tree/commondir": "../..\n",
			repository + "/worktrees/tree/gitdir":    back + "\n",
		}
	}
	linked := worktree("repo/.git", "../../../../tree/.git")
	tests := []struct {
		name    string
		git     map[string]string
		dir     string
		version catalog.Version
		want    []string
	}{
		{"the root's, from a subfolder", linked, "repo/app", catalog.Newest, []string{"repo" + local}},
		{"the main checkout's beats its own", linked, "tree", catalog.Newest, []string{"repo" + local, "tree" + local, "tree" + shared}},
		{"from a subfolder its own root is not read", linked, "tree/app", catalog.Newest, []string{"repo" + local}},
		{"an old client reads the starting folder only", linked, "tree", catalog.LocalSettingsAtRoot - 1, []string{"tree" + local, "tree" + shared}},
		{"a moved worktree", worktree("repo/.git", "../../../../old/.git"), "tree/app", catalog.Newest, []string{"tree" + local}},
		{"a bare repository has no checkout", worktree("bare", "../../../tree/.git"), "tree", catalog.Newest, []string{"tree" + local, "tree" + shared}},
		{"a submodule", map[string]string{"tree/.git": "gitdir: ../repo/.git/modules/tree"}, "tree/app", catalog.Newest, []string{"tree" + local}},
		{"the home folder as a repository", map[string]string{"home/.git/HEAD": ""}, "home/app", catalog.Newest, nil},
	}
	for _, test := range tests {
		files := maps.Clone(test.git)
		for _, name := range []string{"repo" + local, "repo" + shared, "tree" + local, "tree" + shared, "bare" + local, "home" + local} {
			files[name] = "{}"
		}
		if got := filesInForce(machine(t, files), test.dir, test.version); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestSomeoneElsesCheckoutGivesNoLocalFile(t *testing.T) {
	for _, name := range []string{"..", "../.git", "../.claude"} {
		h := machine(t, map[string]string{"repo/.claude/settings.local.json": "{}"})
		if err := os.Chown(h.Abs(name), os.Geteuid()+1, -1); err != nil {
			t.Skip("giving a file away needs root:", err)
		}
		if got := filesInForce(h, "repo/app", catalog.Newest); got != nil {
			t.Errorf("with another owner of %s: got %q", name, got)
		}
	}
}

func TestManagedFilesComeFirst(t *testing.T) {
	want := []string{"etc/managed-settings.d/b.json", "etc/managed-settings.d/a.json", "etc/managed-settings.json", localFile}
	files := map[string]string{"etc/managed-settings.d/.hidden.json": "{}", "etc/managed-settings.d/c.json.bak": "{}"}
	for _, name := range want {
		files[name] = `{"model": "` + name + `"}`
	}
	h := machine(t, files)
	defer func(saved func() string) { managedDir = saved }(managedDir)
	managedDir = func() string { return h.Abs("../../etc") }
	if got := filesInForce(h, "repo/app", catalog.Newest); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if model, layer := Load(h, h.Dir, catalog.Newest, nil).Lookup(catalog.KeyModel); model.Value.Text != want[0] || layer.Scope != Managed {
		t.Errorf("the model is %q, of scope %s", model.Value.Text, layer.Scope)
	}
}

func TestTheManagedFolderIsTheSystems(t *testing.T) {
	h, asked := machine(t, map[string]string{}), false
	Load(h, h.Dir, catalog.Newest, func(path string) (string, error) {
		asked = asked || path == filepath.Join(host.ManagedDir(), "managed-settings.json")
		return "", os.ErrNotExist
	})
	if !asked {
		t.Error("managed-settings.json is never read")
	}
}
