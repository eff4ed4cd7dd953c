package statusline_test

import (
	"context"
	"log"
	"os"
	"strings"
	"time"

	"github.com/cc-ls/cc-ls/statusline"
)

func ExampleRun() {
	payload := strings.NewReader(`{
		"version": "2.1.358",
		"model": {"id": "claude-sonnet-5-6", "display_name": "Sonnet 5.6"},
		"context_window": {"total_input_tokens": 272422, "context_window_size": 1000000, "used_percentage": 68},
		"prompt_cache": {"ttl": "1h", "expires_at": 1798230934}
	}`)
	err := statusline.Run(context.Background(), payload, os.Stdout, statusline.Options{
		Show: []string{"model", "context", "idle"},
		Now:  time.Unix(1798228294, 0),
		Env:  []string{"NO_COLOR=1"}, // A real status line passes os.Environ().
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: Sonnet 5.6 · ctx 68% (272K) · idle compact in 38m
}
