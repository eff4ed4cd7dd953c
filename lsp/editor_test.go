package lsp

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cc-ls/cc-ls/internal/base/host"
)

// patience only ends a test that has already failed.
const patience = 30 * time.Second

const everyCapability = `{
	"workspace": {
		"workspaceEdit": {"documentChanges": true, "resourceOperations": ["rename"]},
		"inlayHint": {"refreshSupport": true}},
	"textDocument": {
		"publishDiagnostics": {"relatedInformation": true},
		"rename": {"prepareSupport": true},
		"hover": {"contentFormat": ["markdown"]},
		"completion": {"completionItem": {"snippetSupport": true, "documentationFormat": ["markdown"]}},
		"documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
		"codeAction": {
			"isPreferredSupport": true,
			"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}}}}`

type object = map[string]any

// editor is a fake editor in front of the real server. Its file names are relative to dir, which
// holds "home" and the workspace folder "my prøject".
type editor struct {
	t        testing.TB
	dir      string
	conn     jsonrpc2.Conn
	toServer io.WriteCloser
	served   chan error
	versions map[string]int32

	mutex          sync.Mutex
	news           chan struct{}
	diagnostics    map[string]protocol.PublishDiagnosticsParams
	received       map[string][]string // The parameters of other messages, by method.
	claudeVersions map[string]string   // By workspace folder. The one under "" is for all.
}

const (
	folder  = "my prøject/"
	agents  = folder + ".claude/agents/"
	skills  = folder + ".claude/skills/"
	digger  = agents + "digger.md"
	cfgFile = folder + ".cc-ls.yaml"
)

func agentText(name string, lines ...string) string {
	keys := append([]string{"name: " + name, "description: ログを調べる 😀"}, lines...)
	return "---\n" + strings.Join(keys, "\n") + "\n---\nDig.\n"
}

// newEditor writes the files of a txtar archive and starts a server, without initializing it.
func newEditor(t testing.TB, archive string) *editor {
	e := layOut(t, archive)
	serverIn, toServer := io.Pipe()
	fromServer, serverOut := io.Pipe()
	var log strings.Builder
	ctx, stop := context.WithCancel(context.WithoutCancel(t.Context()))
	done := make(chan struct{})
	go func() {
		options := Options{Dir: e.dir, Env: e.host().Env, Log: lockedWriter{&e.mutex, &log}}
		e.served <- Serve(ctx, serverIn, serverOut, options)
		close(done)
	}()
	e.connect(fromServer, toServer)
	t.Cleanup(func() {
		stop()
		<-done
		_ = serverIn.Close()
		_ = serverOut.Close()
		e.mutex.Lock()
		defer e.mutex.Unlock()
		if strings.Contains(log.String(), "\tpanic\t") {
			t.Error(log.String())
		}
	})
	return e
}

// startEditor also initializes the server, on the workspace folder and with every capability.
func startEditor(t testing.TB, archive string) *editor {
	e := newEditor(t, archive)
	e.initialize(nil)
	return e
}

func layOut(t testing.TB, archive string) *editor {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	e := &editor{
		t: t, dir: dir, served: make(chan error, 1), versions: map[string]int32{}, news: make(chan struct{}, 1),
		diagnostics: map[string]protocol.PublishDiagnosticsParams{}, received: map[string][]string{},
	}
	e.write(folder+".git/HEAD", "")
	e.write("home/.profile", "")
	for _, file := range txtar.Parse([]byte(archive)).Files {
		e.write(file.Name, string(file.Data))
	}
	return e
}

func (e *editor) host() host.Host {
	home := e.path("home")
	return host.Host{Dir: e.dir, Env: []string{"HOME=" + home, "USERPROFILE=" + home, "PATH=" + e.path("bin")}}
}

func (e *editor) connect(from io.Reader, to io.WriteCloser) {
	e.toServer = to
	e.conn = newConn(from, to, nil)
	e.conn.Go(context.WithoutCancel(e.t.Context()), func(ctx context.Context, request *jsonrpc2.Request) (any, error) {
		e.mutex.Lock()
		defer e.mutex.Unlock()
		select {
		case e.news <- struct{}{}:
		default:
		}
		method := strings.Clone(request.Method())
		if method == protocol.MethodTextDocumentPublishDiagnostics {
			var params protocol.PublishDiagnosticsParams
			err := protocol.Unmarshal(request.Params(), &params)
			e.diagnostics[e.name(params.URI)] = params
			return nil, err
		}
		e.received[method] = append(e.received[method], string(request.Params()))
		if request.IsCall() {
			// Reading must go on while the answer is written, as the pipes have no buffer.
			jsonrpc2.Async(ctx)
		}
		if method == protocol.MethodWorkspaceConfiguration {
			var params protocol.ConfigurationParams
			err := protocol.Unmarshal(request.Params(), &params)
			answers := make([]any, len(params.Items))
			for i, item := range params.Items {
				own := e.claudeVersions[e.name(orZero(item.ScopeURI))]
				answers[i] = object{"claudeVersion": cmp.Or(own, e.claudeVersions[""])}
			}
			return answers, err
		}
		return nil, nil
	})
}

func (e *editor) initialize(overrides object) {
	params := object{"capabilities": protocol.LSPAny(everyCapability), "workspaceFolders": []object{e.folder(folder)}}
	maps.Copy(params, overrides)
	e.call("initialize", params, nil)
	e.notify("initialized", object{})
	e.sync()
}

func (e *editor) path(name string) string   { return filepath.Join(e.dir, name) }
func (e *editor) uri(name string) uri.URI   { return uri.File(e.path(name)) }
func (e *editor) folder(name string) object { return object{"uri": e.uri(name), "name": name} }

func (e *editor) name(u uri.URI) string {
	return filepath.ToSlash(strings.TrimPrefix(pathOf(u), e.dir+string(filepath.Separator)))
}

func (e *editor) write(name, text string) {
	must(e.t, os.MkdirAll(filepath.Dir(e.path(name)), 0o755))
	must(e.t, os.WriteFile(e.path(name), []byte(text), 0o644))
}

func (e *editor) link(name, target string) {
	must(e.t, os.MkdirAll(filepath.Dir(e.path(name)), 0o755))
	if err := os.Symlink(e.path(target), e.path(name)); err != nil || !host.Exists(e.path(name)) {
		e.t.Skip("this system makes no links: ", err)
	}
}

func (e *editor) rename(from, to string) { must(e.t, os.Rename(e.path(from), e.path(to))) }
func (e *editor) remove(name string)     { must(e.t, os.RemoveAll(e.path(name))) }

func (e *editor) notify(method string, params any) {
	e.t.Helper()
	must(e.t, e.conn.Notify(e.t.Context(), method, params))
}

func (e *editor) try(method string, params, result any) error {
	ctx, cancel := context.WithTimeout(e.t.Context(), patience)
	defer cancel()
	var raw protocol.LSPAny
	_, err := e.conn.Call(ctx, method, params, &raw)
	if err != nil || result == nil || len(raw) == 0 {
		return err
	}
	return json.Unmarshal(raw, result)
}

func (e *editor) call(method string, params, result any) {
	e.t.Helper()
	must(e.t, e.try(method, params, result))
}

// sync returns once the server has handled every earlier message, and all that it sent has arrived.
func (e *editor) sync() {
	e.t.Helper()
	e.call("textDocument/hover", e.at("no-such-file", 0, 0), nil)
}

func (e *editor) about(name string) object { return object{"textDocument": object{"uri": e.uri(name)}} }

func (e *editor) at(name string, line, character uint32) object {
	params := e.about(name)
	params["position"] = protocol.Position{Line: line, Character: character}
	return params
}

func (e *editor) open(name, text string) {
	e.versions[name]++
	document := object{"uri": e.uri(name), "languageId": "anything", "version": e.versions[name], "text": text}
	e.notify("textDocument/didOpen", object{"textDocument": document})
}

func (e *editor) change(name string, changes ...object) {
	e.versions[name]++
	document := object{"uri": e.uri(name), "version": e.versions[name]}
	e.notify("textDocument/didChange", object{"textDocument": document, "contentChanges": changes})
}

func (e *editor) close(name string) { e.notify("textDocument/didClose", e.about(name)) }

func between(line, character, endLine, endCharacter uint32) protocol.Range {
	return protocol.Range{
		Start: protocol.Position{Line: line, Character: character},
		End:   protocol.Position{Line: endLine, Character: endCharacter},
	}
}

// await waits until a condition on what has arrived holds. The condition describes what it sees.
func (e *editor) await(condition func() (seen string, ok bool)) {
	e.t.Helper()
	deadline := time.NewTimer(patience)
	defer deadline.Stop()
	for {
		e.mutex.Lock()
		seen, ok := condition()
		e.mutex.Unlock()
		if ok {
			return
		}
		select {
		case <-e.news:
		case <-deadline.C:
			e.t.Fatal(seen)
		}
	}
}

// expect waits until the rules that a file breaks are exactly these.
func (e *editor) expect(name string, rules ...string) {
	e.t.Helper()
	e.sync()
	e.await(func() (string, bool) {
		var got []string
		for _, d := range e.diagnostics[name].Diagnostics {
			got = append(got, fmt.Sprint(d.Code))
		}
		return fmt.Sprintf("%s breaks %q, want %q", name, got, rules), slices.Equal(got, rules)
	})
}

// latest waits for the diagnostics of an open file's last version.
func (e *editor) latest(name string) (diagnostics []protocol.Diagnostic) {
	e.t.Helper()
	e.await(func() (string, bool) {
		version, _ := e.diagnostics[name].Version.Get()
		diagnostics = e.diagnostics[name].Diagnostics
		return "no diagnostics for the last version of " + name, version == e.versions[name]
	})
	return diagnostics
}

// expectMessage waits until the last message of a method holds some text.
func (e *editor) expectMessage(method, text string) {
	e.t.Helper()
	e.await(func() (string, bool) {
		all := e.received[method]
		hasCome := len(all) > 0 && strings.Contains(all[len(all)-1], text)
		return fmt.Sprintf("%s came with %q, want %q last", method, all, text), hasCome
	})
}

func (e *editor) count(method string) int {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return len(e.received[method])
}

func (e *editor) exitError() error {
	e.t.Helper()
	select {
	case err := <-e.served:
		return err
	case <-time.After(patience):
		e.t.Fatal("the server is still running")
		return nil
	}
}

type lockedWriter struct {
	mutex *sync.Mutex
	to    io.Writer
}

func (w lockedWriter) Write(p []byte) (int, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.to.Write(p)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}
