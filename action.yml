name: bmad-lint
description: Stops changes that break a BMAD module, and leaves old faults alone.
branding:
  icon: check-circle
  color: green

inputs:
  working-directory:
    description: The folder that the repository is checked out in.
    default: .
  base:
    description: The commit, branch or tag to compare with. By default the event decides.
    default: ""
  all:
    description: Report, and fail on, the older findings of the changed modules too.
    default: "false"
  preset:
    description: The set of default severities, recommended or strict. By default the configuration decides.
    default: ""
  upstream:
    description: Report faults in the files that BMAD's installer put there, true or false. By default the configuration decides.
    default: ""
  config:
    description: A file to read in place of .bmad-lint.yaml.
    default: ""
  max-warnings:
    description: Fail when more warnings than this are reported. By default there is no limit.
    default: ""
  sarif-file:
    description: Where to write the SARIF of the whole project. Leave it empty for none.
    default: bmad-lint.sarif
  check-run:
    description: Make a check run that holds every annotation. Needs the permission checks write.
    default: "true"
  comment:
    description: Keep one comment on the pull request up to date. Needs the permission pull-requests write.
    default: "false"
  github-token:
    description: The token for the check run and the comment, and for fetching the base.
    default: ${{ github.token }}

outputs:
  errors:
    description: How many errors were reported.
    value: ${{ steps.lint.outputs.errors }}
  warnings:
    description: How many warnings were reported.
    value: ${{ steps.lint.outputs.warnings }}
  notes:
    description: How many notes were reported.
    value: ${{ steps.lint.outputs.notes }}
  existing:
    description: How many findings in the changed modules were there before the change.
    value: ${{ steps.lint.outputs.existing }}
  sarif-file:
    description: The absolute path of the SARIF file, or nothing when none was written.
    value: ${{ steps.lint.outputs.sarif-file }}

runs:
  using: composite
  steps:
    # A release tag and the npm package carry dist/. Any other ref is built from the lock file.
    - name: Build bmad-lint
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        if [ ! -f dist/cli.cjs ]; then
          node scripts/install-for-build.js
          node scripts/build.js --no-types
        fi
    - name: Lint
      id: lint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: node "$GITHUB_ACTION_PATH/dist/cli.cjs" run-github-action
      # A composite action has to pass its inputs on by itself.
      env:
        INPUT_BASE: ${{ inputs.base }}
        INPUT_ALL: ${{ inputs.all }}
        INPUT_PRESET: ${{ inputs.preset }}
        INPUT_UPSTREAM: ${{ inputs.upstream }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_MAX-WARNINGS: ${{ inputs.max-warnings }}
        INPUT_SARIF-FILE: ${{ inputs.sarif-file }}
        INPUT_CHECK-RUN: ${{ inputs.check-run }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_GITHUB-TOKEN: ${{ inputs.github-token }}
