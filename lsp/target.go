package lsp

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
	"go.uber.org/zap"

	"github.com/cc-ls/cc-ls/internal/project/config"
)

const (
	methodTarget = "cc-ls/target"
	fromEditor   = "the editor's setting"
)

// section is the editor's configuration for this server.
type section struct {
	ClaudeVersion *string `json:"claudeVersion"`
}

type initializationOptions struct {
	ClaudeVersion       string `json:"claudeVersion"`
	TargetNotifications bool   `json:"targetNotifications"`
}

type targetParams struct {
	Root    uri.URI `json:"root"`
	Version string  `json:"version"`
	Source  string  `json:"source"`
	Problem string  `json:"problem,omitempty"`
}

// versionSetting is a client version that the editor names.
type versionSetting struct {
	text    string
	target  *config.Target // Nil when it names none, or none that is valid.
	problem string
}

type versionSettings struct {
	byFolder map[string]versionSetting // The one under "" holds everywhere else.
	asked    int                       // Tells a late answer from the latest.
}

func (v versionSettings) of(folder string) versionSetting {
	if setting, own := v.byFolder[folder]; own {
		return setting
	}
	return v.byFolder[""]
}

func (s *server) readOptions(raw protocol.LSPAny) {
	s.decodeSettings(raw, &s.options)
	s.setVersions([]string{""}, []protocol.LSPAny{nil})
}

// decodeSettings leaves into as it is unless raw is a map. Neovim sends an empty one as a list.
func (s *server) decodeSettings(raw protocol.LSPAny, into any) {
	if raw.Kind() != '{' {
		return
	}
	if err := protocol.Unmarshal(raw, into); err != nil {
		s.warn("the editor's settings for this server can't be read: " + err.Error())
	}
}

func (s *server) DidChangeConfiguration(_ context.Context, params *protocol.DidChangeConfigurationParams) error {
	var sections map[string]protocol.LSPAny
	s.decodeSettings(params.Settings, &sections)
	if ours, sent := sections[serverName]; sent {
		s.versions.asked++
		s.setVersions([]string{""}, []protocol.LSPAny{ours})
		s.rearrange()
	} else {
		s.pullVersions()
	}
	return nil
}

// pullVersions asks from a goroutine, since no answer is read while a handler runs.
func (s *server) pullVersions() {
	if !s.can.configuration {
		return
	}
	folders := []string{""}
	items := []protocol.ConfigurationItem{{Section: new(serverName)}}
	for folder := range s.folders {
		folders = append(folders, folder)
		items = append(items, protocol.ConfigurationItem{Section: new(serverName), ScopeURI: new(uri.File(folder))})
	}
	s.versions.asked++
	asked := s.versions.asked
	go func() {
		answers, err := s.editor.Configuration(s.ctx, &protocol.ConfigurationParams{Items: items})
		s.whileRunning(protocol.MethodWorkspaceConfiguration, func() {
			if err != nil || len(answers) == 0 {
				s.log.Warn("the editor gave no configuration", zap.Error(err))
			} else if asked == s.versions.asked {
				s.setVersions(folders, answers)
				s.rearrange()
			}
		})
	}()
}

// setVersions takes the editor's section for each folder.
func (s *server) setVersions(folders []string, sections []protocol.LSPAny) {
	known := map[string]versionSetting{} // By text, so that a mistake is reported once.
	for _, setting := range s.versions.byFolder {
		known[setting.text] = setting
	}
	s.versions.byFolder = map[string]versionSetting{}
	for i := range min(len(folders), len(sections)) {
		var settings section
		s.decodeSettings(sections[i], &settings)
		text := *cmp.Or(settings.ClaudeVersion, &s.options.ClaudeVersion)
		if _, seen := known[text]; !seen {
			known[text] = s.parseVersion(text)
		}
		s.versions.byFolder[folders[i]] = known[text]
	}
}

func (s *server) parseVersion(text string) versionSetting {
	if strings.TrimSpace(text) == "" {
		return versionSetting{text: text}
	}
	target, err := config.ParseTarget(text, fromEditor)
	if err == nil {
		return versionSetting{text: text, target: &target}
	}
	problem := "the setting claudeVersion is ignored: " + err.Error()
	// A message can't be taken back once the version is typed in full, as a notification can.
	if !s.options.TargetNotifications {
		s.warn(problem)
	}
	return versionSetting{text: text, problem: problem}
}

// announce says what the files below each root are checked against, when that is news. A folder
// that is a root no longer gets the version of the project around it.
func (s *server) announce() {
	roots := map[string]*workspace{}
	for _, w := range slices.Backward(s.workspaces) {
		if w.checker != nil {
			roots[w.root] = w
		}
	}
	maps.Copy(roots, s.folders)
	all := slices.AppendSeq(slices.Collect(maps.Keys(roots)), maps.Keys(s.announced))
	for _, root := range slices.Sorted(slices.Values(all)) {
		w := innermost(roots, root)
		if w == nil {
			continue
		}
		target := w.checker.Target
		news := targetParams{uri.File(root), target.String(), target.Source, s.versions.of(w.folder).problem}
		if s.announced[root] == news {
			continue
		}
		s.announced[root] = news
		s.log.Info("checking",
			zap.String("root", root), zap.Stringer("claude", target), zap.String("from", target.Source))
		if s.options.TargetNotifications {
			s.notify(methodTarget, news)
		}
	}
}
