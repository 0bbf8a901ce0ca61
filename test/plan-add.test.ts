import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { agentProfile } from '../src/formats/index.js';
import { nodeAt, toPlain } from '../src/syntax/data.js';
import { addedFindings, BMAD_FORMATS, withCrlf } from './support/adding.js';
import { exampleFiles, planned } from './support/plans.js';

const add = (target, fields = {}) => ({ op: 'add', target, module: 'trip', ...fields });
const plan = (format, operations, files = exampleFiles(format)) =>
  planned(
    files,
    [operations].flat().map((each) => (format.startsWith('v4') ? { ...each, module: undefined } : each)),
  );
const guideOf = (format) => (format.startsWith('skills') ? 'trip-guide' : 'guide');
const rowsOf = (text) => Papa.parse(text, { header: true, skipEmptyLines: true }).data;
const dataOf = (result, file, ...path) => toPlain(nodeAt(result.draft.document(file).data, ...path));
const unhashed = (files) => Object.entries(files).filter(([path]) => !/(?:files|install)-manifest/.test(path));
const HOSTILE = '# no: "a", \'b\' <c> & ``` \\ $& ]] | é 🧭';

describe.each(BMAD_FORMATS)('in the %s format', (format) => {
  const everything = (text) => [
    add('workflow:book-stay', {
      title: text,
      description: text,
      steps: ['search', { name: 'reserve', title: text, description: text }],
      agent: guideOf(format),
    }),
    add('agent:concierge', {
      name: text,
      title: text,
      description: text,
      role: text,
      identity: text,
      principles: text && [text],
      menu: ['book-stay', { description: text, action: text ?? 'Chat' }],
    }),
    add('agent:clerk'),
    add('workflow:rest'),
  ];

  it.each([undefined, HOSTILE, 'yes'])('adds agents and workflows with no finding, given the text %j', (text) => {
    const result = plan(format, everything(text));
    // The text has a tag, which is written as given, and which some hosts refuse in a skill's description.
    expect(addedFindings(result).filter((finding) => !finding.includes('SKL-007'))).toEqual([]);
    const { modules, documents } = result.draft.project;
    const agents = modules.flatMap((module) => module.agents);
    expect(agents.map(({ name }) => name)).toEqual(expect.arrayContaining(['concierge', 'clerk']));
    expect(new Set(agents.map(({ form }) => form)).size).toBe(1);
    expect(
      agentProfile(
        agents.find(({ name }) => name === 'concierge'),
        documents,
      ).menu.isEmpty,
    ).toBe(false);
    const workflow = modules.flatMap((module) => module.workflows).find(({ name }) => name === 'book-stay');
    expect(workflow.steps.map(({ name }) => name)).toEqual(
      format.startsWith('v4') ? [] : ['step-01-search', 'step-02-reserve'],
    );
  });

  it('follows CRLF, and only inserts into the files that were there', () => {
    const plain = plan(format, everything(undefined));
    const crlf = plan(format, everything(undefined), withCrlf(exampleFiles(format)));
    expect(unhashed(crlf.files)).toEqual(unhashed(withCrlf(plain.files)));
    for (const [path, before] of unhashed(exampleFiles(format))) {
      let at = 0;
      for (const character of plain.files[path].split('')) if (character === before[at]) at += 1;
      expect(at, path).toBe(before.length);
    }
  });

  it('refuses a name that is taken or unsafe', () => {
    expect(() => plan(format, add(`agent:${guideOf(format)}`))).toThrow(/The name \S+ is taken by /);
    expect(() => plan(format, [add('workflow:rest'), add('workflow:rest')])).toThrow('is taken by');
    for (const name of ['../../out', 'two words', '*', 'a"b', ''])
      expect(() => plan(format, add(`agent:${name}`))).toThrow('cannot be a name');
    expect(() => plan(format, add('workflow:nul'))).toThrow('Windows');
    expect(() => plan(format, add('agent:x', { folder: '../..' }))).toThrow(/outside the project|Leave|goes straight/);
  });
});

describe('registration', () => {
  it('lists a classic agent in the party, and in the teams that have every agent', () => {
    const files = { ...exampleFiles('classic'), 'src/teams/solo.yaml': 'agents:\n  - guide\n' };
    const result = plan('classic', add('agent:clerk', { title: HOSTILE, persona: { role: HOSTILE } }), files);
    expect(result.changed).toEqual([
      'src/agents/clerk.agent.yaml',
      'src/teams/default-party.csv',
      'src/teams/team-travel.yaml',
    ]);
    expect(rowsOf(result.files['src/teams/default-party.csv']).at(-1)).toMatchObject({
      name: 'clerk',
      title: HOSTILE,
      module: 'trip',
      path: '_bmad/trip/agents/clerk.md',
    });
    expect(parse(result.files['src/agents/clerk.agent.yaml']).agent.persona.role).toBe(HOSTILE);
    expect(plan('classic', add('agent:clerk', { teams: ['solo'] }), files).files['src/teams/solo.yaml']).toBe(
      'agents:\n  - guide\n  - clerk\n',
    );
    expect(() => plan('classic', add('agent:clerk', { teams: ['sol'] }), files)).toThrow('has no team sol');
  });

  it('gives a classic workflow a help row and a menu item, with a code that is free', () => {
    const result = plan('classic', add('workflow:pay-tolls', { agent: 'guide', description: HOSTILE, folder: 'road' }));
    expect(rowsOf(result.files['src/module-help.csv']).at(-1)).toMatchObject({
      code: 'PA',
      'workflow-file': '_bmad/trip/workflows/road/pay-tolls/workflow.md',
      command: 'bmad-trip-pay-tolls',
      agent: 'guide',
      description: HOSTILE,
    });
    expect(dataOf(result, 'src/agents/guide.agent.yaml', 'agent', 'menu', 1)).toEqual({
      trigger: 'PA or fuzzy match on pay-tolls',
      exec: '{project-root}/_bmad/trip/workflows/road/pay-tolls/workflow.md',
      description: '[PA] Pay Tolls',
    });
    expect(() => plan('classic', add('workflow:x', { code: 'PT' }))).toThrow('The menu code PT is taken');
  });

  it('gives an installed classic component its manifest row and its launcher', () => {
    const result = plan('classic-installed', [
      add('workflow:rest', { description: HOSTILE }),
      add('agent:clerk', { role: 'a < b' }),
    ]);
    expect(rowsOf(result.files['_bmad/_config/workflow-manifest.csv']).at(-1)).toEqual({
      name: 'rest',
      description: HOSTILE,
      module: 'trip',
      path: '_bmad/trip/workflows/rest/workflow.md',
    });
    expect(dataOf(result, '.claude/commands/bmad-trip-rest.md')).toEqual({ name: 'rest', description: HOSTILE });
    expect(result.files['.claude/commands/bmad-trip-rest.md']).toContain(
      '{project-root}/_bmad/trip/workflows/rest/workflow.md',
    );
    expect(result.files['.claude/commands/bmad-agent-trip-clerk.md']).toContain('/_bmad/trip/agents/clerk.md');
    expect(result.files['_bmad/trip/agents/clerk.md']).toContain('<role>a &lt; b</role>');
    expect(result.changed).toEqual(
      expect.arrayContaining([
        '_bmad/_config/agent-manifest.csv',
        '_bmad/_config/bmad-help.csv',
        '_bmad/_config/agents/trip-clerk.customize.yaml',
      ]),
    );
    expect(result.files['_bmad/_config/files-manifest.csv']).not.toContain('rest');
  });

  it('lists a skill in the plugin, the catalogue and the roster', () => {
    const result = plan('skills', [add('skill:trip-rest'), add('agent:trip-clerk', { role: HOSTILE })]);
    expect(JSON.parse(result.files['.claude-plugin/marketplace.json']).plugins[0].skills.slice(-2)).toEqual([
      './src/trip-rest',
      './src/trip-clerk',
    ]);
    expect(rowsOf(result.files['src/module-help.csv']).at(-1)).toMatchObject({
      module: 'Trip Planner',
      skill: 'trip-rest',
    });
    expect(dataOf(result, 'src/module.yaml', 'agents', 1, 'code')).toBe('trip-clerk');
    expect(dataOf(result, 'src/trip-clerk/customize.toml', 'agent', 'role')).toBe(HOSTILE);
    expect(() => plan('skills', add('skill:trip-guide'))).toThrow('is taken by src/trip-guide/SKILL.md');
  });

  it("puts an installed skill into every tool's folder", () => {
    const files = exampleFiles('skills-installed');
    for (const [path, text] of Object.entries(files)) files[path.replace('.claude', '.agents')] = text;
    const result = plan('skills-installed', add('agent:trip-clerk'), files);
    for (const tool of ['.claude', '.agents'])
      expect(result.files[`${tool}/skills/trip-clerk/customize.toml`]).toContain('[agent]');
    expect(rowsOf(result.files['_bmad/_config/skill-manifest.csv']).map(({ canonicalId }) => canonicalId)).toContain(
      'trip-clerk',
    );
    expect(dataOf(result, '_bmad/config.toml', 'agents', 'trip-clerk', 'module')).toBe('trip');
  });

  it("copies an installed v4 agent into the tool's folder", () => {
    const { files } = plan('v4-installed', add('agent:clerk'));
    expect(files['.claude/commands/Trip/agents/clerk.md']).toContain(files['.bmad-core/agents/clerk.md']);
  });

  it('writes a registry entry as its neighbours are written', () => {
    const files = exampleFiles('registry');
    const manifest = '_bmad/trip/module.yaml';
    files[manifest] = files[manifest].replace(/- (guide|porter)/g, '- name: $1\n    path: agents/$1.md');
    const result = plan('registry', [add('agent:clerk'), add('workflow:rest')], files);
    expect(dataOf(result, manifest, 'agents', 2)).toEqual({ name: 'clerk', path: 'agents/clerk.md' });
    expect(dataOf(result, manifest, 'workflows', 2)).toBe('rest');
  });
});

it.each([
  [add('agent:clerk', { titel: 'x' }), 'Did you mean title?'],
  [add('agent:clerk', { title: ' ' }), 'not blank'],
  [add('agent:clerk', { menu: ['nowhere'] }), 'There is no workflow:nowhere'],
  [add('agent:clerk', { menu: [{}] }), 'needs one of'],
  [add('agent:clerk', { folder: 'data' }), 'would not be found'],
  [add('agent:GUIDE'), 'is taken'],
  [add('notes.md'), 'is not something that `add` takes'],
  [add('loop:review', { max_iterations: 2 }), 'not a CodeMachine package'],
])('refuses %j', (operation, message) => {
  expect(() => plan('classic', operation)).toThrow(message);
});
