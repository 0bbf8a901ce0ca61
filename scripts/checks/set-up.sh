#!/usr/bin/env bash
# Runs the manual's install commands with the real package managers, then `init --agent`, real commits, the agent's hook,
# and the workflow's steps in a fresh clone. Needs a build, and Node 24 for npm 12.
# Usage: set-up.sh [none|npm|pnpm|yarn|npm-git|pnpm-git]...
set -euo pipefail
source=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export npm_config_prefer_offline=true npm_config_audit=false npm_config_fund=false npm_config_update_notifier=false
export GIT_CONFIG_GLOBAL=$scratch/gitconfig XDG_CACHE_HOME=$scratch/cache XDG_DATA_HOME=$scratch/data
export YARN_GLOBAL_FOLDER=$scratch/yarn YARN_ENABLE_TELEMETRY=0 YARN_ENABLE_IMMUTABLE_INSTALLS=true
YARN_NPM_REGISTRY_SERVER=$(npm config get registry)
export YARN_NPM_REGISTRY_SERVER
git config --global user.name Test
git config --global user.email test@example.invalid
git config --global init.defaultBranch main

npm install --prefix "$scratch/tools" --ignore-scripts npm@12 pnpm@10 @yarnpkg/cli-dist@4 > /dev/null
export PATH=$scratch/tools/node_modules/.bin:$PATH
echo "npm $(npm --version), pnpm $(pnpm --version), Yarn $(yarn --version)"
# The workflow pins the version that ran init, which is the one on the PATH.
corepack() { "${1%@10}" "${@:2}"; }

# The tarball is a clone's own build. The git repository is what the release workflow tags.
tarball=$(cd "$source" && npm pack --silent --ignore-scripts --pack-destination "$scratch")
tar -xzf "$scratch/$tarball" -C "$scratch"
(cd "$scratch/package" && npm pkg delete scripts devDependencies && git init -q && git add . && git commit -qm Release)

install_with() {
  case $1 in
    none) npm_config_prefix=$scratch/global npm install --global "./$tarball"; rm "$tarball" ;;
    npm) npm install --save-dev husky "./$tarball" ;;
    pnpm) pnpm add --save-dev husky "./$tarball" ;;
    yarn) yarn add --dev husky "bmad-lint@file:./$tarball"; test -f .pnp.cjs; yarn husky ;;
    npm-git) echo allow-git=root > .npmrc; npm install --save-dev "git+file://$scratch/package" ;;
    pnpm-git) pnpm add --save-dev "git+file://$scratch/package" ;;
  esac
  case $1 in
    none) "$scratch/global/bin/bmad-lint" init --agent ;;
    npm*) npx bmad-lint init --agent ;;
    pnpm*) pnpm exec bmad-lint init --agent ;;
    yarn) yarn bmad-lint init --agent ;;
  esac
}

readonly STEP=src/trip-plan/steps/step-02-route.md

stops_a_deletion() {
  git rm -q $STEP
  if git commit -qm 'Delete a step' > "$scratch/said" 2>&1; then return 1; fi
  grep -q WFL-103 "$scratch/said"
}

check() {
  cp -R "$source/fixtures/skills/clean" "$scratch/$1"
  cd "$scratch/$1"
  git init -q
  cp "$scratch/$tarball" .
  printf '%s\n' node_modules '.pnp.*' .yarn > .gitignore
  [ "$1" = none ] || echo '{ "private": true }' > package.json
  install_with "$1"
  git add --all
  git commit -qm 'Set up'
  stops_a_deletion
  echo "{ \"hook_event_name\": \"PostToolUse\", \"cwd\": \"$PWD\" }" | sh .bmad-lint/run.sh run-agent-hook | grep WFL-103

  git clone -q . "$scratch/$1-runner"
  cd "$scratch/$1-runner"
  eval "$(sed -n 's/^ *- run: //p' .github/workflows/bmad-lint.yaml)"
  action=$(sed -n '$s/^ *- uses: //p' .github/workflows/bmad-lint.yaml)
  test -f "$action/action.yml"
  node "$action/dist/cli.cjs"
  # npm's install has switched husky on in this clone too.
  if [ "$1" = npm ]; then stops_a_deletion; fi
}

[ $# -gt 0 ] || set -- none npm pnpm yarn npm-git pnpm-git
for kind; do
  set +e
  (set -e; check "$kind") > "$scratch/log" 2>&1
  status=$?
  set -e
  [ $status = 0 ] || { cat "$scratch/log" "$scratch/said"; echo "$kind failed." >&2; exit 1; }
  echo "$kind: a sound commit passed, a broken one was stopped, and a fresh clone got the Action."
done
