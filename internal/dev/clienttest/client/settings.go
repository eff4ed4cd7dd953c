package client

import (
	"path/filepath"
	"slices"
	"strings"
)

// SettingsFiles are the files that a SettingsReader fills, in this order.
var SettingsFiles = []string{".claude/settings.json", ".claude/settings.local.json", "~/.claude/settings.json"}

// Marker is a key that the client keeps. With it, a file that loads is never empty.
const Marker = "cc-ls"

// sourceNames are what the client calls SettingsFiles. Its SDK leaves off the suffix.
var sourceNames = []string{"project", "local", "user"}

// SettingsReader is a running client, or its SDK, that says what it makes of settings files.
// It reads them again for each question, and calls no model.
type SettingsReader struct {
	box    *Sandbox
	stream *Stream
}

// Reading is what becomes of one settings file.
type Reading struct {
	Kept   map[string]any // Nil when the file is rejected, or nothing is left of it.
	Errors []SettingsError
}

// SettingsError is a reason for a rejection. The SDK gives none.
type SettingsError struct{ File, Path, Message string }

// NewSettingsReader starts the client.
func (r Release) NewSettingsReader() (*SettingsReader, error) {
	return r.startReader(r.Executable(), streamFlags...)
}

// sdkScript answers each line as the client answers get_settings.
const sdkScript = `
import { createInterface } from "node:readline";
const { resolveSettings } = await import(process.argv[1]);
for await (const _ of createInterface({ input: process.stdin })) {
  const response = { subtype: "success", response: await resolveSettings({ cwd: process.cwd() }) };
  console.log(JSON.stringify({ type: "control_response", response }));
}`

// NewSDKReader starts the settings reader of the release's SDK, which is a far smaller download
// than the client. It lacks a few of the client's keys.
func (r Release) NewSDKReader() (*SettingsReader, error) {
	return r.startReader("node", "--input-type=module", "-e", sdkScript, filepath.Join(r.dir("sdk"), "sdk.mjs"))
}

func (r Release) startReader(program string, args ...string) (*SettingsReader, error) {
	box, err := r.NewSandbox(func(Request) Reply { return Reply{} })
	if err != nil {
		return nil, err
	}
	stream, err := box.startStream(program, args...)
	if err != nil {
		box.Close()
		return nil, err
	}
	return &SettingsReader{box, stream}, nil
}

// Close ends the process and removes its folders.
func (s *SettingsReader) Close() {
	s.stream.Close()
	s.box.Close()
}

// Read returns what becomes of each text, when it is saved as a settings file.
func (s *SettingsReader) Read(texts []string) ([]Reading, error) {
	var all []Reading
	for some := range slices.Chunk(texts, len(SettingsFiles)) {
		readings, _, err := s.read(some)
		if err != nil {
			return nil, err
		}
		all = append(all, readings...)
	}
	return all, nil
}

// Effective returns the settings in force when one of SettingsFiles holds the text, and the others nothing.
func (s *SettingsReader) Effective(file int, text string) (map[string]any, error) {
	_, effective, err := s.read(append(slices.Repeat([]string{"{}"}, file), text))
	return effective, err
}

func (s *SettingsReader) read(texts []string) ([]Reading, map[string]any, error) {
	files := map[string]string{}
	for i, name := range SettingsFiles {
		files[name] = "{}"
		if i < len(texts) {
			files[name] = texts[i]
		}
	}
	if err := s.box.Write(files); err != nil {
		return nil, nil, err
	}
	var answer struct {
		Effective map[string]any
		Errors    []SettingsError
		Sources   []struct {
			Source   string
			Settings map[string]any
		}
	}
	if err := s.stream.Ask("get_settings", &answer); err != nil {
		return nil, nil, err
	}
	readings := make([]Reading, len(texts))
	for i := range readings {
		for _, source := range answer.Sources {
			if strings.TrimSuffix(source.Source, "Settings") == sourceNames[i] {
				readings[i].Kept = source.Settings
			}
		}
		path := strings.Replace(SettingsFiles[i], "~", s.box.Home, 1)
		readings[i].Errors = slices.DeleteFunc(slices.Clone(answer.Errors), func(e SettingsError) bool {
			return e.File != path && e.File != filepath.Join(s.box.Project, path)
		})
	}
	return readings, answer.Effective, nil
}
