#!/bin/sh
# action.sh PROGRAM: the last step of action.yml, which sets the variables.
set -eu
set -- "$1" check --format github
if [ "$STRICT" = true ]; then
	set -- "$@" --strict
fi
if [ -z "$NEW_SINCE" ]; then
	exec "$@"
fi

base=$NEW_SINCE
# parent N: a shallow clone hides a commit's parents from all but its own text.
parent() { git cat-file commit HEAD | sed -n '/^$/q; s/^parent //p' | sed -n "$1p"; }

# GitHub checks out the pull request merged into the base branch, which may have moved on since the event.
if [ "$base" = "$PULL_BASE" ] && [ "$(parent 2)" = "$PULL_HEAD" ]; then
	base=$(parent 1)
fi

# If either of these fails, cc-ls names the cure.
if ! git cat-file -e -- "$base^{commit}" 2>/dev/null; then
	depth= # A whole clone stays whole, for the steps that follow.
	if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
		depth=--depth=1
	fi
	if git fetch --quiet --no-tags ${depth:+"$depth"} -- origin "${base#origin/}"; then
		base=$(git rev-parse FETCH_HEAD)
	fi
fi
git diff --shortstat --end-of-options "$base" -- >/dev/null 2>&1 || true # A partial clone now fetches what changed.

exec "$@" "--new-since=$base"
