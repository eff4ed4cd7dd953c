//go:build e2e

package e2e

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"go.yaml.in/yaml/v4"
)

type action struct {
	Inputs map[string]struct{ Default string }
	Runs   struct{ Steps []actionStep }
}

type actionStep struct {
	If        string
	Run       string
	Env       map[string]string
	Directory string `yaml:"working-directory"`
}

var expression = regexp.MustCompile(`\$\{\{ (.+?) \}\}`)

// runAction NAME=VALUE... runs the steps of action.yml that are scripts, as a runner would. Each name
// is one that an expression may read. After "!", the last step must fail.
func runAction(ts *testscript.TestScript, fails bool, args []string) {
	var parsed action
	text := ts.ReadFile(filepath.Join(ts.Getenv("REPO"), "action.yml"))
	ts.Check(yaml.Unmarshal([]byte(text), &parsed))

	context := map[string]string{}
	evaluate := func(text string) string {
		return expression.ReplaceAllStringFunc(text, func(found string) string {
			value := ""
			for name := range strings.SplitSeq(expression.FindStringSubmatch(found)[1], " || ") {
				value = cmp.Or(value, context[name])
			}
			return value
		})
	}
	for _, arg := range args {
		name, value, _ := strings.Cut(arg, "=")
		context[name] = value
	}
	for name, input := range parsed.Inputs {
		if _, given := context["inputs."+name]; !given {
			context["inputs."+name] = evaluate(input.Default)
		}
	}

	var err error
	for _, step := range parsed.Runs.Steps {
		ts.Check(err)
		name, wanted, hasCondition := strings.Cut(step.If, " == ")
		if step.Run == "" || (hasCondition && "'"+context[name]+"'" != wanted) {
			continue
		}
		command := []string{"-C", filepath.Join(".", evaluate(step.Directory))}
		for name, value := range step.Env {
			command = append(command, name+"="+evaluate(value))
		}
		err = ts.Exec("env", append(command, "bash", "-eo", "pipefail", "-c", step.Run)...)
	}
	if (err != nil) != fails {
		ts.Fatalf("the last step gave %v", err)
	}
}

// setFrom NAME sets a variable to what the last command printed.
func setFrom(ts *testscript.TestScript, _ bool, args []string) {
	ts.Setenv(args[0], strings.TrimSpace(ts.ReadFile("stdout")))
}
