import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DEFAULT_CONFIG, memoryTree } from '../../src/index.js';
import { graphOf, Project } from '../../src/project/index.js';
import { fixtureFiles } from '../support/findings.js';
import { alarmsIn, findingsIn, lines, PLAN_FILE, planSkill, skillFile, TRIP_MODULE } from './support.js';

const SKILL = { ...TRIP_MODULE, 'src/plan/references/visas.md': '# Visas\n' };
const skill = (body, more = {}) => ({ ...SKILL, ...planSkill(body), ...more });

function deadPaths(files, file = PLAN_FILE) {
  const references = graphOf(new Project(memoryTree(files), DEFAULT_CONFIG)).from(file);
  return references.filter(({ notation, resolution }) => notation === 'path' && resolution.status === 'missing');
}

describe('evidence', () => {
  const ROUTES = { 'src/plan/rail.md': '# Rail\n' };

  test.each([
    ['own-folder', 'error', 'Load `assets/form.md`.'],
    ['own-folder', 'error', 'Load these first:\n\n- `assets/form.md`'],
    ['rooted', 'error', 'Load `$CLAUDE_SKILL_DIR/form.md`.'],
    ['rooted', 'error', 'Load `~/.claude/skills/plan/form.md`.'],
    ['rooted-mention', 'warning', 'Vedi `{skill-root}/form.md`.'],
    ['link', 'warning', 'Vedi [il modulo](form.md).'],
    ['beside', 'warning', 'Load the worked examples in `./loaves.md`.'],
    ['relative', 'note', 'Load `templates/form.md`.'],
    ['outside', 'note', 'Follow `{skill-root}/../bmad-dev-story/SKILL.md`.'],
    ['dotted', 'warning', 'Vedi `../book/form.md`.'],
    ['command', 'warning', '```bash\npython3 ./scripts/quote.py --today\n```'],
    ['near-miss', 'warning', 'Vedi `references/vsias.md`.'],
    ['near-miss', 'warning', 'Vedi `refernces/visas.md`.'],
    ['near-miss', 'warning', 'Vedi `rial.md`.'],
    ['relative', 'note', 'Run `scripts/quote CITY`.'],
    ['relative-mention', 'note', 'Le modèle est dans `assets/form.md`.'],
    ['relative-mention', 'note', '表单在assets/form.md里面。'],
    ['neighbours', 'note', '| By | File |\n|---|---|\n| Rail | rail.md |\n| Sea | ferry.md |'],
    ['neighbours', 'note', '- **visas.md**: papers\n- **money.md**: rates'],
  ])('%s gives %s: %s', (basis, severity, body) => {
    const files = skill(body, { ...ROUTES, 'src/plan/scripts/fares.py': '' });
    expect(findingsIn(files)).toMatchObject([{ rule: 'REF-001', basis, severity }]);
  });

  test('in a plain pack, a link counts only in the skill’s entry', () => {
    const pack = (entry, guide) => ({
      'skills/plan/SKILL.md': skillFile('plan', entry),
      'skills/plan/references/log.md': guide,
    });
    expect(alarmsIn(pack('Load `references/log.md`. See [fees](fees.md).', '# Log'))).toEqual(['warning REF-001']);
    expect(findingsIn(pack('Load `references/log.md`.', 'See [fees](fees.md).'))).toMatchObject([
      { basis: 'link-aside' },
    ]);
  });

  test('a skill that came without its folders lacks all that it loads', () => {
    const alone = (body) => alarmsIn({ 'skills/plan/SKILL.md': skillFile('plan', body) });
    expect(alone('Read `data/fares.csv`.')).toEqual([]);
    expect(alone('Read `data/fares.csv`. The rules are in `references/rules.md`.')).toEqual(['error WFL-005']);
  });

  test('a script may be the user’s, in a skill that has none', () => {
    expect(findingsIn(skill('Run `python3 scripts/quote.py`.'))).toMatchObject([{ severity: 'note' }]);
  });

  test('an install script may put a file where the path says', () => {
    const files = skill('Load `{project-root}/_bmad/trip/data/maps.md`.', { 'src/pack/data/maps.md': '# Maps\n' });
    expect(alarmsIn(files)).toEqual(['error REF-001']);
    expect(findingsIn({ ...files, 'src/install.sh': '' })).toMatchObject([
      { basis: 'own-installer', severity: 'note' },
    ]);
  });

  test('an install script does not move another module’s file', () => {
    const other = { 'tour/module.yaml': 'code: tour\n', 'tour/data/maps.md': '# Maps\n', 'src/install.sh': '' };
    const files = skill('Load `{project-root}/_bmad/trip/data/maps.md`.', other);
    expect(alarmsIn({ ...files, 'tour/go/SKILL.md': skillFile('go', 'Go.') })).toEqual(['error REF-001']);
  });

  test.each(['backup', 'archive', 'changelog', 'reports'])('a skill may be called %s', (name) => {
    const files = { ...TRIP_MODULE, [`src/${name}/SKILL.md`]: skillFile(name, 'Load `assets/form.md`.') };
    expect(alarmsIn(files)).toEqual(['error REF-001']);
  });

  test('an order alone is none, and the path is still known', () => {
    const files = skill('Read `notes/today.md`.');
    expect(deadPaths(files)).toMatchObject([{ evidence: ['order'], excuses: [] }]);
    expect(findingsIn(files)).toEqual([]);
  });

  test("a list of documents is not made the skill's by one that is named like its template", () => {
    const listing = (name) =>
      skill(`| Document | File |\n|---|---|\n| Route | ${name} |\n| Budget | budget.md |`, {
        [`src/plan/templates/${name}`]: '# Route\n',
      });
    expect(findingsIn(listing('route.md'))).toEqual([]);
    expect(findingsIn(listing('route-template.md'))).toMatchObject([{ basis: 'neighbours' }]);
  });

  test('a column of a CSV file counts when another of its cells is a file', () => {
    const index = (first) =>
      skill('Load `./ways.csv`.', { ...ROUTES, 'src/plan/ways.csv': `id,file\n1,${first}\n2,ferry.md\n` });
    expect(findingsIn(index('rail.md'))).toMatchObject([{ line: 3, basis: 'neighbours' }]);
    expect(findingsIn(index('plane.md'))).toEqual([]);
  });

  test('a plugin’s root is the folder with its manifest', () => {
    const files = skill('Read `$CLAUDE_PLUGIN_ROOT/shared/rates.md`.', {
      '.claude-plugin/plugin.json': '{"name":"trip"}',
    });
    expect(alarmsIn(files)).toEqual(['error REF-001']);
    expect(alarmsIn({ ...files, 'shared/rates.md': '# Rates\n' })).toEqual([]);
  });

  test('another letter case is an error with a folder, a note without, and nothing in a title', () => {
    expect(findingsIn(skill('Vedi `references/Visas.md`.'))).toMatchObject([{ severity: 'error', fix: {} }]);
    const [bare] = findingsIn(skill('Vedi RAIL.md.', ROUTES));
    expect([bare.rule, bare.severity, bare.fix]).toEqual(['REF-003', 'note', undefined]);
    expect(findingsIn(skill('## Rail.md explained', ROUTES))).toEqual([]);
  });
});

describe('an excuse', () => {
  const LOAD = 'Load `assets/form.md`.';
  const loaded = (name) => [skill(`Load \`./${name}\`.`, { [`src/plan/${name}`]: LOAD }), `src/plan/${name}`];

  // Each excused text is beside the nearest one that has no excuse.
  test.each([
    ['specimen', 'Load a form, such as `assets/form.md`.', 'Load a form, namely `assets/form.md`.'],
    ['specimen', 'Do not load `assets/form.md`.', 'Do load `assets/form.md`.'],
    ['specimen', `\`\`\`text\n${LOAD}\n\`\`\``, LOAD],
    ['specimen', `<!-- ${LOAD} -->`, LOAD],
    ['specimen', 'Load `assets/your-form.md`.', 'Load `assets/tour-form.md`.'],
    ['specimen', '## Examples\n\n- `assets/form.md`', '## Forms\n\n- `assets/form.md`'],
    ['specimen', '| Before |\n|---|\n| `assets/form.md` |', '| Form |\n|---|\n| `assets/form.md` |'],
    ['specimen', 'Write `[form](./form.md)`.', 'See [form](./form.md).'],
    ['specimen', '![form](./form.png)', '[form](./form.png)'],
    ['specimen', 'An `assets/form.md` would help.', 'The `assets/form.md` will help.'],
    ['specimen', lines('```md', '```js', '```', LOAD, '```'), lines('```md', '```', LOAD, '```js', '```')],
    [
      'specimen',
      lines('```md', '```js', '```', '```js', '```', LOAD, '```'),
      lines('```md', '```js', '```', LOAD, '```md', '```'),
    ],
    ['output', 'Save it as `assets/form.md`.', 'Take it from `assets/form.md`.'],
    ['output', `Create \`assets/form.md\`. ${LOAD}`, `Ask. ${LOAD}`],
    ['output', 'Create the `assets/form.md`.', 'Create it from the `assets/form.md`.'],
    ['output', 'This creates:\n\n- `assets/form.md`', 'This needs:\n\n- `assets/form.md`'],
    ['output', '| Output |\n|---|\n| `assets/form.md` |', '| Form |\n|---|\n| `assets/form.md` |'],
    ['optional', 'Load `assets/form.md` if it exists.', LOAD],
    ['other-owner', "Load the user's `assets/form.md`.", 'Load the `assets/form.md`.'],
    ['other-owner', 'Load `assets/form.md` from the project root.', LOAD],
    ['other-owner', 'Read `./CHANGELOG.md`.', 'Read `./CHANGES.md`.'],
    ['other-owner', 'Load `assets/fares.md` of book.', 'Load `assets/fares.md` of old.'],
    ['other-owner', 'Load `assets/form.md` in the Visa Desk skill.', 'Load `assets/form.md` in this skill.'],
    ['other-owner', 'Load `assets/form.md` of the `visa-desk` skill.', LOAD],
    ['other-owner', '```sh\ncd "$APP" && node scripts/build.js\n```', '```sh\nnode scripts/build.js\n```'],
  ])('%s: %s', (excuse, excused, plain) => {
    const more = {
      'src/book/SKILL.md': skillFile('book', 'Book.'),
      'src/book/assets/fares.md': '# Fares\n',
      'src/plan/references/data/fees.md': '# Fees\n',
    };
    expect(deadPaths(skill(excused, more)).at(-1).excuses).toEqual([excuse]);
    expect(alarmsIn(skill(excused, more))).toEqual([]);
    expect(deadPaths(skill(plain, more)).at(-1).excuses).toEqual([]);
    expect(findingsIn(skill(plain, more))).toHaveLength(1);
  });

  test('a skill with a template for skills speaks of the skill that it makes', () => {
    expect(alarmsIn(skill(LOAD, { 'src/plan/assets/SKILL-template.md': '# Skill\n' }))).toEqual([]);
    expect(alarmsIn(skill(LOAD, { 'src/plan/assets/letter-template.md': '# Letter\n' }))).toEqual(['error REF-001']);
  });

  test.each([
    'data/rules.md',
    'assets/setup.md',
    'references/template-rules.md',
    'RULES.md',
    'archive/rules.md',
    'review-2025-01-31.md',
    'references/USAGE.md',
  ])('what an entry loads is a prompt: %s', (name) =>
    expect(findingsIn(loaded(name)[0])).toMatchObject([{ severity: 'warning', file: `src/plan/${name}` }]),
  );

  test.each([
    ['record', 'archive/rules.md'],
    ['record', 'review-2025-01-31.md'],
    ['template', 'templates/letter.md'],
    ['documentation', 'README.md'],
    ['documentation', 'references/USAGE.md'],
  ])('%s: a file called %s, which nothing loads', (excuse, name) => {
    const files = skill(`There is also \`./${name}\`.`, { [`src/plan/${name}`]: LOAD });
    expect(deadPaths(files, `src/plan/${name}`)).toMatchObject([{ excuses: [excuse] }]);
    expect(alarmsIn(files)).toEqual([]);
  });

  test.each([
    ['record', 'reports/plan/scan.md'],
    ['record', 'scans/2025-01-31T0900/scan.md'],
    ['documentation', '_docs/help.md'],
  ])('%s: %s, but only outside a skill', (excuse, name) => {
    const loose = skill('Ask.', { [`src/${name}`]: LOAD });
    expect(deadPaths(loose, `src/${name}`)).toMatchObject([{ excuses: [excuse] }]);
    expect(alarmsIn(loose)).toEqual([]);
    expect(alarmsIn(loaded(name)[0])).toEqual(['warning REF-001']);
  });

  test('a folder that a setting names is made when it is needed', () => {
    const withSetting = (value) => findingsIn(skill('Ask.', { 'src/config.yaml': `maps: ${value}\n` }));
    expect(withSetting('./data/maps')).toEqual([]);
    expect(withSetting('./data/maps.md')).toMatchObject([{ basis: 'data' }]);
    const withKey = (key) => findingsIn(skill('Ask.', { 'src/module.yaml': `code: trip\n${key}: _bmad/trip/maps/\n` }));
    expect(withKey('target')).toEqual([]);
    expect(withKey('source')).toMatchObject([{ basis: 'folder', severity: 'note' }]);
  });

  test('the installer compiles an agent over the Markdown beside its source', () => {
    const agent = '<agent name="Pia" title="Guide"><menu><item cmd="GO" exec="./go.md">Go</item></menu></agent>\n';
    const files = { ...TRIP_MODULE, 'src/agents/guide.md': agent, 'src/agents/scout.agent.yaml': 'agent: {}\n' };
    expect(alarmsIn(files)).toEqual(['error AGT-008']);
    expect(alarmsIn({ ...files, 'src/agents/guide.agent.yaml': 'agent: {}\n' })).toEqual([]);
  });

  test('a table of contents sends the agent nowhere', () => {
    expect(alarmsIn(skill('1. [Fees](#fees)'))).toEqual([]);
    expect(alarmsIn(skill('1. Go on to [the fees](#fees)'))).toEqual(['warning WFL-104']);
  });

  test('one of BMAD’s own agents is no missing skill', () => {
    expect(alarmsIn(skill('Invoke via bmad-master.'))).toEqual([]);
    expect(alarmsIn(skill('Invoke via bmad-skipper.'))).toEqual(['warning REF-002']);
  });

  test('a manifest’s greeting is for a person', () => {
    const withManifest = (line) =>
      alarmsIn(skill('Ask.', { 'src/module.yaml': lines('code: trip', 'name: Trip', line) }));
    expect(withManifest('greeting: Now read ./guide.md')).toEqual([]);
    expect(withManifest('template: ./guide.md')).toEqual(['error REF-001']);
  });

  test('a file that no entry leads to gives a note', () => {
    const graded = (name) => findingsIn(skill('Ask.', { [`src/plan/${name}`]: LOAD }));
    expect(graded('draft.md')).toMatchObject([{ severity: 'note', basis: 'not-run' }]);
    expect(graded('data/draft.md')).toMatchObject([{ severity: 'note' }]);
    expect(graded('NOTES.md')).toMatchObject([{ severity: 'note' }]);
  });

  test('in knowledge that is loaded, a link is further reading', () => {
    const files = skill('Load `data/rules.md`.', { 'src/plan/data/rules.md': 'See [more](./more.md).' });
    expect(findingsIn(files)).toMatchObject([{ severity: 'note' }]);
  });

  test('a variable that nothing uses raises no alarm', () => {
    const withStep = (body) =>
      alarmsIn(
        skill('Follow `./step-01-ask.md`.', {
          'src/plan/step-01-ask.md': lines('---', 'formFile: ./form.md', '---', body),
        }),
      );
    expect(withStep('Ask.')).toEqual([]);
    expect(withStep('Load {formFile}.')).toEqual(['error REF-001']);
    const withSetting = (body) =>
      alarmsIn(skill(body, { 'src/plan/customize.toml': '[workflow]\nform = "assets/form.md"\n' }));
    expect(withSetting('Ask.')).toEqual([]);
    expect(withSetting('Load {workflow.form}.')).toEqual(['error REF-001']);
  });

  test('of several places to try, one is enough', () => {
    const withKey = (key) =>
      alarmsIn(
        skill('Follow `./ask.md`.', {
          'src/plan/ask.md': lines('---', `${key}: [./gone.md, ./references/visas.md]`, '---', `Load {${key}}.`),
        }),
      );
    expect(withKey('searchOrder')).toEqual([]);
    expect(withKey('sources')).toEqual(['error REF-001']);
  });

  test('of several places to try that are all missing, only the first is reported', () => {
    const ask = lines('---', 'searchOrder: [./gone.md, ./lost.md]', '---', 'Load {searchOrder}.');
    const paths = deadPaths(skill('Follow `./ask.md`.', { 'src/plan/ask.md': ask }), 'src/plan/ask.md');
    expect(paths.map(({ excuses }) => excuses.includes('optional'))).toEqual([false, true]);
  });

  test("the list that an agent's compiler drops is unused, though what follows it is used", () => {
    const file = 'src/agents/guide.agent.yaml';
    const gone = (name) => `"{project-root}/_bmad/trip/workflows/${name}/workflow.md"`;
    const agent = lines(
      'agent:',
      '  conversational_knowledge:',
      `    - ferries: ${gone('ferries')}`,
      '  menu:',
      `    - exec: ${gone('trains')}`,
    );
    const paths = deadPaths({ ...fixtureFiles('classic/clean'), [file]: agent }, file);
    expect(paths.map(({ excuses }) => excuses.includes('unused'))).toEqual([true, false]);
  });

  test('JSON is data for a program of its own', () => {
    const files = skill('Load `./list.json`.', { 'src/plan/list.json': '{"file": "./gone.md"}' });
    expect(findingsIn(files)).toMatchObject([{ severity: 'note' }]);
    expect(alarmsIn(skill('Ask.', { 'src/plan/workflow-list.json': '{"file": "./gone.md"}' }))).toEqual([]);
  });
});

describe('where a path starts', () => {
  const steps = (first, entry = '') =>
    skill(`Follow \`./steps/step-01-ask.md\`. ${entry}`, {
      'src/plan/steps/step-01-ask.md': first,
      'src/plan/steps/step-02-book.md': '# Book\n',
    });

  test('a skill’s root is right where the skill relies on it', () => {
    const NEXT = 'Follow `./steps/step-02-book.md`.';
    expect(findingsIn(steps(NEXT))).toMatchObject([{ rule: 'REF-007', basis: 'from-root' }]);
    expect(findingsIn(steps(NEXT, 'Paths are relative to the skill root.'))).toEqual([]);
    expect(findingsIn(steps(`Load \`./references/visas.md\`. ${NEXT}`))).toEqual([]);
  });

  test('a skill with no manifest may reach out of its folder in a tool’s folder or within its plugin', () => {
    const skillIn = (top, more = {}) =>
      alarmsIn({
        [`${top}/skills/plan/SKILL.md`]: skillFile('plan', 'Load `../../shared/rates.md`.'),
        [`${top}/shared/rates.md`]: '# Rates\n',
        ...more,
      });
    const PLUGIN = { 'pack/.codex-plugin/plugin.json': '{"name":"trip"}' };
    expect(skillIn('pack')).toEqual(['warning REF-006']);
    expect(skillIn('.agents')).toEqual([]);
    expect(skillIn('pack', PLUGIN)).toEqual([]);
    expect(skillIn('pack', { ...PLUGIN, 'pack/skills/module.yaml': 'code: trip\n' })).toEqual(['warning REF-006']);
  });

  test('a hidden file’s name in a list is the project’s, though the skill has a template of that name', () => {
    const files = skill('- `.env.example`', { 'src/plan/templates/.env.example': 'A=1\n' });
    expect(deadPaths(files)).toMatchObject([{ text: '.env.example', evidence: [] }]);
  });

  test('a workflow within a skill has a folder of its own', () => {
    const files = skill('Follow `./flows/pack/workflow.md`.', {
      'src/plan/flows/pack/workflow.md': 'Follow `{workflow_path}/steps/step-01-list.md`.',
      'src/plan/flows/pack/steps/step-01-list.md': '# List\n',
    });
    expect(alarmsIn(files)).toEqual([]);
  });

  test('a module with no code lies where its paths say', () => {
    const workflow = (manifest) => ({
      'src/module.yaml': manifest,
      'src/workflows/pack/workflow.yaml': lines(
        'name: pack',
        'description: Packs a bag',
        'installed_path: "{project-root}/_bmad/tour/workflows/pack"',
        'instructions: "{installed_path}/instructions.md"',
      ),
    });
    expect(alarmsIn(workflow('name: trip\n'))).toEqual(['error WFL-204']);
    expect(alarmsIn({ ...workflow('name: trip\n'), 'src/workflows/pack/instructions.md': 'Pack.\n' })).toEqual([]);
    expect(alarmsIn(workflow('code: trip\n'))).toEqual([]);
  });

  test('a workflow that is installed in a place of its own takes its files with it', () => {
    const targetWith = (place) => {
      const file = 'src/workflows/pack/workflow.yaml';
      const files = {
        ...TRIP_MODULE,
        [file]: lines(`installed_path: "{project-root}/_tour/${place}"`, 'instructions: "{installed_path}/list.md"'),
        'src/workflows/pack/list.md': 'Pack.\n',
      };
      return graphOf(new Project(memoryTree(files), DEFAULT_CONFIG))
        .from(file)
        .at(-1).resolution.target;
    };
    expect(targetWith('pack')).toBe('src/workflows/pack/list.md');
    expect(targetWith('book')).toBeUndefined();
  });

  test('the installer writes a module’s help catalogue', () => {
    expect(alarmsIn(skill('Load `{project-root}/_bmad/trip/module-help.csv`.'))).toEqual([]);
    expect(alarmsIn(skill('Load `{project-root}/_bmad/trip/module-list.csv`.'))).toEqual(['error REF-001']);
  });

  test('a variable that lost its braces gets them back', () => {
    const files = skill('Follow `./ask.md`.', {
      'src/plan/ask.md': lines('---', 'template: skill-root/references/visas.md', '---', 'Ask.'),
    });
    expect(findingsIn(files)).toMatchObject([{ fix: { description: 'Change to {skill-root}/references/visas.md' } }]);
  });

  test('a module means itself before another version of it', () => {
    const next = {
      ...SKILL,
      ...planSkill('Ask.'),
      'next/module.yaml': 'name: trip\nversion: 2.0.0\n',
      'next/skills/tour/SKILL.md': skillFile('tour', 'Load `{project-root}/_bmad/trip/data/maps.md`.'),
    };
    expect(alarmsIn({ ...next, 'next/data/maps.md': '# Maps\n' })).toEqual([]);
    expect(alarmsIn({ ...next, 'src/data/maps.md': '# Maps\n' })).toEqual(['error REF-001']);
  });

  test.each(['`step-2N-v-*`', 'step-20-v through step-29-v', '`~/.claude/flows/plan/steps/step-21-v-check.md`'])(
    'a step is reached by %s',
    (choice) => {
      const withEntry = (entry) =>
        alarmsIn({ ...steps('Follow `./step-02-book.md`.', entry), 'src/plan/steps/step-21-v-check.md': '# Check\n' });
      expect(withEntry(`To check, take ${choice}.`)).toEqual([]);
      expect(withEntry('To edit, take `step-1N-e-*`.')).toEqual(['warning REF-008']);
    },
  );
});

test('a fix needs an error, and a target in the same skill', () => {
  const fixOf = (body, more) => findingsIn(skill(body, more)).map(({ fix }) => fix?.edits[0].text);
  expect(fixOf('Load `./assets/visas.md`.')).toEqual(['./references/visas.md']);
  expect(fixOf('It is in `./assets/visas.md`.')).toEqual([undefined]);
  expect(fixOf('Load `./assets/fees.md`.', { 'src/data/fees.md': '# Fees\n' })).toEqual([undefined]);
  expect(fixOf('Load `{project-root}/_bmad/trip/plan/visas.md`.')).toEqual([undefined]);
});

test('breaking more never reports less', () => {
  const FOLDERS = ['references/', 'assets/', 'data/', 'templates/', './', '{skill-root}/guides/'];
  const SENTENCES = [
    (path) => `Load \`${path}\`.`,
    (path) => `See [this](${path}).`,
    (path) => `Vedi \`${path}\`.`,
    (path) => `| x | \`${path}\` |`,
    (path) => `- ${path}`,
  ];
  const NAMES = ['airports', 'budget', 'customs', 'deposit', 'ferries', 'luggage'];
  const use = fc.record({
    folder: fc.constantFrom(...FOLDERS),
    sentence: fc.constantFrom(...SENTENCES),
    isInStep: fc.boolean(),
    damage: fc.constantFrom('delete', 'misspell', 'move'),
  });
  /** The lines that are reported when the first `count` paths are broken, and the way to the second step is too. */
  function reported(uses, count, isCut) {
    const files = { ...TRIP_MODULE };
    const texts = { entry: ['```sh', 'ls', '```', `Follow \`./${isCut ? 'onwrad' : 'onward'}.md\`.`], step: [] };
    uses.forEach(({ folder, sentence, isInStep, damage }, index) => {
      const done = index < count ? damage : undefined;
      const place = done === 'move' ? 'elsewhere/deep/' : folder.replace(/^\.\/|^\{skill-root\}\//, '');
      if (done !== 'delete') files[`src/plan/${place}${done === 'move' ? 'old-' : ''}${NAMES[index]}.md`] = '# Notes\n';
      texts[isInStep ? 'step' : 'entry'].push(sentence(`${folder}${NAMES[index]}${done === 'misspell' ? 'x' : ''}.md`));
    });
    return findingsIn({ ...files, ...planSkill(...texts.entry), 'src/plan/onward.md': lines(...texts.step) }).map(
      ({ file, line, severity }) => `${file}:${line} ${severity}`,
    );
  }
  fc.assert(
    fc.property(fc.array(use, { minLength: 1, maxLength: NAMES.length }), (uses) => {
      let before = [];
      for (let count = 0; count <= uses.length + 1; count += 1) {
        const now = reported(uses, count, count > uses.length);
        expect(now).toHaveLength(count);
        expect(now).toEqual(expect.arrayContaining(before));
        before = now;
      }
    }),
    { seed: 12, numRuns: 25 },
  );
});
