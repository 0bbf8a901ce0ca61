// A change answers for what it breaks, and for nothing else.
import { describe, expect, test } from 'vitest';
import { classicAgent } from '../../rules/example-components.js';
import { lines, skillFile, TRIP_MODULE } from '../../rules/examples.js';
import { RULES } from '../../rules/index.js';
import { checkpointsIn } from '../../src/facts/index.js';
import { DEFAULT_CONFIG, lintChanged, lintProject } from '../../src/lint/index.js';
import { Project } from '../../src/project/index.js';
import { memoryTree, withMissedRenames } from '../../src/tree/index.js';
import { GARDEN_SKILLS, installed, installedV4 } from '../support/application.js';
import { tempRepository } from '../support/project.js';

const projectOf = (files) => new Project(memoryTree(files), DEFAULT_CONFIG);
const alarms = (findings) =>
  findings.flatMap(({ severity, file, line }) => (severity === 'note' ? [] : `${severity} ${file}:${line}`));
const without = (files, pattern) => Object.fromEntries(Object.entries(files).filter(([path]) => !pattern.test(path)));

function introduced(before, after) {
  const [base, project] = [projectOf(before), projectOf(after)];
  const changed = Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
  const { renames } = withMissedRenames({ tree: base.tree, changed, renames: new Map() }, project.tree);
  const change = { project, base, baseConfig: DEFAULT_CONFIG, changed: changed.sort(), renames };
  return lintChanged(RULES, [change], DEFAULT_CONFIG).findings;
}

const PLAN = 'src/plan/SKILL.md';
const plan = (...body) => ({
  ...TRIP_MODULE,
  'src/plan/references/rail.md': '# Rail\n',
  'src/plan/references/air.md': '# Air\n',
  [PLAN]: skillFile('plan', ...body),
});

describe('one occurrence', () => {
  test('deleting a skill with an ordinary name breaks its calls, and not each use of that word', () => {
    const after = plan('For `log`, accept any type.', '', 'Invoke the `log` skill.');
    const found = introduced({ ...after, 'src/log/SKILL.md': skillFile('log', 'Log it.') }, after);
    const rows = after[PLAN].split('\n');
    expect(
      found.filter(({ file, severity }) => file === PLAN && severity === 'error').map(({ line }) => rows[line - 1]),
    ).toEqual(['Invoke the `log` skill.']);
  });

  test('a new mention of a name that resolves in a list breaks nothing', () => {
    const list = ['- `rail.md` - trains', '- `air.md` - planes'];
    const after = plan('Fares are the matter of `rail.md`.', '', ...list, '- `air.md` - airships');
    expect(alarms(introduced(plan(...list), after))).toEqual([]);
  });

  test('of two equal paths, the one that was edited is reported, with what it replaces', () => {
    const line = 'Vale references/rail.md.';
    const findings = introduced(plan(line, line, 'Fine.'), plan('Vale references/tram.md.', line, 'Fine.'));
    expect(alarms(findings)).toEqual([`error ${PLAN}:6`]);
    expect(findings.find(({ severity }) => severity === 'error').hint).toContain('in place of references/rail.md');
  });

  test('a path stays the same occurrence when its sentence is reworded or its line moves', () => {
    const gone = (files) => without(files, /rail/);
    const before = plan('Vale references/rail.md.', 'Uno.', 'Due.');
    expect(alarms(introduced(before, gone(plan('Qui references/rail.md conta.', 'Uno.', 'Due.'))))).toEqual([
      `error ${PLAN}:6`,
    ]);
    expect(alarms(introduced(before, gone(plan('Uno.', 'Due.', 'Vale references/rail.md.'))))).toEqual([
      `error ${PLAN}:8`,
    ]);
  });

  test('a path that only takes the place of an unrelated one is new, and no edit of it', () => {
    const noting = (path) => plan(`The notes are in \`${path}\` for now.`);
    expect(alarms(introduced(noting('references/rail.md'), noting('references/boat.md')))).toEqual([`error ${PLAN}:6`]);
    expect(alarms(introduced(noting('references/rail.md'), noting('state.json')))).toEqual([]);
  });

  test('a skill that is deleted and still on the plugin list is an error, as it is in a whole run', () => {
    const list = '.claude-plugin/marketplace.json';
    const plugins = [{ name: 'trip', source: './', skills: ['./src/plan', './src/pack'] }];
    const after = { ...plan('Ask.'), [list]: JSON.stringify({ name: 'trip', owner: { name: 'Trips' }, plugins }) };
    const before = { ...after, 'src/pack/SKILL.md': skillFile('pack', 'Pack.') };
    expect(alarms(introduced(before, after))).toEqual([`error ${list}:1`]);
  });

  test("a copy of a skill that lies too deep for a plugin's host stops nothing, unless the plugin names it", () => {
    const manifest = (skills) => ({ '.claude-plugin/plugin.json': JSON.stringify({ name: 'trip', skills }) });
    const before = { ...manifest(), 'skills/plan/SKILL.md': skillFile('plan', 'Ask.') };
    const file = 'skills/trials/pack/SKILL.md';
    const after = { ...before, [file]: skillFile('pack', 'Load `references/rail.md`.') };
    const errors = (files) => alarms(introduced(before, files)).filter((alarm) => alarm.startsWith('error'));
    expect(errors(after)).toEqual([]);
    expect(errors({ ...after, ...manifest(['./skills/trials']) })).toEqual([`error ${file}:6`]);
  });

  test('a second dead path is reported at its own line, and the old one is not', () => {
    const [old, added] = ['Load `references/bus.md`.', 'Then load `references/bus.md` again.'];
    expect(alarms(introduced(plan(old), plan(added, 'Wait.', old)))).toEqual([`error ${PLAN}:6`]);
  });

  test('a mended path does not hide a broken one of the same name', () => {
    const after = without(plan('Load `references/rail.md`.'), /rail/);
    const before = plan('Load `references/old/rail.md`.', 'Load `references/rail.md`.');
    expect(alarms(introduced(before, after))).toEqual([`error ${PLAN}:6`]);
  });

  test('a dead path is old when the change only makes a run reach its file', () => {
    const guide = { 'src/plan/docs/guide.md': 'Load `references/bus.md`.\n' };
    expect(alarms(introduced({ ...plan('Ask.'), ...guide }, { ...plan('Load `docs/guide.md`.'), ...guide }))).toEqual(
      [],
    );
  });
});

describe("BMAD's files", () => {
  const faulty = { ...GARDEN_SKILLS, 'garden-sow/SKILL.md': skillFile('garden-sow', 'Load `references/soil.md`.') };
  const own = { '.claude/skills/notes/SKILL.md': skillFile('notes', 'Load `references/style.md`.') };

  test("an install does not answer for the old faults of the team's skills, but a new skill does", () => {
    const before = { ...plan('Ask.'), ...own };
    expect(alarms(introduced(before, { ...before, ...installed(faulty) }))).toEqual([]);
    expect(alarms(introduced({}, { ...own, ...installed(faulty) }))).toEqual(['error .claude/skills/notes/SKILL.md:6']);
  });

  test('an upgrade only warns of a launcher that it strands', () => {
    const launcher = {
      '.agent/workflows/bmad-garden-dig.md': 'Load `{project-root}/_bmad/garden/workflows/dig/workflow.md`.\n',
    };
    const dig = {
      '_bmad/garden/workflows/dig/workflow.md': '---\nname: dig\ndescription: Digs a bed over\n---\n\n# Dig\n',
    };
    const found = introduced({ ...installed(), ...launcher, ...dig }, { ...installed(faulty), ...launcher });
    expect(alarms(found)).toEqual(['warning .agent/workflows/bmad-garden-dig.md:1']);
  });

  test('a v4 install keeps its files beside a later one', () => {
    const project = projectOf({ ...installedV4({ 'dig.md': '# Dig\n' }), ...installed() });
    expect(project.moduleOf('.bmad-core/tasks/dig.md').name).toBe('bmad-core');
    expect(project.moduleOf('.claude/commands/BMad/tasks/dig.md')).toBeUndefined();
  });

  test("vendoring one of BMAD's modules stops nothing, and a later edit of the copy does", () => {
    const file = 'vendor/bmm/bmad-prd/SKILL.md';
    const copy = (path) => ({
      ...plan('Ask.'),
      'vendor/bmm/module.yaml': 'code: bmm\nname: Method\n',
      [file]: skillFile('bmad-prd', `Load \`references/${path}.md\`.`),
    });
    expect(alarms(introduced(plan('Ask.'), copy('goals')))).toEqual([]);
    expect(alarms(introduced(copy('goals'), copy('users')))).toEqual([`error ${file}:6`]);
  });

  const pagesIn = (folder, count) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, page) => [`${folder}/references/page-${page}.md`, '# Page\n']),
    );

  test("replacing a vendored copy with another release only warns, unlike the same change in BMAD's own source", () => {
    const release = (root, path, pages) => ({
      [`${root}/module.yaml`]: 'code: bmm\nname: Method\n',
      [`${root}/bmad-prd/SKILL.md`]: skillFile('bmad-prd', 'Load `references/goals.md`.'),
      [`${root}/bmad-prd/references/${path}.md`]: `# The ${path}\n`,
      ...pagesIn(`${root}/bmad-prd`, pages),
    });
    const upgrade = (root) => alarms(introduced(release(root, 'goals', 0), release(root, 'users', 10)));
    expect(upgrade('vendor/bmm')).toEqual(['warning vendor/bmm/bmad-prd/SKILL.md:6']);
    expect(upgrade('src/bmm')).toEqual(['error src/bmm/bmad-prd/SKILL.md:6']);
  });

  test('an upgrade whose record stays out of the commit only warns of the skills that it adds', () => {
    const added = {
      '.claude/skills/pond-dig/SKILL.md': skillFile('pond-dig', 'Load `{skill-root}/references/depth.md`.'),
    };
    const found = (pages) =>
      alarms(introduced(installed(), { ...installed(), ...added, ...pagesIn('.claude/skills/garden-sow', pages) }));
    expect(found(10)).toEqual(['warning .claude/skills/pond-dig/SKILL.md:6']);
    expect(found(1)).toEqual(['error .claude/skills/pond-dig/SKILL.md:6']);
  });

  test('untracking an installed skill passes if git then ignores it, and deleting it does not', () => {
    const repo = tempRepository(installed());
    repo.git('rm', '-rq', '--cached', '.claude/skills/garden-sow');
    expect(repo.run(['--staged']).status).toBe(1);
    repo.write({ '.gitignore': '.claude/skills/garden-sow/\n' });
    repo.git('add', '.gitignore');
    expect(repo.run(['--staged']).status).toBe(0);
  });
});

describe('a checkpoint', () => {
  const template = (...sections) => ({
    'bmad-core/core-config.yaml': 'slashPrefix: BMad\n',
    'bmad-core/templates/trip-tmpl.yaml': lines(
      'sections:',
      ...sections.flatMap((id) => [`  - id: ${id}`, `    title: ${id}`, `    elicit: ${id !== 'notes'}`]),
    ),
  });
  const dropped = (before, after) => introduced(before, after).filter(({ rule }) => rule === 'ELI-019');

  test('is kept by a section that is renamed in its place, and not by a new one elsewhere', () => {
    expect(dropped(template('budget', 'notes'), template('price', 'notes'))).toEqual([]);
    expect(dropped(template('budget', 'notes'), template('notes', 'price'))).toHaveLength(1);
  });

  test.each([
    ['Section [N]: Name', 0],
    ['## [N]. Title', 0],
    ['Epic [E]: Title', 0],
    ['Option [A]: Advanced', 1],
    ['Choose [Y] Yes or [N] No', 1],
    ['[N] New plan', 1],
  ])('%s holds %i', (line, count) => {
    expect(checkpointsIn(projectOf({ 'a.md': line }).documents.get('a.md'))).toHaveLength(count);
  });
});

describe('a classic agent', () => {
  const file = 'src/agents/guide.agent.yaml';
  const agent = classicAgent('{ trigger: plan, description: Plan a trip, action: Ask where to }');
  const found = (files) => alarms(lintProject(RULES, projectOf({ ...TRIP_MODULE, ...files }), DEFAULT_CONFIG).findings);
  const unindented = agent.replace(/^ {2}(persona|menu):/gm, '$1:');

  test('that lost its indentation has one finding', () => {
    expect(found({ [file]: unindented })).toEqual([`error ${file}:1`]);
  });

  test("is not held to BMAD's schema in a package with its own loader, unless that builds on BMAD", () => {
    const inPackage = (more) =>
      found({ [file]: unindented, 'package.json': JSON.stringify({ bin: 'cli.js', ...more }) });
    expect(inPackage({})).toEqual([]);
    expect(inPackage({ dependencies: { 'bmad-method': '6' } })).toHaveLength(1);
  });
});
