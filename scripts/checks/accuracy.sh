#!/usr/bin/env bash
# Holds the built CLI to its accuracy on the corpus: real defects are reported, and sound modules stay quiet.
# usage: accuracy.sh CORPUS [--each N] [--seed S]. The options say how much is broken at random.
set -euo pipefail
corpus=$(cd "${1:?Name the folder of the corpus.}" && pwd)
shift
cd "$(dirname "$0")/../.."
cli=$PWD/dist/cli.cjs
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

node "$corpus/corpus.mjs" mistakes 20
node "$corpus/corpus.mjs" history 47
# Twelve of these expect a warning from a class that the labels have made a note.
node "$corpus/cases.mjs" judgement 82
node "$corpus/cases.mjs" bmad-7 95
node "$corpus/cases.mjs" runtime 95
node "$corpus/cases.mjs" coverage 95
node "$corpus/cases.mjs" trust 95
node "$corpus/labelled.mjs" 90 95 85

for id in gds global superpowers; do
  CORPUS_DIR=$corpus/wild node "$corpus/corpus.mjs" unpack "$id" "$scratch/$id"
done
for id in skills-source classic-source; do
  node "$corpus/corpus.mjs" unpack "$id" "$scratch/$id"
done

# BMAD's current release has a few real errors, so the linter exits with 1.
(cd "$scratch/skills-source" && { node "$cli" --format json || [ $? = 1 ]; }) | node -e '
  const { errors, warnings } = JSON.parse(require("node:fs").readFileSync(0, "utf8")).summary;
  console.log(`current release: errors ${errors} (at most 5), warnings ${warnings} (at most 25)`);
  if (errors > 5 || warnings > 25) process.exitCode = 1;
'

node "$corpus/mutate.mjs" --min 95 "$@" "$scratch"/*
