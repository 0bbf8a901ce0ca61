#!/usr/bin/env node
// Renames each agent, workflow and skill of a release, and one step of each workflow, and renames it back. Needs a build.
// Usage: sweep.js CORPUS_FOLDER [--every N] [RELEASE...]
import { parseArgs } from 'node:util';
import { applyPlan, corpusRepository, fail } from './corpus.js';

const RELEASES = ['classic', 'skills', 'v4'].flatMap((format) => [`${format}-source`, `${format}-installed`]);
const NOT_RECORDS = ['--', ':!.bmad-lint', ':(exclude,glob)**/CHANGELOG.md'];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { every: { type: 'string', default: '1' } },
});
const [corpus, ...chosen] = positionals;
if (!corpus) throw new Error('Usage: sweep.js CORPUS_FOLDER [--every N] [RELEASE...]');
const project = corpusRepository(corpus);
const lines = (text) => text.split('\n').filter(Boolean);

function targetsOf(modules) {
  const targets = modules.flatMap(({ path: module, agents, workflows }) => [
    ...agents.map(({ name, file }) => ({ module, kind: 'agent:', name, file })),
    ...workflows.flatMap(({ name, file, steps }) => {
      const path = steps[steps.length >> 1];
      const asStep = path && {
        module,
        kind: path.replace(/[^/]+$/, ''),
        name: /([^/]+)\.md$/.exec(path)[1],
        file: path,
        ending: '.md',
      };
      return [{ module, kind: 'workflow:', name, file }, ...(asStep ? [asStep] : [])];
    }),
  ]);
  return [...new Map(targets.map((target) => [target.file, target])).values()];
}

function rename({ module, kind, ending = '' }, from, to) {
  return applyPlan(project, [{ op: 'rename', module, target: kind + from + ending, to }]);
}

/** The linter cannot vouch for itself, so git searches for the old path: the shortest end of it that no file has now. */
function staleMentions(file, { files, operations }) {
  if (!files.some(({ from }) => from === file)) return [];
  const present = lines(project.git('ls-files')).map((path) => `/${path}`);
  const ends = file.split('/').map((_, index, parts) => `/${parts.slice(-index - 2).join('/')}`);
  const end = ends.find((each) => !present.some((path) => path.endsWith(each)));
  const hits = lines(project.run('git', ['grep', '-nF', end, ...NOT_RECORDS]).stdout).map((hit) => hit.split(':', 2));
  const listed = operations.flatMap(({ unsure }) => unsure.map((place) => `${place.file}:${place.line}`));
  return hits.map((hit) => hit.join(':')).map((place) => ({ place, isListed: listed.includes(place) }));
}

for (const release of chosen.length > 0 ? chosen : RELEASES) {
  const reset = () => project.git('checkout', '-qfB', 'check', release);
  reset();
  const targets = targetsOf(project.bmadLint(['modules']).modules).filter((_, index) => index % values.every === 0);
  let listed = 0;
  for (const target of targets) {
    const about = `${release} ${target.file}:`;
    const there = rename(target, target.name, `${target.name}-swept`);
    if (there.status !== 'applied') fail(`${about} ${there.error?.message ?? there.status}`);
    for (const { rule, message } of there.findings?.introduced ?? []) fail(`${about} adds ${rule} ${message}`);
    if (there.status !== 'applied') continue;
    for (const { place, isListed } of staleMentions(target.file, there)) {
      if (isListed) listed += 1;
      else fail(`${about} its old path is still at ${place}`);
    }
    const back = rename(target, `${target.name}-swept`, target.name);
    if (back.status !== 'applied') fail(`${about} going back: ${back.error?.message ?? back.status}`);
    else
      for (const file of lines(project.git('diff', '--name-only', release, ...NOT_RECORDS)))
        fail(`${about} ${file} is not restored`);
    reset();
  }
  console.log(
    `${release}: ${targets.length} renames there and back; ${listed} old paths left and listed for the author`,
  );
}
