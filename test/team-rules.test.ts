import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { lint, memoryTree, parseConfig } from '../src/index.js';
import { committed, startEditor } from './support/editor.js';
import { REPOSITORY, tempFolder, tempRepository } from './support/project.js';

const skill = (name, body, more = '') =>
  `---\nname: ${name}\ndescription: Does it. Use when asked.\n${more}---\n\n${body}\n`;
const PACK = {
  'core/plan/SKILL.md': skill(
    'plan',
    '# Plan\n\nRead fully and follow `./steps/step-01-ask.md`.',
    'metadata:\n  owner: ann\n',
  ),
  'core/plan/customize.toml': '[workflow]\non_complete = "Say goodbye"\n',
  'core/plan/steps/step-01-ask.md':
    '## STEP GOAL\n\nHalt and wait for the user.\n\nRead fully and follow `./step-02-publish.md`.\n',
  'core/plan/steps/step-02-publish.md': '# Publish\n\nInvoke the `exp-post` skill. TODO\n',
  'core/plan/scripts/count.py': 'print(1)  # TODO\n',
  'labs/exp-post/SKILL.md': skill('exp-post', 'Load `./words.md`. If it is empty, halt and ask the user.'),
  'labs/exp-post/words.md': 'Words.\n',
  'module.yaml': 'code: trip\nname: Trip\n',
};
const configOf = (rule) => `custom:\n  - { id: team-x, ${rule} }\n`;
const findingsOf = (rule, files = PACK) =>
  lint(memoryTree(files), parseConfig(configOf(rule))).findings.filter((finding) => finding.rule === 'team-x');
const placesOf = (...args) =>
  findingsOf(...args).map(({ file, line }) => `${file.split('/').slice(-2).join('/')}:${line}`);
const NO_TODO = 'custom:\n  - id: team-no-todo\n    on: "**/*.md"\n    forbid: { text: "TODO|FIXME" }\n';

describe('conditions', () => {
  test.each([
    ['on: step, require: { heading: Goal }', ['steps/step-02-publish.md:1']],
    ['on: step, forbid: { heading: "^publish$" }', ['steps/step-02-publish.md:1']],
    ['on: "**/*.md", forbid: { text: "TODO|FIXME" }', ['steps/step-02-publish.md:3']],
    ['on: "core/**/*.{py,sh}", forbid: { text: TODO }', ['scripts/count.py:1']],
    ['on: labs/, require: { text: "^Words" }', ['exp-post/SKILL.md:1']],
    ['on: skill, require: { name: "^exp-" }', ['plan/SKILL.md:1']],
    ['on: [skill, workflow, "**/SKILL.md"], forbid: { name: "^exp-" }', ['exp-post/SKILL.md:1']],
    ['on: skill, require: { field: metadata.owner }', ['exp-post/SKILL.md:1']],
    ['on: skill, require: { field: metadata.owner, matches: bob }', ['plan/SKILL.md:5', 'exp-post/SKILL.md:1']],
    ['on: workflow, forbid: { field: workflow.on_complete, matches: goodbye }', ['plan/customize.toml:2']],
    ['on: skill, require: { file: customize.toml }', ['exp-post/SKILL.md:1']],
    ['on: skill, forbid: { file: "**/*.py" }', ['scripts/count.py:1']],
    ['on: step, when: { name: publish }, require: { checkpoint: true }', ['steps/step-02-publish.md:1']],
    ['on: skill, require: { checkpoint: true }', ['exp-post/SKILL.md:1']],
    ['on: skill, forbid: { checkpoint: true }', ['steps/step-01-ask.md:3', 'exp-post/SKILL.md:6']],
    ['on: skill, forbid: { refersTo: "skill:exp-*" }', ['steps/step-02-publish.md:3']],
    ['on: "core/**", forbid: { refersTo: "labs/**" }', ['steps/step-02-publish.md:3']],
    ['on: step, require: { refersTo: "step:plan/*-publish" }', ['steps/step-02-publish.md:1']],
    ['on: skill, forbid: { refersTo: "module:trip" }', []],
    ['on: skill, forbid: { refersTo: exp-post }', ['steps/step-02-publish.md:3']],
    ['on: skill, forbid: { refersTo: "exp-*" }', ['steps/step-02-publish.md:3']],
    ['on: skill, forbid: { refersTo: "skill: exp-*" }', ['steps/step-02-publish.md:3']],
    ['on: skill, forbid: { refersTo: plan }', []],
  ])('%s', (rule, places) => expect(placesOf(rule)).toEqual(places));

  test.each([
    ['agent.menu.code', [3, 5]],
    ['agent.menu[1].code', [5]],
    ['agent.menu.0.code', [3]],
    ['agent.menu.skill', []],
  ])('the field %s looks into a list', (field, lines) => {
    const menu = '[agent]\n[[agent.menu]]\ncode = "A"\n[[agent.menu]]\ncode = "B"\n';
    const files = { 'a/SKILL.md': skill('a', 'Go.'), 'a/customize.toml': menu };
    const found = findingsOf(`on: skill, forbid: { field: "${field}", matches: . }`, files);
    expect(found.map(({ line }) => line)).toEqual(lines);
  });

  test('a file as Windows saves it gives the same findings', () => {
    const saved = Object.entries(PACK).map(([path, text]) => [path, `\uFEFF${text.replaceAll('\n', '\r\n')}`]);
    const rule = 'on: step, forbid: { text: "TODO$" }, require: { text: "\\\\A#" }';
    expect(placesOf(rule, Object.fromEntries(saved))).toEqual(['steps/step-02-publish.md:3']);
  });

  test('a skill that the project lacks is known by its name', () => {
    const files = { 'a/SKILL.md': skill('a', 'Invoke the `bmad-party-mode` skill.') };
    expect(placesOf('on: skill, forbid: { refersTo: "skill:bmad-party-*" }', files)).toEqual(['a/SKILL.md:6']);
  });

  test('frontmatter that does not parse has only its own finding', () => {
    expect(placesOf('on: skill, require: { field: owner }', { 'a/SKILL.md': '---\nname: [a\n---\n' })).toEqual([]);
  });

  test.each([
    ['classic', 'agent.metadata.icon'],
    ['v4', 'agent.title'],
  ])('fields of a %s agent are those of its definition', (fixture, field) => {
    const project = tempFolder();
    project.copyFixture(fixture);
    const count = (path) => {
      project.write({ '.bmad-lint.yaml': configOf(`on: agent, require: { field: ${path} }`) });
      return project
        .run(['--format', 'json'])
        .json()
        .findings.filter(({ rule }) => rule === 'team-x').length;
    };
    expect([count(field), count('agent.owner') > 0]).toEqual([0, true]);
  });

  test("the team's message leads, and the cause follows", () => {
    const [told] = findingsOf('on: step, message: State the goal., severity: warning, require: { heading: Goal }');
    const [untold] = findingsOf('on: step, forbid: { text: TODO }');
    expect(told).toMatchObject({
      severity: 'warning',
      message: 'State the goal.',
      hint: 'This step has no heading that matches Goal.',
    });
    expect(untold).toMatchObject({ severity: 'error', message: 'This step may not have the text "TODO".', column: 30 });
  });

  test('a pattern or a glob that would make a backtracking engine hang gives a result', () => {
    const name = 'a'.repeat(200);
    const files = { 'a/SKILL.md': skill('a', `${'a'.repeat(50_000)}!`), [`a/${name}.md`]: 'a' };
    expect(placesOf('on: skill, forbid: { text: "^(a+)+$|(a|aa)*!" }', files)).toEqual(['a/SKILL.md:6']);
    expect(placesOf(`on: "**/${'*a'.repeat(30)}*b", forbid: { text: a }`, files)).toEqual([]);
  });
});

test.each([
  ['id: REF-001\n    on: step\n    forbid: { text: a }', "2:9: The id REF-001 is bmad-lint's own."],
  ['id: ref-999\n    on: step\n    forbid: { text: a }', "2:9: The id ref-999 is bmad-lint's own."],
  [
    'id: unused-suppression\n    on: step\n    forbid: { text: a }',
    "2:9: The id unused-suppression is bmad-lint's own.",
  ],
  [
    'id: a\n    on: steps\n    forbid: { text: a }',
    '3:9: on must be skill, agent, workflow, step, or a glob of files. Did you mean step?',
  ],
  ['id: a\n    on: "skill:core-*"\n    forbid: { text: a }', '3:9: on takes no name.'],
  ['id: a\n    on: ["**/*.md", "!old/**"]\n    forbid: { text: a }', '3:21: A glob cannot start with !.'],
  ['id: a\n    on: agent\n    forbid: { field: "menu[*].code" }', '4:22: field must be keys with dots'],
  ['id: a\n    on: step', '2:9: a checks nothing.'],
  ['id: a\n    on: step\n    require: {}', '4:5: custom[0].require must not be empty.'],
  [
    'id: a\n    on: step\n    require: { headng: a }',
    '4:16: custom[0].require has the unknown key headng. Did you mean heading?',
  ],
  ['id: a\n    on: step\n    forbid: { text: "(a" }', '4:21: The pattern cannot be used: missing closing )'],
  ['id: a\n    on: step\n    forbid: { text: "a(?=b)" }', 'no lookaround'],
  [
    `id: a\n    on: step\n    forbid: { text: "${'.{0,999}'.repeat(9)}" }`,
    '4:21: The pattern cannot be used: it repeats too much.',
  ],
  ['id: a\n    on: step\n    forbid: { matches: a }', '4:24: matches needs a field to look at.'],
  ['id: a\n    on: step\n    forbid: { refersTo: "skil:a" }', '4:25: skil is not a kind of target.'],
  [
    '{ id: a, on: step, forbid: { text: a } }\n  - { id: a, on: step, forbid: { text: b } }',
    '3:11: Two rules have the id a.',
  ],
])('a mistake is reported with its line: %j', (rule, message) => {
  expect(() => parseConfig(`custom:\n  - ${rule}\n`)).toThrow(message);
});

describe('a team rule is like any other', () => {
  const STEP = 'core/plan/steps/step-01-ask.md';
  const staged = (project) => {
    project.git('add', '-A');
    return project
      .run(['--staged', '--format', 'json'])
      .json()
      .findings.map(({ rule, file, line }) => `${rule} ${file}:${line}`);
  };

  test('the hook asks for no clean-up, and stops what a commit introduces, with a warm cache too', () => {
    const project = tempRepository(PACK);
    project.write({ '.bmad-lint.yaml': NO_TODO });
    expect(staged(project)).toEqual([]);
    project.commit();
    project.write({ [STEP]: `${PACK[STEP]}FIXME\n` });
    expect(staged(project)).toEqual([`team-no-todo ${STEP}:6`]);
    project.write({ '.bmad-lint.yaml': NO_TODO.replace('|FIXME', '') });
    expect(staged(project)).toEqual([]);
  });

  test('comments, levels and overrides apply to it', () => {
    const found = (config, files = {}) =>
      lint(memoryTree({ ...PACK, ...files }), parseConfig(`${NO_TODO}${config}`))
        .findings.filter(({ rule }) => /^team|^SUP/.test(rule))
        .map(({ rule, severity }) => `${rule} ${severity}`);
    const comment = '<!-- bmad-lint-disable-next-line team-no-todo -- this TODO is wanted -->\n';
    expect(found('', { 'core/plan/steps/step-02-publish.md': `${comment}TODO\n` })).toEqual([]);
    expect(found('', { 'core/plan/steps/step-02-publish.md': `${comment}Done\n` })).toEqual(['SUP-001 warning']);
    expect(found('rules: { custom: note }')).toEqual(['team-no-todo note']);
    expect(found('overrides: [{ files: [core], rules: { team-no-todo: off } }]')).toEqual([]);
  });

  test('SARIF, rules and explain know it', () => {
    const project = tempRepository({ ...PACK, '.bmad-lint.yaml': NO_TODO });
    const [{ tool, results }] = project.run(['--format', 'sarif']).json().runs;
    const { ruleIndex } = results.find(({ ruleId }) => ruleId === 'team-no-todo');
    expect(tool.driver.rules[ruleIndex]).toMatchObject({
      id: 'team-no-todo',
      defaultConfiguration: { level: 'error' },
    });
    expect(project.run(['rules', '--format', 'json']).json().rules.at(-1)).toMatchObject({
      id: 'team-no-todo',
      severity: 'error',
    });
    expect(project.run(['explain', 'team-no-todo']).stdout).toContain('- forbid: `text TODO|FIXME`');
  });

  test('a plan that would break it is refused', () => {
    const project = tempRepository({
      ...PACK,
      '.bmad-lint.yaml': configOf('on: skill, require: { name: "^(plan|exp-)" }'),
    });
    const { status, stdout, stderr } = project.run([
      'rename',
      'skill:exp-post',
      'post',
      '--yes',
      '--confirm',
      'exp-post',
    ]);
    expect([status, stdout + stderr]).toEqual([1, expect.stringContaining('team-x')]);
    expect(project.git('status', '--porcelain')).toBe('');
  });

  test('the editor follows the unsaved text of a file that the configuration extends', async () => {
    const project = committed('skills', { '.bmad-lint.yaml': 'extends: team.yaml\n', 'team.yaml': '' });
    const editor = await startEditor(project);
    editor.set('team.yaml', configOf('on: skill, require: { heading: Nowhere }'));
    expect(await editor.problems()).toContainEqual(expect.stringMatching(/^team-x .*SKILL.md:1/));
    editor.set('team.yaml', 'custom: 3\n');
    expect(await editor.problems()).toContain('config .bmad-lint.yaml:1');
  });
});

describe('rules --test', () => {
  test("the manual's ten rules hold to their examples", () => {
    const page = readFileSync(join(REPOSITORY, 'docs/team-rules.md'), 'utf8');
    const project = tempFolder({ '.bmad-lint.yaml': /```yaml\n(custom:.*?)```/s.exec(page)[1] });
    expect(project.run(['rules', '--test'])).toMatchObject({ status: 0, stdout: '20 of 20 examples held.\n' });
  });

  test('a text stands for a file with the name that the rule looks for, unless it gives its own', () => {
    const run = (rule) => tempFolder({ '.bmad-lint.yaml': configOf(rule) }).run(['rules', '--test']).stdout;
    const rule = 'when: { name: publish }, require: { checkpoint: true }, examples:';
    expect(run(`on: step, ${rule} { failing: Post it., passing: Halt and wait for the user. }`)).toMatch(/^2 of 2/);
    expect(run(`on: step, ${rule} { passing: Post it. }`)).toContain('passing example is wrong');
    expect(run(`on: skill, ${rule} { passing: "---\\nname: draft\\n---" }`)).toMatch(/^1 of 1/);
  });

  test('a rule that judges nothing in the project is named', () => {
    const config = `${NO_TODO}  - { id: from-skill, on: "steps/*.md", forbid: { text: a } }\n`;
    const answer = tempFolder({ ...PACK, '.bmad-lint.yaml': config }).run(['rules', '--test', '--format', 'json']);
    expect(answer.json().idle).toEqual(['from-skill']);
  });

  test('an example that contradicts its rule fails the run', () => {
    const config = `${NO_TODO}    examples: { failing: Done, passing: TODO }\n  - { id: bare, on: step, forbid: { text: a } }\n`;
    const { status, stdout } = tempFolder({ '.bmad-lint.yaml': config }).run(['rules', '--test']);
    expect(status).toBe(1);
    expect(stdout.replace(/\s+/g, ' ')).toMatch(
      /failing example is wrong.*passing example is wrong.*"TODO".*no examples: bare.*0 of 2/,
    );
  });
});

describe('extends', () => {
  const levelsIn = (project, ...flags) =>
    Object.fromEntries(
      project
        .run(['rules', '--format', 'json', ...flags])
        .json()
        .rules.map(({ id, severity }) => [id, severity]),
    );

  test('later files win, from the project and from packages', () => {
    const project = tempRepository({
      '.gitignore': 'node_modules\n',
      '.bmad-lint.yaml':
        'extends: ["@acme/rules", config/ours.yaml]\nrules: { REF-001: note, team-no-todo: warning }\n',
      'config/ours.yaml': 'extends: [../base.yaml, "@acme/rules/more.yaml"]\nrules: { REF-002: off }\n',
      'base.yaml': '\uFEFFrules:\r\n  REF-002: note\r\n  REF-003: off\r\n',
      'node_modules/.store/rules/.bmad-lint.yaml': `extends: ./more.yaml\n${NO_TODO}rules: { REF-001: off }\n`,
      'node_modules/.store/rules/more.yaml': configOf('on: step, forbid: { text: NEVER }'),
      'node_modules/@acme/.keep': '',
      ...PACK,
    });
    symlinkSync(project.path('node_modules/.store/rules'), project.path('node_modules/@acme/rules'), 'junction');
    const levels = {
      'REF-001': 'note',
      'REF-002': 'off',
      'REF-003': 'off',
      'team-no-todo': 'warning',
      'team-x': 'error',
    };
    expect(levelsIn(project)).toMatchObject(levels);
    expect(levelsIn(project, '--config', 'config/ours.yaml')).toMatchObject({ 'REF-003': 'off' });

    project.write({ 'core/plan/steps/step-02-publish.md': 'NEVER\n' });
    project.git('add', '-A');
    project.write({ 'config/ours.yaml': 'rules: { custom: off }\n' });
    expect(project.run(['--staged'])).toMatchObject({ status: 1, stdout: expect.stringContaining('team-x') });
  });

  test.each([
    ['a.yaml', 'b.yaml:1:10: The configurations extend each other: a.yaml → b.yaml → a.yaml.'],
    ['.bmad-lint.yaml', 'extend each other'],
    ['../other.yaml', '.bmad-lint.yaml:1:10: ../other.yaml is outside the project.'],
    ['/etc/team.yaml', 'is outside the project'],
    ['https://example.invalid/team.yaml', 'is outside the project'],
    ['absent', 'There is no configuration absent to extend.'],
    ['a.yaml/inner.yaml', 'There is no configuration'],
    ['code.js', 'code.js is not YAML.'],
    ['wrong.yaml', 'wrong.yaml:1:10: REF-0001 is not a rule'],
  ])('%s is a clear error', (target, message) => {
    const files = {
      'a.yaml': 'extends: b.yaml',
      'b.yaml': 'extends: ./a.yaml',
      'code.js': '',
      'wrong.yaml': 'rules: { REF-0001: off }',
    };
    const { status, stderr } = tempFolder({ ...PACK, ...files, '.bmad-lint.yaml': `extends: ${target}` }).run();
    expect([status, stderr.replace(/\s+/g, ' ')]).toEqual([2, expect.stringContaining(message)]);
  });

  test('a link does not lead out of the project, nor round and round', () => {
    const project = tempFolder({
      ...PACK,
      '.bmad-lint.yaml': 'extends: out/team.yaml',
      'self.yaml': 'extends: in/self.yaml',
    });
    symlinkSync(tempFolder({ 'team.yaml': NO_TODO }).root, project.path('out'), 'junction');
    symlinkSync(project.root, project.path('in'), 'junction');
    expect(project.run()).toMatchObject({ status: 2, stderr: expect.stringMatching(/leaves\s+the\s+project/) });
    expect(project.run(['--config', 'self.yaml'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('self.yaml:1:10'),
    });
  });

  test('a plan may not take away a file that the configuration extends', () => {
    const project = tempRepository({
      ...PACK,
      '.bmad-lint.yaml': 'extends: core/team.yaml',
      'core/team.yaml': NO_TODO,
    });
    const { stdout, stderr } = project.run(['remove', 'core/team.yaml', '--yes']);
    expect(stdout + stderr).toContain('would break the configuration');
  });
});
