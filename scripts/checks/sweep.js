#!/usr/bin/env node
// Renames each agent, workflow and skill, and one step of each workflow, and renames it back.
// A source is a git repository, or a release as CORPUS_FOLDER:RELEASE. With --diffs, each rename's diff is saved there.
// Usage: sweep.js [--every N] [--diffs FOLDER] SOURCE...
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { buildSync } from 'esbuild';
import { fail, repository, scratch } from './corpus.js';

const HISTORY = /(?:^|\/)(?:changelog|changes|history|release-notes)(?:\.\w+)?$/i;

const { values, positionals: sources } = parseArgs({
  allowPositionals: true,
  options: { every: { type: 'string', default: '1' }, diffs: { type: 'string' } },
});
if (sources.length === 0) throw new Error('Usage: sweep.js [--every N] [--diffs FOLDER] SOURCE...');

// Hundreds of plans are made in this process, since a command for each would read the whole project anew.
const outfile = join(scratch, 'planner.cjs');
const contents = [
  'engine/review',
  'lint/config',
  'project/project',
  'refactor/parse-plan',
  'refactor/planner',
  'tree/disk',
]
  .map((path) => `export * from './src/${path}.ts';`)
  .join('\n');
buildSync({
  stdin: { contents, resolveDir: resolve(import.meta.dirname, '../..') },
  bundle: true,
  platform: 'node',
  mainFields: ['module', 'main'],
  outfile,
});
const { DEFAULT_CONFIG, diskTree, parsePlan, planChanges, Project, reviewPlans } = createRequire(import.meta.url)(
  outfile,
);

const lines = (text) => text.split('\n').filter(Boolean);

function checkOut(source) {
  const [folder, release] = source.split(':');
  const project = repository();
  project.git('fetch', '-q', ...(release ? [resolve(folder, 'corpus.bundle'), release] : [resolve(folder)]));
  project.git('reset', '-q', '--hard', 'FETCH_HEAD');
  return project;
}

function targetsOf(modules) {
  const targets = modules.flatMap(({ root: module, agents, workflows }) => [
    ...agents.map(({ name, file }) => ({ module, kind: 'agent:', name, file })),
    ...workflows.flatMap(({ name, file, steps }) => {
      const step = steps[steps.length >> 1];
      const asStep = step && {
        module,
        kind: `${dirname(step.file)}/`,
        name: step.name,
        file: step.file,
        ending: '.md',
      };
      return [{ module, kind: 'workflow:', name, file }, ...(asStep ? [asStep] : [])];
    }),
  ]);
  // A name that two components of a module have does not say which is meant, and is refused.
  const distinct = [...new Map(targets.map((target) => [target.file, target])).values()];
  return distinct.filter(
    (a) => !distinct.some((b) => a !== b && ['module', 'kind', 'name'].every((key) => a[key] === b[key])),
  );
}

function renaming({ module, kind, ending = '' }, from, to) {
  const operations = [{ op: 'rename', module: module || '.', target: kind + from + ending, to }];
  return [parsePlan(JSON.stringify({ operations }))];
}

function write(project, changes) {
  for (const { path, after } of changes) {
    const file = join(project.root, path);
    mkdirSync(dirname(file), { recursive: true });
    if (after) writeFileSync(file, after);
    else rmSync(file);
  }
  project.git('add', '-Af');
}

function grep(project, ...pattern) {
  const hits = lines(project.run('git', ['grep', '-nIzF', ...pattern]).stdout).map((hit) => hit.split('\0'));
  return hits.filter(([file]) => !HISTORY.test(file));
}

/**
 * As a check that is independent of the linter, git searches for the shortest suffix of the old path that no file has
 * now.
 */
function stalePaths(project, { file }, { renames }) {
  if (!renames.has(file)) return [];
  const present = lines(project.git('ls-files')).map((path) => `/${path}`);
  const ends = file.split('/').map((_, index, parts) => `/${parts.slice(-index - 2).join('/')}`);
  return grep(
    project,
    '-e',
    ends.find((each) => !present.some((path) => path.endsWith(each))),
  );
}

/**
 * For git a hyphen ends a word. So a hit does not count inside the name of another component, or of the renamed one,
 * nor where a name of one word is only a part of a compound.
 */
function staleNames(project, { name }, { after, steps }) {
  const names = new Set(
    after.modules.flatMap(({ agents, workflows }) =>
      [...agents, ...workflows].flatMap((each) =>
        [each.name, basename(dirname(each.file))].filter((word, index) => index === 0 || word !== name),
      ),
    ),
  );
  if (names.has(name)) return [];
  // A folder that other workflows share keeps the name, and the plan says so once.
  const isKept = steps.some(({ notes }) => notes.some((note) => note.includes(`/${name} holds other`)));
  const isStale = (word) =>
    word === name || (name.includes('-') && `-${word}-`.includes(`-${name}-`) && !names.has(word));
  return grep(project, '-w', '-e', name).filter(([, , text]) =>
    (isKept ? text.replaceAll(`/${name}/`, '/') : text).match(/[\w-]+/g).some(isStale),
  );
}

function sweep(project, base, target, about) {
  const renamed = target.ending ? `${target.name}-swept` : target.name.replace(/[^-]*$/, 'swept$&');
  const there = reviewPlans(base, DEFAULT_CONFIG, renaming(target, target.name, renamed));
  for (const { rule, file, message } of there.introduced) fail(`${about} adds ${rule} in ${file}: ${message}`);
  write(project, there.changes);
  if (values.diffs) {
    mkdirSync(values.diffs, { recursive: true });
    writeFileSync(
      join(values.diffs, `${about.replace(/[^\w.-]+/g, '_')}.diff`),
      project.git('diff', '--cached', '-M', '-U0'),
    );
  }
  const listed = there.steps.flatMap(({ unsure = [] }) =>
    unsure.map(({ file, line }) => `${there.renames.get(file) ?? file}:${line}`),
  );
  const stale = [...stalePaths(project, target, there), ...(target.ending ? [] : staleNames(project, target, there))];
  const left = new Set(stale.map(([file, line]) => `${file}:${line}`));
  for (const place of left)
    if (!listed.includes(place)) fail(`${about} is still named at ${place}, which is not listed`);
  write(project, planChanges(there.after, DEFAULT_CONFIG, renaming(target, renamed, target.name)).changes);
  // `write` carries no file modes, so only content is compared.
  const differing = lines(project.git('diff', '--cached', '--raw', '--no-renames')).map((row) => row.split(/\s/));
  for (const [, , was, is, , file] of differing) if (was !== is) fail(`${about} ${file} is not restored`);
  return left.size;
}

for (const source of sources) {
  const project = checkOut(source);
  // The files are read from a checkout of their own, which nothing writes to.
  const base = new Project(diskTree(checkOut(source).root), DEFAULT_CONFIG);
  const targets = targetsOf(base.modules).filter((_, index) => index % values.every === 0);
  let left = 0;
  for (const target of targets) {
    const about = `${basename(source)} ${target.file}:`;
    try {
      left += sweep(project, base, target, about);
    } catch (error) {
      fail(`${about} ${error.message}`);
    }
    project.git('reset', '-q', '--hard');
  }
  console.log(`${basename(source)}: ${targets.length} renames there and back; ${left} lines keep an old name or path`);
}
