// Package settings reads Claude Code's settings files as the client does, and layers them.
package settings

import (
	"math"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/js"
	"github.com/cc-ls/cc-ls/internal/jsontree"
)

// File is one settings file, as a client of one version reads it.
type File struct {
	Text   string          // Spans point into it. It differs from the saved bytes when those are UTF-16.
	Root   *jsontree.Value // Nil when the file is empty or is not one JSON object.
	Syntax *jsontree.SyntaxError
	Faults []Fault

	version catalog.Version
	utf16   bool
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
	Rejects bool            // The client skips the whole file.
}

// Parse reads the text of a settings file. Only the keys in the catalog are judged.
func Parse(text string, v catalog.Version) *File {
	utf16 := IsUTF16(text)
	if utf16 {
		text, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().String(text[:len(text)&^1])
	}
	file := &File{Text: text, version: v, utf16: utf16}
	if js.Trim(text) == "" {
		return file
	}
	root, err := jsontree.Parse(text)
	switch {
	case err != nil:
		file.Syntax = err
	case root.Kind != jsontree.Object:
		file.Syntax = &jsontree.SyntaxError{Span: root.Span, Message: "it holds " + root.Kind.String()}
	default:
		file.Root = root
		file.judge(jsontree.Member{Value: root}, catalog.Settings, "")
	}
	return file
}

// IsUTF16 reports whether a file is saved as Windows PowerShell writes it. The client reads that too.
func IsUTF16(saved string) bool { return strings.HasPrefix(saved, "\xff\xfe") }

// Rejected reports whether the client skips the whole file.
func (f *File) Rejected() bool {
	return f.Syntax != nil || slices.ContainsFunc(f.Faults, func(fault Fault) bool { return fault.Rejects })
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

func (f *File) judge(object jsontree.Member, known []catalog.Setting, parent string) {
	for i := range known {
		setting := &known[i]
		member := object.Value.Member(setting.Name)
		switch {
		case member.Value == nil:
			if setting.Required {
				f.fault(Missing, setting, object, parent)
			}
		case setting.Since > f.version:
			f.fault(TooNew, setting, member, parent)
		case !Accepts(setting, member.Value, f.version):
			f.fault(BadValue, setting, member, parent)
		case setting.Takes == catalog.TakesPerModel:
			f.judgeModels(member.Value, setting)
		default:
			f.judge(member, setting.Keys, setting.Name)
		}
	}
}

func (f *File) judgeModels(models *jsontree.Value, setting *catalog.Setting) {
	for model := range models.Effective() {
		if model.Value.Kind == jsontree.Object {
			f.judge(model, setting.Keys, setting.Name)
		} else {
			f.fault(BadValue, setting, model, setting.Name)
		}
	}
}

func (f *File) fault(cause Cause, setting *catalog.Setting, member jsontree.Member, parent string) {
	rejects := cause != TooNew && (setting.Rejects || f.version < setting.RejectedBefore)
	f.Faults = append(f.Faults, Fault{cause, setting, member, parent, rejects})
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
	case catalog.TakesCount:
		return number && value.Number >= 1 && js.IsInteger(value.Number)
	case catalog.TakesWindow:
		return listed || (number && js.IsInteger(value.Number) && value.Number >= catalog.MinWindow && value.Number <= catalog.MaxWindow(v))
	case catalog.TakesChoice:
		return listed
	default:
		return value.Kind == jsontree.Object
	}
}
