import { describe, expect, test } from 'vitest';
import { exampleFiles } from './support/plans.js';
import { tempFolder } from './support/project.js';
import { FIRST, HOTEL_MODULE, LAST, SECOND, STEPS } from './support/trip.js';

const classic = (files = {}) => tempFolder({ ...exampleFiles('classic'), ...files });

describe('refs', () => {
  test('lists what refers to a workflow, by the file that is meant', () => {
    const { stdout } = classic(HOTEL_MODULE).run(['refs', 'plan-trip']);
    expect(stdout).toMatch(/ {2}\S+\/workflow\.md\n {4}src\/agents\/guide\.agent\.yaml:\d+:\d+ {2}call\n/);
    expect(stdout).toMatch(/itinerary-template\.md\n {4}hotel\/\S+ {2}use\n/);
  });

  test('gives both directions for a step', () => {
    const [{ inbound, outbound }] = classic()
      .run(['refs', 'step:plan-trip/step-02-route', '--format', 'json'])
      .json().targets;
    expect(inbound).toMatchObject([{ kind: 'next', file: FIRST }]);
    expect(outbound).toMatchObject([{ kind: 'next', target: LAST }]);
  });

  test('says why each reference counts', () => {
    const project = classic();
    expect(project.run(['refs', 'plan-trip', '--why']).stdout).toMatch(
      /guide\.agent\.yaml.*\(it resolves; a program reads it/,
    );
    const [{ inbound }] = project.run(['refs', 'plan-trip', '--format', 'json']).json().targets;
    expect(inbound[0]).toMatchObject({ evidence: expect.arrayContaining(['program']), excuses: [] });
  });

  test('--unjudged lists what was excused and why, and leaves out what is reported', () => {
    const project = classic();
    project.write({
      [SECOND]: `${project.read(SECOND)}\nFor example, \`./data/ferries.csv\`.\nLoad \`./step-09-gone.md\`.\n`,
    });
    const { unjudged } = project.run(['refs', '--unjudged', '--format', 'json']).json();
    expect(unjudged.filter(({ file }) => file === SECOND)).toMatchObject([
      { text: './data/ferries.csv', excuses: ['specimen'] },
    ]);
    expect(project.run(['refs', '--unjudged', 'plan-trip']).stdout).toMatch(/it is an example:\n.*ferries\.csv/);
    expect(project.run(['refs', '--unjudged', 'pack-bags']).stdout).not.toContain('ferries');
    expect(project.run(['refs'])).toMatchObject({ status: 2, stderr: expect.stringContaining('--unjudged') });
  });

  test('suggests a name for an unknown target', () => {
    expect(classic().run(['refs', 'agent:gide'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('agent:guide'),
    });
  });
});

describe('graph', () => {
  const clean = exampleFiles('classic');
  const branching = {
    [SECOND]: `${clean[SECOND]}\nIf the wishes are unclear, go back to \`./step-01-wishes.md\`.\n\nIf a visa is needed, load \`./step-02b-visa.md\`.\n\nHALT and wait for the user.\n`,
  };

  test("marks a workflow's loops and broken edges", () => {
    const { edges } = classic(branching).run(['graph', 'plan-trip', '--format', 'json']).json();
    const from = edges.filter((edge) => edge.from === SECOND);
    expect(from.map(({ to, loop, broken }) => [to, Boolean(loop), Boolean(broken)]).sort()).toEqual([
      [`missing:${STEPS}/step-02b-visa.md`, false, true],
      [FIRST, true, false],
      [LAST, false, false],
    ]);
  });

  test.each([
    [[], 'hotel'],
    [['module:trip'], 'porter'],
    [['plan-trip'], 'step-03-itinerary'],
  ])('draws %j in both languages', (target, label) => {
    const project = classic(HOTEL_MODULE);
    expect(project.run(['graph', ...target]).stdout).toMatch(new RegExp(`^flowchart[\\s\\S]*${label}`));
    expect(project.run(['graph', ...target, '--format', 'dot']).stdout).toMatch(
      new RegExp(`^digraph[\\s\\S]*${label}`),
    );
  });

  test('draws a CodeMachine workflow by its name', () => {
    const { nodes, edges } = tempFolder(exampleFiles('codemachine'))
      .run(['graph', 'workflow:trip', '--format', 'json'])
      .json();
    expect(nodes.map(({ label }) => label)).toEqual(['trip', 'brief', 'draft', 'book', 'review']);
    expect(edges.filter(({ loop }) => loop)).toMatchObject([{ label: 'at most 3' }]);
  });

  test('odd characters in a name stay text', () => {
    const project = classic({ [`${STEPS}/step-04-"a"]<b>&\\;end.md`]: '# Odd\n' });
    expect(project.run(['graph', 'plan-trip']).stdout).toContain('step-04-#34;a#34;#93;#60;b#62;#38;#92;#59;end');
    expect(project.run(['graph', 'plan-trip', '--format', 'dot']).stdout).toContain('step-04-\\"a\\"]<b>&amp;\\\\;end');
  });
});
