// A fault is graded by what reads the file in the way that its module is really installed and run.
import { expect, test } from 'vitest';
import { classicAgent } from '../../rules/example-components.js';
import { lines, skillFile, TRIP_MODULE } from '../../rules/examples.js';
import { lintFiles } from '../support/findings.js';

const gradesOf = (rule, files, config = {}) =>
  lintFiles(files, config)
    .findings.filter((finding) => finding.rule === rule)
    .map(({ severity }) => severity);

const GUIDE = 'src/agents/guide.agent.yaml';
const AGENT = classicAgent('{ trigger: plan, description: Plan, action: Ask }');
const CLASSIC = { ...TRIP_MODULE, [GUIDE]: AGENT };
const npmPackage = (bin) => ({ 'package.json': JSON.stringify({ bin }) });

test.each([
  ['MOD-108', { 'src/module.yaml': 'name: Trip\n' }, 'error'],
  ['MOD-102', { 'src/module.yaml': 'code: trip\n' }, 'warning'],
  ['MOD-109', { 'src/module-help.csv': 'question,answer\n' }, 'warning'],
  ['AGT-001', { 'src/agents/scout.md': '# Scout\n\n## Persona\n' }, 'warning'],
  ['AGT-009', { [GUIDE]: `${AGENT.slice(0, AGENT.indexOf('  menu:'))}  menu: { plan: Ask }\n` }, 'error'],
])('%s is a note in a module that installs itself', (rule, fault, usual) => {
  const files = { ...CLASSIC, ...fault };
  expect(gradesOf(rule, { ...files, ...npmPackage({}) })).toEqual([usual]);
  expect(gradesOf(rule, { ...files, ...npmPackage({ trip: 'install.js' }) })).toEqual(['note']);
});

const V4 = { 'bmad-core/core-config.yaml': 'slashPrefix: Trip\n' };
const v4Agent = (...rows) => ({ 'bmad-core/agents/guide.md': lines('```yaml', 'agent: { id: guide }', ...rows) });

test.each([
  ['AGT-009', v4Agent('dependencies: { tasks: plan.md }', '```')],
  ['SYN-002', v4Agent('icon: a', 'icon: b', '```')],
  ['SYN-007', v4Agent()],
  ['SYN-001', { ...v4Agent('```'), 'bmad-core/agent-teams/all.yaml': 'name: All: guides\n' }],
])('%s in v4 breaks only the bundle, if there is one', (rule, files) => {
  expect(gradesOf(rule, { ...V4, ...files })).toEqual(['warning']);
  expect(gradesOf(rule, files)).toEqual(['note']);
  expect(gradesOf(rule, files, { preset: 'strict' })).toEqual([rule === 'SYN-007' ? 'warning' : 'error']);
});

const template = (...rows) => ({ ...V4, 'bmad-core/templates/a-tmpl.yaml': lines('sections:', ...rows) });
const skill = (folder, ...keys) => ({ [`${folder}/SKILL.md`]: lines('---', ...keys, '---', 'Ask.') });
const named = (name) => ({ ...TRIP_MODULE, ...skill('src/plan', `name: ${name}`, 'description: Plans') });
const COLON = ['name: plan', 'description: Use when: travelling'];
const TAG = ['name: plan', 'description: Go to <city>'];
const zeroAfter = (count) => ({ ...CLASSIC, 'src/data/a.md': `${'a'.repeat(count)}\0b\n` });
const unlisted = (name) => ({
  ...TRIP_MODULE,
  '.claude-plugin/marketplace.json': JSON.stringify({ plugins: [{ name: 'trip', skills: ['./src/plan'] }] }),
  'src/plan/SKILL.md': skillFile('plan', 'Ask.'),
  [`src/${name}/SKILL.md`]: skillFile(name, 'Ask.'),
});

test.each([
  ['AGT-001', 'a backup', { ...V4, 'bmad-core/agents/guide.md.bak': 'agent: a\n' }, []],
  ['AGT-001', 'another extension', { ...V4, 'bmad-core/agents/guide.txt': 'agent: a\n' }, ['warning']],
  ['AGT-002', 'bad YAML in v4', { ...V4, ...v4Agent('title: Guide: rail', '```') }, ['warning']],
  ['AGT-002', 'a v4 agent in prose', { ...V4, 'bmad-core/agents/guide.md': '# Guide\n' }, ['note']],
  ['AGT-005', 'a v4 agent with its own keys', { ...V4, ...v4Agent('manner: kind', '```') }, ['note']],
  ['ELI-001', 'missing quotes', template('  - title: a: b'), ['note']],
  ['ELI-001', 'bad YAML and a checkpoint', template('  - id: a', '    elicit: true', ' - id: b'), ['warning']],
  ['ELI-001', 'titles below a section', template('  - id: a', '    sections: [Rail, Road]'), ['note']],
  ['ELI-003', 'no id', template('  - title: Rail', '  - { id: road, elicit: true }'), ['note']],
  ['ELI-003', 'no id for a checkpoint', template('  - title: Rail', '    elicit: true'), ['warning']],
  ['INS-002', 'a setup skill', unlisted('trip-setup'), ['note']],
  ['INS-002', 'another skill', unlisted('book'), ['warning']],
  ['SKL-001', 'a skill in prose', { 'skills/plan/SKILL.md': '# Plan\n' }, ['note']],
  ['SKL-001', 'fields that are not read', { 'skills/plan/SKILL.md': '# Plan\ndescription: Plans\n' }, ['warning']],
  ['SKL-002', 'a title', named('Trip Planner'), ['note']],
  ['SKL-002', 'a title in a listed skill', { ...unlisted('book'), ...named('Trip Planner') }, ['error']],
  ['SKL-007', 'a tag in a tool’s folder', skill('.agents/skills/plan', ...TAG), ['note']],
  ['SKL-007', 'a tag in a pack', skill('skills/plan', ...TAG), ['note']],
  ['SKL-007', 'a pack in .skills', skill('.skills/plan', ...TAG), ['note']],
  ['SYN-001', 'a colon in a pack', skill('skills/plan', ...COLON), ['warning']],
  ['SYN-001', 'a colon in a module', { ...TRIP_MODULE, ...skill('src/plan', ...COLON) }, ['error']],
  ['SYN-001', 'a worse fault in a pack', skill('skills/plan', 'name: plan', '- plans'), ['error']],
  ['SYN-003', 'a zero byte far into a text', zeroAfter(9000), []],
  ['SYN-003', 'a zero byte at its start', zeroAfter(9), ['error']],
])('%s grades %s', (rule, _, files, expected) => {
  expect(gradesOf(rule, files)).toEqual(expected);
});

test('a record of entries alone stands for the rest of BMAD’s modules, and not for the owner’s workflows', () => {
  const faulty = ['bmm/teams/all.yaml', 'bmm/workflows/prd/a.yaml', 'bmm/workflows/own/a.yaml', 'trip/data/a.yaml'];
  const blamed = (type) =>
    lintFiles({
      'bmad/_cfg/manifest.yaml': 'modules: [bmm, trip]\n',
      'bmad/_cfg/files-manifest.csv': lines('type,path,hash', `${type},bmad/bmm/workflows/prd/workflow.yaml,00`),
      'bmad/bmm/config.yaml': 'user_name: A\n',
      'bmad/trip/config.yaml': 'user_name: A\n',
      ...Object.fromEntries(faulty.map((file) => [`bmad/${file}`, 'a: b: c\n'])),
    })
      .findings.filter(({ rule, upstream }) => rule === 'SYN-001' && !upstream)
      .map(({ file }) => file.slice('bmad/'.length));
  expect(blamed('workflow')).toEqual(faulty.slice(2));
  expect(blamed('yaml')).toHaveLength(4);
});

test('a team’s missing member breaks only a source, from which its bundle is built', () => {
  const team = { ...V4, ...v4Agent('```'), 'bmad-core/agent-teams/all.yaml': 'agents: [guide, porter]\n' };
  expect(gradesOf('MOD-106', team)).toEqual(['error']);
  expect(gradesOf('MOD-106', { ...team, 'bmad-core/install-manifest.yaml': 'files: []\n' })).toEqual(['note']);
});
