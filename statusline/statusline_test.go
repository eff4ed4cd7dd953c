package statusline

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rivo/uniseg"

	"github.com/cc-ls/cc-ls/internal/base/host"
	"github.com/cc-ls/cc-ls/internal/base/source"
)

const wholeLine = "ctx 68% (272K) · 95K to auto-compact · idle compact in 38m"

func example(t testing.TB) string {
	payload, err := os.ReadFile("../examples/payload.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(payload)
}

func plain(env ...string) Options {
	return Options{Now: time.Unix(1798228294, 0), Env: append(env, "NO_COLOR=1")}
}

func TestShowsWhatIsKnownOfABadPayload(t *testing.T) {
	const nothing = "ctx ?"
	payload := example(t)
	upTo := func(text string) string { return payload[:strings.Index(payload, text)+len(text)] }
	for name, c := range map[string]struct{ payload, want string }{
		"empty":             {"", nothing},
		"not JSON":          {"hello", nothing},
		"a list":            {"[1]", nothing},
		"BOM and CRLF":      {source.BOM + strings.ReplaceAll(payload, "\n", "\r\n"), wholeLine},
		"text after it":     {payload + "}", wholeLine},
		"cut in a number":   {upTo("2724"), nothing},
		"cut after a count": {upTo("272422,"), "ctx 272K · 95K to auto-compact · no idle timer"},
		"cut in the expiry": {upTo(`"ttl": "1h",`), "ctx 68% (272K) · 95K to auto-compact · no idle timer"},
		"odd types":         {`{"model": 5, "version": [], "prompt_cache": "x", "context_window": {"total_input_tokens": "9", "used_percentage": 41.6}}`, "ctx 42%"},
		"odd expiry":        {strings.Replace(payload, "1798230934", `"soon"`, 1), "ctx 68% (272K) · 95K to auto-compact · no idle timer"},
		"odd numbers":       {`{"context_window": {"total_input_tokens": -5, "used_percentage": 1e999}}`, nothing},
		"no percentage":     {`{"version": "2.1.200", "context_window": {"total_input_tokens": 120000, "context_window_size": 1000000}}`, "ctx 12% (120K) · no idle compact"},
		"past the limit":    {upTo(`"2.1.358",`) + `"x": "` + strings.Repeat("x", maxPayload) + `"}`, nothing},
	} {
		if got := run(t, c.payload, plain()); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestInputThatNeverCloses(t *testing.T) {
	payload := example(t)
	for sent, wait := range map[string]time.Duration{payload: 0, payload[:len(payload)-3]: payloadWait} {
		synctest.Test(t, func(t *testing.T) {
			in, sender := io.Pipe()
			defer sender.Close()
			var out strings.Builder
			start := time.Now()
			err := Run(t.Context(), io.MultiReader(strings.NewReader(sent), in), &out, plain())
			if err != nil || out.String() != wholeLine+"\n" || time.Since(start) != wait {
				t.Errorf("got %q, %v after %v; want the whole line after %v", out.String(), err, time.Since(start), wait)
			}
		})
	}
}

func TestPipeThatNeverCloses(t *testing.T) {
	in, sender, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer in.Close()
	defer sender.Close()
	payload := example(t)
	if _, err := sender.WriteString(payload[:len(payload)-3]); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := Run(t.Context(), in, &out, plain()); err != nil || out.String() != wholeLine+"\n" {
		t.Errorf("got %q, %v", out.String(), err)
	}
}

func TestFitsTheColumns(t *testing.T) {
	payload := strings.Replace(example(t), "Sonnet 5.6", "日本語のモデル", 1)
	for _, unusable := range []string{"", "0", "-3", "abc"} {
		if got := run(t, payload, plain("COLUMNS="+unusable)); got != wholeLine {
			t.Errorf("COLUMNS=%s: got %q", unusable, got)
		}
	}
	for _, show := range [][]string{{"model"}, {"model", "folder", "context", "room", "idle"}} {
		for columns := 1; columns < 100; columns++ {
			options := plain("COLUMNS=" + strconv.Itoa(columns))
			options.Show = show
			got := run(t, payload, options)
			if got == "" || uniseg.StringWidth(got) > columns || (len(show) > 1 && columns >= 15 && !strings.HasSuffix(got, "38m")) {
				t.Errorf("%v in %d columns: got %q", show, columns, got)
			}
		}
	}
}

func TestShow(t *testing.T) {
	options := plain()
	options.Show = []string{"idle", "folder", "model"}
	payload := strings.Replace(example(t), "Sonnet 5.6", `\u001b]0;title\u0007\n\u009b`, 1)
	if got, want := run(t, payload, options), `idle compact in 38m · project · \x1b]0;title\a\n\u009b`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	options.Show = []string{"cost"}
	if err := Run(t.Context(), strings.NewReader(payload), io.Discard, options); err == nil || !strings.Contains(err.Error(), `"cost"`) {
		t.Errorf("got %v, want an error that names the part", err)
	}
}

func TestIdleWidgetIsEmptyInANewSession(t *testing.T) {
	if got := run(t, `{"version": "2.1.358"}`, Options{Show: []string{"idle"}}); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestAfter(t *testing.T) {
	sh, _ := exec.LookPath("sh")
	payload := example(t)
	options := plain("PATH="+os.Getenv("PATH"), "CLAUDE_CODE_GIT_BASH_PATH="+sh)
	for command, above := range map[string]string{
		"cat":                         payload,
		`printf '\033[1mone\ntwo'`:    "\x1b[1mone\ntwo\n",
		"echo partly; exit 3":         "partly\n",
		"no-such-program":             "",
		"sleep 1 & echo backgrounded": "backgrounded\n",
	} {
		options.After = command
		if got := run(t, payload, options); got != above+wholeLine {
			t.Errorf("%s: got %q", command, got)
		}
	}

	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	var out strings.Builder
	options.After = "sleep 1000 | cat"
	if err := Run(ctx, strings.NewReader(payload), &out, options); err != nil || out.String() != wholeLine+"\n" {
		t.Errorf("with a command that hangs: got %q, %v", out.String(), err)
	}
}

func FuzzRun(f *testing.F) {
	f.Add(example(f), uint8(40))
	f.Add(`{"model":{"display_name":"\u001b[2J"},"cwd":"/a\u2028b","prompt_cache":{"ttl":"\u009b"}}`, uint8(0))
	f.Fuzz(func(t *testing.T, payload string, columns uint8) {
		_, given := readPayload(t.Context(), strings.NewReader(payload))
		given.transcript, given.projectDir = "", t.TempDir() // A made-up path must not be opened.
		s := observe(host.Host{}, given, plain().Now)
		parts, _ := findParts([]string{"model", "folder", "context", "room", "idle"})
		line := draw(s, parts, int(columns), false)
		if line == "" || source.Printable(line) != line || (columns > 0 && uniseg.StringWidth(line) > int(columns)) {
			t.Errorf("in %d columns: %q", columns, line)
		}
		if !json.Valid(s.JSON()) {
			t.Errorf("got %q", s.JSON())
		}
	})
}
