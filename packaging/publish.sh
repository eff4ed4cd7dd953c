#!/bin/sh
# publish.sh VERSION: put dist/ on GitHub and npm. Run again after a failure, it does what is left.
set -eu
version=$1
tag=v$version

# A draft until it has every file.
if ! gh release view "$tag" >/dev/null 2>&1; then
	gh release create "$tag" --draft --verify-tag --generate-notes
fi
if [ "$(gh release view "$tag" --json isDraft --jq .isDraft)" = true ]; then
	gh release upload "$tag" --clobber "dist/cc-ls_${version}_"* dist/checksums.txt
	gh release edit "$tag" --draft=false
fi

# The platforms go before the package that needs them. npm takes a version only once.
for tarball in ./dist/npm/cc-ls-[a-z]*-"$version.tgz" "./dist/npm/cc-ls-$version.tgz"; do
	name=$(tar -xzOf "$tarball" package/package.json | node -p 'JSON.parse(fs.readFileSync(0)).name')
	if [ "$(npm view "$name@$version" version 2>/dev/null)" != "$version" ]; then
		npm publish "$tarball" --access public
	fi
done
