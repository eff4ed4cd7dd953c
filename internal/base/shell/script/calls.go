package script

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// Outline is the calls of a command, and whether it is more than a plain list of them.
type Outline struct {
	Calls [][]source.Span // The words of each, without the variables that are set in front.
	// Intricate is the first group, default of a variable, or word that is all another command's output.
	Intricate source.Span
	// IsChain says that each call runs only if the one before has worked, and nothing provides for a failure.
	IsChain bool
}

// OutlineOf returns the zero Outline for a command that doesn't parse.
func OutlineOf(command string) Outline {
	var outline Outline
	file := parse(command)
	if file == nil {
		return outline
	}
	outline.IsChain = len(file.Stmts) == 1 && isChain(file.Stmts[0])
	syntax.Walk(file, func(node syntax.Node) bool {
		call, isCall := node.(*syntax.CallExpr)
		if isCall && len(call.Args) > 0 {
			words := make([]source.Span, len(call.Args))
			for i, arg := range call.Args {
				words[i] = spanOf(arg)
			}
			outline.Calls = append(outline.Calls, words)
		}
		if outline.Intricate == (source.Span{}) && isIntricate(node) {
			outline.Intricate = spanOf(node)
		}
		return true
	})
	return outline
}

func isChain(s *syntax.Stmt) bool {
	switch command := s.Cmd.(type) {
	case *syntax.CallExpr:
		return len(command.Args) > 0 && !slices.Contains([]string{"[", "test"}, command.Args[0].Lit())
	case *syntax.BinaryCmd:
		return command.Op != syntax.OrStmt && isChain(command.Y) && isChain(command.X)
	}
	return false
}

func isIntricate(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.Subshell, *syntax.Block, *syntax.ProcSubst:
		return true
	case *syntax.ParamExp:
		return node.Exp != nil
	case *syntax.CallExpr:
		return slices.ContainsFunc(node.Args, func(arg *syntax.Word) bool { return hasOutput(arg.Parts) })
	}
	return false
}

// hasOutput leaves out output that stands in quotes with other text, and a here-document that is only printed.
func hasOutput(parts []syntax.WordPart) bool {
	return slices.ContainsFunc(parts, func(part syntax.WordPart) bool {
		switch part := part.(type) {
		case *syntax.DblQuoted:
			return len(part.Parts) == 1 && hasOutput(part.Parts)
		case *syntax.CmdSubst:
			return len(part.Stmts) > 0 && !slices.ContainsFunc(part.Stmts[0].Redirs, isHereDocument)
		}
		return false
	})
}

func isHereDocument(redirect *syntax.Redirect) bool { return redirect.Hdoc != nil }
