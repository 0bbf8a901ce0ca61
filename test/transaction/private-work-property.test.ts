// Plants marked text in private files, then edits in a random order. For a long run, set SEQUENCES.
import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { OPERATIONS as DEFINITIONS, definitionFor } from '../../src/refactor/operations/index.js';
import { apply, BREWERY, fix, MASH, release, replaceIn, undo } from '../support/brewery.js';
import { caseBlind, caseBlindEnv } from '../support/case-blind.cjs';
import { exampleFiles } from '../support/plans.js';
import { tempRepository } from '../support/project.js';
import { copyOf, isolateGit } from '../support/transaction.js';

isolateGit();

const BATCH = 6;
const SEQUENCES = Number(process.env.SEQUENCES ?? 2 * BATCH);
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
const MARK = /mark\d+x/g;
const MANIFEST = 'src/module.yaml';
const DEFAULTS = 'src/ale-brew/customize.toml';
/** The pick that chooses ale-brew, and forces a plan with new errors through. */
const BREW = 0;
const HOOK = '.git/hooks/pre-commit';

const FILES = {
  ...BREWERY,
  ...Object.fromEntries(Object.entries(exampleFiles('codemachine')).map(([file, text]) => [`machine/${file}`, text])),
  [MANIFEST]: `${BREWERY[MANIFEST]}\nwater:\n  prompt: Which water?\n  default: soft\n  result: "{value}"\n`,
  [DEFAULTS]: '[workflow]\npace = "slow"\n',
  'src/CHANGELOG.md': '# Log\n',
  '.gitignore': '*.user.toml\n/src/ale-brew/local/\n/src/Ale-Cool/local/\n',
  '_bmad/custom/.gitkeep': '',
  'src/ale-brew/.gitignore': '*.env\n',
  'src/Ale-Cool/SKILL.md':
    '---\nname: ale-cool\ndescription: Cools ale. Use when it is warm.\n---\n\n# Cool\n\nWait.\n',
  'old/module.yaml': 'code: old\nname: Old\ndescription: Malts barley\n',
  'old/workflows/malt/workflow.md': '---\nname: malt\ndescription: Malts barley.\n---\n\n# Malt\n\nSoak it.\n',
};

/** Each gives the files that hold a new mark. */
const PLANTS = {
  untracked: ({ folder, mark, skill }) => ({ [`${folder}/${mark}.md`]: `Run ${skill} for ${mark}.\n` }),
  untrackedElsewhere: ({ mark, skill }) => ({ [`${mark}.ini`]: `${skill} = ${mark}\n` }),
  untrackedStep: ({ folder, mark }) => ({
    [`${folder}/steps/step-03-${mark}.md`]: `---\n${mark}: on\n---\n# Step 3: ${mark}\n`,
  }),
  untrackedInClassic: ({ mark }) => ({ [`old/workflows/malt/${mark}.md`]: `${mark}\n` }),
  untrackedSkill: ({ folder, skill, mark, textOf }) => ({
    [`src/${mark}/SKILL.md`]: `${textOf(`${folder}/SKILL.md`).replace(`name: ${skill}`, `name: ${mark}`)}\nBy ${mark}.\n`,
  }),
  ignoredByName: ({ folder, mark }) => ({ [`${folder}/${mark}.env`]: `${mark}\n` }),
  ignoredByPath: ({ folder, mark }) => ({ [`${folder}/local/${mark}.md`]: `${mark}\n` }),
  personal: ({ skill, mark, textOf }) => {
    const file = `_bmad/custom/${skill}.user.toml`;
    return { [file]: `${textOf(file) || '[workflow]\npace = "fast"\n'}# ${mark} likes it\n` };
  },
  unstaged: ({ file, mark, textOf }) => ({ [file]: `${textOf(file)}\nAsk ${mark}.\n` }),
  unstagedField: ({ file, mark, textOf }) => ({
    [file]: textOf(file).replace(/^(?:---\n)?/, (start) => `---\n${mark}: on\n${start ? '' : '---\n'}`),
  }),
  unstagedKey: ({ mark, textOf }) => ({ [DEFAULTS]: `${textOf(DEFAULTS)}${mark} = "slow"\n` }),
  unstagedSetting: ({ mark, textOf }) => ({
    [MANIFEST]: `${textOf(MANIFEST)}\n${mark}:\n  prompt: Which water?\n  default: soft\n`,
  }),
  unstagedEntry: ({ mark, textOf }) => ({ 'src/CHANGELOG.md': `${textOf('src/CHANGELOG.md')}\n- ${mark}\n` }),
  hook: ({ mark, textOf }) => ({ [HOOK]: `${textOf(HOOK) || '#!/bin/sh\n'}# ${mark}\n` }),
};

const onSkill =
  (op, fields = () => ({})) =>
  (at) => ({ op, target: at.folder, ...fields(at) });
const OPERATIONS = {
  rename: onSkill('rename', ({ word }) => ({ to: `ale-${word}` })),
  renameCase: () => ({ op: 'rename', target: 'skill:Ale-Cool', to: 'ale-cool' }),
  forward: onSkill('rename', ({ word }) => ({ to: `ale-${word}`, forward: true })),
  move: onSkill('move', ({ word }) => ({ to: `src/${word}` })),
  moveModule: ({ word }) => ({ op: 'move', target: 'module:old', to: word }),
  renameModule: ({ word }) => ({ op: 'rename', target: 'module:ale', to: word }),
  duplicate: onSkill('duplicate', ({ word }) => ({ to: `ale-${word}` })),
  remove: onSkill('remove'),
  replaceWith: () => ({ op: 'remove', target: 'skill:ale-brew', replace_with: 'src/Ale-Cool' }),
  merge: () => ({ op: 'merge', target: 'step:ale-brew/step-01-mash' }),
  addAgent: ({ word }) => ({ op: 'add', target: `agent:ale-${word}`, module: 'ale' }),
  addLoop: ({ word }) => ({ op: 'add', target: `loop:${word}`, back_to: 'draft', max_iterations: 2 }),
  renameAll: ({ word }) => ({ op: 'rename', target: 'skill:ale-*', to: `${word}-*` }),
  new: ({ word }) => ({ op: 'new', target: `module:${word}`, folder: word }),
  addSetting: ({ word }) => ({ op: 'add', target: `setting:${word}`, module: 'ale', prompt: 'Which?', default: 'a' }),
  addKey: ({ word }) => ({ op: 'add', target: `key:ale-brew/${word}`, default: 'a' }),
  renameSetting: ({ word }) => ({ op: 'rename', target: 'setting:water', to: word }),
  renameKey: ({ word }) => ({ op: 'rename', target: 'key:ale-brew/pace', to: word }),
  removeSetting: () => ({ op: 'remove', target: 'setting:water' }),
  removeKey: () => ({ op: 'remove', target: 'key:ale-brew/pace' }),
  reorder: () => ({ op: 'reorder', target: 'skill:ale-brew', order: [2, 1] }),
  addStep: ({ word }) => ({ op: 'add', target: `step:ale-brew/${word}`, before: 'step-01-mash' }),
  addSkill: ({ word }) => ({ op: 'add', target: `skill:ale-${word}`, module: 'ale' }),
  split: ({ word }) => [
    {
      op: 'section',
      target: 'step:ale-brew/step-02-boil',
      heading: 'Step 2: Boil',
      action: 'append',
      content: `## ${word}\n\nSkim.`,
    },
    { op: 'split', target: 'step:ale-brew/step-02-boil', heading: word },
  ],
  set: ({ folder, word }) => ({
    op: 'set',
    target: `${folder}/SKILL.md`,
    path: 'description',
    value: `Use for ${word}.`,
  }),
  unset: ({ word }) => [
    { op: 'set', target: 'src/module.yaml', path: word, value: 1, create: true },
    { op: 'unset', target: 'src/module.yaml', path: word },
    { op: 'write', target: `${word}.md`, content: 'New.\n' },
  ],
  allowCycle: () => ({ op: 'allow-cycle', target: 'step:ale-brew/step-02-boil', to: 'step-01-mash', reason: 'Again' }),
  migrate: () => ({ op: 'migrate', target: 'module:old', to: 'skills' }),
  rewriteRules: ({ folder }) => ({ op: 'write', target: `${folder}/.gitignore`, content: '*.log\n' }),
  replacePrivate: ({ own, word }) => [
    replaceIn(own.file, own.mark, `${own.mark} ${word}`),
    { op: 'write', target: `${word}.md`, content: 'New.\n' },
  ],
  overwritePrivate: ({ own }) => ({ op: 'write', target: own.file, content: '# Empty\n' }),
  renamePrivate: ({ own, word }) => ({ op: 'rename', target: own.file, to: `${word}.md` }),
  copyPrivate: ({ own, word }) => ({ op: 'duplicate', target: own.file, to: `${word}.md` }),
  removePrivate: ({ own }) => ({ op: 'remove', target: own.file }),
};

const action = (kind, names = ['']) =>
  fc.record({ kind: fc.constant(kind), name: fc.constantFrom(...names), pick: fc.nat(11) }, { noNullPrototype: true });
const [plant, plan] = [action('plant', Object.keys(PLANTS)), action('plan', Object.keys(OPERATIONS))];
const any = fc.oneof(
  { weight: 6, arbitrary: plan },
  { weight: 4, arbitrary: action('undo') },
  { weight: 2, arbitrary: plant },
  { weight: 2, arbitrary: action('release') },
  action('fix'),
  action('init'),
);
const sequences = fc
  .tuple(fc.array(plant, { minLength: 2, maxLength: 4 }), plan, fc.array(any, { minLength: 1, maxLength: 3 }))
  .map((parts) => parts.flat());

const outcomes = new Map();
const count = (outcome) => outcomes.set(outcome, (outcomes.get(outcome) ?? 0) + 1);

class Story {
  marks = [];
  ignoredMarks = [];
  serial = 0;

  constructor(
    readonly project,
    readonly env = {},
  ) {}

  files = () =>
    readdirSync(this.project.root, { recursive: true }).filter(
      (file) => !file.startsWith('.git/objects') && lstatSync(this.project.path(file)).isFile(),
    );
  textOf = (file) => (existsSync(this.project.path(file)) ? readFileSync(this.project.path(file), 'latin1') : '');
  addable = () => this.project.git('ls-files', '-z', '--others', '--exclude-standard').split('\0').filter(Boolean);

  place(pick) {
    const files = this.files()
      .filter((file) => !file.startsWith('.git/'))
      .sort((a, b) => a.localeCompare(b, 'en'));
    const chosen = (items) => items[pick % items.length];
    const main = chosen(files.filter((file) => /^src\/.*SKILL\.md$/.test(file))) ?? 'src/none/SKILL.md';
    const folder = main.replace('/SKILL.md', '');
    const file = chosen(files.filter((each) => each.startsWith(`${folder}/`) && each.endsWith('.md'))) ?? 'notes.md';
    const own = chosen(
      files.flatMap(
        (each) =>
          this.textOf(each)
            .match(MARK)
            ?.slice(0, 1)
            .map((mark) => ({ file: each, mark })) ?? [],
      ),
    );
    const word = `word${++this.serial}`;
    return {
      folder,
      file,
      word,
      skill: folder.replace(/.*\//, ''),
      own: own ?? { file: 'none', mark: 'none' },
      textOf: this.textOf,
    };
  }

  plant({ name, pick }) {
    const place = this.place(pick);
    const mark = `mark${this.serial}x`;
    const written = PLANTS[name]({ ...place, mark });
    this.project.write(written);
    this.marks.push(mark);
    const [file] = Object.keys(written);
    if (this.project.git('ls-files', '--others', '--ignored', '--exclude-standard').split('\n').includes(file))
      this.ignoredMarks.push(mark);
  }

  async plan({ name, pick }) {
    const { status, error } = await apply(this.project, OPERATIONS[name](this.place(pick)), {
      forceSave: pick % 2 === 0,
      bump: pick % 3 === 1 ? 'auto' : undefined,
    });
    count(`plan ${error?.code ?? status}`);
    if (status === 'applied') count(`applied ${name}`);
    this.last = error?.message ?? status;
  }

  async release({ pick }) {
    const { status, error } = await release(this.project, { bump: pick % 2 ? 'minor' : undefined });
    count(`release ${error?.code ?? status}`);
  }

  async undo({ pick }) {
    const { status, error } = await undo(this.project, { forceSave: pick % 2 === 0 });
    count(`undo ${error?.code ?? status}`);
  }

  async fix() {
    if (this.textOf(MASH)) this.project.write({ [MASH]: this.textOf(MASH).replace('./step', './Step') });
    await fix(this.project);
    count('fix');
  }

  init({ pick }) {
    count(`init exits ${this.project.run(['init', ...(pick % 2 ? ['--agent'] : [])], { env: this.env }).status}`);
    // Running the hook for each later commit would cost more than all the rest.
    if (existsSync(this.project.path(HOOK))) chmodSync(this.project.path(HOOK), 0o644);
  }

  async live(actions) {
    for (const each of actions) {
      await this[each.kind](each);
      if (each.kind === 'plant' || this.ignoredMarks.length === 0) continue;
      const exposed = this.addable().filter((file) =>
        this.ignoredMarks.some((mark) => (file + this.textOf(file)).includes(mark)),
      );
      expect(exposed, `ignored, and now addable, after ${each.kind} ${each.name}`).toEqual([]);
    }
    expect(this.project.git('cat-file', '--batch-all-objects', '--batch').match(MARK), 'marks in git').toBeNull();
    // Only a file of the project, the hook or a copy in a backup counts, and not a record that quotes the mark.
    const kept = this.files().filter(
      (file) => !file.startsWith('.git/') || file === HOOK || /\/backups\/.*\/[0-9a-f]{64}$/.test(file),
    );
    expect(kept.map(this.textOf).join().match(MARK), 'marks that are left').toEqual(expect.arrayContaining(this.marks));
  }
}

/** Runs the actions on a copy of the project, and gives what became of the last plan. */
async function lived(original, actions, isCaseBlind) {
  const project = copyOf(original);
  const story = new Story(project, isCaseBlind ? caseBlindEnv(project.root) : {});
  const live = () => story.live(actions);
  await (isCaseBlind ? caseBlind(project.root, live) : live());
  rmSync(project.root, { recursive: true });
  return story.last;
}

test('the sequences draw on every operation that there is', () => {
  const place = { folder: 'src/a', word: 'b', own: { file: 'c' } };
  const drawn = Object.values(OPERATIONS)
    .flatMap((operation) => operation(place))
    .map(definitionFor);
  expect(Object.keys(DEFINITIONS).filter((name) => !drawn.includes(DEFINITIONS[name]))).toEqual([]);
});

// A short random run reaches only some of them, and one that was always refused would prove nothing.
test('each operation is applied, and then released or undone, beside ignored files', {
  timeout: 3_600_000,
}, async () => {
  const original = tempRepository(FILES);
  const plants = ['personal', 'ignoredByName', 'ignoredByPath'].map((name) => ({ kind: 'plant', name, pick: BREW }));
  const results = {};
  for (const [index, name] of Object.keys(OPERATIONS).entries()) {
    const after = [{ kind: index % 3 ? 'undo' : 'release', pick: 0 }];
    results[name] = await lived(original, [...plants, { kind: 'plan', name, pick: BREW }, ...after], index % 2 === 1);
  }
  expect(Object.entries(results).filter(([, result]) => result !== 'applied')).toEqual([]);
});

const seeds = Array.from({ length: Math.ceil(SEQUENCES / BATCH) }, (_, batch) => FIRST_SEED + batch);

test.each(seeds.map((seed) => [seed, seed % 2 === 0 ? 'ignores' : 'minds']))(
  'no private text is committed, lost or exposed: seed %i, on a disk that %s letter case',
  { timeout: 3_600_000 },
  async (seed, disk) => {
    const original = tempRepository(FILES);
    const property = fc.asyncProperty(sequences, async (actions) => {
      await lived(original, actions, disk === 'ignores');
      count('sequences');
    });
    await fc.assert(property, { seed, numRuns: BATCH, unbiased: true, endOnFailure: true, includeErrorInReport: true });
  },
);

afterAll(() => {
  if (process.env.SEQUENCES) console.log(Object.fromEntries([...outcomes].sort()));
  // Commands that always refused would leak nothing either.
  expect([...outcomes.keys()]).toEqual(expect.arrayContaining(['plan applied', 'undo applied']));
});
