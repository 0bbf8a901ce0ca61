import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import schema from '../rules/schemas/plan.schema.json' with { type: 'json' };
import { lint, memoryTree, parseConfig } from '../src/index.js';
import { OPERATIONS } from '../src/refactor/operations/index.js';
import { VERSION } from '../src/util/index.js';
import { append, installTools } from './support/hooks.js';
import { exampleFiles, planned } from './support/plans.js';
import { cleanEnv, REPOSITORY, tempFolder, tempRepository } from './support/project.js';
import { breakage, FIRST, LAST, OLD_FAULT, SECOND, STEPS } from './support/trip.js';

const OPERATION_NAMES = Object.values(OPERATIONS).map(({ op }) => op);
const SETTINGS = '.claude/settings.json';
const INSTALLED_SKILL = '.claude/skills/bmad-lint/SKILL.md';
const SKILL = readFileSync(join(REPOSITORY, 'skills/bmad-lint/SKILL.md'), 'utf8');

function project(files = {}) {
  const repo = tempRepository(files);
  repo.copyFixture('classic/clean');
  repo.commit();
  return repo;
}

describe('the skill', () => {
  test('lints clean, even under the strict preset', () => {
    const { findings, modules } = lint(
      memoryTree({ 'README.md': '# bmad-lint\n', 'skills/bmad-lint/SKILL.md': SKILL }),
      parseConfig('preset: strict'),
    );
    expect({ findings, modules }).toMatchObject({ findings: [], modules: [{ path: 'skills' }] });
  });

  test('has a form with npx that hands the flags to bmad-lint', () => {
    const repo = tempRepository({ 'package.json': '{}' });
    installTools(repo.root);
    const [, form] = /`(npx [^`]+)`/.exec(SKILL);
    const env = { ...cleanEnv, npm_config_offline: 'true', npm_config_update_notifier: 'false' };
    expect(spawnSync('sh', ['-c', `${form} --version`], { cwd: repo.root, env }).stdout.toString()).toContain(VERSION);
  });

  test('has commands and a plan that work, and names each operation that changes structure', () => {
    const repo = project();
    const commands = SKILL.split('\n').filter((line) => /^bmad-lint (?!apply-plan)/.test(line));
    expect(commands.length).toBeGreaterThan(5);
    for (const command of commands) {
      const words = command.replace(/ #.*/, '').match(/"[^"]*"|\S+/g);
      expect(repo.run(words.slice(1).map((word) => word.replaceAll('"', ''))).status, command).toBe(0);
    }
    const { operations } = parse(/```yaml\n(version:.*?)```/s.exec(SKILL)[1]);
    expect(planned(exampleFiles('classic'), operations).files['src/agents/guide.agent.yaml']).toContain('pack-bags');
    const unnamed = OPERATION_NAMES.filter((name) => !new RegExp(`(\`|bmad-lint )${name}\\b`).test(SKILL));
    expect(unnamed).toEqual(['write', 'allow-cycle']);
  });
});

describe('apply-plan --help', () => {
  const examples = Object.values(schema.definitions).flatMap((definition) => definition.examples ?? []);

  test('has every operation, with its fields and an example as a plan would hold it', () => {
    const { stdout } = tempFolder().run(['apply-plan', '--help']);
    expect(parse(stdout.match(/^ {4}- \{.*/gm).join('\n'))).toEqual(expect.arrayContaining(examples));
    expect(new Set(examples.map(({ op }) => op))).toEqual(new Set(OPERATION_NAMES));
    expect(stdout).toContain('Fields: path*, value*, append');
    expect(stdout).toContain('Fields: to*, mode (clone|template|derive)');
  });

  test.each(examples)('has an example of $op on $target that changes the example module', (operation) => {
    const [kind] = operation.target.split(':');
    const first = examples.find(({ op, target }) => op === 'add' && target === operation.target);
    const module = exampleFiles({ loop: 'codemachine', key: 'skills' }[kind] ?? 'classic');
    // A setting or a key is added before it is renamed or removed.
    const files = /key|setting/.test(kind) && first !== operation ? planned(module, first).files : module;
    if (operation.op === 'split') files[SECOND] = files[SECOND].replace('## Next', '## Fares\n\nList them.\n\n## Next');
    expect(planned(files, operation).changed).not.toEqual([]);
  });
});

describe('init --agent', () => {
  test.each([
    ['no hooks', { permissions: { allow: ['Bash(ls)'] } }],
    ['hooks', { hooks: { PostToolUse: [{ matcher: 'Write', hooks: [] }], Stop: [] }, model: 'é' }],
  ])('keeps settings with %s, their BOM, tabs and line endings, and adds nothing twice', (_, before) => {
    const text = (data) => `\ufeff${JSON.stringify(data, null, '\t')}\n`.replaceAll('\n', '\r\n');
    const repo = tempRepository({ [SETTINGS]: text(before), '.gitignore': '.claude\n' });
    expect(repo.run(['init', '--agent']).stdout).toContain('git add --force');
    const after = JSON.parse(repo.read(SETTINGS).slice(1));
    expect(repo.read(SETTINGS)).toBe(text(after));
    const [ours] = after.hooks.PreToolUse;
    const PostToolUse = [...(before.hooks?.PostToolUse ?? []), ours];
    expect(after).toEqual({
      ...before,
      hooks: { ...before.hooks, PreToolUse: [ours], PostToolUse, PostToolUseFailure: [ours] },
    });
    expect(repo.run(['init', '--agent']).stdout).toContain('nothing to write');
  });

  test.each(['{', '[]', '{ "hooks": { "PostToolUse": {} } }'])('writes nothing beside the settings %s', (text) => {
    const repo = tempRepository({ [SETTINGS]: text });
    expect(repo.run(['init', '--agent'])).toMatchObject({ status: 2, stderr: expect.stringContaining(SETTINGS) });
    expect(repo.git('status', '--porcelain')).toBe('');
  });

  test('installs the skill through a linked folder, and leaves one that was edited', () => {
    const repo = tempRepository();
    for (const folder of ['.agents/skills', '.claude']) mkdirSync(repo.path(folder), { recursive: true });
    symlinkSync('../.agents/skills', repo.path('.claude/skills'));
    expect(repo.run(['init', '--agent']).status).toBe(0);
    expect(repo.read(INSTALLED_SKILL)).toBe(SKILL);
    append(repo, INSTALLED_SKILL, 'Ours.\n');
    expect(repo.run(['init', '--agent']).stdout).toContain('was left alone');
    expect(repo.read(INSTALLED_SKILL)).toBe(`${SKILL}Ours.\n`);
  });
});

describe("Claude Code's hook", () => {
  /** Gives a function that makes an edit between the two hooks, and returns what the agent is told. */
  function agentIn(repo) {
    repo.run(['init', '--agent']);
    const { hooks } = JSON.parse(repo.read(SETTINGS));
    const fire = (event) => {
      const input = JSON.stringify({
        hook_event_name: event,
        session_id: 'one',
        cwd: repo.path('src'),
        tool_name: 'Bash',
      });
      const env = { ...cleanEnv, CLAUDE_PROJECT_DIR: repo.root };
      const { status, stdout } = spawnSync('sh', ['-c', hooks[event][0].hooks[0].command], {
        input,
        env,
        encoding: 'utf8',
      });
      expect(status).toBe(0);
      return stdout;
    };
    return (edit, event = 'PostToolUse') => {
      expect(fire('PreToolUse')).toBe('');
      edit();
      const stdout = fire(event);
      if (stdout === '') return '';
      const { hookEventName, additionalContext } = JSON.parse(stdout).hookSpecificOutput;
      expect(hookEventName).toBe(event);
      return additionalContext;
    };
  }

  test("tells of an edit's errors once, in whichever file, and of nobody else's", () => {
    const repo = project();
    append(repo, FIRST, OLD_FAULT);
    repo.commit();
    const told = agentIn(repo);
    append(repo, LAST, breakage('persons'));
    expect(told(() => append(repo, FIRST, '\nBe brief.\n'))).toBe('');
    const news = told(() => rmSync(repo.path(SECOND)), 'PostToolUseFailure');
    expect(news).toContain(FIRST);
    expect(news).not.toMatch(/persons\.md|old\.md/);
    expect(told(() => repo.write({ [FIRST]: repo.read(FIRST).replace('## Goal', '\n\n## Goal') }))).toBe('');
    expect(told(() => repo.git('mv', LAST, `${STEPS}/step-03-days.md`))).not.toContain('persons.md');
  });

  test('tells of the warnings that an edit introduced, once', () => {
    const repo = project();
    const told = agentIn(repo);
    expect(told(() => append(repo, LAST, '\nBe brief.\u{e0041}\n'))).toMatch(/1 warning\..*SYN-012/s);
    expect(told(() => append(repo, FIRST, '\nBe kind.\n'))).toBe('');
  });

  test('tells once of a broken configuration, fits what Claude Code shows, and never blocks a tool', () => {
    const repo = project();
    const told = agentIn(repo);
    const news = told(() => append(repo, LAST, Array.from({ length: 99 }, (_, at) => breakage(`gone${at}`)).join('')));
    expect([news.includes('99 errors'), news.length < 10_000]).toEqual([true, true]);
    expect(told(() => repo.write({ '.bmad-lint.yaml': 'preset: odd\n' }))).toContain('.bmad-lint.yaml');
    expect(told(() => {})).toBe('');
    expect(told(() => rmSync(repo.path('.bmad-lint/run.sh')))).toBe('');
  });
});
