package clienttest

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/claude/catalog"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/generate"
)

// observe has the real client load files of one kind, and use each as its user would.
func (s *suite) observe(repairs []*repair, text stage) (map[string]effect, error) {
	if len(repairs) > 0 && repairs[0].file.Kind == catalog.Settings {
		return s.observeSettings(repairs, text)
	}
	effects := map[string]effect{}
	for _, together := range inProjects(repairs) {
		w := &watch{effects: effects}
		if err := w.run(s.Release, together, text); err != nil {
			return nil, fmt.Errorf("in the project of %s: %w", together[0].Path, err)
		}
	}
	return effects, nil
}

func (s *suite) observeSettings(repairs []*repair, text stage) (map[string]effect, error) {
	reader, err := s.Release.NewSettingsReader()
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	var texts []string
	for _, r := range repairs {
		texts = append(texts, text(r))
	}
	readings, err := reader.Read(texts)
	weighty := generate.WeightyKeys(catalog.Settings)
	effects := map[string]effect{}
	for i, reading := range readings {
		if reading.Kept == nil {
			continue
		}
		model, _ := reading.Kept[catalog.KeyModel].(string)
		effects[repairs[i].mark] = effect{
			names:  []string{"settings"},
			powers: weightyValues(weighty, nil, reading.Kept),
			model:  model,
		}
	}
	return effects, err
}

// weightyValues returns the values in decoded JSON that stand under a weighty key, each after its keys.
func weightyValues(weighty map[string]bool, keys []string, value any) (found []string) {
	members, isMap := value.(map[string]any)
	for key, below := range members {
		found = append(found, weightyValues(weighty, append(slices.Clip(keys), key), below)...)
	}
	if !isMap && weighty[keys[len(keys)-1]] {
		found = append(found, fmt.Sprint(strings.Join(keys, "."), "=", value))
	}
	return found
}

func (w *watch) run(release client.Release, repairs []*repair, text stage) error {
	box, err := release.NewSandbox(w.answer)
	if err != nil {
		return err
	}
	defer box.Close()
	w.project = box.Project
	box.Env = append(box.Env,
		"DISABLE_COMPACT=1",
		"SLASH_COMMAND_TOOL_CHAR_BUDGET=100000000",
		"CLAUDE_CODE_DISABLE_BACKGROUND_TASKS=1",
		"CLAUDE_CODE_SYNC_PLUGIN_INSTALL=1",
	)
	files := projectFiles(repairs, text)
	args := enablePlugins(box.Project, files)
	if err := box.Write(files); err != nil {
		return err
	}
	w.stream, err = box.OpenStream(append(args, "--include-hook-events", "--permission-mode", "default")...)
	if err != nil {
		return err
	}
	defer w.stream.Close()
	if err := w.start(); err != nil {
		return err
	}
	return errors.Join(w.use(repairs[0].file.Kind), w.listPowers())
}

// enablePlugins adds the settings that enable each marketplace's plugin, and returns the flags for the other plugins.
func enablePlugins(project string, files map[string]string) (args []string) {
	marketplaces := map[string]any{}
	enabled := map[string]bool{}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		folder, below, _ := strings.Cut(path, "/")
		dir := filepath.Join(project, folder)
		switch below {
		case catalog.ManifestPath:
			args = append(args, "--plugin-dir", dir)
		case ".claude-plugin/marketplace.json":
			marketplaces[folder] = map[string]any{"source": map[string]string{"source": "directory", "path": dir}}
			enabled["kit-"+serialInName.FindString(folder)+"@"+folder] = true
		}
	}
	settings, _ := json.Marshal(map[string]any{"extraKnownMarketplaces": marketplaces, "enabledPlugins": enabled})
	files["~/.claude/settings.json"] = string(settings)
	return args
}
