#!/usr/bin/env bash
# Installs the committed package as users do, from a tarball and from a git URL, and lints a project with each.
# Usage: install.sh [PROJECT]
set -euo pipefail
project=$(realpath "${1:-$(dirname "$0")/../../fixtures/skills}")
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export npm_config_prefer_offline=true npm_config_audit=false npm_config_fund=false npm_config_loglevel=error
export npm_config_allow_git=root

readonly MAX_UNPACKED_BYTES=6000000

git clone --quiet . "$scratch/source"
cp -R "$project" "$scratch/project"

# Exit 1 only says that the project has errors.
lints() {
  { "$@" --format json "$scratch/project" || [ $? = 1 ]; } > "$scratch/report.json"
  node -e '
    const { modules, summary } = require(process.argv[1]);
    assert(modules.length > 0 && summary.files > 0);
    console.log("  modules:", modules.length, summary);
  ' "$scratch/report.json"
}

install_in_empty_folder() {
  cd "$(mktemp -d "$scratch/user.XXXXXX")"
  npm install --prefix . "$1" > /dev/null
  lints npx --no-install bmad-lint
  node --input-type=module -e 'import { lint, memoryTree } from "bmad-lint"; lint(memoryTree({}));'
}

echo 'From npm pack:'
cd "$scratch/source"
npm pack --json --pack-destination "$scratch" > "$scratch/pack.json"
node -e '
  const [{ unpackedSize }] = require(process.argv[1]);
  console.log("  bytes unpacked:", unpackedSize);
  assert(unpackedSize < Number(process.argv[2]), "The package is too large.");
' "$scratch/pack.json" "$MAX_UNPACKED_BYTES"
install_in_empty_folder "$scratch"/bmad-lint-*.tgz

echo 'From a git URL:'
install_in_empty_folder "git+file://$scratch/source"

echo 'From a git URL, globally, as pre-commit.com does:'
npm install --global --install-links --prefix "$scratch/global" "git+file://$scratch/source" > /dev/null
lints "$scratch/global/bin/bmad-lint"
