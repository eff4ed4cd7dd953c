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
	return Skills{Menu: session.Commands, Listing: strings.Split(listing, "\n- ")}, err
}
