package catalog

import (
	"slices"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// Field describes one value of a file. Fields are static data: a function call in one would run
// at each start of cc-statusline.
type Field struct {
	Name  string // Empty for a list's item, or for a value under a name that the author chooses.
	Since Version
	// Earlier is how the value was read before Earlier.Until. Only its type, limits and cost count.
	Earlier *Field
	Until   Version

	Type     Type
	Or       *Field // Another form, tried when this one doesn't fit.
	Loose    Loose
	Refuses  TextFault
	Starts   string   // How a Text must begin.
	Ends     []string // The ways in which it may end.
	Forbids  string   // Characters that it must not have.
	Words    []string
	Synonyms []string // Accepted like Words, and not offered.
	Min, Max *Bound

	Check Check

	Fields   []*Field  // The keys of a Map.
	Variants []Variant // More keys, chosen by the value of the first of Fields.
	Each     *Field    // Each item of a List, or each value of a Map that Fields lacks.
	Keys     Subject   // What the keys of those values name.
	Closed   bool      // A Map in which any other key is a flaw.
	OneName  bool      // A Map that holds one name, with a map below it.
	Hooks    *HookRules

	// YieldsTo is the key for which this is another name. Beside that key, this one is not read.
	YieldsTo string
	// FedBy are the keys beside a List whose paths are added to it before it is judged.
	FedBy []Feed

	Required bool
	// BadIsFalse marks a Boolean that is true when absent, and false for any value that is not true.
	BadIsFalse bool
	// Unless is a key whose presence lifts Required. On a Map it lifts Each.
	Unless string
	Cost   Cost
	// Item names what a flaw anywhere below this value loses: "this hook".
	Item         string
	NullIsOff    bool  // null stands for no value, whatever Cost is.
	OtherVariant Cost  // With LosesFile, what a word that chooses no variant costs.
	Needs        Trust // A settings file with less is not obeyed in this.

	Values    Subject // What the value names.
	Harmless  bool    // It runs, allows, hides and substitutes nothing, so --fix may change it, with all below it.
	Limits    bool    // It holds something back, so --fix must not make a file load without it.
	Stakes    Stakes
	NeedsFork bool // It is read only beside "context: fork".
	Internal  bool // The client checks it, but it is not meant for people to write.

	Doc     string // What it does.
	Noun    string // What to call a value that has no key: "a hook handler".
	Accepts string // What it takes, as a phrase, where Wants would say too little.
	Without string // What follows when it is lost, as a clause. Empty when that is plain.
	IfBad   string // What follows from a bad value, where that is not Without.
	Unfound string // What follows when a name in it stands for nothing. Empty when that is no loss.
	Default string // The word that asks for what happens without the key. For a Boolean, "" is false.

	Lookalikes []Lookalike // Of a Map.
}

// Stakes is how much it matters when a value is lost.
type Stakes uint8

// The stakes.
const (
	Usual Stakes = iota
	Minor        // Little harm is done.
	// Vital marks a key that guards something or decides when a conversation compacts, with all below it.
	// Whoever writes it means it, wherever it stands and whichever release reads it.
	Vital
)

// Absent returns the word that asks for what happens without the key, or "".
func (f *Field) Absent() string {
	if f.Default == "" && f.Type == Boolean {
		return "false"
	}
	return f.Default
}

// Type is the form of a value.
type Type uint8

// The types.
const (
	Text Type = iota
	URL
	Word // One of Words.
	Boolean
	Number
	Integer
	Names // A list of text, or loosely one text. Each is split at commas and spaces.
	List
	Map
	Hooks // A map from events to Each.
	Any
)

// Loose is the ways in which the client bends a value to make it fit. A Strict kind has none.
type Loose uint8

// The ways to bend a value.
const (
	FromText    Loose = 1 << iota // "true" is a Boolean, and "12 turns" an Integer.
	Thousands                     // 150k is an Integer.
	AnyCase                       // Of a Word.
	AnySpelling                   // The key itself ignores case, "-" and "_".
	DropsBlank                    // Text of nothing but spaces.
	FromScalar                    // A number or a boolean is a Text.
	YesOrNo                       // yes, on, 1, no, off and 0 are Booleans, in any case and in quotes.
)

// TextFault is the things for which the client may refuse a text.
type TextFault uint16

// The faults of a text.
const (
	Empty TextFault = 1 << iota
	Blank
	LeadingDash
	LongName // Over MaxNameUnits.
	Colon
	NotPlainName    // Anything but letters, digits, "_" and "-".
	NotVariableName // Not the name of an environment variable.
	NotTimeOfDay
)

// Bound is the least or the most that a number can be.
type Bound struct {
	At   float64
	Open bool // At itself is out.
}

var (
	aboveZero = &Bound{Open: true}
	one       = &Bound{At: 1}
)

// Cost is what a bad value loses.
type Cost uint8

// The costs.
const (
	LosesItem Cost = iota // The nearest Item that the value is in, or else the value.
	LosesValue
	LosesFile
)

// Subject is what a value or a key names.
type Subject uint8

// The subjects.
const (
	NamesTools Subject = iota + 1
	NamesModels
	NamesAgents
	NamesSkills
	NamesServers
	NamesVariables
	NamesStyles
	NamesPermissions // The value is a permission rule.
)

// Variant is the keys that a map has when its first key is one of Words.
type Variant struct {
	Words    []string
	Implicit bool // It is also the variant of a map without that key.
	Fields   []*Field
}

// On returns the form in which a release reads the value.
func (f *Field) On(v Version) *Field {
	for f.Earlier != nil && v < f.Earlier.Until {
		f = f.Earlier
	}
	return f
}

// Find returns the field with exactly that name, or nil.
func Find(among []*Field, name string) *Field {
	for _, field := range among {
		if field.Name == name {
			return field
		}
	}
	return nil
}

// Variant returns the variant that a word chooses, or nil. No word chooses the implicit one.
func (f *Field) Variant(word string) *Variant {
	for i, variant := range f.Variants {
		if slices.Contains(variant.Words, word) || (word == "" && variant.Implicit) {
			return &f.Variants[i]
		}
	}
	return nil
}

var typePhrases = [...]string{
	Text:    "text",
	URL:     "a valid URL, such as http://localhost:8080/hook",
	Boolean: "true or false",
	Number:  "a number",
	Integer: "a whole number",
	Names:   "a list of text",
	List:    "a list",
	Map:     "a map",
	Hooks:   "a map from events to lists of hook groups",
	Any:     "any value",
}

// Wants says what the field takes, as a phrase.
func (f *Field) Wants() string {
	switch {
	case f.Accepts != "":
		return f.Accepts
	case f.Or != nil:
		return f.formPhrase() + ", or " + f.Or.Wants()
	}
	return f.formPhrase()
}

func (f *Field) formPhrase() string {
	phrase := typePhrases[f.Type]
	switch {
	case f.Refuses&(NotPlainName|NotVariableName) != 0:
		return "a plain name"
	case f.Refuses&NotTimeOfDay != 0:
		return `a time such as "22:00"`
	case f.Starts != "":
		return "text that starts with " + source.Quote(f.Starts)
	case f.Min != nil && f.Max != nil && f.Min.Open:
		return phrase + " above " + source.Thousands(int64(f.Min.At)) + ", up to " + source.Thousands(int64(f.Max.At))
	case f.Min != nil && f.Max != nil:
		return phrase + " from " + source.Thousands(int64(f.Min.At)) + " to " + source.Thousands(int64(f.Max.At))
	case f.Type == Word:
		return source.Either(f.Words)
	case f.Refuses&(Empty|Blank) != 0, f.Loose&DropsBlank != 0:
		return "non-empty text"
	case f.Each != nil && f.Each.Type == Map && f.Type == List:
		return phrase + " of maps"
	case f.Each != nil && (f.Each.Type == Text || f.Each.Type == Word):
		return phrase + " of text"
	case f.Min != nil && f.Min.Open:
		return phrase + " above " + source.Thousands(int64(f.Min.At))
	case f.Min != nil:
		return phrase + ", " + source.Thousands(int64(f.Min.At)) + " or more"
	}
	return phrase
}
