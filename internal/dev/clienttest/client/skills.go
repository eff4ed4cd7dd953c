package client

import "strings"

// Command is an entry of the menu that the user sees after "/".
type Command struct {
	Name, Description, ArgumentHint string
	Aliases                         []string
}

// Skills is what a session makes of skills and commands, its own included.
type Skills struct {
	Menu    []Command
	Listing []string // The entries that the model is given, each after its "- ".
}

// LoadSkills starts the client on a project's files, with room for every description. It runs none of them.
func (r Release) LoadSkills(files map[string]string) (Skills, error) {
	session, prompts, err := r.start(files, "SLASH_COMMAND_TOOL_CHAR_BUDGET=100000000")
	_, listing, _ := strings.Cut(prompts, "for use with the Skill tool:\n")
	skills := Skills{Menu: session.Commands}
	for part := range strings.SplitSeq(listing, "\n- ") {
		// On older releases a description keeps its line breaks, and may hold a list.
		line, _, _ := strings.Cut(part, "\n")
		if len(skills.Listing) > 0 && !strings.Contains(line, ": ") {
			skills.Listing[len(skills.Listing)-1] += "\n- " + part
		} else {
			skills.Listing = append(skills.Listing, part)
		}
	}
	return skills, err
}
