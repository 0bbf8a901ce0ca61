#!/usr/bin/env bash
# Has pre-commit.com install the committed hook, then makes real commits through it. Needs `pre-commit` on PATH.
set -euo pipefail
source=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export PRE_COMMIT_HOME="$scratch/cache" npm_config_prefer_offline=true npm_config_audit=false npm_config_fund=false

cp -R "$source/fixtures/classic/clean" "$scratch/project"
cd "$scratch/project"
git init --quiet
git config user.name Test
git config user.email test@example.invalid
cat > .pre-commit-config.yaml <<EOF
repos:
  - repo: $source
    rev: $(git -C "$source" rev-parse HEAD)
    hooks:
      - id: bmad-lint
EOF
pre-commit install
git add --all
git commit --quiet --message 'Add a module'

git rm --quiet src/workflows/plan-trip/steps/step-02-route.md
if git commit --quiet --message 'Delete a step' > "$scratch/log" 2>&1; then
  echo 'A commit that deletes a step in use went through.' >&2
  exit 1
fi
grep WFL-103 "$scratch/log"
git commit --quiet --no-verify --message 'Delete a step'
for range in --all-files '--from-ref HEAD~1 --to-ref HEAD'; do
  # shellcheck disable=SC2086
  { ! pre-commit run $range; } | grep WFL-103
done
git commit --quiet --allow-empty --message 'An old fault stops no commit'
echo 'pre-commit installed the hook, which passed a clean commit and stopped a breaking deletion.'
