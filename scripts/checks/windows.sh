#!/usr/bin/env bash
# Runs everyday commands on Windows Node under Wine, with Linux's git behind a bridge. That covers drive letters, file
# URIs, names that ignore case and fs.watch. It does not cover Git for Windows and its shell, links or NTFS's locks.
# Needs a build, micromamba, Debian's wine and wine64, and unshare.
source "$(dirname "$0")/systems/common.sh"

from_conda nodejs=20.20.0 "$scratch/node" --platform win-64 --no-deps
use_scratch_home
unset XDG_CACHE_HOME
mkdir "$scratch/calls"
export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' GIT_CALLS=Z:$scratch/calls LC_ALL=C.UTF-8

under_wine() {
  node "$1/git-server.js" "$2/calls" &
  trap "kill $!; wineserver --kill; wineserver --wait" EXIT
  wine wineboot --init
  wine winecfg -v win10
  NODE_OPTIONS="--require \"Z:$1/git-bridge.cjs\"" wine "$2/node/node.exe" "Z:$1/tour.cjs" "Z:$2"
}
export -f under_wine

# Wine needs no network. Node cannot open a Linux pipe as its output there, so it gets a file.
status=0
unshare --map-root-user --net bash -ec 'under_wine "$@"' - "$here" "$scratch" < /dev/null > "$scratch/log" 2>&1 || status=$?
cat "$scratch/log"
exit $status
