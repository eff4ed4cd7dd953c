#!/bin/sh
# launcher.sh VERSION: write the npm package that people install, cc-ls, into dist/npm/.
# It has no programs of its own: package.sh writes a package for each platform.
set -eu
version=$1
repo=$PWD
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p dist/npm

for program in cc-ls cc-statusline; do
	editors/vscode/node_modules/.bin/esbuild packaging/npm/launch.ts --log-level=warning --platform=node --format=cjs \
		--target=node18 --define:PROGRAM="\"$program\"" --banner:js='#!/usr/bin/env node' --outfile="$stage/bin/$program.js"
done
cp LICENSE README.md packaging/npm/package.json "$stage"
cd "$stage"
set -- version="$version"
for os in linux darwin win32; do
	set -- "$@" "optionalDependencies.@cc-ls/$os-x64=$version" "optionalDependencies.@cc-ls/$os-arm64=$version"
done
npm pkg set "$@"
npm pack --silent --pack-destination "$repo/dist/npm"
