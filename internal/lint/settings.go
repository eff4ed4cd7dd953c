package lint

import (
	"cmp"
	"fmt"

	"github.com/cc-ls/cc-ls/internal/catalog"
	"github.com/cc-ls/cc-ls/internal/jsontree"
	"github.com/cc-ls/cc-ls/internal/settings"
	"github.com/cc-ls/cc-ls/internal/source"
)

var settingsRules = []*Rule{settingsSyntax, misplacedSetting, misspelledSetting, invalidSetting, invalidVariable, stalledStatusLine}

const losesFile = "Claude Code skips this file, so every setting in it is lost: "

func settingsExample(wrong, right string) Example {
	return Example{Path: ".claude/settings.json", Wrong: wrong + "\n", Right: right + "\n"}
}

// onDecoded runs a check on the text that the client reads, which for UTF-16 is not what was saved.
// Spans and edits would miss there, so the message gives the line.
func onDecoded(check func(*pass, *settings.File)) func(*pass, *settings.File) {
	return func(p *pass, file *settings.File) {
		if file.Text == p.Text {
			check(p, file)
			return
		}
		decoded, lines := *p, source.NewLines(file.Text)
		decoded.Text, decoded.found = file.Text, nil
		check(&decoded, file)
		for _, d := range decoded.found {
			d.Message = fmt.Sprintf("line %d of this UTF-16 file: %s", lines.Index(d.Span.Start)+1, d.Message)
			d.Span, d.Fixes, d.Related = source.Span{}, nil, nil
			p.found = append(p.found, d)
		}
		p.explained = decoded.explained
	}
}

// section is a map of a settings file, and the keys that cc-ls knows in it.
type section struct {
	*jsontree.Value
	parent string // The top-level key that it is under.
	known  []catalog.Setting
}

func sections(file *settings.File) []section {
	if file.Root == nil {
		return nil
	}
	all := []section{{file.Root, "", catalog.Settings}}
	for _, setting := range catalog.Settings {
		switch value := file.Root.Get(setting.Name); {
		case !value.Is(jsontree.Object):
		case setting.Takes == catalog.TakesPerModel:
			for model := range value.Effective() {
				all = append(all, section{model.Value, setting.Name, setting.Keys})
			}
		default:
			all = append(all, section{value, setting.Name, setting.Keys})
		}
	}
	return all
}

func (s section) knows(key string) bool {
	return catalog.FindSetting(s.known, key) != nil || (s.parent == catalog.KeyEnv && catalog.FindVariable(key) != nil)
}

// replaceWithText returns the fix that puts a JSON string in place of a value. The text needs no escapes.
func replaceWithText(value *jsontree.Value, text string, certain bool) []Fix {
	return edit("Change to "+source.Quote(text), value.Span, `"`+text+`"`, certain)
}

// addMember returns the edit that makes text the last member of a map, laid out like the first.
func (p *pass) addMember(object *jsontree.Value, text string) source.Edit {
	if len(object.Members) == 0 {
		return source.Edit{Span: source.At(object.Span.Start + 1), New: text}
	}
	space := cmp.Or(p.Text[object.Span.Start+1:object.Members[0].KeySpan.Start], " ")
	return source.Edit{Span: source.At(object.Members[len(object.Members)-1].Span().End), New: "," + space + text}
}
