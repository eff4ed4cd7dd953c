package transcript

import "strings"

// fields are the parts of a line that decide its Kind.
type fields struct {
	Record
	recordType, subtype, tag, querySource, leaf string
	opening                                     string // The start of the first text, as it is written in JSON.
	generated, failed, hasResult, rewound       bool
	hasStopReason                               bool
}

// record returns what the fields tell.
func (f *fields) record() Record {
	f.Kind = f.kind()
	switch f.Kind {
	case Prompt, Shell:
		f.FromUser = !f.hasResult && !f.opens("<task-notification>")
		f.IsResult = f.hasResult
	case Reply:
		f.Early = !f.hasStopReason
	case Rewind:
		f.Parent = f.leaf
	case ModelPick:
		f.AskedModel = pickedModel(f.opening)
	default:
	}
	return f.Record
}

func (f *fields) opens(marker string) bool { return strings.HasPrefix(f.opening, marker) }

func (f *fields) kind() Kind {
	switch f.recordType {
	case "assistant":
		return f.assistantKind()
	case "user":
		return f.userKind()
	case "system":
		return f.systemKind()
	case "custom-title":
		return Renamed
	case "continued-in":
		return Moved
	case "last-prompt":
		if f.rewound {
			return Rewind
		}
	case "api-request":
		if strings.HasPrefix(f.querySource, "repl_main_thread") || f.querySource == "sdk" {
			return Request
		}
	}
	return Other
}

func (f *fields) assistantKind() Kind {
	switch {
	case f.failed:
		return TurnBreak
	case f.Model == "<synthetic>":
		return Other
	}
	return Reply
}

func (f *fields) userKind() Kind {
	switch {
	case f.opens("[Request interrupted by user"):
		return TurnBreak
	case f.opens("<command-name>/model<"), f.opens(modelSet), f.opens(modelKept):
		return ModelPick
	case f.opens("<local-command-caveat>"):
		return Caveat
	case f.opens("<bash-input>"), f.opens("<bash-stdout>"), f.opens("<bash-stderr>"):
		return Shell
	// A command that the client handles itself opens with its name; one for the model doesn't.
	case f.generated, f.opens("<command-name>"), f.opens("<local-command-"):
		return Aside
	}
	return Prompt
}

func (f *fields) systemKind() Kind {
	switch {
	case f.subtype == "compact_boundary":
		return Boundary
	case f.subtype == "turn_duration":
		return TurnEnd
	case f.subtype != "informational":
		return Other
	// The first releases have no tag. The second wording is an editor's, whose summary waits for the next prompt.
	case f.tag == "compacted_while_away":
		return IdleNotice
	case f.opens("Compacted while idle"), f.opens("Compacted using a summary written while"):
		return IdleNotice
	case f.opens("Compacted because the prompt cache expired"), f.opens("Resumed from a summary"):
		return SavingNotice
	}
	return Other
}

// How /model begins its answer.
const (
	modelSet  = "<local-command-stdout>Set model to "
	modelKept = "<local-command-stdout>Kept model as "
)

// pickedModel turns the "Sonnet 5.6" of an answer from /model into the form of an ID.
func pickedModel(opening string) string {
	shown, answers := strings.CutPrefix(opening, modelSet)
	if !answers {
		shown, answers = strings.CutPrefix(opening, modelKept)
	}
	if !answers {
		return ""
	}
	// The name is in backticks, or in bold.
	shown = strings.TrimPrefix(strings.TrimPrefix(shown, "`"), `\u001b[1m`)
	end := strings.IndexAny(shown, "`\\(<")
	if end < 0 {
		return ""
	}
	name := strings.ReplaceAll(strings.TrimSpace(strings.ToLower(shown[:end])), " ", "-")
	return "claude-" + strings.TrimPrefix(name, "claude-")
}
