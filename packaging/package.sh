#!/bin/sh
# package.sh VERSION GOOS GOARCH: write one platform's archive, .vsix and npm package into dist/.
# The Makefile runs it, after bundling the extension.
set -eu
version=$1 os=$2 arch=$3
name=cc-ls_${version}_${os}_$arch
platform=$(echo "$os-$arch" | sed 's/windows/win32/; s/amd64/x64/') # As Node.js names it.
repo=$PWD
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p dist/npm "$stage/$name" "$stage/npm/bin" "$stage/extension/server"

CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath -o "$stage/$name/" \
	-ldflags "-s -w -X github.com/cc-ls/cc-ls/internal/base/host.release=$version" ./cmd/...
CGO_ENABLED=0 GOOS=$os GOARCH=$arch sh packaging/notices.sh >"$stage/$name/NOTICES.txt"

cp -R LICENSE editors/vscode/package.json editors/vscode/README.md editors/vscode/out "$stage/extension"
cp "$stage/$name/NOTICES.txt" "$stage/extension"
cp "$stage/$name"/cc-ls* "$stage/extension/server"
cd "$stage/extension"
"$repo/editors/vscode/node_modules/.bin/vsce" package "$version" --no-update-package-json \
	--no-dependencies --allow-missing-repository --out "$repo/dist/$name.vsix" \
	--target "$platform"

cd "$stage/npm"
cp "$stage/$name"/cc-* bin
cp "$repo/LICENSE" "$stage/$name/NOTICES.txt" .
cat >package.json <<END
{
  "name": "@cc-ls/$platform",
  "version": "$version",
  "description": "The programs of cc-ls for $platform. Install cc-ls, which picks this package.",
  "license": "MIT",
  "repository": { "type": "git", "url": "git+https://github.com/cc-ls/cc-ls.git" },
  "os": ["${platform%-*}"],
  "cpu": ["${platform#*-}"],
  "preferUnplugged": true
}
END
npm pack --silent --pack-destination "$repo/dist/npm"

cd "$stage"
cp -R "$repo/LICENSE" "$repo/README.md" "$repo/CHANGELOG.md" "$repo/CONTRIBUTING.md" "$repo/docs" "$name"
mkdir "$name/editors"
cp -R "$repo/editors/claude-code" "$repo/editors/helix" "$repo/editors/nvim" "$name/editors"
if [ "$os" = windows ]; then
	zip -qr - "$name" >"$repo/dist/$name.zip"
else
	tar -czf "$repo/dist/$name.tar.gz" "$name"
fi
