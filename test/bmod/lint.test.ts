import { mkdirSync, symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { DEFAULT_CONFIG, memoryTree } from '../../src/index.js';
import { graphOf, Project } from '../../src/project/index.js';
import { changed, fixtureFiles, fixtureFolder, lintFiles, placed } from '../support/findings.js';
import { tempFolder } from '../support/project.js';

const CLEAN = fixtureFiles('bmod/clean');
const RECORD = 'skills/bmod-garden';
const BEDS = 'skills/garden-plan-beds';

const grave = (result) => placed(result).filter((finding) => !finding.includes(' note '));
const faultsIn = (files) => grave(lintFiles(files)).map((finding) => finding.replace(/:\d+:\d+$/, ''));
const modulesIn = (files) => lintFiles(files).modules.map(({ name, layout }) => `${name} ${layout}`);
const moved = (from, to, files = CLEAN) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path.replace(from, to), text]));

describe('the fixtures', () => {
  it('has nothing to mend in the clean module, in either preset', () => {
    const run = fixtureFolder('bmod/clean').run(['--format', 'json']);
    expect([run.status, grave(run.json())]).toEqual([0, []]);
    expect(grave(lintFiles(CLEAN, { preset: 'strict' }))).toEqual([]);
  });

  const BROKEN = [
    `BMD-003 error ${RECORD}/SKILL.md:2:7`,
    `BMD-004 warning ${RECORD}/bmod.toml:3:11`,
    `MOD-106 error ${RECORD}/bmod.toml:8:4`,
    `BMD-001 error ${RECORD}/bmod.toml:23:9`,
    `BMD-005 warning ${RECORD}/bmod.toml:27:31`,
    `BMD-005 error ${RECORD}/help/help.md:3:29`,
    `BMD-005 warning ${RECORD}/help/seasons.md:1:1`,
    `BMD-008 error ${RECORD}/migration-1.toml:2:10`,
    `BMD-007 error ${RECORD}/retired.toml:1:43`,
    `BMD-006 error ${RECORD}/roster.toml:18:35`,
    `BMD-011 error ${BEDS}/assets/plan-template.md:1:13`,
    `BMD-010 error ${BEDS}/steps/step-01-measure.md:5:1`,
    `WFL-103 error ${BEDS}/steps/step-02-rotate.md:5:37`,
    `BMD-011 error ${BEDS}/workflow.md:5:16`,
    'BMD-002 error skills/garden-water/bmod.toml:2:8',
  ];

  it.each(['\n', '\r\n'])('has one finding for each fault of the broken module, with lines that end in %j', (end) => {
    const files = Object.entries(fixtureFiles('bmod/broken')).map(([path, text]) => [path, text.replaceAll('\n', end)]);
    expect(grave(lintFiles(Object.fromEntries(files)))).toEqual(BROKEN);
  });
});

describe('discovery', () => {
  it('finds a module whose skills lie in a group', () => {
    const grouped = moved(/^skills\//, 'skills/garden/');
    expect([modulesIn(grouped), faultsIn(grouped)]).toEqual([['garden bmod'], []]);
  });

  it('finds a module that is one skill', () => {
    const single = {
      'skills/sow/SKILL.md':
        '---\nname: sow\ndescription: Sows seeds. Use when it is spring.\n---\n\n# Sow\n\nAsk what.\n',
      'skills/sow/bmod.toml':
        '[bmod]\ncode = "seeds"\nversion = "1.0.0"\nupdate_source = "github:owner/sow"\n\n[skill]\n',
    };
    expect([modulesIn(single), faultsIn(single)]).toEqual([['seeds bmod'], []]);
  });

  it('finds an install once, though another tool links to it', () => {
    const project = tempFolder(moved(/^skills\//, '.agents/skills/'));
    mkdirSync(`${project.root}/.claude/skills`, { recursive: true });
    for (const name of ['bmod-garden', 'garden-agent-grower', 'garden-plan-beds', 'garden-water'])
      symlinkSync(`../../.agents/skills/${name}`, `${project.root}/.claude/skills/${name}`);
    const result = project.run(['--format', 'json']).json();
    expect([result.modules.map(({ name }) => name), grave(result)]).toEqual([['garden'], []]);
  });

  it('takes unknown keys for no fault', () => {
    const changes = {
      [`${RECORD}/bmod.toml`]: ['[bmod]\n', '[future]\nkey = 1\n\n[bmod]\nlicence = "MIT"\n'],
      [`${BEDS}/bmod.toml`]: ['[skill]\n', '[skill]\ntags = ["x"]\n'],
      [`${RECORD}/roster.toml`]: ['name = "Wren"', 'name = "Wren"\nhives = 3'],
    };
    expect(faultsIn(changed(CLEAN, changes))).toEqual([]);
  });
});

const toml = (file, from, to) => ({ [file]: [from, to] });
const inRecord = (from, to) => toml(`${RECORD}/bmod.toml`, from, to);
const WATER = 'skills/garden-water/bmod.toml';
const RETIRED = `${RECORD}/retired.toml`;
const ROSTER = `${RECORD}/roster.toml`;
const rulesFor = (changes) => faultsIn(changed(CLEAN, changes)).map((finding) => finding.split(' ', 2).join(' '));
const secondRecord = (code, version = '1.2.0') => ({
  'skills/bmod-shed/SKILL.md': '---\nname: bmod-shed\ndescription: The record of a module.\n---\n',
  'skills/bmod-shed/bmod.toml': `[bmod]\ncode = "${code}"\nversion = "${version}"\nupdate_source = "file:."\n`,
  'skills/bmod-shed/help/help.md': '# Shed\n',
});

describe("what BMAD's validator refuses", () => {
  it.each([
    ['two skills of one name', 'BMD-002 error', moved(/^skills/, 'skills/more', { [WATER]: CLEAN[WATER] })],
    ['a skill without a bmod.toml', 'BMD-002 error', { [WATER]: null }],
    ['a file with neither table', 'BMD-001 error', { [WATER]: '[other]\n' }],
    ['a file that is not TOML', 'SYN-004 error', { [WATER]: '[skill\n' }],
    ['a reserved code', 'BMD-001 error', inRecord('"garden"', '"Scripts"')],
    ['a source without a repository', 'BMD-001 error', inRecord('owner/garden/skills', 'owner')],
    ['a skill that is listed twice', 'BMD-001 error', inRecord('  "garden-water",', '"garden-water", "garden-water",')],
    ['a dependency without a source', 'BMD-001 error', inRecord(/, source = "[^"]*"/, '')],
    ['a question with an unknown key', 'BMD-001 error', inRecord('scope = "user"', 'choices = "two"')],
    ['questions whose keys clash', 'BMD-001 error', inRecord('"units"', '"climate.zone"')],
    ['a script outside scripts/', 'BMD-001 error', toml(WATER, 'scripts/litres.py', 'SKILL.md')],
    ['a bmod-* folder that is no record', 'BMD-003 warning', moved(/garden-water/, 'bmod-water', CLEAN)],
    ['a version that is not semantic', 'BMD-004 warning', inRecord('1.2.0', '1.2')],
    ['a version with a build', 'BMD-004 warning', inRecord('1.2.0', '1.2.0+7')],
    ['a version that cannot be stamped', 'BMD-004 warning', inRecord('"1.2.0"', "'1.2.0'")],
    ['a minimum with a build', 'BMD-004 warning', inRecord('6.13.0', '6.13.0+7')],
    ['records that differ in version', 'BMD-004 warning', secondRecord('shed', '2.0.0')],
    ['a record without a SKILL.md', 'BMD-003 error', { [`${RECORD}/SKILL.md`]: null }],
    ['a record in a misnamed folder', 'BMD-003 warning', secondRecord('barn')],
    ['two records of one code', 'BMD-003 error', secondRecord('Garden')],
    ['a record that leaves itself out', 'BMD-002 error', inRecord('[[bmod.knowledge]]', '[skill]\n[[bmod.knowledge]]')],
    ["a source that is not the record's", 'BMD-002 warning', toml(WATER, 'owner/', 'other/')],
    ['a member of no record', 'BMD-002 error', toml(WATER, 'bmod-garden', 'garden')],
    ['a member that is not listed', 'BMD-002 error', inRecord('  "garden-water",\n', '')],
    ['a listed skill that is not shipped', 'MOD-106 error', inRecord('skills = [', 'skills = ["garden-hoe",')],
    ['a record that is listed as a skill', 'MOD-106 error', inRecord('skills = [', 'skills = ["bmod-garden",')],
    ['a dependency that is not shipped', 'REF-002 error', toml(WATER, '[skill]', '[skill]\nrequired_skills = ["hoe"]')],
    ['a rename to the same name', 'BMD-007 error', toml(RETIRED, 'garden-layout', 'garden-plan-beds')],
    ['a retired name that is shipped', 'BMD-007 error', toml(RETIRED, 'garden-setup', 'garden-water')],
    ['a name that is retired twice', 'BMD-007 error', toml(RETIRED, 'garden-setup', 'garden-layout')],
    ['two renames to one skill', 'BMD-007 error', toml(RETIRED, '}]', '}, { from = "a", to = "garden-plan-beds" }]')],
    [
      'a name that two records retire',
      'BMD-007 warning',
      { ...secondRecord('shed'), 'skills/bmod-shed/retired.toml': 'removed = ["garden-setup"]\n' },
    ],
    ['a record without help', 'BMD-005 warning', { [`${RECORD}/help`]: null }],
    ['knowledge that names the help', 'BMD-005 warning', inRecord('knowledge/soil.md', 'help/help.md')],
    ['knowledge that is not there', /(?:BMD-005|REF-00\d) error/, { [`${RECORD}/knowledge`]: null }],
    [
      'a topic that names a missing one',
      /(?:BMD-005|REF-001) error/,
      { [`${RECORD}/help/seasons.md`]: 'See `help/x.md`.' },
    ],
    [
      'a member code that comes twice',
      'BMD-006 error',
      toml(ROSTER, 'code = "beekeeper"', 'code = "garden-agent-grower"'),
    ],
    ['a member whose skill is not shipped', /(?:MOD-106|REF-002) error/, toml(ROSTER, 'skill = "garden-', 'skill = "')],
    ['a migration without a guide', 'BMD-008 error', toml(`${RECORD}/migration-1.toml`, 'guide =', 'steps =')],
    ['a declared script that is not there', /(?:BMD-009|REF-00\d) error/, { 'skills/garden-water/scripts': null }],
  ])('%s is %s', (_, expected, changes) => {
    const fresh = Object.entries(changes).filter(([path, text]) => CLEAN[path] !== text);
    expect(rulesFor(Object.fromEntries(fresh)).join()).toMatch(expected);
  });
});

describe('a template', () => {
  const saying = (text) => ({ [`${BEDS}/workflow.md`]: `${CLEAN[`${BEDS}/workflow.md`]}\n${text}\n` });

  it.each([
    '{% if workflow.rotation is not boolean %}{{ halt("Not " ~ workflow.rotation) }}{% endif %}',
    '{% if config.climate not in ("wet", "dry") %}a{% elif not workflow.rotation %}b{% else %}c{% endif %}',
    '{{ config.units | default("\n- two lines, and a }} in text", true) }}',
    '{% if initiative_folder == config.core.output_folder %}None.{% endif %}',
    '{% set crops = workflow.favourites %}{% for crop in crops %}{{ loop.index }} {{ crop | upper }}{% endfor %}',
    '{%- raw -%} {{title}} {% if {%- endraw -%}',
  ])('may say %s', (text) => {
    expect(rulesFor(saying(text))).toEqual([]);
  });

  it.each([
    ['{{ workflow.rotation', 'BMD-010 error'],
    ['{% endfor %}', 'BMD-010 error'],
    ['{{ two words }}', 'BMD-010 error'],
    ['{{ agent.name }}', 'BMD-011 error'],
    ['{{ config.modules.garden.soil }}', 'BMD-011 error'],
    ['{{ rendered("./steps/step-03-write.md") }}', 'BMD-011 error'],
    ['{{ config.user_name }}', 'BMD-011 warning'],
  ])('may not say %s', (text, expected) => {
    expect(rulesFor(saying(text))).toEqual([expected]);
  });

  it('is warned of a short name that two modules have, whose values may be equal', () => {
    const shed = secondRecord('shed');
    shed['skills/bmod-shed/bmod.toml'] +=
      'config_questions = [{ key = "units", prompt = "Units?", default = "metres" }]\n';
    expect(rulesFor(shed)).toEqual(['BMD-011 warning']);
  });

  it('has a conditional edge inside {% if %}', () => {
    const step = `${BEDS}/steps/step-02-rotate.md`;
    const kindsIn = (files) =>
      graphOf(new Project(memoryTree(files), DEFAULT_CONFIG))
        .from(step)
        .map(({ kind }) => kind);
    expect(kindsIn(CLEAN)).toEqual(['next']);
    const branched = changed(CLEAN, { [step]: [/Read fully.*/, '{% if workflow.rotation %}\n$&\n{% endif %}'] });
    expect(kindsIn(branched)).toEqual(['conditional']);
  });
});

it('does not take a shared script for a path into the skill that ships it', () => {
  const call = 'Run `uv run {project-root}/_bmad/garden/scripts/litres.py`.\n';
  const files = changed(CLEAN, { 'skills/garden-agent-grower/SKILL.md': [/$/, call] });
  expect(placed(lintFiles(files)).filter((finding) => finding.startsWith('REF-010'))).toEqual([]);
});

describe('an override', () => {
  const install = moved(/^skills\//, '.agents/skills/');
  const found = (name, text) =>
    faultsIn({ ...install, [`_bmad/custom/${name}.toml`]: text }).map((finding) => finding.split(' ', 2).join(' '));

  it('is an error where the renderer halts on it, and a warning where it only does nothing', () => {
    expect(found('garden-plan-beds', '[workflow]\nrotation = false\n')).toEqual([]);
    expect(found('garden-plan-beds', '[workflow]\nrotate = false\n')).toEqual(['OVR-002 error']);
    expect(found('garden-plan-beds', '[workflow]\nrotation = "no"\n')).toEqual(['OVR-003 error']);
    expect(found('garden-agent-grower', '[agent]\nmood = "calm"\n')).toEqual(['OVR-002 warning']);
    expect(found('garden-layout', '[workflow]\nrotation = false\n')).toEqual(['OVR-001 warning']);
  });
});
