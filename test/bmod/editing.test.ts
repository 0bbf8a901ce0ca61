import { describe, expect, it } from 'vitest';
import { Document, toPlain } from '../../src/syntax/index.js';
import { addedFindings, withCrlf } from '../support/adding.js';
import { changed } from '../support/findings.js';
import { exampleFiles, planned } from '../support/plans.js';
import { tempRepository } from '../support/project.js';

const GARDEN = exampleFiles('bmod');
const RECORD = 'skills/bmod-garden';
const HELP = `${RECORD}/help/help.md`;
const GROWER = 'garden-agent-grower';

/** A second module, which has no skills yet. */
const shed = (folder, source = 'github:owner/garden/skills') => ({
  [`${folder}/bmod-shed/SKILL.md`]: '---\nname: bmod-shed\ndescription: The record of a module.\n---\n',
  [`${folder}/bmod-shed/bmod.toml`]: `[bmod]\ncode = "shed"\nversion = "1.2.0"\nupdate_source = "${source}"\n`,
  [`${folder}/bmod-shed/help/help.md`]: '# Shed\n',
});

/** Plans the operations, and checks that they bring no finding. */
function edited(operations, files = GARDEN) {
  const result = planned(files, operations);
  expect(addedFindings(result)).toEqual([]);
  const read = (path) => toPlain(new Document(path, result.files[path], Buffer.from(result.files[path])).data);
  const inRecord = (name, folder = RECORD) => read(`${folder}/${name}.toml`);
  return { ...result, read, inRecord };
}
const rename = (name, to) => ({ op: 'rename', target: `skill:${name}`, to });
const remove = (name, more = {}) => ({ op: 'remove', target: `skill:${name}`, ...more });

describe('add', () => {
  it('puts a skill beside the record, and lists it there and in the help', () => {
    const { files, read, inRecord } = edited({
      op: 'add',
      target: 'skill:garden-weed',
      description: 'Use when weeds grow.',
    });
    expect(read('skills/garden-weed/bmod.toml')).toEqual({
      skill: { bmod: 'bmod-garden', source: 'github:owner/garden/skills' },
    });
    expect(inRecord('bmod').bmod.skills.at(-1)).toBe('garden-weed');
    expect(files[HELP]).toBe(`${GARDEN[HELP]}- \`garden-weed\`: Use when weeds grow.\n`);
    expect(files[`${RECORD}/roster.toml`]).toBe(GARDEN[`${RECORD}/roster.toml`]);
  });

  it.each([
    ['a roster', GARDEN],
    ['no roster', changed(GARDEN, { [`${RECORD}/roster.toml`]: null })],
    ['CRLF', withCrlf(GARDEN)],
  ])('makes an agent a member, in a module with %s', (_, files) => {
    const { inRecord } = edited({ op: 'add', target: 'agent:garden-agent-cook', name: 'Zoë', title: 'Cook' }, files);
    const member = { code: 'garden-agent-cook', skill: 'garden-agent-cook', name: 'Zoë', title: 'Cook' };
    expect(inRecord('roster').members.at(-1)).toMatchObject(member);
  });

  it('gives a table of skills a row', () => {
    const table = '# Garden\n\n| Skill | For | When |\n|---|---|---|\n| `garden-water` | Water | In summer |\n';
    const given = { ...GARDEN, [HELP]: `${table}\nRead \`help/seasons.md\`.\n` };
    const { files } = edited({ op: 'add', target: 'skill:garden-weed', description: 'Use when a | b.' }, given);
    expect(files[HELP]).toContain(`${table}| \`garden-weed\` | Use when a \\| b. |  |\n\n`);
  });

  it('lists a duplicate as its original is listed', () => {
    const { files, inRecord } = edited({ op: 'duplicate', target: `skill:${GROWER}`, to: 'garden-agent-twin' });
    expect(inRecord('roster').members.at(-1)).toMatchObject({ code: 'garden-agent-twin', name: 'Rowan' });
    expect(files[HELP]).toContain('- `garden-agent-twin`: Talks a garden through.');
    expect(files[`${RECORD}/retired.toml`]).toBe(GARDEN[`${RECORD}/retired.toml`]);
  });
});

describe('rename', () => {
  it('follows an agent in the record, the roster and the help, and retires its name', () => {
    const { files, inRecord } = edited(rename(GROWER, 'garden-agent-rowan'));
    expect(Object.keys(files).filter((path) => files[path].includes(GROWER))).toEqual([`${RECORD}/retired.toml`]);
    expect(inRecord('retired').renamed).toEqual([
      { from: 'garden-layout', to: 'garden-plan-beds' },
      { from: GROWER, to: 'garden-agent-rowan' },
    ]);
  });

  it('counts the earlier names as removed, on each further rename', () => {
    const { files, inRecord } = edited([
      rename('garden-plan-beds', 'garden-beds'),
      rename('garden-beds', 'garden-plots'),
    ]);
    expect(inRecord('retired')).toEqual({
      renamed: [{ from: 'garden-beds', to: 'garden-plots' }],
      removed: ['garden-setup', 'garden-layout', 'garden-plan-beds'],
    });
    expect(inRecord('bmod').bmod.knowledge[0].skills).toEqual(['garden-plots', 'garden-water']);
    expect(files[`${RECORD}/migration-1.toml`]).toBe(GARDEN[`${RECORD}/migration-1.toml`]);
  });

  it.each([
    ['no file', null],
    ['tables', '[[renamed]]\nfrom = "garden-old"\nto = "garden-plan-beds"\n'],
    ['only removed names', '# Gone.\nremoved = [\n  "garden-old",\n]\n'],
    ['only a comment', '# Nothing yet.\n'],
  ])('retires names where retired.toml is %s', (_, text) => {
    const given = changed(GARDEN, { [`${RECORD}/retired.toml`]: text });
    const { inRecord } = edited([rename('garden-water', 'garden-soak'), rename('garden-soak', 'garden-wet')], given);
    expect(inRecord('retired').renamed.at(-1)).toEqual({ from: 'garden-soak', to: 'garden-wet' });
    expect(inRecord('retired').removed.at(-1)).toBe('garden-water');
  });

  it("changes a module's code in its record's folder, its members, its migrations and its settings", () => {
    const { files, read, inRecord } = edited({ op: 'rename', target: 'module:garden', to: 'yard' });
    expect(inRecord('bmod', 'skills/bmod-yard').bmod.code).toBe('yard');
    expect(inRecord('migration-1', 'skills/bmod-yard').migration.module).toBe('yard');
    expect(inRecord('retired', 'skills/bmod-yard').removed).toContain('bmod-garden');
    expect(read('skills/garden-water/bmod.toml').skill.bmod).toBe('bmod-yard');
    expect(files['skills/garden-water/SKILL.md']).toContain('_bmad/yard/scripts/litres.py');
    expect(files['skills/garden-plan-beds/workflow.md']).toContain('config.modules.yard.climate');
  });

  it("follows a template's steps", () => {
    const { files } = edited({ op: 'rename', target: 'step:garden-plan-beds/step-03-write', to: 'step-03-draw' });
    expect(files['skills/garden-plan-beds/steps/step-01-measure.md']).toContain('rendered("steps/step-03-draw.md")');
  });
});

describe('remove', () => {
  it('takes an agent out of the record, the roster, its groups and the help', () => {
    const { files, inRecord } = edited(remove(GROWER));
    expect(Object.keys(files).filter((path) => files[path].includes(GROWER))).toEqual([`${RECORD}/retired.toml`]);
    expect(inRecord('roster')).toMatchObject({
      members: [{ code: 'beekeeper' }],
      groups: [{ members: ['beekeeper'] }],
    });
  });

  it('counts the earlier name of a removed skill as removed too', () => {
    const given = changed(GARDEN, { [`skills/${GROWER}/customize.toml`]: ['garden-plan-beds', 'garden-water'] });
    const { inRecord } = edited(remove('garden-plan-beds'), given);
    expect(inRecord('retired')).toEqual({
      renamed: [],
      removed: ['garden-setup', 'garden-layout', 'garden-plan-beds'],
    });
  });

  it('drops a recommendation, and stops at a requirement', () => {
    const file = `skills/${GROWER}/bmod.toml`;
    expect(edited(remove('garden-water')).read(file).skill.recommended_skills).toEqual(['garden-plan-beds']);
    const required = changed(GARDEN, { [file]: ['recommended', 'required'] });
    expect(() => planned(required, remove('garden-water'))).toThrow(`${file}:4`);
  });
});

describe('move', () => {
  it('hands a skill, its roster entry and its help to another module, and retires nothing', () => {
    const given = { ...GARDEN, ...shed('skills/shed') };
    const { files, read, inRecord } = edited({ op: 'move', target: `skill:${GROWER}`, to: 'module:shed' }, given);
    expect(read(`skills/shed/${GROWER}/bmod.toml`).skill.bmod).toBe('bmod-shed');
    expect(inRecord('bmod', 'skills/shed/bmod-shed').bmod.skills).toEqual([GROWER]);
    expect(inRecord('roster', 'skills/shed/bmod-shed').members).toMatchObject([{ name: 'Rowan' }]);
    expect(files['skills/shed/bmod-shed/help/help.md']).toBe(`# Shed\n\n- \`${GROWER}\`: Talks a garden through.\n`);
    expect(Object.keys(files).filter((path) => path.startsWith(RECORD) && files[path].includes(GROWER))).toEqual([]);
  });

  it("takes a module's scripts along", () => {
    const given = { ...GARDEN, ...shed('skills') };
    const { files } = edited({ op: 'move', target: 'skill:garden-water', to: 'module:shed' }, given);
    expect(files['skills/garden-water/SKILL.md']).toContain('_bmad/shed/scripts/litres.py');
  });

  it('keeps a skill in its module when it goes into a group', () => {
    const { changed: paths } = edited({ op: 'move', target: 'skill:garden-water', to: 'skills/chores' });
    expect(paths.filter((path) => !path.includes('garden-water/'))).toEqual([]);
  });
});

describe('a module that is one skill', () => {
  const SOW = {
    'skills/sow/SKILL.md':
      '---\nname: sow\ndescription: Sows seeds. Use when it is spring.\n---\n\n# Sow\n\nAsk what.\n',
    'skills/sow/bmod.toml':
      '[bmod]\ncode = "seeds"\nversion = "1.0.0"\nupdate_source = "github:owner/sow"\n\n[skill]\n',
  };

  it('lists itself when it gains a skill, which follows its rename', () => {
    const { read, inRecord } = edited([{ op: 'add', target: 'skill:reap' }, rename('sow', 'plant')], SOW);
    expect(inRecord('bmod', 'skills/plant').bmod.skills).toEqual(['plant', 'reap']);
    expect(inRecord('retired', 'skills/plant')).toEqual({ renamed: [{ from: 'sow', to: 'plant' }] });
    expect(read('skills/reap/bmod.toml').skill.bmod).toBe('plant');
  });

  it('cannot lose that skill', () => {
    expect(() => planned(SOW, remove('sow'))).toThrow('is also the record of seeds');
  });
});

it.each([
  [{ op: 'add', target: 'skill:garden-setup' }, 'is retired in'],
  [rename('garden-water', 'garden-layout'), 'is retired in'],
  [{ ...rename('garden-water', 'garden-soak'), forward: true }, 'needs no forwarder'],
  [{ op: 'add', target: 'skill:garden-weed', folder: 'chores' }, 'goes straight into skills'],
  [{ op: 'move', target: 'skill:garden-water', to: 'module:trip' }, 'is in the bmod format'],
])('refuses %j', (operation, message) => {
  expect(() => planned({ ...GARDEN, ...exampleFiles('skills') }, { module: 'garden', ...operation })).toThrow(message);
});

it('bumps every record of the repository together', () => {
  const project = tempRepository({ ...GARDEN, ...shed('skills') });
  expect(project.run(['add', 'skill:garden-weed', '--module', 'garden', '--bump', 'minor'])).toMatchObject({
    status: 0,
    stderr: '',
  });
  for (const record of [RECORD, 'skills/bmod-shed']) expect(project.read(`${record}/bmod.toml`)).toContain('"1.3.0"');
  expect(project.run(['--format', 'json']).json().summary).toMatchObject({ errors: 0, warnings: 0 });
});

it.each([
  ['a second rename', rename('garden-agent-farmer', 'garden-agent-keeper')],
  ['a removal', remove('garden-agent-farmer')],
])('does not send the author to retired.toml after %s', (_, operation) => {
  const { steps } = planned(GARDEN, [rename(GROWER, 'garden-agent-farmer'), operation]);
  expect(steps[1].unsure.map(({ file }) => file)).not.toContain(`${RECORD}/retired.toml`);
});
