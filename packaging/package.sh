#!/bin/sh
# package.sh VERSION GOOS GOARCH: write one platform's archive and .vsix into dist/.
# The Makefile runs it, after bundling the extension.
set -eu
version=$1 os=$2 arch=$3
name=cc-ls_${version}_${os}_$arch
repo=$PWD
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p dist "$stage/$name" "$stage/extension/server"

CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath -o "$stage/$name/" \
	-ldflags "-s -w -X github.com/cc-ls/cc-ls/internal/host.release=$version" ./cmd/...
CGO_ENABLED=0 GOOS=$os GOARCH=$arch sh packaging/notices.sh >"$stage/$name/NOTICES.txt"

cp -R LICENSE editors/vscode/package.json editors/vscode/README.md editors/vscode/out "$stage/extension"
cp "$stage/$name/NOTICES.txt" "$stage/extension"
cp "$stage/$name"/cc-ls* "$stage/extension/server"
cd "$stage/extension"
"$repo/editors/vscode/node_modules/.bin/vsce" package "$version" --no-update-package-json \
	--no-dependencies --allow-missing-repository --out "$repo/dist/$name.vsix" \
	--target "$(echo "$os-$arch" | sed 's/windows/win32/; s/amd64/x64/')"

cd "$stage"
cp -R "$repo/LICENSE" "$repo/README.md" "$repo/docs" "$name"
if [ "$os" = windows ]; then
	zip -qr - "$name" >"$repo/dist/$name.zip"
else
	tar -czf "$repo/dist/$name.tar.gz" "$name"
fi
