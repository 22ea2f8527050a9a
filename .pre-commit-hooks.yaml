- id: journal-check
  name: journal-check
  description: Checks the study journals that a commit touches against their rows.
  entry: journal-check --changed
  language: python
  types: []  # Data may be a symlink, or lie in a submodule.
  always_run: true  # A deleted data file is passed to no hook.
  require_serial: true
  verbose: true  # Warnings must show when the hook passes.
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
