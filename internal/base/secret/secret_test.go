package secret

import (
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// samples have their secrets between ‹ and ›. Tokens are split, so that no scanner takes this file for a leak.
var samples = []string{
	// JSON.
	`{"env": {"A": "‹abc›", "B": "‹d e, f›"}, "model": "opus"}`,
	"{\n  \"env\": {\n    \"A\": \"‹abc›\",\n  },\n  \"model\": \"opus\"\n}\n",
	"{\n\"env\":\n{\n\"A\": \"‹abc›\"\n},\n\"model\": \"opus\"\n}\n",
	`{"mcpServers":{"a":{"headers":{"X-Team":"‹blue›","X-Id":‹42›,"Authorization":"Bearer ‹abc›"},"type":"http"}}}`,
	`{"env": {"A": {"deep": ["‹x›", "‹y›"]}}, "b": "c"}`,
	`{"env": {"A": "‹a\"b}c›"}, "b": "c"}`,
	`{"env": "‹TOKEN=abc›", "model": "opus"}`,
	`{"env": ["‹A=b›", "‹YWJj==›"], "model": "opus"}`,
	`{"Env": {"A": "‹abc›"}, "evn": {"B": "‹abc›"}, "MY_HOST": "‹abc›"}`,
	`{"ANTHROPIC_CUSTOM_HEADERS": "‹X-Gateway: abc›", "model": "opus"}`,
	`{"apiKey": "‹abc›", "oauth": {"clientId": "me", "clientSecret": "‹a b›"}, "password": ‹1234›}`,
	`{"apiKeyHelper": "~/bin/key.sh", "awsAuthRefresh": "aws sso login", "key": "ctrl+k", "author": "Ann"}`,
	`{"apiKeyHelper": "echo ‹abc›"}`,
	`{"apiKeyHelper": "printf %s ‹abc›"}`,
	`{"haeders": {"A": "‹abc›"}, "Enviroment": {"B": "‹abc›"}, "envv": {"C": "‹abc›"}, "end": "x", "handlers": "y"}`,
	`{"userConfig": {"api_key": {"type": "string"}}, "credentials": {"files": [{"path": "~/.aws"}]}}`,
	`{"sha": "0123456789abcdef0123456789abcdef01234567", "allowedEnvVars": ["MY_TOKEN"]}`,

	// JSON that doesn't parse.
	"{\"env\": {\"A\": \"‹abc›,\n\"B\": \"‹def›\"}, \"c\": \"d\"}",
	`{"env":{"A":"‹abc,"B":"def›"},"c":"d"}`,
	`{"env":{"A":‹a}c›","B":"‹def›"},"c":"d"}`,
	`{"env":{"A: "‹abc›",B":"‹def›"},"c":"d"}`,
	`{"env":{"A":"‹abc›" "B":"‹def›"},"c":"d"}`,
	`{"env": "A":"‹abc›","B":"‹def›"},"c":"d"}`,
	`{"env" = {"A": "‹abc›"}, "c": "d"}`,
	`{"env" {"A":"‹abc›"},"c":"d"}`,
	`{"env":{"A":"‹abc›","c":"‹d›"`,
	`{"a": true "env": {"A": "‹abc›"}}`,
	`{env: {A: '‹abc›'}, c: 'd'}`,
	"{\n  \"env\": {\n    \"A\": \"‹abc›\"},\n    \"B\": \"‹def›\"\n  },\n  \"c\": \"d\"\n}",
	"{\n  // \"password\": \"‹abc›\",\n  \"c\": \"d\"\n}",
	`{"a": 1 "apiKey": "‹abc›", "b": 2; "token" = "‹abc›", "password" "‹abc›", "c": "d"}`,

	// Pasted from a word processor or a web page.
	`{“model”: “opus”, “env”: {“A”: “‹abc›”}, ‘apiKey’: ‘‹é’s›’, "c": "d"}`,
	`{"env”：{"A"："‹abc›"}，"c"："d"}`,
	"{\n\u00A0\u00A0\"apiKey\": \"‹abc›\"\n}",
	"description: It’s “fine”\napi_key：‹abc123›\n",

	// What diagnostics are about.
	`{"env": {"W": 150000, "A": "1", "B": "true", "C": "50%", "D": "150k", "E": "1h", "F": "150,000", "G": "1e5", "H": ""}}`,
	`{"env": {"CLAUDE_CODE_MAX_OUTPUT_TOKENS": "8000", "CLAUDE_CODE_API_KEY_HELPER_TTL_MS": "60000", "SKIP_AUTH": "1"}}`,
	`{"env": {"ANTHROPIC_MODEL": "claude-opus-4-5[1m]", "DB_PASSWORD": "‹123456›", "CARD": "‹4111111111111111›"}}`,
	`{"env": {"A": "${TOKEN}", "B": "$TOKEN", "C": "${A}:${B}", "D": "‹${A:-abc}›", "E": "‹$uperS3cret›", "F": "%TOKEN%"}}`,
	`{"headers": {"Authorization": "Bearer ${user_config.token}"}}`,

	// YAML.
	"---\nname: a\nmcpServers:\n  - db:\n      env:\n        A: ‹abc, d›\n\n        N: 5 ‹# why›\n      command: run\n---\nText\n",
	"- env:\n    A: |\n      ‹line one›\n      ‹YWJj==›\n  type: stdio\n",
	"env:\n- ‹A=b›\nname: a\n",
	"env: ‹A=b, c›\nname: a\n",
	"env:\nname: a\n",
	"  env\n    a: ‹abc›\n  name: a\n",
	"  env:\n\ta: ‹abc›\n  name: a\n",
	"env:\n  a: ‹abc: d›\nname: a\n",
	"env:\nMY_HOST: ‹abc›\nIMPORTANT: never push\n",
	"headers: {A: ‹b›, C: ${D}}\nname: a\n",
	"---\nenv: {A: ‹b›\n---\nText\n",
	"a: {env: {A: '‹it''s›'}, b: c}\n",
	"password: ‹two words›\nname: a\n",
	"token:\n  ‹abc›\nname: a\n",
	"args:\n  - --token\n  - ‹abc›\n  - --verbose\n",
	"args: [--api-key, ‹abc›, -v]\n",
	"description: Checks the env: names, and each token: its age. Knows Bearer tokens and key=value.\n",
	"argument-hint: --token <token> [--password=<text>]\n",
	"skills: auth:login, api-key:rotate, tools:lint@market\n",

	// Commands, URLs and rules.
	`GITHUB_TOKEN=‹abc› PGPASSWORD='‹a b›' DEBUG=yes API_KEY_PROD="‹abc›" ./run`,
	`TOKEN=$(cat file) A_KEY=$B;run TOKEN_FILE=/a/b --token "$TOKEN" --no-auth x --password-stdin y`,
	`run --token ‹abc› --api-key=‹abc› --key 2 --token --verbose --max-tokens 5`,
	`{"command": "TOKEN=\"‹a b›\" run --secret \"‹c›\"\nAPI_KEY=‹d›", "b": "TOKEN=", "c": "d"}`,
	"{\"args\": [\"--token\",\n  \"‹abc›\", \"-e\", \"DB_PASS=‹a&b)c›\", \"--header\", \"X-Api-Key:‹abc›\"]}",
	`{"command": "run --settings '{\"env\":{\"A\":\"‹abc›\"}}' now"}`,
	`curl -H "Authorization: Bearer ‹abc›" -H 'X-Api-Key: ‹abc›' -H "Cookie: ‹a=b; c=d›" -H "Accept: text/plain"`,
	`curl -H "Authorization: Bearer $TOKEN" -u ann:‹abc› --user=ann:‹abc› -uann:‹abc›`,
	`docker run -u 1000:1000 -p 80:80 a; mkdir -p b; mysql -u root -p‹abc›; sshpass -p ‹abc› ssh`,
	`cc-statusline --after-base64 ‹VE9LRU49YWJjIHJ1bg› --after-base64 bnB4IC15ICdteSBzdGF0dXMgbGluZScgLS13aWR0aCA4MA`,
	`run --after 'TOKEN='\''‹a b›'\'' line' --token "" now`,
	`setx API_KEY ‹abc123›; aws configure set aws_secret_access_key ‹abc123›; vercel env add API_KEY production`,
	`sqlcmd -U sa -P ‹abc›; redis-cli -a ‹abc›; curl -b "‹sid=abc›" x; ls -a b; grep -P c; echo d | sort -S 1G`,
	`echo ‹abc› | sudo -S ls; echo -n "‹a b›" | docker login --password-stdin`,
	`$env:API_KEY = "‹abc›"; run`,
	`https://ann:‹p@ss›@example.com/a?api_key=‹abc›&page=2&key=‹def›#top`,
	`postgres://ann:‹a/b›@db:5432/x https://‹a1b2c3d4›@example.com ann:‹abc›@example.com`,
	`https://example.com:8080/@scope/a ssh://git@example.com:22/a git@example.com:a/b npm:a@1.2.3 https://a:${B}@c`,
	`https://hooks.example.com/T01/‹x7Kq9ZpL2mWv8RtY4bNc6HdJ› https://example.com/‹123e4567-e89b-12d3-a456-426614174000›/mcp`,
	`https://hooks.example.com/T01/B01/‹abcdEfghij1klmnOpqr2stuv› https://example.com/bot12:‹AAEhijk-lmno_pqrs3tuvwxYzabc›/send`,
	`https://example.com/Some-Long-Title-Of-A-Page/ReleaseNotesOfVersion2.html`,
	`Bash(export TOKEN=‹abc›:*) Bash(curl -H "Authorization: token ‹abc›" Bash(TOKEN=*) Bash(gh auth token:*) Read(./secrets/**)`,
	"echo ‹sk-" + "ant-api03-abc› ‹gh" + "p_abcdef›. ‹sk-" + "abcdef0123456789›",
	`sk-learn-expert-agent npm_config_registry CreateS3BucketWithEncryptionEnabled /tmp/TestFixAll1234567890123`,
	"-----BEGIN PRIVATE" + " KEY-----\n‹abc›\n‹de==›\n-----END PRIVATE" + " KEY-----\nText",

	// Messages.
	`Claude Code ignores all of "env": "A" must be text; unset ANTHROPIC_API_KEY: it wins`,
	`error: invalid token: ‹abc123def›`,
}

func unmarked(sample string) (text string, spans []source.Span) {
	for {
		before, rest, found := strings.Cut(sample, "‹")
		text += before
		if !found {
			return text, spans
		}
		var secret string
		secret, sample, _ = strings.Cut(rest, "›")
		spans = append(spans, source.Span{Start: len(text), End: len(text) + len(secret)})
		text += secret
	}
}

func TestHide(t *testing.T) {
	for _, sample := range samples {
		for _, saved := range []string{sample, source.BOM + strings.ReplaceAll(sample, "\n", "\r\n")} {
			text, spans := unmarked(saved)
			want := mask(text, spans)
			if got := Hide(text); got != want {
				t.Errorf("%s\n got %s\nwant %s", text, got, want)
			}
		}
	}
}

func TestOneLostCharacterShowsNoValue(t *testing.T) {
	for _, text := range []string{
		`{"model":"opus","env":{"A":"first","B":"second"},"x":{"headers":{"C":"third"}}}`,
		"{\n  \"env\": {\n    \"A\": \"first\",\n    \"B\": \"second\"\n  },\n  \"headers\": {\"C\": \"third\"}\n}\n",
	} {
		for at := range text {
			if isLetter(text[at]) {
				continue
			}
			hidden := Hide(text[:at] + text[at+1:])
			if strings.Contains(hidden, "first") || strings.Contains(hidden, "second") || strings.Contains(hidden, "third") {
				t.Errorf("shown: %s", hidden)
			}
		}
	}
}

func TestSpansAreInOrderInAnyText(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		_ = seed.Value.Set("1")
	}
	rapid.Check(t, func(t *rapid.T) {
		var pieces []string
		for range 3 {
			sample, _ := unmarked(rapid.SampledFrom(samples).Draw(t, "sample"))
			start := rapid.IntRange(0, len(sample)).Draw(t, "start")
			pieces = append(pieces, sample[start:rapid.IntRange(start, len(sample)).Draw(t, "end")])
		}
		text := strings.Join(pieces, "")
		done := -1
		for _, span := range Find(text) {
			if span.Start <= done || span.End <= span.Start || strings.ContainsAny(span.In(text), "\r\n") {
				t.Fatalf("bad span %v in %q", span, text)
			}
			done = span.End
		}
	})
}

func TestLine(t *testing.T) {
	const text = "{\n\"env\": {\"A\": \"a long value\", \"B\": \"other\",}\n}"
	for marked, want := range map[string]string{
		`"B"`:             `"env": {"A": "***", |"B"|: "***",}`,
		`"a long value"`:  `"env": {"A": |"***"|, "B": "***",}`,
		`long`:            `"env": {"A": "|***|", "B": "***",}`,
		`value", "B": "o`: `"env": {"A": "|***", "B": "***|",}`,
		",}\n}":           `"env": {"A": "***", "B": "***"|,}|`,
		"{\n":             `|{|`,
	} {
		start := strings.Index(text, marked)
		before, in, after := In(text).Line(source.Span{Start: start, End: start + len(marked)})
		if got := before + "|" + in + "|" + after; got != want {
			t.Errorf("%s: got %s, want %s", marked, got, want)
		}
	}
	before, in, after := In(text).Line(source.At(strings.Index(text, "long")))
	if got, want := before+"|"+in+"|"+after, `"env": {"A": "|***|", "B": "***",}`; got != want {
		t.Errorf("an empty span: got %s, want %s", got, want)
	}
}

func TestScrub(t *testing.T) {
	long := strings.Repeat("lorem ", 15) + "ipsum"
	secrets := In(`{"env": {"MODE": "hooks", "TITLE": "Claude Code", "WORD": "is", "MY_TOKEN": "file", "N": "150k",
		"A": "ab\"c\/d\u00e9\n1", "B": "` + long + `", "C": "first1,second2", "D": "${HOME_FOLDER_OF_USER}/bin"}}`)
	for message, want := range map[string]string{
		`Claude Code skips this file: it is not under "hooks"`: "",
		`Claude Code reads "150k" as 150`:                      "",
		`"${HOME_FOLDER_OF_USER}" is not expanded`:             "",
		`the file has "file"`:                                  `the file has "***"`,
		`not "Claude Code"`:                                    `not "***"`,
		`not ab\"c\/d\u00e9\n1`:                                `not ***`,
		"not " + source.Quote("ab\"c/dé\n1"):                   `not "***"`,
		`not "ab\"c/dé\n1"`:                                    `not "***"`,
		"not " + source.Quote(long):                            `not "***…"`,
		"not " + source.Quote("run "+long):                     `not "run ***…"`,
		`"second2" is no tool`:                                 `"***" is no tool`,
		`drops "Bash(PASSWORD=elsewhere"`:                      `drops "Bash(PASSWORD=***"`,
	} {
		if want == "" {
			want = message
		}
		if got := secrets.Scrub(message); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
