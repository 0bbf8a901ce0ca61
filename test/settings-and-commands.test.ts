import { describe, expect, test } from 'vitest';
import { RENDERED_BMOD, recordFile, TRIP_BMOD, templateSaying } from '../rules/bmod/examples.js';
import { lines, skillFile } from '../rules/examples.js';
import { INSTALLABLE, manifestWith, planSaying, pluginList } from '../rules/install/examples.js';
import { GARDEN_SKILLS, installed } from './support/application.js';
import { lintFiles } from './support/findings.js';
import { tempRepository } from './support/project.js';

const said = (files, family) =>
  lintFiles(files)
    .findings.filter(({ rule }) => family.test(rule))
    .map(({ rule, severity }) => `${rule} ${severity}`)
    .join();
const asks = (name) => manifestWith(`${name}:`, '  prompt: Which one?', '  default: first');
const fence = (...rows) => lines('Check it:', '', '```bash', ...rows, '```');
const RENDER =
  'Run `uv run {project-root}/_bmad/scripts/render_skill.py --project-root {project-root} --skill {skill-root}`.';

describe('a command', () => {
  const needsPackage = lines('# /// script', '# dependencies = ["httpx"]', '# ///');
  const files = {
    ...INSTALLABLE,
    'src/plan/scripts/fares.py': `${needsPackage}import httpx\n`,
    'src/plan/scripts/maybe.py': `${needsPackage}try:\n  import httpx\nexcept ImportError:\n  httpx = None\n`,
    'lib/check.js': '',
  };
  const resolver = 'uv run "{project-root}/_bmad/scripts/resolve_customization.py"';
  test.each([
    [fence('node lib/check.js'), 'CMD-001 warning'],
    [fence('cd trips', 'node lib/check.js'), ''],
    [fence('# node lib/check.js'), ''],
    [fence('node lib/of-the-user.js'), ''],
    ['For example, `node lib/check.js`.', ''],
    ['Run `uv run scripts/fares.py`.', 'CMD-001 note'],
    ['Run `uv run "{project-root}/scripts/fares.py"`.', 'CMD-001 warning'],
    ['Run `uv run "{project-root}/_bmad/scripts/fares.py"`.', 'CMD-001 warning'],
    ['Run `uv run python "{skill-root}/scripts/fares.py"`.', 'CMD-002 warning'],
    ['Run `uv run --with httpx python "{skill-root}/scripts/fares.py"`.', ''],
    ['Run `python3 "{skill-root}/scripts/maybe.py"`.', 'CMD-002 note'],
    [fence(`${resolver} \\`, '  --skill="{skill-root}"'), 'CMD-003 error'],
    [`Run \`${resolver} --skill plan\`.`, 'CMD-003 error'],
    [`Run \`${resolver} --skill "{other-skill}"\`.`, ''],
    ['Run `python3.12 "{skill-root}/scripts/fares.py"`.', 'CMD-002 warning'],
    ['Run `uv run "{project-root}/_bmad/scripts/resolve_customisation.py"`.', 'CMD-001 warning'],
    [fence('cp "{skill-root}/check.js" lib/', 'node lib/check.js'), ''],
    ['Run `uv run "{project-root}/_bmad/scripts/resolve_config.py" -p . --module trip`.', 'CMD-003 error'],
    [`The script is \`${resolver}\`.`, ''],
  ])('%s', (text, expected) => {
    expect(said({ ...files, ...planSaying(text) }, /^CMD/)).toBe(expected);
  });

  test('that asks the resolver for a table which the skill lacks', () => {
    const call = planSaying(`Run \`${resolver} --skill "{skill-root}" --key agent\`.`);
    expect(said({ ...files, ...call, 'src/plan/customize.toml': '[workflow]\nfacts = []\n' }, /^CMD/)).toBe(
      'CMD-003 warning',
    );
  });

  test('of a plain skill may name its script by a bare path', () => {
    const plain = { 'plan/SKILL.md': skillFile('plan', 'Run `python3 scripts/a.py`.'), 'plan/scripts/a.py': '' };
    expect(said(plain, /^CMD/)).toBe('');
  });
});

describe('a setting', () => {
  const resolve = (keys) => `Run \`uv run "{project-root}/_bmad/scripts/resolve_config.py" -p . ${keys}\`.`;
  test.each([
    [`${resolve('--key core')} Pay in {currency}.`, 'CFG-001 warning'],
    [`${resolve('--key core --key modules.trip')} Pay in {currency}.`, ''],
    [`${resolve('')} Pay in {currency}.`, ''],
    ['Load `_bmad/config.yaml`. Pay in {currency}.', 'CFG-001 warning'],
    ['Load `_bmad/trip/config.yaml`. Save in {planning_artifacts}.', 'CFG-001 warning'],
    ['Load `_bmad/bmm/config.yaml` and `_bmad/trip/config.yaml`. Save {currency} in {planning_artifacts}.', ''],
    ['Load `_bmad/core/config.yaml`. Greet {user_name}.', ''],
    [resolve('--key currency'), 'CFG-002 warning'],
    [resolve('--key modules.other.currency'), ''],
  ])('%s', (text, expected) => {
    expect(said({ ...INSTALLABLE, ...asks('currency'), ...planSaying(text) }, /^CFG/)).toBe(expected);
  });

  test.each([
    ['Load `{project-root}/_bmad/trip/config.yaml`.', 'CFG-001 warning'],
    ['Save to `{planning_artifacts}/trip.md`.', 'CFG-002 warning'],
    ['Greet {user_name}.', 'CFG-002 note'],
    ['Save to `{output_folder}/trip.md`.', ''],
  ])('in BMAD 7: %s', (text, expected) => {
    expect(said({ ...TRIP_BMOD, 'skills/trip-plan/SKILL.md': skillFile('trip-plan', text) }, /^CFG/)).toBe(expected);
  });

  test.each([
    ['planning_artifacts', 'INS-014 error'],
    ['project_knowledge', ''],
    ['output_folder', ''],
  ])('named %s', (name, expected) => {
    expect(said({ ...INSTALLABLE, ...asks(name) }, /^INS/)).toBe(expected);
  });
});

test('a default that is an unquoted placeholder is an error', () => {
  const question = manifestWith('maps:', '  prompt: Where?', '  default: {output_folder}');
  expect(said({ ...INSTALLABLE, ...question }, /^SYN/)).toBe('SYN-006 error');
});

test('a listed skill that the installer skips for its underscore is a warning', () => {
  const files = {
    ...INSTALLABLE,
    ...pluginList('./src/plan', './src/_pack'),
    'src/_pack/SKILL.md': skillFile('_pack', 'Go.'),
  };
  expect(said(files, /^INS-002/)).toBe('INS-002 warning');
});

describe('an install', () => {
  const APP = installed({
    ...GARDEN_SKILLS,
    'garden-sow/SKILL.md': skillFile('garden-sow', RENDER),
    'garden-sow/workflow.md': '# Sow\n\nSow in {{.beds}}.\n',
  });

  test('that gets a second setting of one name stops the commit, with one error at that setting', () => {
    const repository = tempRepository(APP);
    repository.write({
      '_bmad/config.toml': `${APP['_bmad/config.toml']}[modules.hotel]\nbeds = "twin"\n`,
      '_bmad/_config/files-manifest.csv': `${APP['_bmad/_config/files-manifest.csv']}hotel,hotel/config.yaml,0\n`,
    });
    repository.git('add', '-A');
    const { status, stdout } = repository.run(['--staged', '--format', 'json']);
    const errors = JSON.parse(stdout).findings.filter(({ severity }) => severity === 'error');
    expect(errors).toMatchObject([{ rule: 'INS-015', file: '_bmad/config.toml', line: 6 }]);
    expect(errors[0].message).toContain('garden-sow');
    expect(status).toBe(1);
  });

  test('may keep a personal answer out of git', () => {
    expect(said({ ...APP, '_bmad/config.toml': '[core]\nproject_name = "Plot"\n' }, /^INS/)).toBe('');
  });
});

describe('in BMAD 7', () => {
  test.each([
    ['out', ''],
    ['trips', 'INS-015 error'],
  ])('an install with a second output_folder, %s', (answer, expected) => {
    const skills = Object.entries({ ...RENDERED_BMOD, ...templateSaying('Save in {{ config.output_folder }}.') });
    const files = {
      ...Object.fromEntries(skills.map(([path, text]) => [`.agents/${path}`, text])),
      '_bmad/scripts/setup.py': '',
      '_bmad/config.toml': lines('[core]', 'output_folder = "out"', '[modules.trip]', `output_folder = "${answer}"`),
      '_bmad/config.user.toml': lines('[core]', 'output_folder = "left by BMAD 6"'),
    };
    expect(said(files, /^INS/)).toBe(expected);
  });

  test("an author is told of a question that has the name of core's folder", () => {
    const more = ['config_questions = [{ key = "output_folder", prompt = "Where?", default = "trips" }]'];
    expect(said({ ...TRIP_BMOD, ...recordFile({ more }) }, /^INS/)).toBe('INS-014 warning');
  });
});
