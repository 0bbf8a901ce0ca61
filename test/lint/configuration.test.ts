import { describe, expect, test } from 'vitest';
import { changed, fixtureFiles, fixtureFolder, graded, lintFiles, placed } from '../support/findings.js';
import { tempFolder } from '../support/project.js';

const JSON_REPORT = ['--format', 'json'];
const SKILLS = fixtureFiles('skills/clean');
const PACK = 'src/trip-pack/SKILL.md';
const BROKEN_STEP = 'Read fully and follow `./steps/step-09-gone.md`.\n';

function runWith(config, args = [], fixture = 'skills/broken') {
  return fixtureFolder(fixture, { '.bmad-lint.yaml': config }).run([...JSON_REPORT, ...args]);
}

describe('.bmad-lint.yaml', () => {
  test('sets a severity by id, name, tag or family, and the most specific wins', () => {
    const run = runWith(
      'rules:\n  SYN: off\n  SYN-005: error\n  duplicate-trigger: note\n  references: warning\n  REF: off\n',
    );
    expect(graded(run.json())).toEqual([
      'SYN-005 error',
      'AGT-105 note',
      'REF-002 warning',
      'SKL-002 error',
      'WFL-103 warning',
    ]);
  });

  test('lets the last matching override win', () => {
    const run = runWith(`rules: { SYN: off, SKL: off, AGT: off, references: off }
overrides:
  - files: ["src/**"]
    rules: { references: warning }
  - files: [src/trip-plan]
    rules: { references: note }
`);
    expect(graded(run.json())).toEqual(['REF-002 warning', 'WFL-103 note']);
    expect(run.status).toBe(0);
  });

  test('reports nothing on ignored files, which others can still refer to', () => {
    const run = runWith('ignore: [src/trip-plan, "**/*.csv"]\n');
    expect(graded(run.json())).toEqual(['AGT-105 warning', 'REF-002 error', 'SKL-002 error']);
  });

  test('adds modules that discovery would pass over', () => {
    const folder = tempFolder({ '.bmad-lint.yaml': 'modules: [./test/fixtures/trip/]\n' });
    folder.copyFixture('registry/clean/_bmad/trip', 'test/fixtures/trip');
    expect(folder.run(JSON_REPORT).json().modules).toMatchObject([{ path: 'test/fixtures/trip' }]);
  });

  test('defines variables, and follows those with a value', () => {
    const files = changed(SKILLS, { [PACK]: [/$/, '\nRead fully and follow `{guides}/rome.md`.\n'] });
    const found = (config) =>
      graded(
        tempFolder({ ...files, '.bmad-lint.yaml': config })
          .run(JSON_REPORT)
          .json(),
      );
    expect(found('')).toEqual(['REF-004 note']);
    expect(found('variables: [guides]')).toEqual([]);
    expect(found('variables: { guides: "{project-root}/_bmad/trip/guides" }')).toEqual(['REF-001 error']);
  });

  test('adds tools', () => {
    expect(graded(runWith('', [], 'registry/broken').json())).toContain('AGT-007 warning');
    expect(graded(runWith('tools: [Wirte]', [], 'registry/broken').json())).not.toContain('AGT-007 warning');
  });

  test('sets the size limit', () => {
    const files = { ...changed(SKILLS, { [PACK]: [/$/, 'Pack well.\n'.repeat(200)] }) };
    const folder = tempFolder({ ...files, '.bmad-lint.yaml': 'maxFileKilobytes: 2' });
    expect(graded(folder.run(JSON_REPORT).json())).toEqual(['SYN-008 note']);
  });

  test('is found from a subfolder, may have a BOM and CRLF, and gives way to --config', () => {
    const folder = fixtureFolder('skills/broken', {
      '.bmad-lint.yaml': '\uFEFFrules:\r\n  SKL: off\r\n',
      'other.yaml': '# Nothing is set here.\n',
    });
    expect(graded(folder.run(JSON_REPORT, { cwd: 'src/trip-plan' }).json())).not.toContain('SKL-002 error');
    expect(graded(folder.run([...JSON_REPORT, '--config', 'other.yaml']).json())).toContain('SKL-002 error');
  });

  test.each([
    ['presets: strict', /\.bmad-lint\.yaml:1:1: .*unknown key presets\. Did you mean preset\?/],
    ['preset: strcit', /:1:9: preset must be one of recommended, strict\. Did you mean strict\?/],
    ['rules:\n  REF-01: off', /:2:3: REF-01 is not a rule.* Did you mean REF-001\?/],
    ['rules:\n  REF-001: warn', /:2:12: rules\.REF-001 must be one of error, warning, note, off/],
    ['overrides:\n  - files: [src]\n    rules: { NOPE: off }', /:3:14: NOPE is not a rule/],
    ['overrides:\n  - rules: {}', /:2:5: overrides\[0\] lacks the key files/],
    ['ignore: src', /:1:9: ignore must be a list/],
    ['ignore: ["!src"]', /:1:10: ignore\[0\] must be a glob that does not start with !/],
    ['preset: strict\npreset: strict', /:2:1: preset is given twice/],
    ['rules: [', /:1:\d+: Invalid YAML/],
    ['- strict', /:1:1: The top level must be a map/],
    ['version: 2', /needs a newer bmad-lint/],
    ['modules: [gone]', /lists gone under modules/],
    [Buffer.from('preset: \xe9', 'latin1'), /\.bmad-lint\.yaml: it is not UTF-8/],
  ])('is refused when it is %j', (config, message) => {
    const { status, stdout, stderr } = runWith(config);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at |bug in bmad-lint/m);
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  });

  test('is refused when --config names no file', () => {
    const { status, stderr } = runWith('', ['--config', 'gone.yaml']);
    expect(stderr).toContain('gone.yaml does not exist');
    expect(status).toBe(2);
  });
});

test('strict raises severities; --preset wins over the file, and a rule setting over both', () => {
  const files = changed(SKILLS, { 'src/module.yaml': [/^description: .*\n/m, ''] });
  const found = (config, ...args) =>
    graded(
      tempFolder({ ...files, '.bmad-lint.yaml': config })
        .run([...JSON_REPORT, ...args])
        .json(),
    );
  expect(found('')).toEqual(['MOD-104 note']);
  expect(found('preset: strict')).toEqual(['MOD-104 error']);
  expect(found('preset: strict', '--preset', 'recommended')).toEqual(['MOD-104 note']);
  expect(found('rules: { MOD-104: warning }', '--preset', 'strict')).toEqual(['MOD-104 warning']);
});

describe('a suppression comment', () => {
  const ending = (text) => changed(SKILLS, { [PACK]: [/$/, `\n${text}`] });

  test('covers the next line only, through the CLI', () => {
    const text = `<!-- bmad-lint-disable-next-line WFL-103 -- written at install -->\n${BROKEN_STEP}${BROKEN_STEP}`;
    expect(placed(tempFolder(ending(text)).run(JSON_REPORT).json())).toEqual([`WFL-103 error ${PACK}:14:24`]);
  });

  test.each([
    ['a name', `<!-- bmad-lint-disable-next-line missing-step -->\n${BROKEN_STEP}`, []],
    ['a tag', `<!-- bmad-lint-disable-next-line references -->\n${BROKEN_STEP}`, []],
    ['a family', `<!-- bmad-lint-disable-next-line WFL-->\n${BROKEN_STEP}`, []],
    ['no rule', `<!-- bmad-lint-disable-next-line -- made later -->\n${BROKEN_STEP}`, []],
    ['a blank line after it', `<!-- bmad-lint-disable-next-line WFL-103 -->\n\n${BROKEN_STEP}`, []],
    ['the whole file', `${BROKEN_STEP}${BROKEN_STEP}<!-- bmad-lint-disable-file WFL-103 -->\n`, []],
    ['a spare rule', `<!-- bmad-lint-disable-next-line WFL-103, SYN-007 -->\n${BROKEN_STEP}`, ['SUP-001 warning']],
    ['another rule', `<!-- bmad-lint-disable-next-line SYN -->\n${BROKEN_STEP}`, ['SUP-001 warning', 'WFL-103 error']],
    ['a slip', `<!-- bmad-lint-disable-file WFL-13 -->\n${BROKEN_STEP}`, ['SUP-001 warning', 'WFL-103 error']],
    ['backticks around it', `Write \`<!-- bmad-lint-disable-file -->\`.\n${BROKEN_STEP}`, ['WFL-103 error']],
    ['a fence around it', `\`\`\`md\n<!-- bmad-lint-disable-file -->\n\`\`\`\n\n${BROKEN_STEP}`, ['WFL-103 error']],
  ])('with %s', (_, text, expected) => {
    expect(graded(lintFiles(ending(text)))).toEqual(expected);
  });

  test('works in YAML, TOML and the block that defines a v4 agent', () => {
    const skills = changed(SKILLS, {
      'src/settings.yaml': 'pace: slow\n# bmad-lint-disable-next-line SYN-002\npace: fast\n',
      'src/trip-guide/customize.toml': [
        'skill = "trip-pack"',
        '# bmad-lint-disable-next-line REF-002\nskill = "trip-x"',
      ],
    });
    const v4 = changed(fixtureFiles('v4/clean'), {
      'bmad-core/agents/porter.md': [
        '  tasks:\n',
        '  tasks:\n    # bmad-lint-disable-next-line AGT-008\n    - gone.md\n',
      ],
    });
    expect([...graded(lintFiles(skills)), ...graded(lintFiles(v4))]).toEqual([]);
  });

  test('is not called unused while its rule is off', () => {
    const files = ending(`<!-- bmad-lint-disable-next-line WFL-103 -->\n${BROKEN_STEP}`);
    expect(graded(lintFiles(files, { rules: { 'WFL-103': 'off' } }))).toEqual([]);
  });
});
