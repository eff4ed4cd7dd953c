package keytable

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/js"
	"github.com/cc-ls/cc-ls/internal/dev/clienttest/client"
)

// reader is a client or its SDK.
type reader interface {
	Read(texts []string) ([]client.Reading, error)
}

// prober puts values at one path of a file, and sees what becomes of them.
type prober struct {
	reader
	claims
	path     string
	outcomes map[string]outcome // By the value, as JSON.
	moves    bool               // The client moves good values elsewhere, so only a rejection shows a bad one.
	err      error              // The first.
}

type outcome struct {
	loses   string // Empty when a value is still there.
	becomes string // That value, if it is another.
}

func asJSON(value any) string {
	text, _ := json.Marshal(value) // Plain values.
	return string(text)
}

// try asks about the values that it has not yet asked about.
func (p *prober) try(values ...any) {
	var fresh []any
	var texts []string
	for _, value := range values {
		if _, known := p.outcomes[asJSON(value)]; !known && p.err == nil {
			fresh = append(fresh, value)
			texts = append(texts, p.file(p.path, value))
		}
	}
	readings, err := p.Read(texts)
	if err != nil {
		p.err = err
	}
	for i, reading := range readings {
		var result outcome
		kept, gone := findWritten(reading.Kept, p.path)
		switch {
		case reading.Kept == nil:
			result.loses = losesFile
		case gone == p.path:
			result.loses = losesValue
		case gone != "":
			result.loses = gone
		case asJSON(kept) != asJSON(fresh[i]):
			result.becomes = asJSON(kept)
		}
		p.outcomes[asJSON(fresh[i])] = result
	}
}

// loses returns what a value loses, or "" if the client takes it.
func (p *prober) loses(value any) string {
	p.try(value)
	if p.moves && p.outcomes[asJSON(value)].loses != losesFile {
		return ""
	}
	result := p.outcomes[asJSON(value)]
	alike := 0
	for _, junk := range oneOfEachType {
		if p.outcomes[asJSON(junk)] == result {
			alike++
		}
	}
	// A value that the client turns into another is taken, unless values of most types turn into the same.
	if result.becomes != "" && alike > len(oneOfEachType)/2 {
		return losesValue
	}
	return result.loses
}

func (p *prober) takes(value any) bool { return p.loses(value) == "" }

const oddText = "A b.c"

var oneOfEachType = []any{nil, true, 1.0, oddText, []any{}, map[string]any{}}

// observe returns how a reader reads the value at a path.
func observe(r reader, c claims, path string) (fact, error) {
	p := &prober{reader: r, claims: c, path: path, outcomes: map[string]outcome{}}
	parent, key := split(path)
	if isVariant(key) {
		if p.takes(c.sampleMap(path)) {
			return fact{Types: []string{typeMap}}, p.err
		}
		return fact{}, p.err
	}
	p.try(oneOfEachType...)
	f := p.observeValue()
	if f.Types == nil && f.Loses == losesFile {
		p.moves = true
		f = p.observeValue()
	}
	// An unknown key is kept whatever its value, or removed whatever its value.
	if f.Loses == "" || (f.Types == nil && f.Loses != losesFile) {
		return fact{}, p.err
	}
	if f.Types != nil {
		return f, p.err
	}
	if !p.takesAt(parent, c.sampleMap(parent)) { // The release lacks the variant.
		return fact{}, p.err
	}
	return unchecked, p.err // No sample passes its checks.
}

func (p *prober) observeValue() (f fact) {
	p.observeText(&f)
	p.observeNumber(&f)
	p.observeOthers(&f)
	p.observeCost(&f)
	return f
}

// takesAt reports whether the client takes a value at another path.
func (p *prober) takesAt(path string, value any) bool {
	other := *p
	other.path = path
	other.outcomes = map[string]outcome{}
	taken := other.takes(value)
	p.err = other.err
	return taken
}

// The forms of a text, besides Words.
const (
	formAny = "any"
	formURL = "url"
)

// textForms are told apart by one text that each refuses and some that it takes. The first that fits counts.
var textForms = []struct {
	name    string
	refuses any
	takes   []any
}{
	{"filled", "", []any{oddText}},
	{formAny, nil, []any{oddText}},
	{formURL, sampleText, []any{sampleURL}},
	{"name", "a.b", []any{sampleText, "a-b"}},
	{"variable", "a-b", []any{sampleText, "A_B"}},
	{"clock", sampleText, []any{"09:30"}},
	{"custom", sampleText, []any{"custom:x"}},
	{formAny, nil, []any{sampleText}}, // These two have checks that no form describes.
	{formAny, nil, []any{"/x"}},
}

func (p *prober) observeText(f *fact) {
	claim := p.claims[p.path]
	words := union(slices.Clone(claim.Words), unlistedWords[p.path])
	for _, word := range words {
		p.try(word)
	}
	f.Words = slices.DeleteFunc(words, func(word string) bool { return !p.takes(word) })
	if len(f.Words) == 0 {
		f.Words = nil
	}
	if claim.takes(typeText) || !claim.listed || p.takes(oddText) || claim.takes(typeList) {
		f.Form = p.textForm()
	}
	if f.Words != nil || f.Form != "" {
		f.Types = append(f.Types, typeText)
	}
}

// textForm returns the name of the first of textForms that fits, or "".
func (p *prober) textForm() string {
	refuses := func(text any) bool { return !p.takes(text) }
	for _, form := range textForms {
		takesAll := !slices.ContainsFunc(form.takes, refuses)
		if takesAll && (form.refuses == nil || refuses(form.refuses)) {
			return form.name
		}
	}
	return ""
}

func (p *prober) observeNumber(f *fact) {
	claim := p.claims[p.path]
	if !claim.takes(typeNumber) && !p.takes(1.0) {
		return
	}
	const tiny = 1e-6
	numbers := []float64{-1, 0, tiny, 1, 100, 101, js.MaxSafeInteger}
	for _, bound := range claim.numbers {
		if bound > -js.MaxSafeInteger && bound < js.MaxSafeInteger {
			numbers = union(numbers, []float64{bound - 1, bound, bound + 1})
		}
	}
	slices.Sort(numbers)
	taken := slices.DeleteFunc(slices.Clone(numbers), func(n float64) bool { return !p.takes(n) })
	if len(taken) == 0 {
		return
	}
	least, most := taken[0], taken[len(taken)-1]
	f.Types = append(f.Types, typeNumber)
	f.Whole = !slices.ContainsFunc(taken, func(n float64) bool { return n < most && p.takes(n+0.5) })
	switch {
	case least == tiny:
		f.Above = new(0.0)
	case least > numbers[0]:
		f.Min = &least
	}
	if most < js.MaxSafeInteger {
		f.Max = &most
	}
}

func (p *prober) observeOthers(f *fact) {
	if p.takes(true) {
		f.Types = append(f.Types, typeBoolean)
	}
	// An empty list or map may be refused or tidied away, so one with something in it is tried too.
	lists := []any{[]any{}}
	objects := []any{p.sampleMap(p.path)}
	for _, key := range children(p.claims, p.path) {
		sample := p.sample(join(p.path, key))
		switch {
		case key == anyItem:
			lists = append(lists, []any{sample})
		case key == anyName:
			objects = append(objects, map[string]any{sampleText: sample})
		case isName(key):
			objects = append(objects, with(p.sampleMap(p.path), key, sample))
		}
	}
	if slices.ContainsFunc(lists, p.takes) {
		f.Types = append(f.Types, typeList)
	}
	if slices.ContainsFunc(objects, p.takes) {
		f.Types = append(f.Types, typeMap)
	}
	tag := p.claims[p.path].Tag
	if tag != "" && f.takes(typeMap) {
		f.Tag = tag
		f.TagLoses = p.loses(with(p.sampleMap(p.path), tag, oddText))
	}
}

func (p *prober) observeCost(f *fact) {
	counts := map[string]int{}
	for _, junk := range oneOfEachType {
		counts[p.loses(junk)]++
	}
	delete(counts, "")
	for _, loses := range slices.Sorted(maps.Keys(counts)) {
		if counts[loses] > counts[f.Loses] {
			f.Loses = loses
		}
	}
	null := p.loses(nil)
	f.NullIsOff = null != f.Loses && (null == losesValue || null == "")
	if p.claims[p.path].Required {
		parent, key := split(p.path)
		without := p.sampleMap(parent)
		delete(without, key)
		f.Required = !p.takesAt(parent, without)
	}
}
