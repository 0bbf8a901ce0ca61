# What the checks on other systems start with: a scratch home, a copy of the built package, and ways to get programs.
set -euo pipefail
here=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
repository=$(realpath "$here/../../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Installs a package of conda-forge into a folder. Further arguments go to micromamba.
from_conda() {
  micromamba create --quiet --yes --prefix "$2" --override-channels -c conda-forge "${@:3}" "$1" > /dev/null
}

# Not `npm pack`, which would build it again.
mkdir "$scratch/package"
(cd "$repository" && tar -c package.json LICENSE action.yml dist skills scripts/prepare.js) | tar -x -C "$scratch/package"
cp -R "$repository/fixtures/skills/broken" "$scratch/broken"
node "$scratch/package/dist/cli.cjs" --no-cache --format json "$scratch/broken" > "$scratch/expected.json" || [ $? = 1 ]

# Call this once the programs are fetched, since npm and conda find their settings in the real one.
use_scratch_home() {
  export HOME=$scratch/home XDG_CACHE_HOME=$scratch/home/cache GIT_CONFIG_NOSYSTEM=1
  unset GIT_CONFIG_GLOBAL XDG_CONFIG_HOME
  mkdir "$HOME"
  git config --global user.name Check
  git config --global user.email check@example.invalid
}
