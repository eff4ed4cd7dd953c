package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

func expectCode(t *testing.T, err error, want jsonrpc2.Code) {
	t.Helper()
	failure, ok := errors.AsType[*jsonrpc2.Error](err)
	if !ok || failure.Code != want {
		t.Errorf("got %v, want an error with code %d", err, want)
	}
}

func TestLifeCycle(t *testing.T) {
	e := newEditor(t, "")
	expectCode(t, e.try("textDocument/hover", e.at(digger, 0, 0), nil), jsonrpc2.ServerNotInitialized)
	e.open(digger, agentText("digger", typo))
	e.initialize(nil)
	e.expect(digger)
	expectCode(t, e.try("initialize", object{"capabilities": object{}}, nil), jsonrpc2.InvalidRequest)
	e.call("shutdown", nil, nil)
	expectCode(t, e.try("textDocument/hover", e.at(digger, 0, 0), nil), jsonrpc2.InvalidRequest)
	e.notify("exit", nil)
	equal(t, e.exitError(), nil)
}

func TestExitWithoutShutdown(t *testing.T) {
	e := startEditor(t, "")
	e.notify("exit", nil)
	equal(t, e.exitError(), ErrNoShutdown)
}

func TestEndsWhenItsInputCloses(t *testing.T) {
	e := startEditor(t, "")
	must(t, e.toServer.Close())
	equal(t, e.exitError(), nil)
}

// startProcess stands in for the editor's process.
func startProcess(t *testing.T) (pid int, end func()) {
	if runtime.GOOS == "windows" {
		t.Skip("there, closed input is the only sign")
	}
	t.Parallel()
	process := exec.Command("cat")
	stdin, err := process.StdinPipe()
	must(t, err)
	must(t, process.Start())
	return process.Process.Pid, func() { must(t, errors.Join(stdin.Close(), process.Wait())) }
}

func TestEndsWhenTheEditorDies(t *testing.T) {
	pid, end := startProcess(t)
	e := newEditor(t, "")
	e.initialize(object{"processId": pid})
	end()
	equal(t, e.exitError(), nil)
}

func frame(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }

func TestEndsWithTheEditorThoughItsOutputIsUnread(t *testing.T) {
	pid, end := startProcess(t)
	e := layOut(t, "")
	open := fmt.Sprintf(`{"textDocument": {"uri": %q, "text": %q}}`, e.uri(digger), agentText("digger", typo))
	input := frame(fmt.Sprintf(`{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"processId": %d, "capabilities": {}}}`, pid)) +
		frame(`{"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": `+open+`}`)
	output, serverOut := io.Pipe()
	defer output.Close()
	go func() {
		e.served <- Serve(t.Context(), strings.NewReader(input), serverOut, Options{Env: e.host().Env})
	}()

	// The answer to initialize, and then one byte of the diagnostics.
	_, err := output.Read(make([]byte, 1<<16))
	must(t, err)
	_, err = output.Read(make([]byte, 1))
	must(t, err)
	end()
	equal(t, e.exitError(), nil)
}

func TestJSONThatIsNoMessageIsRefused(t *testing.T) {
	for _, body := range []string{
		`{}`, `[]`, `[1]`, `5`, `null`, `"a"`, `{"id": 1}`,
		`{"jsonrpc": "2.0", "method": 5}`, `{"jsonrpc": "2.0", "id": {}, "method": "a"}`,
	} {
		var output strings.Builder
		input := frame(body) + frame(`{"jsonrpc": "2.0", "id": 7, "method": "shutdown"}`)
		must(t, Serve(t.Context(), strings.NewReader(input), &output, Options{Env: []string{}}))
		refusal, answer, _ := strings.Cut(output.String(), `"id":7`)
		if !strings.Contains(refusal, `"id":null,"error":{"code":-32600`) || answer == "" {
			t.Errorf("%s gave %s", body, output.String())
		}
	}
}

func TestBadMessagesEndNothing(t *testing.T) {
	e := startEditor(t, "")
	e.open(digger, agentText("digger", typo))

	e.notify("$/cancelRequest", object{"id": 7})
	e.notify("no/such/notification", nil)
	e.notify("textDocument/didOpen", object{"textDocument": 5})
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": "untitled:1", "text": "---"}})
	e.notify("workspace/didChangeConfiguration", object{"settings": []int{}})
	e.change(agents+"never-opened.md", object{"text": "x"})
	e.close(agents + "never-opened.md")
	e.change(digger, object{"range": object{"start": object{"line": -1}}, "text": "not the whole file"})
	expectCode(t, e.try("no/such/request", object{}, nil), jsonrpc2.MethodNotFound)
	expectCode(t, e.try("$/noSuchRequest", object{}, nil), jsonrpc2.MethodNotFound)
	expectCode(t, e.try("textDocument/formatting", object{}, nil), jsonrpc2.MethodNotFound)
	expectCode(t, e.try("textDocument/hover", object{"position": "here"}, nil), jsonrpc2.InvalidParams)
	e.call("textDocument/completion", e.at(digger, 1<<31-1, 1<<31-1), nil)
	e.expect(digger, misspelt)

	beyondText := object{"range": between(99, 0, 100, 5), "text": "More."}
	beyondLine := object{"range": between(3, 999, 3, 15), "text": "ow: 150000"}
	e.change(digger, beyondText, beyondLine)
	equal(t, len(e.latest(digger)), 0)
	e.change(digger, object{"range": nil, "text": agentText("digger", typo)})
	e.expect(digger, misspelt)
}

func TestAPanicFailsOneRequest(t *testing.T) {
	s := newServer(t.Context(), layOut(t, "").host(), newLogger(nil))
	s.phase = running
	ours, theirs := jsonrpc2.NewChannelStreamPair(1)
	panics := func(context.Context, *jsonrpc2.Request) (any, error) { panic("a bug") }
	jsonrpc2.NewConn(ours).Go(t.Context(), s.guard(panics))
	conn := jsonrpc2.NewConn(theirs)
	conn.Go(t.Context(), jsonrpc2.MethodNotFoundHandler)
	for range 2 {
		must(t, conn.Notify(t.Context(), "any", nil))
		_, err := conn.Call(t.Context(), "any", nil, nil)
		expectCode(t, err, jsonrpc2.InternalError)
	}
}

func TestEditsAreAppliedInOrder(t *testing.T) {
	e := startEditor(t, "")
	e.open(digger, agentText("digger", "model: "))
	const count = 2000
	for i := range uint32(count) {
		e.change(digger, object{"range": between(3, 7+i, 3, 7+i), "text": fmt.Sprint(i % 10)})
	}
	e.change(digger, object{"range": between(3, 7, 3, 7+count-3), "text": "sonet"})
	message := fmt.Sprint(e.latest(digger)[0].Message)
	if !strings.Contains(message, `"sonet789"`) {
		t.Error(message)
	}
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}

func TestAHugeMessageIsRefusedUnread(t *testing.T) {
	const size = 4 * maxMessageBytes
	e := startEditor(t, "")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	fmt.Fprintf(e.toServer, "Content-Length: %d\r\n\r\n", size)
	_, err := io.CopyN(e.toServer, zeros{}, size)
	must(t, err)
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > maxMessageBytes {
		t.Errorf("allocated %d bytes", allocated)
	}
	e.expectMessage(protocol.MethodWindowShowMessage, "67,108,864 bytes, since the limit is 16 MiB")
	e.open(digger, agentText("digger", typo))
	e.expect(digger, misspelt)
}

func TestABrokenStreamIsAnError(t *testing.T) {
	for input, want := range map[string]string{
		"hello\n":                          `"hello" is not a valid message header`,
		"Content-Length: -4\r\n\r\n":       `"Content-Length: -4" is not a valid message header`,
		"Content-Length: 3\r\n\r\n{{{":     "parse error",
		"Content-Length: 30\r\n\r\n{}":     "unexpected EOF",
		strings.Repeat("X-Header", 10_000): "reading a message header",
	} {
		err := Serve(t.Context(), strings.NewReader(input), io.Discard, Options{Env: []string{}})
		if err == nil || !strings.Contains(strings.ToLower(err.Error()), strings.ToLower(want)) {
			t.Errorf("%.40q gave %v, want %s", input, err, want)
		}
	}
}

func TestWithoutAFolder(t *testing.T) {
	const mine, loose = "home/.claude/agents/mine.md", "elsewhere/.claude/agents/a #1%.md"
	e := newEditor(t, file(mine, agentText("mine"))+file("home/.claude/agents/other.md", agentText("other", typo)))
	e.initialize(object{"workspaceFolders": nil})
	e.open(mine, agentText("mine", typo))
	e.expect(mine, misspelt)
	e.expect("home/.claude/agents/other.md", misspelt)
	e.open(loose, agentText("a", typo))
	e.expect(loose, misspelt)
}

func TestADriveLetterInAnySpelling(t *testing.T) {
	e := startEditor(t, "")
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": "file:///C:/nowhere/.claude/agents/a.md", "text": agentText("a")}})
	var symbols []protocol.DocumentSymbol
	e.call("textDocument/documentSymbol", object{"textDocument": object{"uri": "file:///c%3A/nowhere/.claude/agents/a.md"}}, &symbols)
	equal(t, len(symbols), 1)
}

func TestSeveralFolders(t *testing.T) {
	const second = "second/.claude/agents/a.md"
	e := newEditor(t, file(digger, agentText("a", corrected))+file(second, agentText("a", corrected))+
		file("second/.cc-ls.yaml", "claude-version: 2.1.290"))
	e.initialize(object{"workspaceFolders": nil, "rootUri": e.uri(folder)})
	e.expect(second)
	e.notify("workspace/didChangeWorkspaceFolders", object{"event": object{"added": []object{e.folder("second")}}})
	e.expect(second, mismatch)
	e.expect(digger)
	e.notify("workspace/didChangeWorkspaceFolders", object{"event": object{"removed": []object{e.folder("second")}}})
	e.expect(second)
}

func TestOtherFilesAreLeftAlone(t *testing.T) {
	e := startEditor(t, "")
	for _, name := range []string{"README.md", "docs/agents/a.md", ".claude/notes/a.md", ".vscode/settings.json"} {
		e.open(folder+name, agentText("a", typo))
		var hover, completions object
		e.call("textDocument/hover", e.at(folder+name, 1, 1), &hover)
		e.call("textDocument/completion", e.at(folder+name, 1, 1), &completions)
		equal(t, fmt.Sprint(hover, completions["items"]), "map[] []")
	}
	equal(t, len(e.diagnostics), 0)
}

func TestVersionFromTheEditor(t *testing.T) {
	e := newEditor(t, file(digger, agentText("digger", corrected))+file(cfgFile, "claude-version: 2.1.300\n"))
	e.initialize(object{"initializationOptions": object{"claudeVersion": "2.1.290..", "targetNotifications": true}})
	e.expect(digger, mismatch)
	e.expectMessage(methodTarget, fmt.Sprintf(`{"root":"%s","version":"2.1.290..","source":"the editor's setting"}`, e.uri(folder+".")))

	set := func(version string) {
		e.notify("workspace/didChangeConfiguration", object{"settings": object{"cc-ls": object{"claudeVersion": version}}})
	}
	set("")
	e.expect(digger)
	e.expectMessage(methodTarget, `"version":"2.1.300","source":".cc-ls.yaml"`)
	set("2.1.295")
	e.expect(digger, mismatch)
	set("2.1")
	e.expectMessage(methodTarget, `\"2.1\" is not a Claude Code version`)
	e.expect(digger)
	set("2.1.296")
	e.expectMessage(methodTarget, `"version":"2.1.296","source":"the editor's setting"}`)
	equal(t, e.count(protocol.MethodWindowShowMessage), 0)
	equal(t, e.count(protocol.MethodWorkspaceConfiguration), 0)

	plain := newEditor(t, "")
	plain.initialize(object{"initializationOptions": object{"claudeVersion": "latest"}})
	plain.expectMessage(protocol.MethodWindowShowMessage, `\"latest\" is not a Claude Code version`)
}

func TestEachFolderHasItsOwnVersion(t *testing.T) {
	for _, second := range []string{"second", folder + "pkg"} {
		other := second + "/.claude/agents/a.md"
		e := newEditor(t, file(digger, agentText("digger", corrected))+file(other, agentText("a", corrected)))
		e.claudeVersions = map[string]string{"": "2.1.290", second: "2.1.296"}
		e.initialize(object{
			"capabilities":     object{"workspace": object{"configuration": true}},
			"workspaceFolders": []object{e.folder(folder), e.folder(second)},
		})
		e.expect(digger, mismatch)
		e.open(other, agentText("a", corrected, "maxturns: 5"))
		e.expect(other, misspelt)
	}
}

func TestAFormerRootGetsTheNewVersion(t *testing.T) {
	const name = "work/pkg/.claude/agents/a.md"
	e := newEditor(t, file(name, agentText("a", corrected)))
	e.initialize(object{"workspaceFolders": nil, "initializationOptions": object{"targetNotifications": true}})
	e.open(name, agentText("a", corrected))
	e.expectMessage(methodTarget, string(e.uri("work/pkg")))
	e.write("work/.cc-ls.yaml", "claude-version: 2.1.290")
	e.expect(name, mismatch)
	e.expectMessage(methodTarget, string(e.uri("work/pkg"))+`","version":"2.1.290"`)
}

func TestVersionIsAskedFor(t *testing.T) {
	e := newEditor(t, file(digger, agentText("digger", corrected)))
	e.claudeVersions = map[string]string{"": "2.1.290"}
	e.initialize(object{"capabilities": object{"workspace": object{"configuration": true}}})
	e.expect(digger, mismatch)
	e.mutex.Lock()
	e.claudeVersions = nil
	e.mutex.Unlock()
	e.notify("workspace/didChangeConfiguration", object{"settings": nil})
	e.expect(digger)
	equal(t, e.count(methodTarget), 0)
}

func TestVersionOfTheInstalledClient(t *testing.T) {
	e := newEditor(t, file(digger, agentText("digger", corrected))+
		file("bin/claude", "#!/bin/sh\necho '2.1.290 (Claude Code)'\n")+
		file("bin/claude.cmd", "@echo 2.1.290\n"))
	must(t, os.Chmod(e.path("bin/claude"), 0o755))
	e.initialize(nil)
	e.expect(digger, mismatch)
}

// The client updates itself by pointing a link at a new program.
func TestVerdictsFollowAnUpdateOfTheClient(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in is a shell script")
	}
	e := newEditor(t, file(digger, agentText("digger", corrected)))
	install := func(version string) {
		e.write("versions/"+version, "#!/bin/sh\necho '"+version+" (Claude Code)'\n")
		must(t, os.Chmod(e.path("versions/"+version), 0o755))
		e.link("bin/claude.new", "versions/"+version)
		e.rename("bin/claude.new", "bin/claude")
	}
	install("2.1.290")
	e.initialize(nil)
	e.expect(digger, mismatch)
	install("2.1.358")
	e.expect(digger)
	install("2.1.291")
	e.expect(digger, mismatch)
}
