#!/usr/bin/env bash
# Runs the workflow that `init` writes in act, a runner for GitHub Actions, with no Docker and no network. GitHub's API
# is a mock on loopback, and actions/checkout and actions/setup-node are stand-ins.
# Needs a build, micromamba, corepack, unshare and ip.
# Usage: act.sh [none|npm|pnpm]...
source "$(dirname "$0")/systems/common.sh"

from_conda act=0.2.87 "$scratch/act"
COREPACK_NPM_REGISTRY=$(npm config get registry | sed 's,/$,,')
export COREPACK_NPM_REGISTRY COREPACK_HOME=$scratch/corepack COREPACK_ENABLE_AUTO_PIN=0 PATH=$scratch/act/bin:$PATH
[ $# -gt 0 ] || set -- none npm pnpm
if [[ $* == *pnpm* ]]; then (cd "$scratch" && corepack pnpm@10 --version > /dev/null); fi
use_scratch_home
export npm_config_audit=false npm_config_fund=false npm_config_update_notifier=false
tar -czf "$scratch/bmad-lint.tgz" -C "$scratch" package

# Newer pnpm refuses to install a package with a build script, and this one would fail.
mkdir -p "$scratch/native/package" "$scratch/stand-in"
echo '{ "name": "native", "version": "1.0.0", "scripts": { "install": "exit 1" } }' > "$scratch/native/package/package.json"
tar -czf "$scratch/native.tgz" -C "$scratch/native" package
printf 'name: Stand-in\ninputs: { node-version: {} }\nruns: { using: composite, steps: [{ run: "true", shell: bash }] }\n' \
  > "$scratch/stand-in/action.yml"

for kind; do
  cp -R "$repository/fixtures/skills/clean" "$scratch/$kind"
  cd "$scratch/$kind"
  git init --quiet --initial-branch main
  git remote add origin http://127.0.0.1/octo/trips
  echo node_modules > .gitignore
  [ "$kind" = none ] || { echo '{ "private": true }' > package.json; cp "$scratch"/*.tgz .; }
  case $kind in
    none) node "$scratch/package/dist/cli.cjs" init ;;
    npm) npm install --offline --save-dev ./bmad-lint.tgz && npx --no -- bmad-lint init ;;
    pnpm)
      corepack pnpm@10 add --offline --save-dev ./bmad-lint.tgz ./native.tgz
      corepack pnpm@10 exec bmad-lint init
      ;;
  esac > /dev/null
  rm -rf node_modules
  git add --all
  git commit --quiet --no-verify --message 'Set up'
  echo "$kind:"
  unshare --map-root-user --net sh -ec 'ip link set lo up; node "$@"' - "$here/pull-requests.js" "$scratch"
done
