import { describe, expect, it } from 'vitest';
import { addedFindings, BMAD_FORMATS } from './support/adding.js';
import { exampleFiles, planned } from './support/plans.js';
import { dressedAndPlain, FORMATS_WITH_STEPS, fileEnding, filesWith, namesIn } from './support/restructuring.js';

const rename = (target, to) => ({ op: 'rename', target, to });

describe.each(BMAD_FORMATS)('in the %s format', (format) => {
  const files = exampleFiles(format);

  it.each(['agent', 'workflow'])('renames the %s everywhere, and back', (kind) => {
    const name = namesIn(format)[kind];
    const result = planned(files, rename(`${kind}:${name}`, 'scout'));
    expect(addedFindings(result)).toEqual([]);
    expect(result.draft.project.modules.flatMap((module) => module[`${kind}s`]).map((each) => each.name)).toContain(
      'scout',
    );
    const listed = result.steps[0].unsure.map(({ file }) => result.renames.get(file) ?? file);
    const left = filesWith(result.files, name).map((file) => file.replace('.claude/commands/Trip', '.bmad-core'));
    expect(left.filter((file) => !listed.includes(file))).toEqual([]);
    expect(planned(result.files, rename(`${kind}:scout`, name)).files).toEqual(files);
  });

  it('keeps comments, quotes, BOM and CRLF', () => {
    const { agent, workflow } = namesIn(format);
    const [actual, expected] = dressedAndPlain(files, [
      rename(`agent:${agent}`, 'scout'),
      rename(`workflow:${workflow}`, 'draft-trip'),
    ]);
    expect(actual).toEqual(expected);
  });
});

it.each(FORMATS_WITH_STEPS)('renames a step in the %s format', (format) => {
  const files = exampleFiles(format);
  const result = planned(files, rename(`step:${namesIn(format).workflow}/step-02-route`, 'step-02-way'));
  expect(addedFindings(result)).toEqual([]);
  expect(filesWith(result.files, 'step-02-route')).toEqual([]);
  expect(fileEnding(result.files, 'step-01-wishes.md')).toContain('./step-02-way.md');
});

it.each(['v4', 'v4-installed'])('renames a task that is called by name in the %s format', (format) => {
  const files = exampleFiles(format);
  const task = Object.keys(files).find((path) => path.endsWith('bmad-core/tasks/pack-bags.md'));
  const result = planned(files, rename(task, 'fill-bags'));
  expect(addedFindings(result)).toEqual([]);
  expect(fileEnding(result.files, 'plan-trip.yaml')).toContain('uses: fill-bags\n');
  expect(fileEnding(result.files, 'core/agents/porter.md')).toContain('    - fill-bags.md\n');
});

it('follows a listed path that is written with escapes', () => {
  const [files, list] = [exampleFiles('skills'), '.claude-plugin/marketplace.json'];
  const operation = rename(`workflow:${namesIn('skills').workflow}`, 'scout');
  const result = planned({ ...files, [list]: files[list].replaceAll('/', '\\/') }, operation);
  expect(result.files[list]).toContain('/scout"');
  expect(JSON.parse(result.files[list])).toEqual(JSON.parse(planned(files, operation).files[list]));
});

it('renames a module in its paths and commands', () => {
  const result = planned(exampleFiles('classic'), rename('module:trip', 'tour'));
  expect(addedFindings(result)).toEqual([]);
  expect(result.files['src/module-help.csv']).toContain(
    '\ntour,1-planning,Plan a Trip,PT,10,_bmad/tour/workflows/plan-trip/workflow.md,bmad-tour-plan-trip,',
  );
});

it('lists what it cannot be sure of, and leaves it and the changelog alone', () => {
  const others = {
    'docs/tour.md': 'Ask the guide.\n',
    'src/CHANGELOG.md': '- Added `src/agents/guide.agent.yaml`\n',
  };
  const result = planned({ ...exampleFiles('classic'), ...others }, rename('agent:guide', 'scout'));
  expect(result.files).toMatchObject(others);
  expect(result.steps[0].unsure).toContainEqual({ file: 'docs/tour.md', line: 1, column: 9, text: 'Ask the guide.' });
});

it.each([
  ['porter', 'is taken by src/agents/porter.agent.yaml'],
  ['Porter', 'is taken'],
  ['../scout', 'project'],
  ['crew/scout', 'a name is needed'],
  ['true', 'cannot be a name'],
  ['a:b', 'cannot be the name'],
])('refuses the name %s', (to, message) => {
  expect(() => planned(exampleFiles('classic'), rename('agent:guide', to))).toThrow(message);
});

describe('a name that another module has too', () => {
  const core = exampleFiles('v4');
  const pack = (code, agent, team) => ({
    [`expansion-packs/${code}/config.yaml`]: `name: ${code}\nversion: 1.0.0\nshort-title: Pack\nslashPrefix: ${code}\n`,
    [`expansion-packs/${code}/agents/${agent}.md`]: core['bmad-core/agents/porter.md'].replaceAll('porter', agent),
    [`expansion-packs/${code}/agent-teams/crew.yaml`]: `bundle:\n  name: Crew\nagents: [${team}]\n`,
  });
  const files = { ...core, ...pack('sea', 'skipper', 'skipper, guide'), ...pack('air', 'pilot', 'pilot') };

  it('is free while each team keeps its own agent', () => {
    const result = planned(files, rename('agent:skipper', 'pilot'));
    expect(result.files['expansion-packs/sea/agent-teams/crew.yaml']).toContain('[pilot, guide]');
    expect(planned(result.files, { ...rename('agent:pilot', 'skipper'), module: 'sea' }).files).toEqual(files);
  });

  it("is taken where the other module's agent would stand in for the renamed one", () => {
    expect(() => planned(files, rename('agent:guide', 'skipper'))).toThrow(
      'sea/agent-teams/crew.yaml it would mean expansion-packs/sea/agents/skipper.md, and not bmad-core/agents/guide.md',
    );
  });

  it.each(['skipper, guide', 'guide'])('is taken where it would hide the other from a team of %s', (team) => {
    expect(() => planned({ ...files, ...pack('sea', 'skipper', team) }, rename('agent:skipper', 'guide'))).toThrow(
      'it would mean expansion-packs/sea/agents/guide.md, and not bmad-core/agents/guide.md',
    );
  });
});

it('follows a skill into a menu in *.agent.yaml, a slash command and a list in prose', () => {
  const host = (name) => ({
    'src/trip-guide/host.agent.yaml': `agent:\n  menu:\n    - skill: ${name}\n`,
    'src/trip-guide/notes.md': `Type /${name} first.\n\n1. ${name}: where to go.\n`,
  });
  const result = planned({ ...exampleFiles('skills'), ...host('trip-plan') }, rename('skill:trip-plan', 'trip-draft'));
  expect(result.files).toMatchObject(host('trip-draft'));
});
