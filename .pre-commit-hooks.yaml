- &check
  id: cc-ls
  name: cc-ls
  description: Check Claude Code's agents, skills, commands, rules and settings.
  language: golang
  # cc-ls finds its files in git's index. Given names, it would take any Markdown file for an
  # agent, and miss a clash with a file that didn't change.
  entry: cc-ls check --staged
  pass_filenames: false
  # A hook's script may lie anywhere, and no pattern matches a file that a commit removes.
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0
  verbose: true # Or pre-commit hides the warnings of a check that passes.

- <<: *check
  id: cc-ls-fix
  name: cc-ls --fix
  description: Check the same, and make the certain fixes in the work tree.
  entry: cc-ls check --staged --fix
