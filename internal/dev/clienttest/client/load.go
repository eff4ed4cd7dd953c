package client

import (
	"regexp"
	"slices"
	"strings"
)

// Loader asks a release which agents it makes of files.
type Loader struct {
	Release
	// Bare is a session without any files.
	Bare Session
}

// NewLoader starts the client once, to learn its built-in agents.
func (r Release) NewLoader() (*Loader, error) {
	bare, err := r.load(nil)
	return &Loader{r, bare}, err
}

// Load returns the agents that the client makes of a project's files. It starts none of them.
// A project with a plugin's manifest is loaded as a plugin too.
func (l *Loader) Load(files map[string]string) ([]Agent, error) {
	session, err := l.load(files)
	return slices.DeleteFunc(session.Agents, func(a Agent) bool { return slices.Contains(l.Bare.Agents, a) }), err
}

func (r Release) load(files map[string]string) (Session, error) {
	session, prompts, err := r.start(files)
	for i, agent := range session.Agents {
		session.Agents[i].Tools = listedTools(prompts, agent.Name)
	}
	return session, err
}

// Sent returns all that the model is sent when a session starts in a project.
func (r Release) Sent(files map[string]string) (string, error) {
	_, prompts, err := r.start(files)
	return prompts, err
}

// start runs one turn in a project, and also returns all that the model was sent.
func (r Release) start(files map[string]string, env ...string) (Session, string, error) {
	var prompts strings.Builder
	box, err := r.NewSandbox(func(request Request) Reply {
		prompts.WriteString(request.Text())
		return Reply{}
	})
	if err != nil {
		return Session{}, "", err
	}
	defer box.Close()
	if err := box.Write(files); err != nil {
		return Session{}, "", err
	}
	// A long list of agents must not make the client compact, or refuse the prompt.
	box.Env = slices.Concat(box.Env, env, []string{"DISABLE_COMPACT=1"})
	var args []string
	if _, ok := files[".claude-plugin/plugin.json"]; ok {
		args = []string{"--plugin-dir", box.Project}
	}
	session, err := box.RunTurn(args...)
	return session, prompts.String(), err
}

var toolsSuffix = regexp.MustCompile(`(?s) \(Tools: (.*?)\)(?:\n- |\n\n|\n<|\n?\z)`)

// listedTools reads an agent's tools from its entry in the prompt: "- name: description (Tools: …)".
func listedTools(prompt, name string) string {
	_, entry, _ := strings.Cut(prompt, "\n- "+name+": ")
	match := toolsSuffix.FindStringSubmatch(entry)
	if match == nil {
		return ""
	}
	return match[1]
}
