import { describe, expect, it } from 'vitest';
import { addedFindings, BMAD_FORMATS } from './support/adding.js';
import { exampleFiles, planned } from './support/plans.js';
import { dressedAndPlain, fileEnding, filesWith, namesIn } from './support/restructuring.js';

const namesOf = ({ draft }, kind) =>
  draft.project.modules.flatMap((module) => module[`${kind}s`]).map(({ name }) => name);

describe.each(BMAD_FORMATS)('in the %s format', (format) => {
  const files = exampleFiles(format);
  const names = namesIn(format);

  it.each(['agent', 'workflow'])('removing a new %s undoes its addition', (kind) => {
    const added = planned(files, {
      op: 'add',
      target: `${kind}:scout`,
      module: format.startsWith('v4') ? 'bmad-core' : 'trip',
    });
    expect(planned(added.files, { op: 'remove', target: `${kind}:scout` }).files).toEqual(files);
  });

  it('removes a workflow with its menu items and rows', () => {
    const result = planned(files, { op: 'remove', target: `workflow:${names.workflow}`, references: 'remove' });
    // A sentence that invokes it is the author's to reword, and an agent may be left with an empty menu.
    expect(addedFindings(result).filter((finding) => !/trip-pack\/SKILL\.md|^AGT-102/.test(finding))).toEqual([]);
    expect(result.steps[0].risk).toBe('critical');
    const listed = result.steps[0].unsure.map(({ file }) => file);
    const left = filesWith(result.files, names.workflow).filter((file) => !file.includes('/commands/Trip/'));
    expect(left.filter((file) => !listed.includes(file))).toEqual([]);
  });

  describe.each(['clone', 'template', 'derive'])('a duplicate made as a %s', (mode) => {
    it.each(['agent', 'workflow'])('is a sound %s of its own, and leaves the original alone', (kind) => {
      const result = planned(files, { op: 'duplicate', target: `${kind}:${names[kind]}`, to: 'scout', mode });
      expect(addedFindings(result)).toEqual([]);
      expect(namesOf(result, kind)).toEqual(expect.arrayContaining([names[kind], 'scout']));
      expect(result.changed.filter((path) => path.includes(names[kind]))).toEqual([]);
      const copy = Object.entries(result.files).flatMap(([path, text]) => (path.includes('scout') ? text : []));
      expect(copy.join().includes('derived_from')).toBe(mode === 'derive');
      expect(planned(result.files, { op: 'remove', target: `${kind}:scout` }).files).toEqual(files);
    });
  });

  it('keeps comments, quotes, BOM and CRLF', () => {
    const [actual, expected] = dressedAndPlain(files, [
      { op: 'duplicate', target: `workflow:${names.workflow}`, to: 'scout' },
      { op: 'remove', target: `workflow:${names.workflow}`, references: 'remove' },
    ]);
    expect(actual).toEqual(expected);
  });
});

describe('remove', () => {
  const files = exampleFiles('classic');

  it('refuses what is still used, and says where', () => {
    expect(() => planned(files, { op: 'remove', target: 'workflow:plan-trip' })).toThrow(
      /is referred to at src\/agents\/guide\.agent\.yaml:\d+/,
    );
  });

  it.each([
    ['classic', 'src/module-help.csv'],
    ['classic-installed', '_bmad/_config/bmad-help.csv'],
  ])("in the %s format, takes an agent out of its workflow's help row, and leaves the row", (format, help) => {
    const before = exampleFiles(format);
    const after = planned(before, { op: 'remove', target: 'agent:guide', references: 'remove' }).files;
    const rowIn = (state) => state[help].split('\n').find((row) => row.includes('Plan a Trip'));
    expect(rowIn(before)).toContain('guide');
    expect(rowIn(after)).not.toContain('guide');
    expect(rowIn(after).split(',')).toHaveLength(rowIn(before).split(',').length);
  });

  it('can keep the references, which are then errors', () => {
    const result = planned(files, { op: 'remove', target: 'workflow:plan-trip', references: 'keep' });
    expect(result.changed).not.toContain('src/agents/guide.agent.yaml');
    expect(addedFindings(result).join()).toContain('src/agents/guide.agent.yaml');
  });

  it.each([
    ['module', 'whole module'],
    ['src/workflows', 'holds workflow:'],
  ])('refuses %s', (target, message) => {
    expect(() => planned(files, { op: 'remove', target })).toThrow(message);
  });
});

it('a template keeps headings and hand-offs, and drops the prose', () => {
  const operation = { op: 'duplicate', target: 'skill:trip-plan', to: 'trip-draft', mode: 'template' };
  expect(fileEnding(planned(exampleFiles('skills'), operation).files, 'trip-draft/steps/step-01-wishes.md')).toBe(
    '# Step 1: Gather Wishes\n\n## Goal\n\nTo be written. Replace this text before anyone runs it.\n\n## Next\n\nRead fully and follow `./step-02-route.md`.\n',
  );
});

describe('move', () => {
  it.each([
    ['classic', 'workflow:plan-trip', 'src/workflows/planning', 'src/workflows'],
    [
      'classic',
      'src/workflows/plan-trip/templates/itinerary-template.md',
      'src/data',
      'src/workflows/plan-trip/templates',
    ],
    [
      'classic',
      'step:plan-trip/step-03-itinerary',
      'src/workflows/plan-trip/steps-end',
      'src/workflows/plan-trip/steps',
    ],
    ['classic-installed', 'workflow:plan-trip', '_bmad/trip/workflows/planning', '_bmad/trip/workflows'],
    ['skills', 'skill:trip-plan', 'src/planning', 'src'],
  ])('in the %s format, takes %s to %s with no broken path', (format, target, to) => {
    const result = planned(exampleFiles(format), { op: 'move', target, to });
    expect(addedFindings(result).filter((finding) => !finding.startsWith('WFL-102'))).toEqual([]);
    expect(result.renames.size).toBeGreaterThan(0);
    expect([...result.renames.values()].filter((path) => !path.startsWith(`${to}/`))).toEqual([]);
  });

  const inFolder = (folder, files) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
  const twoModules = (format) => {
    const files = exampleFiles(format);
    const help = Object.keys(files).filter((path) => path.endsWith('module-help.csv'));
    const other = planned(
      {
        'src/module.yaml': 'code: tour\nname: Tours\n',
        // An empty module would become one of skills.
        ...(format === 'classic' && {
          'src/workflows/rest/workflow.md': '---\nname: rest\ndescription: Rests.\n---\n',
        }),
        ...Object.fromEntries(help.map((path) => [path, `${files[path].split('\n')[0]}\n`])),
      },
      { op: 'add', target: format === 'skills' ? 'skill:tour-book' : 'workflow:book-tour' },
    );
    return { ...inFolder('trip', files), ...inFolder('tour', other.files) };
  };

  it.each([
    ['classic', 'workflow:plan-trip', 'tour/src/workflows/plan-trip/workflow.md'],
    ['classic', 'agent:porter', 'tour/src/agents/porter.agent.yaml'],
    ['skills', 'skill:trip-plan', 'tour/src/trip-plan/SKILL.md'],
    ['skills', 'agent:trip-guide', 'tour/src/trip-guide/SKILL.md'],
  ])('in the %s format, takes %s to another module', (format, target, file) => {
    const result = planned(twoModules(format), { op: 'move', target, to: 'module:tour' });
    expect(addedFindings(result)).toEqual([]);
    expect(result.files).toHaveProperty([file]);
  });

  it('strikes a v4 workflow off the teams that can no longer reach it', () => {
    const pack = { 'expansion-packs/bmad-tour/config.yaml': 'name: bmad-tour\nversion: 1.0.0\nslashPrefix: Tour\n' };
    const files = {
      ...exampleFiles('v4'),
      ...pack,
      'expansion-packs/bmad-tour/agents/guide.md': exampleFiles('v4')['bmad-core/agents/guide.md'],
    };
    const result = planned(files, { op: 'move', target: 'workflow:plan-trip', to: 'module:bmad-tour' });
    expect(result.files).toHaveProperty(['expansion-packs/bmad-tour/workflows/plan-trip.yaml']);
    expect(result.files['bmad-core/agent-teams/team-travel.yaml']).not.toContain('plan-trip');
  });

  it('takes the help row along, and points menus at the new module', () => {
    const { files } = planned(twoModules('classic'), { op: 'move', target: 'workflow:plan-trip', to: 'module:tour' });
    expect(files['trip/src/module-help.csv']).not.toContain('plan-trip');
    expect(files['tour/src/module-help.csv']).toContain(
      '_bmad/tour/workflows/plan-trip/workflow.md,bmad-tour-plan-trip',
    );
    expect(files['trip/src/agents/guide.agent.yaml']).toContain('_bmad/tour/workflows/plan-trip/workflow.md');
  });

  it.each([
    ['workflow:plan-trip', '../elsewhere', 'outside the project'],
    ['workflow:plan-trip', 'docs', 'is in no module'],
    ['workflow:plan-trip', 'src/workflows/plan-trip/steps', 'into itself'],
    ['workflow:plan-trip', 'module:nope', 'There is no module nope'],
  ])('refuses to take %s to %s', (target, to, message) => {
    expect(() => planned(exampleFiles('classic'), { op: 'move', target, to })).toThrow(message);
  });
});
