package lsp_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"path/filepath"
	"regexp"

	"go.lsp.dev/uri"

	"github.com/cc-ls/cc-ls/lsp"
)

// A program passes os.Stdin and os.Stdout. Here the editor is a script.
func ExampleServe() {
	path, _ := filepath.Abs("/project/.claude/agents/digger.md")
	file := uri.File(path)
	text := "---\nname: digger\ndescription: Reads logs.\nmaxturns: 5\n---\n"
	var in, out bytes.Buffer
	for _, message := range []string{
		`"id": 1, "method": "initialize", "params": {"capabilities": {}}`,
		`"method": "initialized", "params": {}`,
		fmt.Sprintf(`"method": "textDocument/didOpen", "params": {"textDocument": {"uri": %q, "version": 1, "text": %q}}`, file, text),
	} {
		message = `{"jsonrpc": "2.0", ` + message + "}"
		fmt.Fprintf(&in, "Content-Length: %d\r\n\r\n%s", len(message), message)
	}

	if err := lsp.Serve(context.Background(), &in, &out, lsp.Options{Env: []string{}}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(regexp.MustCompile(`"code":"[^"]*"`).FindString(out.String()))
	// Output: "code":"misspelled-key"
}
