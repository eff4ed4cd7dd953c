package lsp

import (
	"os"
	"runtime"
	"testing"
)

func TestAHooksScriptIsWatched(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a file has no mode there")
	}
	const (
		settings = folder + ".claude/settings.json"
		guard    = folder + "tools/guard"
		hook     = `{"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/tools/guard"}`
		broken   = "broken-command"
	)
	e := startEditor(t, file(guard, "#!/bin/sh\n")+file(settings, `{"hooks": {"Stop": [{"hooks": [`+hook+`]}]}}`))
	e.expect(settings, broken)
	for _, spoil := range []func(){
		func() { must(t, os.Chmod(e.path(guard), 0o644)) },
		func() { e.write(guard, "#!/bin/sh\r\n") },
		func() { e.remove(guard) },
		func() { e.remove(folder + "tools") },
	} {
		e.write(guard, "#!/bin/sh\n")
		must(t, os.Chmod(e.path(guard), 0o755))
		e.expect(settings)
		spoil()
		e.expect(settings, broken)
	}
}
