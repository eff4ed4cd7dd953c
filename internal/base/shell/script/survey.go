package script

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// Survey is what a command or a script takes from its surroundings, and how it ends.
type Survey struct {
	Code       string // Its text, without the lines that are comments.
	Reads      []Read
	Sets       map[string]bool
	Borrows    bool // It runs code from elsewhere as its own, which may set any variable.
	ReadsInput bool // It may read its standard input.
	TestsFiles bool // It asks whether some file is there.
	Exits      []Exit

	exitAt map[source.Span]int     // Into Exits.
	fed    map[syntax.Command]bool // Their input is not the script's own.
}

// Read is a use of a variable for which nothing else stands in.
type Read struct {
	Name    string
	Span    source.Span
	Careful bool // The author knows that it may be empty.
}

// Exit is a way in which a script ends.
type Exit struct {
	Status  string // Empty when it is worked out.
	Span    source.Span
	Said    string // The code just before it, if that prints something.
	OnMatch bool   // It follows straight on a grep that has found something.
}

// OfCommand surveys a shell command. It is nil for one that doesn't parse.
func OfCommand(text string) *Survey {
	file := parse(text)
	if file == nil {
		return nil
	}
	return surveyShell(text, file)
}

// OfFile surveys a script. It is nil for a language that we don't read.
func OfFile(name, text string) *Survey {
	first, _, _ := strings.Cut(text, "\n")
	if !strings.HasPrefix(first, "#!") {
		first = ""
	}
	ending := path.Ext(name)
	namesShell := slices.ContainsFunc(strings.Fields(strings.TrimPrefix(first, "#!")), IsShell)
	switch {
	case strings.Contains(first, "python"), strings.Contains(first, "node"):
		return surveyOther(text)
	case namesShell, ending == ".sh", ending == ".bash":
		return OfCommand(text)
	case slices.Contains([]string{".py", ".js", ".mjs", ".cjs", ".ts", ".mts"}, ending):
		return surveyOther(text)
	}
	return nil
}

func surveyShell(text string, file *syntax.File) *Survey {
	s := &Survey{
		Code:   withoutComments(text),
		Sets:   map[string]bool{},
		exitAt: map[source.Span]int{},
		fed:    map[syntax.Command]bool{},
	}
	s.ReadsInput = strings.Contains(s.Code, "stdin")
	s.TestsFiles = testForFile.In(s.Code)
	syntax.Walk(file, func(node syntax.Node) bool { return s.visit(text, node) })
	tested := map[string]bool{}
	for _, test := range testForValue.find(text) {
		tested[test.value.In(text)] = true
	}
	for i, read := range s.Reads {
		s.Reads[i].Careful = read.Careful || tested[read.Name]
	}
	return s
}

var (
	testForValue = NewPhrase(`-[nz] +"?\$\{?(\w+)`, "-n ", "-z ")
	testForFile  = NewPhrase(`(?:\[|\btest) +(?:! +)?-[xfersd] `, "[ ", "test ")
)

func (s *Survey) visit(text string, node syntax.Node) (descend bool) {
	switch node := node.(type) {
	case *syntax.Assign:
		if node.Name != nil {
			s.Sets[node.Name.Value] = true
		}
	case *syntax.BinaryArithm:
		if name, isName := node.X.(*syntax.Word); isName && node.Op == syntax.Assgn {
			s.Sets[name.Lit()] = true
		}
	case *syntax.WordIter:
		s.Sets[node.Name.Value] = true
	case *syntax.ParamExp:
		s.expansion(node)
		return false // What stands in for another variable is seldom needed.
	case *syntax.CallExpr:
		s.code(text, node)
		s.call(node)
	case *syntax.Stmt:
		s.fed[node.Cmd] = s.fed[node.Cmd] || slices.ContainsFunc(node.Redirs, givesInput)
	case *syntax.Subshell:
		s.exits(text, node.Stmts)
	case *syntax.File:
		for _, statement := range node.Stmts {
			s.exitOnMatch(statement)
		}
		s.exits(text, node.Stmts)
	case *syntax.Block:
		s.exits(text, node.Stmts)
	case *syntax.IfClause:
		s.exits(text, node.Then)
	case *syntax.CaseItem:
		s.exits(text, node.Stmts)
	case *syntax.WhileClause:
		s.exits(text, node.Do)
	case *syntax.ForClause:
		s.exits(text, node.Do)
	case *syntax.BinaryCmd:
		s.fed[node.Y.Cmd] = node.Op == syntax.Pipe && isPrint(firstOf(node.X))
		s.exits(text, []*syntax.Stmt{lastOf(node.X), node.Y})
	}
	return true
}

func givesInput(redirect *syntax.Redirect) bool { return redirect.Op == syntax.WordHdoc }

func isPrint(s *syntax.Stmt) bool {
	call, isCall := s.Cmd.(*syntax.CallExpr)
	return isCall && len(call.Args) > 0 && slices.Contains([]string{"echo", "printf"}, call.Args[0].Lit())
}

// code takes in a program that a call spells out, as after "sh -c" or "node -e".
func (s *Survey) code(text string, call *syntax.CallExpr) {
	if len(call.Args) < 3 {
		return
	}
	program := call.Args[0].Lit()
	flag := call.Args[1].Lit()
	switch {
	case TakesCommand(program, flag):
		s.takeInner(parseInner(text, call.Args[2]))
	case program == "node" && flag == "-e", strings.HasPrefix(program, "python") && flag == "-c":
		s.takeOther(text, spanOf(call.Args[2]))
		s.fed[call] = true // Its code says whether it reads.
	}
}

func (s *Survey) takeInner(command *innerCommand) {
	switch {
	case command == nil:
	case command.isDouble: // Its variables are the outer shell's.
		for _, exit := range surveyShell(command.text, command.file).Exits {
			exit.Span = command.inOuter(exit.Span)
			s.addExit(exit)
		}
	default:
		syntax.Walk(command.file, func(node syntax.Node) bool { return s.visit(command.text, node) })
	}
}

func firstOf(s *syntax.Stmt) *syntax.Stmt {
	if chain, isChain := s.Cmd.(*syntax.BinaryCmd); isChain {
		return firstOf(chain.X)
	}
	return s
}

func lastOf(s *syntax.Stmt) *syntax.Stmt {
	if chain, isChain := s.Cmd.(*syntax.BinaryCmd); isChain {
		return chain.Y
	}
	return s
}

var trimmings = []syntax.ParExpOperator{
	syntax.RemSmallPrefix, syntax.RemLargePrefix, syntax.RemSmallSuffix, syntax.RemLargeSuffix,
}

func (s *Survey) expansion(p *syntax.ParamExp) {
	if p.Param == nil || !syntax.ValidName(p.Param.Value) {
		return
	}
	name := p.Param.Value
	switch {
	case p.Exp == nil, slices.Contains(trimmings, p.Exp.Op):
		s.read(Read{Name: name, Span: spanOf(p)})
	case p.Exp.Op == syntax.AssignUnset, p.Exp.Op == syntax.AssignUnsetOrNull:
		s.Sets[name] = true
	case hasDefault(p) && p.Exp.Word == nil:
		s.read(Read{Name: name, Span: spanOf(p), Careful: true})
	default:
		s.ReadsInput = s.ReadsInput || (p.Exp.Word != nil && p.Exp.Word.Lit() == "")
	}
}

// read keeps the first use of each variable.
func (s *Survey) read(use Read) {
	const most = 500
	isKnown := slices.ContainsFunc(s.Reads, func(other Read) bool { return other.Name == use.Name })
	if !isKnown && len(s.Reads) < most {
		s.Reads = append(s.Reads, use)
	}
}

func readsInput(call *syntax.CallExpr) bool {
	switch call.Args[0].Lit() {
	case "cat", "jq", "read", "python", "python3", "node":
		return true
	case "grep", "sed", "awk": // After the pattern comes a file.
		isFlag := func(arg *syntax.Word) bool { return strings.HasPrefix(arg.Lit(), "-") }
		return len(slices.DeleteFunc(slices.Clone(call.Args[1:]), isFlag)) <= 1
	}
	return false
}

func (s *Survey) call(call *syntax.CallExpr) {
	if len(call.Args) == 0 {
		return
	}
	program := call.Args[0].Lit()
	s.ReadsInput = s.ReadsInput || (readsInput(call) && !s.fed[call])
	switch program {
	case ".", "source", "eval":
		s.Borrows = true
	case "read", "mapfile", "readarray", "getopts", "printf", "env":
		for _, arg := range call.Args[1:] {
			if first, isText := arg.Parts[0].(*syntax.Lit); isText {
				name, _, _ := strings.Cut(first.Value, "=")
				s.Sets[name] = true
			}
		}
	case "exit", "return":
		exit := Exit{Span: spanOf(call)}
		if len(call.Args) > 1 {
			exit.Status = call.Args[1].Lit()
			exit.Span = spanOf(call.Args[1])
		}
		s.addExit(exit)
	}
}

// exits notes what is printed just before each exit in a list of statements.
func (s *Survey) exits(text string, list []*syntax.Stmt) {
	said := ""
	for _, statement := range list {
		call, isCall := statement.Cmd.(*syntax.CallExpr)
		if !isCall || len(call.Args) == 0 {
			said = ""
			continue
		}
		program := call.Args[0].Lit()
		switch {
		case isPrint(statement):
			said += spanOf(call).In(text) + "\n"
		case program == "exit" && len(call.Args) == 2:
			s.addExit(Exit{Status: call.Args[1].Lit(), Span: spanOf(call.Args[1]), Said: said})
		default:
			said = ""
		}
	}
}

func (s *Survey) addExit(exit Exit) {
	at, isKnown := s.exitAt[exit.Span]
	switch {
	case !isKnown:
		s.exitAt[exit.Span] = len(s.Exits)
		s.Exits = append(s.Exits, exit)
	case s.Exits[at].Said == "":
		s.Exits[at].Said = exit.Said
	}
}
