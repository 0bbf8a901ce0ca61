// A reference that resolved before a change, and does not after it, stops the commit in any language or notation.
import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { skillFile, TRIP_MODULE } from '../../rules/examples.js';
import { lintChange } from '../../src/hosts/lint-change.js';
import { tempRepository } from '../support/project.js';

const PLAN = 'src/trip-plan/SKILL.md';
const plan = (...body) => ({ [PLAN]: skillFile('trip-plan', ...body) });
const repositoryWith = (files) =>
  tempRepository({
    ...TRIP_MODULE,
    'src/trip-plan/visti.md': '# Visti\n',
    'src/trip-plan/guide/treni.md': '# Treni\n',
    'src/trip-book-hotel/SKILL.md': skillFile('trip-book-hotel', 'Ask for the dates.'),
    ...files,
  });
const remove = (path) => (repo) => rmSync(repo.path(path), { recursive: true });
const replace = (from, to) => (repo) => repo.write({ [PLAN]: repo.read(PLAN).replace(from, to) });

async function alarmsAfter(repo, change) {
  change(repo);
  repo.git('add', '-A');
  const { result } = await lintChange(repo.root, { kind: 'staged' });
  return result.findings.flatMap(({ severity, file, message }) =>
    severity === 'note' ? [] : `${severity} ${file}: ${message}`,
  );
}

test.each([
  ['a bare name, deleted', 'Per i documenti vale visti.md.', remove('src/trip-plan/visti.md'), 'visti.md'],
  [
    'a renamed folder',
    'Vedi guide/treni.md.',
    (repo) => repo.git('mv', 'src/trip-plan/guide', 'src/trip-plan/g'),
    'guide/',
  ],
  ['a path, replaced', 'Per i documenti vale `visti.md`.', replace('visti.md', 'passaporti.md'), 'passaporti.md'],
  ['one of two, misspelt', '- `visti.md`\n- `visti.md`', replace('visti.md', 'vitsi.md'), 'vitsi.md'],
  ['a path from a guessed folder, misspelt', 'Vale `{skill_dir}/visti.md`.', replace('visti', 'vitsi'), 'vitsi.md'],
  ['an example, misspelt', 'For example, `guide/treni.md`.', replace('treni', 'trnei'), 'trnei.md'],
  ['a skill, deleted', 'Poi tocca a `trip-book-hotel`.', remove('src/trip-book-hotel'), 'trip-book-hotel'],
  ['a skill, misspelt', 'Poi tocca a `trip-book-hotel`.', replace('-hotel', '-hotle'), 'trip-book-hotle'],
])('%s is an error', async (_, line, change, named) => {
  const alarms = await alarmsAfter(repositoryWith(plan(line)), change);
  expect(alarms).toEqual([expect.stringMatching(new RegExp(`^error ${PLAN}: .*${named}`))]);
});

test('a new code for the module breaks the paths through its old one, and a lost code does not', async () => {
  const after = (code) =>
    alarmsAfter(repositoryWith(plan('Load `{project-root}/_bmad/trip/trip-plan/visti.md`.')), (repo) =>
      repo.write({ 'src/module.yaml': repo.read('src/module.yaml').replace('code: trip', code) }),
    );
  const dead = expect.stringMatching(/^error .*_bmad\/trip\/trip-plan\/visti.md does not exist/);
  expect(await after('code: tour')).toContainEqual(dead);
  expect(await after('code: tour: now')).not.toContainEqual(dead);
});

test('an example, deleted, is a warning', async () => {
  const repo = repositoryWith(plan('For example, `guide/treni.md`.'));
  expect(await alarmsAfter(repo, remove('src/trip-plan/guide'))).toEqual([expect.stringMatching(/^warning .*treni/)]);
});

test.each([
  [
    'the sentence goes with its file',
    (repo) => [replace(/Per i.*/, 'Chiedi.')(repo), remove('src/trip-plan/visti.md')(repo)],
  ],
  ['another file takes its place', replace('visti.md', 'guide/treni.md')],
  ['a word takes its place', replace('`visti.md`', '`passaporto`')],
  ['a path that only a run knows takes its place', replace('visti.md', '{output_folder}/visti.md')],
  [
    'an output is named on another line',
    replace(/Per i.*\n\nGrazie\./, 'Grazie.\n\nPer i documenti vale `esito.md`.\n\nFine.'),
  ],
])('nothing is wrong when %s', async (_, change) => {
  const repo = repositoryWith(plan('Per i documenti vale `visti.md`.', '', 'Grazie.', '', 'Saluta.'));
  expect((await alarmsAfter(repo, change)).filter((alarm) => alarm.startsWith('error'))).toEqual([]);
});

test('a renamed folder is one cause, also for the files that moved with it', async () => {
  const repo = repositoryWith({
    ...plan('Load `references/rail.md`.'),
    'src/trip-plan/references/rail.md': '# Rail\n\nLoad `references/fares.md`.\n',
    'src/trip-plan/references/fares.md': '# Fares\n',
  });
  repo.git('mv', 'src/trip-plan/references', 'src/trip-plan/refs');
  const { result } = await lintChange(repo.root, { kind: 'staged' });
  const causes = result.findings.filter(({ rule }) => rule === 'REF-001').map(({ cause }) => cause);
  expect(causes).toEqual(['src/trip-plan/references', 'src/trip-plan/references']);
});

test('a comment silences it', async () => {
  const repo = repositoryWith(plan('<!-- bmad-lint-disable-next-line references -->', 'Vale visti.md.'));
  expect(await alarmsAfter(repo, remove('src/trip-plan/visti.md'))).toEqual([]);
});

test('a merge does not answer for what the other branch broke', async () => {
  const repo = repositoryWith(plan('Per i documenti vale visti.md.'));
  repo.git('checkout', '-qb', 'other');
  remove('src/trip-plan/visti.md')(repo);
  repo.commit();
  repo.git('checkout', '-q', 'work');
  repo.commit();
  expect(await alarmsAfter(repo, () => repo.git('merge', '--no-commit', '--no-ff', 'other'))).toEqual([]);
});

test('the cache keeps nothing of it, so the next commit passes', () => {
  const repo = repositoryWith(plan('Per i documenti vale visti.md.'));
  repo.git('rm', '-q', 'src/trip-plan/visti.md');
  expect([repo.run(['--staged']).status, repo.run(['--staged']).status]).toEqual([1, 1]);
  repo.commit();
  expect(repo.run(['--staged', '--all']).status).toBe(0);
});

test('a plan that would leave one is refused', () => {
  const repo = repositoryWith(plan('Per i documenti vale visti.md.'));
  const text = `version: 1\noperations:\n  - { op: replace, target: ${PLAN}, find: visti.md, with: esito.md }\n`;
  repo.write({ 'plan.yaml': text });
  const { status, stdout } = repo.run(['apply-plan', 'plan.yaml', '--yes']);
  expect([status, stdout]).toEqual([1, expect.stringContaining('esito.md does not exist')]);
});

test('a name that resolves in a list, and never did in a sentence, is no alarm when its skill is edited', async () => {
  const repo = repositoryWith(plan('Load `treni.md` first.', '', 'Load these:', '', '- `treni.md`', '- `visti.md`'));
  expect(await alarmsAfter(repo, replace('\n- `visti.md`', ''))).toEqual([]);
});
