// The limits on speed. Each is a ratio of two commands that run in turn, so it holds on a slow machine too.
import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { parse, stringify } from 'yaml';
import { bmadLint, bmadScript } from './commands.js';
import { median, medianRatio, printTable, race } from './measure.js';
import { committed, EDITED_STEP, gitIn, releaseProject, skillsProject, stageNewEdit } from './projects.js';

const CORPUS = resolve(import.meta.dirname, '../../shared/corpus');

/** Prints the table, and says whether every limit is met. */
export function checkBudgets(release, scratch, rounds) {
  const fewerRounds = Math.ceil(rounds / 3);
  const rows = [
    ...onRelease(release, scratch, rounds),
    ...onApplication(join(scratch, 'application'), fewerRounds),
    ...onManySkills(join(scratch, 'skills'), fewerRounds),
  ].map(([words, result, reference, limit]) => {
    const ratio = medianRatio(result.wall, reference.wall);
    const times = [result, reference].map(({ wall }) => median(wall).toFixed(0));
    const ratios = [medianRatio(result.cpu, reference.cpu), ratio].map((each) => each.toFixed(2));
    return [words, times.join(' / '), ...ratios, limit, ratio <= limit ? 'yes' : 'NO'];
  });
  const title = `Limits. Medians of ${rounds} rounds on the release, and of ${fewerRounds} on the other projects.`;
  printTable(title, ['Work', 'Times, ms', 'CPU ratio', 'Ratio', 'At most', 'Met'], rows);
  return rows.every((row) => row.at(-1) === 'yes');
}

/** The hook on a change that it has not seen, with a cache that knows the commit before it. */
function hookAfter(root, change) {
  const hook = bmadLint(root, '--staged');
  const reset = () => {
    gitIn(root)('reset', '--quiet', '--hard', 'start');
    spawnSync(process.execPath, hook.args, { cwd: root });
    change();
    gitIn(root)('add', '--all');
  };
  return { ...hook, reset };
}

function add(root, path, text) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
}

function onRelease(release, scratch, rounds) {
  const [edited, moved, team] = ['release', 'moved', 'team'].map((name) =>
    releaseProject(release, join(scratch, name)),
  );
  writeFileSync(join(team, '.bmad-lint.yaml'), twentyTeamRules());
  gitIn(team)('add', '--all');
  stageNewEdit(team);
  // A project's first run decides which code is kept compiled, and a real one has something staged.
  spawnSync(process.execPath, bmadLint(moved, '--staged').args, { cwd: moved });
  const step = join(moved, EDITED_STEP);
  const [checker, edit, withTeam, added, deleted, renamed, cold] = race(
    [
      bmadScript(release, 'validate-file-refs.js', /Files scanned: [1-9]/),
      bmadLint(edited, '--staged'),
      bmadLint(team, '--staged'),
      hookAfter(moved, () => appendFileSync(join(dirname(step), 'notes.md'), '# Notes\n\nThank the user.\n')),
      { ...hookAfter(moved, () => rmSync(step)), prints: /[1-9]\d* new errors?/ },
      { ...hookAfter(moved, () => renameSync(step, step.replace('success', 'goals'))), prints: /[1-9]\d* new errors?/ },
      bmadLint(edited, '--no-cache'),
    ],
    rounds,
  );
  return [
    ['bmad-method 6.0.4: the hook after an edit, to `validate-file-refs.js`', edit, checker, 0.85],
    ['The hook after adding a file, to the hook after an edit', added, edit, 1.5],
    ['The same, after deleting a step that others name', deleted, edit, 1.5],
    ['The same, after renaming that step', renamed, edit, 1.5],
    ['The hook with twenty team rules, to the hook with none', withTeam, edit, 1.2],
    ['`--no-cache`, to `validate-file-refs.js`', cold, checker, 1.6],
  ];
}

/** The manual's ten rules, twice. The second ten have patterns of their own, so that each is compiled too. */
function twentyTeamRules() {
  const page = readFileSync(join(import.meta.dirname, '../docs/team-rules.md'), 'utf8');
  const { custom } = parse(/```yaml\n(custom:.*?)```/s.exec(page)[1]);
  const vary = (key, value) => {
    if (key === 'id') return `${value}-too`;
    return ['name', 'heading', 'text', 'matches'].includes(key) ? `${value}|unheard-of` : value;
  };
  return stringify({ custom: [...custom, ...JSON.parse(JSON.stringify(custom), vary)] });
}

function onApplication(root, rounds) {
  if (!existsSync(CORPUS)) {
    console.log(`The rows for an application are left out, since there is no corpus at ${CORPUS}.`);
    return [];
  }
  const env = { ...process.env, CORPUS_DIR: join(CORPUS, 'wild') };
  execFileSync(process.execPath, [join(CORPUS, 'corpus.mjs'), 'unpack', 'app-festgrid', root], { env });
  rmSync(join(root, '.git'), { recursive: true });
  committed(root);
  appendFileSync(join(root, '.agents/skills/bmad-prd/SKILL.md'), '\nThank the user.\n');
  gitIn(root)('add', '--all');
  spawnSync(process.execPath, bmadLint(root, '--staged').args, { cwd: root });
  const [cold, inSkill, unrelated] = race(
    [
      { ...bmadLint(root, '--no-cache'), reset: () => gitIn(root)('reset', '--quiet', '--hard', 'start') },
      hookAfter(root, () => add(root, '.agents/skills/bmad-prd/references/notes.md', '# Notes\n\nThank the user.\n')),
      { ...hookAfter(root, () => add(root, 'src/server.js', 'export {};\n')), prints: /touches no module/ },
    ],
    rounds,
  );
  return [
    ['app-festgrid: the hook after adding a file to a skill, to `--no-cache`', inSkill, cold, 0.3],
    ['The same, after adding a file that has nothing to do with BMAD', unrelated, cold, 0.15],
  ];
}

function onManySkills(root, rounds) {
  skillsProject(root, 400);
  const reset = () => gitIn(root)('reset', '--quiet', '--hard', 'start');
  const rename = bmadLint(root, 'rename', 'shop-task-200', 'shop-chore-200', '--yes');
  const [cold, renamed] = race(
    [
      { ...bmadLint(root, '--no-cache'), reset },
      { ...rename, prints: /Applied edit-/, reset },
    ],
    rounds,
  );
  return [['A module of 400 skills: `rename`, to `--no-cache`', renamed, cold, 3]];
}
