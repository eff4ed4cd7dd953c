// Package settings reads Claude Code's settings files as the client does, and layers them.
package settings

import (
	"math"
	"slices"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/js"
	"github.com/cc-ls/cc-ls/internal/jsontree"
)

// File is one settings file, as a client of one version reads it.
type File struct {
	Text   string
	Root   *jsontree.Value // Nil when the file is empty or is not one JSON object.
	Syntax *jsontree.SyntaxError
	Faults []Fault
}

// Cause is why the client does not take a setting.
type Cause uint8

// The causes of a fault.
const (
	BadValue Cause = iota
	Missing        // The map lacks a required key.
	TooNew         // The client predates the key.
)

// Fault is a known setting that the client does not take.
type Fault struct {
	Cause   Cause
	Setting *catalog.Setting
	Member  jsontree.Member // For a Missing key, the map that lacks it.
	Parent  string          // The top-level key that the setting is under, if any.
}

// Rejects reports whether the fault makes the client skip the whole file.
func (f Fault) Rejects() bool { return f.Cause != TooNew && f.Setting.Rejects }

// Parse reads the text of a settings file. Only the keys in the catalog are judged.
func Parse(text string, v catalog.Version) *File {
	file := &File{Text: text}
	if js.Trim(text) == "" {
		return file
	}
	root, err := jsontree.Parse(text)
	switch {
	case err != nil:
		file.Syntax = err
	case root.Kind != jsontree.Object:
		file.Syntax = &jsontree.SyntaxError{Span: root.Span, Message: root.Kind.String() + " in place of a JSON object"}
	default:
		file.Root = root
		file.judge(jsontree.Member{Value: root}, catalog.Settings, "", v)
	}
	return file
}

// Rejected reports whether the client skips the whole file.
func (f *File) Rejected() bool {
	return f.Syntax != nil || slices.ContainsFunc(f.Faults, Fault.Rejects)
}

// Member returns the member at a path of keys, unless the client drops it. Its Value is nil
// when there is none.
func (f *File) Member(path ...string) jsontree.Member {
	member := jsontree.Member{Value: f.Root}
	for _, key := range path {
		if member = member.Value.Member(key); f.drops(member) {
			return jsontree.Member{}
		}
	}
	return member
}

func (f *File) drops(member jsontree.Member) bool {
	return slices.ContainsFunc(f.Faults, func(fault Fault) bool { return fault.Member.Value == member.Value })
}

func (f *File) judge(object jsontree.Member, known []catalog.Setting, parent string, v catalog.Version) {
	for i := range known {
		setting := &known[i]
		member := object.Value.Member(setting.Name)
		switch {
		case member.Value == nil:
			if setting.Required {
				f.Faults = append(f.Faults, Fault{Missing, setting, object, parent})
			}
		case setting.Since > v:
			f.Faults = append(f.Faults, Fault{TooNew, setting, member, parent})
		case !Accepts(setting, member.Value, v):
			f.Faults = append(f.Faults, Fault{BadValue, setting, member, parent})
		case setting.Takes == catalog.TakesPerModel:
			f.judgeModels(member.Value, setting, v)
		default:
			f.judge(member, setting.Keys, setting.Name, v)
		}
	}
}

func (f *File) judgeModels(models *jsontree.Value, setting *catalog.Setting, v catalog.Version) {
	for model := range models.Effective() {
		if model.Value.Kind == jsontree.Object {
			f.judge(model, setting.Keys, setting.Name, v)
		} else {
			f.Faults = append(f.Faults, Fault{BadValue, setting, model, setting.Name})
		}
	}
}

// Accepts reports whether a value is of the kind that a setting takes. It does not look inside a map.
func Accepts(setting *catalog.Setting, value *jsontree.Value, v catalog.Version) bool {
	number := value.Kind == jsontree.Number && !math.IsInf(value.Number, 0)
	listed := value.Kind == jsontree.String && slices.Contains(setting.Values, value.Text)
	switch setting.Takes {
	case catalog.TakesText:
		return value.Kind == jsontree.String
	case catalog.TakesBoolean:
		return value.Kind == jsontree.Bool
	case catalog.TakesNumber:
		return number
	case catalog.TakesOneOrMore:
		return number && value.Number >= 1
	case catalog.TakesWindow:
		most := float64(js.MaxSafeInteger)
		if v < catalog.WindowAboveMillion {
			most = catalog.EarlyMaxWindow
		}
		return listed || (number && js.IsInteger(value.Number) && value.Number >= catalog.MinWindow && value.Number <= most)
	case catalog.TakesChoice:
		return listed
	default:
		return value.Kind == jsontree.Object
	}
}
