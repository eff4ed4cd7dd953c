package report

import (
	"encoding/json"
	"io"
	"strings"
)

type jsonReport struct {
	Files       int              `json:"files"`
	Ignored     int              `json:"ignored,omitempty"`
	Unfetched   int              `json:"unfetched,omitempty"`
	Old         int              `json:"old,omitempty"`
	Targets     []jsonTarget     `json:"targets"`
	Diagnostics []jsonDiagnostic `json:"diagnostics"`
	Fixed       []jsonFix        `json:"fixed,omitempty"`
}

type jsonFix struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	Rule string `json:"rule"`
	Fix  string `json:"fix"`
}

type jsonTarget struct {
	Version string `json:"version"`
	Source  string `json:"source"`
}

type jsonDiagnostic struct {
	Location
	Severity string     `json:"severity"`
	Rule     string     `json:"rule"`
	Effect   string     `json:"effect"`
	Message  string     `json:"message"`
	Related  []jsonNote `json:"related,omitempty"`
	NotFixed string     `json:"notFixed,omitempty"`
}

type jsonNote struct {
	Location
	Message string `json:"message"`
}

// JSON prints the findings for a program.
func (r *Report) JSON(w io.Writer, view View) error {
	out := jsonReport{
		Files:       r.Files,
		Ignored:     r.Ignored,
		Unfetched:   r.Unfetched,
		Old:         r.Old,
		Targets:     []jsonTarget{},
		Diagnostics: []jsonDiagnostic{},
	}
	for _, target := range r.Targets {
		out.Targets = append(out.Targets, jsonTarget{target.String(), target.Source})
	}
	for _, f := range r.shown(view) {
		d := jsonDiagnostic{
			Location: f.Location,
			Severity: f.Severity.String(),
			Rule:     f.Rule,
			Effect:   f.Effect.String(),
			Message:  f.Message,
			NotFixed: f.NotFixed,
		}
		for _, note := range f.Others {
			d.Related = append(d.Related, jsonNote(note))
		}
		out.Diagnostics = append(out.Diagnostics, d)
	}
	for _, file := range r.Fixed {
		for _, made := range file.Made {
			out.Fixed = append(out.Fixed, jsonFix{file.Path, made.Line, made.Rule, made.Title})
		}
	}
	return encode(w, out)
}

func encode(w io.Writer, value any) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	// The same JSON, without what GitHub Actions takes for a command in its log.
	_, err := io.WriteString(w, strings.ReplaceAll(text.String(), "##[", `##\u005b`))
	return err
}
