#!/bin/sh
# open-sessions.sh PID PID PID PID: makes four running processes look like Claude Code sessions,
# as of 02:10 UTC on 26 December 2026 (--now 1798251000). HOME must be a throw-away folder.
set -eu
config=$HOME/.claude
[ ! -e "$config" ] || { echo "$config is in use; set HOME to an empty folder" >&2; exit 1; }
mkdir -p "$config/sessions" "$config/projects/examples"

# session PID ID NAME FOLDER MORE_MEMBERS
session() {
	mkdir -p "$HOME/$4"
	printf '{"pid":%s,"sessionId":"%s","name":"%s","cwd":"%s","version":"2.1.358",%s}\n' \
		"$1" "$2" "$3" "$HOME/$4" "$5" >"$config/sessions/$1.json"
	transcript=$config/projects/examples/$2.jsonl
	folder=$HOME/$4
	parent=null
	count=0
}

# record TIME MEMBERS
record() { printf '{%s,"version":"2.1.358","timestamp":"2026-12-26T%s:00Z"}\n' "$2" "$1" >>"$transcript"; }

# message TIME MEMBERS
message() {
	count=$((count + 1))
	record "$1" "\"parentUuid\":$parent,$2,\"uuid\":\"$count\",\"cwd\":\"$folder\""
	parent="\"$count\""
}

# turn TIME TOKENS STOP_REASON
turn() {
	usage="{\"cache_creation_input_tokens\":$2,\"cache_creation\":{\"ephemeral_1h_input_tokens\":$2},\"output_tokens\":50}"
	message "$1" '"type":"user","message":{"content":"Go on."}'
	record "$1" '"type":"api-request","querySource":"repl_main_thread"'
	message "$1" "\"type\":\"assistant\",\"message\":{\"model\":\"claude-opus-5-6\",\"stop_reason\":\"$3\",\"usage\":$usage}"
}

session "$1" a11ce001-0000-4000-8000-000000000000 auth-bug api '"entrypoint":"cli","status":"idle","tmux":"work:@1.%1"'
turn 01:20 272422 end_turn

session "$2" b0b00002-0000-4000-8000-000000000000 migration api '"entrypoint":"claude-vscode","status":"idle"'
turn 01:54 324000 end_turn

session "$3" c0ffee03-0000-4000-8000-000000000000 web-6a web '"entrypoint":"cli","status":"idle"'
turn 00:08 301000 end_turn
message 01:02 '"type":"system","subtype":"compact_boundary","compactMetadata":{"trigger":"auto","preTokens":301000,"postTokens":19000}'
message 01:02 '"type":"system","subtype":"informational","content":"Compacted while idle"'

session "$4" d0c50004-0000-4000-8000-000000000000 docs-c1 docs '"entrypoint":"cli","status":"waiting","waitingFor":"permission prompt"'
turn 02:05 88000 tool_use
