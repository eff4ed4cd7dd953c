#!/bin/sh
# Print the licences of the code that a release contains, which ask to be shipped with it.
# GOOS and GOARCH choose the platform, since each links other modules.
set -eu

# notices NAME FOLDER
notices() {
	files=$(find "$2/" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) | sort)
	if [ -z "$files" ]; then
		echo "$1 has no licence file in $2" >&2
		exit 1
	fi
	printf '======== %s\n\n' "$1"
	echo "$files" | while read -r file; do cat "$file" && echo; done
}

# Not every install of Go keeps its licence, and the golang.org/x modules carry the same one.
notices Go "$(go list -m -f '{{.Dir}}' golang.org/x/sys)"

modules=$(go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/...)
echo "$modules" | sort -u | while read -r name folder; do notices "$name" "$folder"; done

packages=$(npm --prefix editors/vscode query '#vscode-languageclient, #vscode-languageclient *')
echo "$packages" | node -p 'JSON.parse(fs.readFileSync(0)).map(p => p.name + " " + p.path).join("\n")' |
	while read -r name folder; do notices "$name" "$folder"; done
