package lsp

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
	"go.uber.org/zap"

	"github.com/cc-ls/cc-ls/internal/config"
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
}

// versionSetting is the client version that the editor names.
type versionSetting struct {
	text    string
	target  *config.Target // Nil when it names none, or none that is valid.
	changes int            // Tells a late answer from the latest.
}

func (s *server) readOptions(raw protocol.LSPAny) {
	s.decodeSettings(raw, &s.options)
	s.setVersion(s.options.ClaudeVersion)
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
	s.setting.changes++
	if ours, sent := sections[serverName]; sent {
		s.applySection(ours)
	} else {
		s.pullSetting()
	}
	return nil
}

// pullSetting asks from a goroutine, since no answer is read while a handler runs.
func (s *server) pullSetting() {
	if !s.can.configuration {
		return
	}
	asked := s.setting.changes
	go func() {
		answers, err := s.editor.Configuration(s.ctx, &protocol.ConfigurationParams{Items: []protocol.ConfigurationItem{{Section: new(serverName)}}})
		s.whileRunning(protocol.MethodWorkspaceConfiguration, func() {
			if err != nil || len(answers) != 1 {
				s.log.Warn("the editor gave no configuration", zap.Error(err))
			} else if asked == s.setting.changes {
				s.applySection(answers[0])
			}
		})
	}()
}

func (s *server) applySection(raw protocol.LSPAny) {
	var settings section
	s.decodeSettings(raw, &settings)
	version := s.options.ClaudeVersion
	if settings.ClaudeVersion != nil {
		version = *settings.ClaudeVersion
	}
	if version != s.setting.text {
		s.setVersion(version)
		s.reload()
	}
}

func (s *server) setVersion(text string) {
	s.setting.text, s.setting.target = text, nil
	if strings.TrimSpace(text) == "" {
		return
	}
	target, err := config.ParseTarget(text, fromEditor)
	if err != nil {
		s.warn("the setting claudeVersion is ignored: " + err.Error())
		return
	}
	s.setting.target = &target
}

// announce says what a project is checked against, when that is news.
func (s *server) announce(root string, target config.Target) {
	if s.announced[root] == target {
		return
	}
	s.announced[root] = target
	s.log.Info("checking", zap.String("root", root), zap.Stringer("claude", target), zap.String("from", target.Source))
	if s.options.TargetNotifications {
		s.notify(methodTarget, targetParams{uri.File(root), target.String(), target.Source})
	}
}
