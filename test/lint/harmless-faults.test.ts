// An error means that a run or an install breaks. Each harmless fault stands beside the nearest one that does harm.
import { expect, test } from 'vitest';
import { classicAgent } from '../../rules/example-components.js';
import { lines, skillFile, TRIP_MODULE } from '../../rules/examples.js';
import { lintFiles } from '../support/findings.js';

const gradesOf = (rule, files) =>
  lintFiles({ ...TRIP_MODULE, 'src/plan/SKILL.md': skillFile('plan', 'Follow `./steps/step-01-ask.md`.'), ...files })
    .findings.filter((finding) => finding.rule === rule)
    .map(({ severity }) => severity);

const STEP = 'src/plan/steps/step-01-ask.md';
const HELP =
  'module,skill,display-name,menu-code,description,action,args,phase,after,before,required,output-location,outputs';
const AGENT = classicAgent('{ trigger: plan, description: Plan, action: Ask }');
const frontmatter = (...keys) => lines('---', ...keys, '---', '', '# Ask');
const menuItem = (keys) => ({
  'src/agents/guide.agent.yaml': classicAgent(`{ trigger: plan, description: Plan, ${keys} }`),
});
const withSection = (...names) =>
  Object.fromEntries(
    names.map((name) => [
      `src/agents/${name}.agent.yaml`,
      `${classicAgent('{ trigger: plan, description: Plan, action: Ask }')}  house_rules: Be kind\n`,
    ]),
  );
const withLabel = (...names) =>
  Object.fromEntries(
    names.map((name) => [`src/agents/${name}.agent.yaml`, AGENT.replace('metadata: {', '$& colour: red,')]),
  );
const coded = (description) => ({
  'src/agents/guide.agent.yaml': classicAgent(
    `{ trigger: PT or fuzzy match on plan, description: "${description}", action: Ask }`,
  ),
});
const launching = (...names) =>
  Object.fromEntries(
    names.map((name) => [
      `src/agents/${name}.agent.yaml`,
      classicAgent('{ trigger: plan, description: Plan, launch: Ask, with: care }'),
    ]),
  );
const triggered = (trigger) => ({
  'src/agents/guide.agent.yaml': classicAgent(`{ trigger: ${trigger}, description: Plan, action: Ask }`),
});
const manifest = (key) => ({ 'src/plan/bmad-skill-manifest.yaml': `${key}: planner\n` });
const secondPlan = (text) => ({ 'v2/module.yaml': text, 'v2/plan/SKILL.md': skillFile('plan', 'Ask.') });
const shortRows = (file) => ({ [file]: lines('a,b,c', ...Array(6).fill('1,2')) });
const shifted = (body) => ({
  'src/plan/SKILL.md': skillFile('plan', body),
  'src/plan/sights.csv': lines('a,b', 'Forum, Arch,3'),
});
const misnamed = (...names) =>
  Object.fromEntries(names.map((name) => [`src/${name}/SKILL.md`, skillFile(`${name}-flow`, 'Ask.')]));
const jump = (id) => ({ [STEP]: `<step n="1"><anchor id="ask" /><goto>anchor with id ${id}</goto></step>\n` });
const nameless = (root) => ({ [`${root}/workflows/pack/workflow.md`]: frontmatter('description: Packs a bag') });
const agentNote = (name) => ({ ...menuItem('action: Ask'), [`src/agents/${name}`]: '# Scout\n\n## Persona\n' });

test.each([
  ['SYN-001', 'a step’s frontmatter', { [STEP]: frontmatter('a: b: c') }, ['note']],
  ['SYN-001', 'a skill’s frontmatter', { 'src/plan/SKILL.md': frontmatter('a: b: c') }, ['error']],
  ['SYN-001', 'a Cursor rule’s frontmatter', { 'src/rules/plan.mdc': frontmatter('globs: *.ts') }, ['note']],
  ['SYN-002', 'a step’s key', { [STEP]: frontmatter('a: b', 'a: c') }, ['warning']],
  ['SYN-002', 'a step’s repeated line', { [STEP]: frontmatter('a: b', 'a: b') }, ['note']],
  ['SYN-002', 'a workflow’s key', { 'src/pack/workflow.md': frontmatter('a: b', 'a: b') }, ['error']],
  ['SYN-005', 'commas in the last cell', { 'src/data/a.csv': lines('city,sights', 'Rome,Forum, Arch') }, ['note']],
  ['SYN-005', 'shifted cells in a table that is loaded', shifted('Load `./sights.csv`.'), ['warning']],
  ['SYN-005', 'shifted cells in a table that nothing loads', shifted('Ask.'), ['note']],
  ['SYN-005', 'short rows in data', shortRows('src/data/a.csv'), ['note']],
  ['SYN-005', 'short rows in the help', shortRows('src/module-help.csv'), ['warning']],
  ['SYN-007', 'a nested fence', { [STEP]: lines('```md', '```js', '```', '```') }, []],
  ['SYN-007', 'an open fence', { [STEP]: lines('```md', '```', '```js', 'go()') }, ['note']],
  ['SYN-007', 'open frontmatter', { [STEP]: lines('---', 'a: b') }, ['warning']],
  ['SYN-008', 'a large table', { 'src/data/a.csv': 'city,sight\n'.repeat(10_000) }, ['note']],
  ['AGT-001', 'an agent’s specification', { 'src/plan/SKILL.md': '', ...agentNote('scout.spec.md') }, []],
  ['AGT-001', 'an agent in Markdown', agentNote('scout.md'), ['warning']],
  ['AGT-005', 'a skill with no heading for it', { 'src/plan/customize.toml': '[agent]\nname = "Pia"\n' }, ['note']],
  ['AGT-009', 'a spare key', menuItem('action: Ask, colour: red'), ['note']],
  ['AGT-009', 'a section of one agent', withSection('guide'), ['note']],
  ['AGT-009', 'a section of most agents', withSection('guide', 'scout', 'porter'), ['note', 'note', 'note']],
  ['AGT-009', 'a label of one agent', withLabel('guide'), ['note']],
  ['AGT-009', 'a label of most agents', withLabel('guide', 'scout', 'porter'), ['note', 'note', 'note']],
  ['AGT-009', 'a description without its code', coded('Plan'), ['note']],
  ['AGT-009', 'a description with its code', coded('[PT] Plan'), []],
  ['AGT-009', 'a misspelt key', menuItem('action: Ask, dtaa: x'), ['error']],
  ['AGT-009', 'a key that only resembles a known one', menuItem('exec: ./go.md, section: x'), ['note']],
  ['AGT-009', 'a key in place of a target', menuItem('launch: Ask'), ['error']],
  ['AGT-009', 'a target key of most agents', launching('guide', 'scout', 'porter'), Array(6).fill('note')],
  ['AGT-009', 'a trigger of another form', triggered('P2 or fuzzy match on plan or go'), ['note']],
  ['AGT-009', 'an empty trigger', triggered('""'), ['error']],
  [
    'AGT-009',
    'an exit with no target',
    { 'src/agents/guide.agent.yaml': classicAgent('{ trigger: exit, description: Leave }') },
    ['note'],
  ],
  ['SKL-002', 'a roster name', manifest('name'), ['note']],
  ['SKL-002', 'one name that differs', misnamed('book'), ['error']],
  ['SKL-002', 'names that mostly differ', misnamed('book', 'pack', 'pay'), ['note', 'note', 'note']],
  ['SYN-001', 'a loose file that no program reads', { 'src/notes/flow.yaml': 'a: b: c\n' }, ['note']],
  ['SYN-004', 'a skill’s own data', { 'src/plan/fares.json': '{ "rome": NaN }' }, ['note']],
  ['SYN-001', 'a configuration', { 'src/config.yaml': 'a: b: c\n' }, ['error']],
  ['SKL-002', 'a wrong id', manifest('canonicalId'), ['error']],
  ['SKL-002', 'another version of the module', secondPlan('name: trip\n'), []],
  ['SKL-002', 'another module', secondPlan('code: tour\n'), ['error']],
  [
    'SKL-007',
    'a tag in a module’s skill',
    { 'src/plan/SKILL.md': frontmatter('name: plan', 'description: To <city>') },
    ['note'],
  ],
  ['MOD-001', 'a partial copy', { '_bmad/trip/workflows/pack/notes.md': '# Pack\n' }, []],
  ['MOD-001', 'an undeclared module', { '_bmad/tour/workflows/pack/notes.md': '# Pack\n' }, ['error']],
  ['MOD-107', 'an official module', { 'src/module.yaml': 'code: trip\ndependencies: [bmm, bmad-core]\n' }, []],
  ['MOD-109', 'a further column', { 'src/module-help.csv': lines(`${HELP},tags`) }, []],
  ['MOD-109', 'a skill’s own catalogue', { 'src/plan/assets/module-help.csv': lines('module,who') }, ['note']],
  ['MOD-109', 'other columns', { 'src/module-help.csv': lines('module,who') }, ['warning']],
  [
    'WFL-102',
    'an installed workflow',
    { '_bmad/tour/config.yaml': 'user_name: A\n', ...nameless('_bmad/tour') },
    ['note'],
  ],
  ['WFL-102', 'a workflow to be installed', { ...menuItem('action: Ask'), ...nameless('src') }, ['note']],
  ['WFL-105', 'a jump to a step’s anchor', { [STEP]: '<step n="1" anchor="ask"><goto anchor="ask"/></step>\n' }, []],
  ['WFL-105', 'a second list of steps', { [STEP]: '<step n="1"/><step n="2"/>\n'.repeat(2) }, []],
  ['WFL-105', 'a jump in words to an anchor', jump('ask'), []],
  ['WFL-105', 'a jump in words to no anchor', jump('book'), ['warning']],
  ['WFL-105', 'a jump that ends the run', { [STEP]: '<step n="1"><goto step="999">Exit</goto></step>\n' }, []],
  [
    'WFL-105',
    'a jump to a last step',
    { [STEP]: '<step n="1"><goto step="9">End of day</goto></step>\n' },
    ['warning'],
  ],
])('%s grades %s', (rule, _, files, expected) => {
  expect(gradesOf(rule, files)).toEqual(expected);
});

test('an agent called workflow-something does not make its folder a workflow', () => {
  const compiled = lines(
    '---',
    'name: workflow-aide',
    'description: Aide',
    '---',
    '<agent name="A" title="B">',
    '</agent>',
  );
  const files = { '_bmad/tour/config.yaml': 'user_name: A\n', '_bmad/tour/agents/workflow-aide.md': compiled };
  expect(gradesOf('AGT-005', files)).toEqual(['warning']);
});

test('a section that lost its indentation says so', () => {
  const hintsFor = (text) =>
    lintFiles({ ...TRIP_MODULE, 'src/agents/guide.agent.yaml': text }).findings.flatMap(({ rule, hint }) =>
      rule === 'AGT-006' ? [hint] : [],
    );
  expect(hintsFor(AGENT.replace('  menu:', 'menu:'))).toEqual([expect.stringContaining('Indent menu under agent')]);
  expect(hintsFor(AGENT.slice(0, AGENT.indexOf('  menu:')))).toEqual([undefined]);
});

test('a file that was padded with zero bytes is not called binary', () => {
  const causeOf = (text) =>
    lintFiles({ ...TRIP_MODULE, 'src/data/a.md': text }).findings.find(({ rule }) => rule === 'SYN-003');
  expect(causeOf('# Rome\n\0\0\0').message).toContain('ends in zero bytes');
  expect(causeOf('#\0 \0R\0').message).toContain('binary');
});

test.each([
  ['a title for a name', ['name: Trip Planner', 'description: Plans a trip'], ['SKL-002 note']],
  ['no name', ['description: Plans a trip'], ['SKL-001 note']],
  ['no description', ['name: plan'], ['SKL-001 warning']],
])('a plain pack of skills has one with %s', (_, keys, expected) => {
  const { findings } = lintFiles({ 'skills/plan/SKILL.md': frontmatter(...keys) });
  const grades = findings
    .filter(({ rule }) => /SKL-00[12]/.test(rule))
    .map(({ rule, severity }) => `${rule} ${severity}`);
  expect(grades).toEqual(expected);
});

test.each([
  ['under its key', 'legs:\n  rail: [\n    north, # the last\n  ]\nfares: {\n  a: 1\n}\n', []],
  ['under its key, with CRLF', 'legs:\r\n  rail: [\r\n    1\r\n  ]\r\n', []],
  ['further left than its key', 'legs:\n  rail: [\n    1\n]\n', ['error']],
])('a closing bracket %s is judged as BMAD judges it', (_, text, expected) => {
  const { findings } = lintFiles({
    'src/module.yaml': `code: trip\n${text}`,
    'src/plan/SKILL.md': skillFile('plan', 'Ask.'),
  });
  expect(findings.filter(({ message }) => /YAML/.test(message)).map(({ severity }) => severity)).toEqual(expected);
});

test.each([
  ['nothing else', 'Pack light.', true],
  ['another skill', 'Then invoke `trip-planner`.', false],
])('a wrong name is fixed only if no other file uses it: %s does', (_, line, isFixed) => {
  const { findings } = lintFiles({
    ...TRIP_MODULE,
    'src/plan/SKILL.md': skillFile('trip-planner', 'Ask where to.'),
    'src/pack/SKILL.md': skillFile('pack', line),
  });
  expect(findings.filter(({ rule }) => rule === 'SKL-002').map(({ fix }) => fix !== undefined)).toEqual([isFixed]);
});
