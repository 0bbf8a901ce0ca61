- id: bmad-lint
  name: bmad-lint
  description: Stops a commit that breaks a BMAD module.
  entry: bmad-lint
  # `args: []` lints the whole project, which suits `pre-commit run --all-files`.
  args: [--staged]
  language: node
  # It asks git for the change, since pre-commit's own list leaves out deleted files.
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit]
  minimum_pre_commit_version: 3.2.0
