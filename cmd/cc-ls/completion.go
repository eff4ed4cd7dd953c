package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/cc-ls/cc-ls/internal/lint/rules"
)

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"One of ${enum}."`
	// The scripts ask the program itself, so they never go stale.
	Line *string `hidden:"" help:"Print what may complete this command line."`
}

// Each script falls back on file names when there is no candidate.
const (
	bashScript = `_cc_ls() {
  COMPREPLY=($(cc-ls completion bash --line="${COMP_LINE:0:COMP_POINT}"))
}
complete -o default -F _cc_ls cc-ls
`
	zshScript = `_cc_ls() {
  local -a found=($(cc-ls completion zsh --line="$LBUFFER"))
  if (( $#found )); then compadd -a found; else _files; fi
}
compdef _cc_ls cc-ls
`
	fishScript = `complete -c cc-ls -a '(cc-ls completion fish --line=(commandline -cp))'
`
)

func (c *completionCommand) Run(p *process) error {
	if c.Line == nil {
		_, err := fmt.Fprint(p.stdout, map[string]string{
			"bash": bashScript,
			"zsh":  zshScript,
			"fish": fishScript,
		}[c.Shell])
		return err
	}
	words := strings.Split(*c.Line, " ")
	typed := words[len(words)-1]
	for _, candidate := range candidates(newParser("").Model.Node, words[:len(words)-1], typed) {
		if candidate != "" && strings.HasPrefix(candidate, typed) {
			fmt.Fprintln(p.stdout, candidate)
		}
	}
	return nil
}

func candidates(node *kong.Node, before []string, typed string) []string {
	for _, word := range before {
		if at := slices.IndexFunc(node.Children, func(child *kong.Node) bool { return child.Name == word }); at >= 0 {
			node = node.Children[at]
		}
	}
	var found []string
	for _, flag := range slices.Concat(node.AllFlags(true)...) {
		name := "--" + flag.Name
		if len(before) > 0 && before[len(before)-1] == name && !flag.IsBool() {
			return flag.EnumSlice()
		}
		if strings.HasPrefix(typed, "-") {
			found = append(found, name)
		}
	}
	for _, child := range node.Children {
		found = append(found, child.Name)
	}
	for _, argument := range node.Positional {
		found = append(found, argument.EnumSlice()...)
	}
	if node.Name == "rule" {
		for _, rule := range rules.All() {
			found = append(found, rule.Name)
		}
	}
	return found
}
