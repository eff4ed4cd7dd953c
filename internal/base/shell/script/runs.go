package script

import (
	"maps"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// Run is a file that a command runs.
type Run struct {
	Path                 // From the folder that the command has changed to, if it has.
	Span     source.Span // The word.
	Unquoted source.Span // A variable in the word, or in the cd before it, whose value is split at spaces.
	AfterCd  bool        // Path is not all in the word.
	Via      string      // The program that reads the file, or "" when it is run by its path.
	Doubts

	quoted source.Span // The command in double quotes that it is part of, if any.
}

// QuoteAt returns how a double quote is written at the run's word, or at its variable.
func (r Run) QuoteAt(span source.Span) string {
	if r.quoted.Start < span.Start && span.Start < r.quoted.End {
		return `\"`
	}
	return `"`
}

// Doubts are the reasons why a command may work as it is meant to, though the file looks wrong.
type Doubts struct {
	Tested     bool // The command first asks whether a file is there.
	ModeTested bool // It asks whether one can be run.
	Optional   bool // It may do without the file, or find it under another name.
	Prepared   bool // What comes first may make the file, or change it.
}

// mostRuns is more than any real command has. It bounds the work of those who compare them.
const mostRuns = 50

// Runs returns the files that a command runs, as far as it can be followed.
func Runs(command string) []Run {
	file := parse(command)
	if file == nil {
		return nil
	}
	r := &reader{text: command, own: surveyShell(command, file).Sets}
	r.statements(file.Stmts)
	return r.runs
}

// reader follows a command from its start.
type reader struct {
	text     string
	own      map[string]bool // The variables that the command sets.
	runs     []Run
	dir      word // The zero word is the folder in which the command starts.
	lost     bool // We don't know the folder.
	inQuotes bool // The text stands in double quotes in the whole command.
	doubts   Doubts
	written  []string // The names of the files that output has been sent to.
}

func (r *reader) statements(list []*syntax.Stmt) {
	for _, statement := range list {
		dir := r.dir
		r.statement(statement)
		if r.dir != dir && !leavesOnFailure(statement) {
			r.dir.unquoted = source.Span{} // Had the cd failed, the rest would run where the command started.
		}
	}
}

// leavesOnFailure reports whether a statement ends in "|| exit".
func leavesOnFailure(s *syntax.Stmt) bool {
	chain, isChain := s.Cmd.(*syntax.BinaryCmd)
	return isChain && chain.Op == syntax.OrStmt && finalExit(chain.Y) != nil
}

func exitsWithFailure(s *syntax.Stmt) bool {
	exit := finalExit(s)
	return exit != nil && (len(exit.Args) == 1 || exit.Args[1].Lit() != "0")
}

// finalExit returns the exit that a statement is or ends in, or nil.
func finalExit(s *syntax.Stmt) *syntax.CallExpr {
	switch command := s.Cmd.(type) {
	case *syntax.Block:
		if len(command.Stmts) > 0 {
			return finalExit(command.Stmts[len(command.Stmts)-1])
		}
	case *syntax.CallExpr:
		if len(command.Args) > 0 && command.Args[0].Lit() == "exit" {
			return command
		}
	}
	return nil
}

func (r *reader) statement(s *syntax.Stmt) {
	switch command := s.Cmd.(type) {
	case *syntax.CallExpr:
		r.substitutions(command)
		r.call(command)
	case *syntax.BinaryCmd:
		r.binary(command)
	case *syntax.Block:
		r.statements(command.Stmts)
	case *syntax.Subshell:
		r.apart(command.Stmts...)
	case *syntax.TimeClause:
		if command.Stmt != nil {
			r.statement(command.Stmt)
		}
	case *syntax.IfClause:
		for clause := command; clause != nil; clause = clause.Else {
			r.condition(clause)
			r.perhaps(clause.Then...)
		}
	case *syntax.CaseClause:
		r.doubts.Optional = true
		for _, item := range command.Items {
			r.perhaps(item.Stmts...)
		}
	case *syntax.TestClause:
		r.test(strings.Fields(spanOf(command).In(r.text)))
	case *syntax.DeclClause:
		r.substitutions(command)
	default:
		r.loseTrack()
	}
	for _, redirect := range s.Redirs {
		r.written = append(r.written, path.Base(readWord(r.text, redirect.Word).Rest))
	}
}

func (r *reader) binary(b *syntax.BinaryCmd) {
	switch {
	case b.Op == syntax.AndStmt:
		r.statement(b.X)
		r.statement(b.Y)
	case b.Op != syntax.OrStmt:
		r.apart(b.X)
		r.apart(b.Y)
	case r.isInert(b.Y) && exitsWithFailure(b.Y):
		r.statement(b.X)
	case r.isInert(b.Y):
		r.mayFail(b.X)
	default:
		r.alternatives(b.X, b.Y)
	}
}

func (r *reader) condition(clause *syntax.IfClause) {
	if clause.Else == nil {
		r.mayFail(clause.Cond...)
		return
	}
	r.alternatives(clause.Cond...)
}

// alternatives follows statements of which any one may do, so that none of their files need work.
func (r *reader) alternatives(list ...*syntax.Stmt) {
	count := len(r.runs)
	r.perhaps(list...)
	r.runs = r.runs[:count]
}

// apart follows statements that run in a shell of their own.
func (r *reader) apart(list ...*syntax.Stmt) {
	dir := r.dir
	lost := r.lost
	r.statements(list)
	r.dir = dir
	r.lost = lost
}

// perhaps follows statements that may not run.
func (r *reader) perhaps(list ...*syntax.Stmt) {
	dir := r.dir
	r.statements(list)
	r.lost = r.lost || r.dir != dir
}

// mayFail follows statements whose failure the author has provided for.
func (r *reader) mayFail(list ...*syntax.Stmt) {
	count := len(r.runs)
	for _, statement := range list {
		r.statement(statement)
	}
	for i := count; i < len(r.runs); i++ {
		r.runs[i].Optional = true
	}
}

func (r *reader) loseTrack() {
	r.lost = true
	r.doubts.Prepared = true
}

func (r *reader) isInert(s *syntax.Stmt) bool {
	switch command := s.Cmd.(type) {
	case *syntax.CallExpr:
		return len(command.Args) > 0 && slices.Contains(inertPrograms, command.Args[0].Lit())
	case *syntax.Block:
		return !slices.ContainsFunc(command.Stmts, func(inner *syntax.Stmt) bool { return !r.isInert(inner) })
	}
	return false
}

func (r *reader) substitutions(command syntax.Command) {
	syntax.Walk(command, func(node syntax.Node) bool {
		inner, isSubstitution := node.(*syntax.CmdSubst)
		if isSubstitution && !inner.Backquotes && !isOutputOf(inner, GitRoot) {
			r.apart(inner.Stmts...)
		}
		return !isSubstitution
	})
}

func (r *reader) call(call *syntax.CallExpr) {
	if len(call.Args) == 0 {
		return
	}
	words := make([]word, len(call.Args))
	texts := make([]string, len(call.Args))
	for i, arg := range call.Args {
		words[i] = readWord(r.text, arg)
		words[i].known = words[i].known && !r.own[words[i].From]
		texts[i] = words[i].text()
	}
	program := texts[0]
	target, runsFile := FindTarget(texts)
	switch {
	case program == "cd":
		r.changeFolder(words[1:])
	case program == "command" && len(texts) > 1 && texts[1] == "cd":
		r.changeFolder(words[2:])
	case program == "[", program == "test":
		r.test(texts)
	case program == "which", program == "type", program == "command" && slices.Contains(texts, "-v"):
		r.doubts.Optional = true
		if strings.Contains(texts[len(texts)-1], "/") {
			r.test([]string{"-x"})
		}
	case len(texts) > 2 && TakesCommand(program, texts[1]):
		r.inner(call.Args[2])
	case runsFile:
		r.run(words[target.Index], target)
	case !slices.Contains(inertPrograms, program):
		r.doubts.Prepared = true
	}
	if slices.Contains([]string{".", "source", "eval", "pushd", "popd", "builtin"}, program) {
		r.loseTrack()
	}
}

func (r *reader) changeFolder(args []word) {
	if len(args) != 1 || !args[0].known || strings.HasPrefix(args[0].text(), "-") {
		r.lost = true
		return
	}
	next := args[0]
	if next.IsRelative() {
		next.unquoted = r.dir.unquoted
	} else {
		r.lost = false
	}
	next.Path = next.under(r.dir.Path)
	r.dir = next
}

func (r *reader) test(words []string) {
	r.doubts.Optional = true
	for _, operator := range words {
		if slices.Contains([]string{"-x", "-f", "-e", "-r", "-s", "-d"}, operator) {
			r.doubts.Tested = true
		}
	}
	r.doubts.ModeTested = r.doubts.ModeTested || slices.Contains(words, "-x")
}

// inner follows the command that another shell is given.
func (r *reader) inner(written *syntax.Word) {
	command := parseInner(r.text, written)
	if command == nil || (command.isDouble && r.inQuotes) {
		r.doubts.Prepared = true
		return
	}
	maps.Copy(r.own, surveyShell(command.text, command.file).Sets)
	outer := *r
	r.text = command.text
	r.inQuotes = r.inQuotes || command.isDouble
	r.apart(command.file.Stmts...)
	r.text = outer.text
	r.inQuotes = outer.inQuotes
	if !command.isDouble {
		return
	}
	for i := len(outer.runs); i < len(r.runs); i++ {
		run := &r.runs[i]
		run.Span = command.inOuter(run.Span)
		run.Unquoted = command.inOuter(run.Unquoted)
		run.quoted = spanOf(written)
	}
}

func (r *reader) run(file word, target Target) {
	if !file.known || (file.IsRelative() && r.lost) || len(r.runs) == mostRuns {
		r.doubts.Prepared = true
		return
	}
	run := Run{Path: file.under(r.dir.Path), Span: file.span, Unquoted: file.unquoted, Via: target.Via}
	run.Doubts = r.doubts
	if file.IsRelative() && r.dir.known {
		run.AfterCd = true
		run.Unquoted = r.dir.unquoted
	}
	run.AfterCd = run.AfterCd || file.saysHere
	if r.own["IFS"] {
		run.Unquoted = source.Span{}
	}
	run.Optional = run.Optional || target.Inexact
	run.Prepared = run.Prepared || slices.Contains(r.written, path.Base(file.Rest))
	r.runs = append(r.runs, run)
}
