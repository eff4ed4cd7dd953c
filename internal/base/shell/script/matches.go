package script

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// exitOnMatch notes an exit that a statement takes as soon as grep has found something.
func (s *Survey) exitOnMatch(statement *syntax.Stmt) {
	switch command := statement.Cmd.(type) {
	case *syntax.BinaryCmd:
		if command.Op == syntax.AndStmt && endsInGrep(command.X) {
			s.addExitOnMatch(command.Y)
		}
		if command.Op == syntax.OrStmt {
			s.exitOnMatch(command.X)
		}
	case *syntax.IfClause:
		for clause := command; clause != nil; clause = clause.Else {
			if len(clause.Cond) == 1 && len(clause.Then) == 1 && endsInGrep(clause.Cond[0]) {
				s.addExitOnMatch(clause.Then[0])
			}
		}
	}
}

func (s *Survey) addExitOnMatch(statement *syntax.Stmt) {
	call, isCall := statement.Cmd.(*syntax.CallExpr)
	if isCall && len(call.Args) == 2 && call.Args[0].Lit() == "exit" {
		s.addExit(Exit{Status: call.Args[1].Lit(), Span: spanOf(call.Args[1]), OnMatch: true})
	}
}

func endsInGrep(statement *syntax.Stmt) bool {
	if statement.Negated {
		return false
	}
	switch command := statement.Cmd.(type) {
	case *syntax.BinaryCmd:
		return command.Op != syntax.OrStmt && endsInGrep(command.Y)
	case *syntax.CallExpr:
		return len(command.Args) > 0 && slices.Contains([]string{"grep", "egrep", "rg"}, command.Args[0].Lit())
	}
	return false
}
