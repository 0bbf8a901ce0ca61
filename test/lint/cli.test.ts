import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { changed, fixtureFiles, fixtureFolder } from '../support/findings.js';
import { CLI, cleanEnv, REPOSITORY, tempFolder } from '../support/project.js';

const ESCAPE = '\u001b';

describe('the exit code', () => {
  test('is 0 with warnings, until there are more than --max-warnings', () => {
    const files = changed(fixtureFiles('skills/clean'), { 'src/trip-guide/customize.toml': ['"PL"', '"PT"'] });
    const folder = tempFolder(files);
    expect(folder.run().status).toBe(0);
    expect(folder.run(['--max-warnings', '1']).status).toBe(0);
    expect(folder.run(['--max-warnings', '0'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('allows 0'),
    });
  });

  test.each([
    [['--nope']],
    [['--format', 'xml']],
    [['--max-warnings', 'few']],
    [['gone']],
    [['explain']],
    [['--dry-run', 'init']],
    [['--format', 'json', 'modules']],
  ])('is 2 for %j', (args) => {
    const { status, stdout, stderr } = fixtureFolder('skills/clean').run(args);
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toContain('--help');
  });

  test('is 0 for a file outside every module, and 2 for a folder that holds none', () => {
    const folder = fixtureFolder('skills/broken', { 'notes/todo.md': 'Later.\n' });
    expect(folder.run(['notes/todo.md'])).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('No module holds'),
    });
    expect(folder.run(['notes']).status).toBe(2);
  });

  test.each([
    [['aply-plan'], {}, 'Did you mean apply-plan?'],
    [['refs', 'trip-pln'], {}, 'Did you mean trip-plan?'],
    [[], { '.bmad-lint.yml': 'preset: strict' }, 'Rename it to .bmad-lint.yaml.'],
  ])('is 2 for the slip in %j %j', (args, files, advice) => {
    const outcome = fixtureFolder('skills/clean', files).run(args);
    expect(outcome).toMatchObject({ status: 2, stderr: expect.stringContaining(advice) });
  });
});

test('--version and --help', () => {
  const { version } = JSON.parse(readFileSync(`${REPOSITORY}/package.json`, 'utf8'));
  expect(tempFolder().run(['--version'])).toMatchObject({ status: 0, stdout: `${version}\n` });
  expect(tempFolder().run(['--help'])).toMatchObject({ status: 0, stdout: expect.stringContaining('Exit codes') });
});

test('the JSON report has the documented shape, and is alone on stdout', () => {
  const run = fixtureFolder('skills/broken').run(['--format', 'json']);
  const report = run.json();
  expect(run.stderr).toBe('');
  expect(report).toMatchObject({
    version: 1,
    modules: [{ name: 'trip', path: 'src', layout: 'skills', score: 100 }],
    summary: { errors: 4, warnings: 2, notes: 0, files: 10 },
  });
  expect(report.findings.at(-1)).toMatchObject({
    rule: 'WFL-103',
    name: 'missing-step',
    severity: 'error',
    basis: 'step',
    kind: 'validation',
    file: 'src/trip-plan/steps/step-02-route.md',
    line: 9,
    column: 24,
    endLine: 9,
    endColumn: 46,
    message: expect.stringContaining('./step-03-itinerery.md'),
    hint: 'Did you mean ./step-03-itinerary.md?',
  });
});

describe('the terminal report', () => {
  test('has the file, the source line, a marker, a hint and a summary', () => {
    const { stdout } = fixtureFolder('skills/broken').run();
    expect(stdout).toContain('\nsrc/trip-guide/customize.toml\n');
    expect(stdout).toContain('│ skill = "trip-pak"\n    │          ^^^^^^^^\n    Did you mean trip-pack?');
    expect(stdout).toMatch(/trip +src +skills +4 errors +2 warnings\n/);
  });

  test('lists only errors with --quiet, and notes only with --notes', () => {
    const folder = fixtureFolder('skills/broken', { 'src/trip-pack/My Notes.md': 'Later.\n' });
    const listed = (...args) => new Set(folder.run(args).stdout.match(/(?<=^ +\d+:\d+ +)\w+/gm));
    expect(listed('--quiet')).toEqual(new Set(['error']));
    expect(listed()).toEqual(new Set(['error', 'warning']));
    expect(listed('--notes')).toEqual(new Set(['error', 'warning', 'note']));
  });

  test('has no colour in a pipe or a file, even on CI, unless it is forced', () => {
    const folder = fixtureFolder('skills/broken');
    expect(folder.run([], { env: { CI: 'true', TERM: 'xterm-256color' } }).stdout).not.toContain(ESCAPE);
    expect(folder.run([], { env: { FORCE_COLOR: '1' } }).stdout).toContain(ESCAPE);
    expect(folder.run(['--output', 'out/report.txt'], { env: { FORCE_COLOR: '1' } }).stdout).toBe('');
    expect(folder.read('out/report.txt')).toBe(folder.run().stdout);
  });

  test('does not pass on control characters from a file', () => {
    const folder = fixtureFolder('skills/clean', { 'src/data/cities.csv': `a,b\n${ESCAPE}[2JRome,x,y\n` });
    const { stdout } = folder.run(['--notes']);
    expect(stdout).toContain('[2JRome');
    expect(stdout).not.toContain(ESCAPE);
  });
});

test('modules lists the agents and workflows', () => {
  const { status, stdout } = fixtureFolder('classic/clean').run(['modules']);
  expect(stdout).toMatch(/^trip +src +\(classic, 14 files\)\n +agent +guide +module +src\/agents\/guide\.agent\.yaml/);
  expect(stdout).toMatch(/workflow +plan-trip +standalone, 3 steps/);
  expect(status).toBe(0);
});

describe('rules', () => {
  const severities = (folder, ...args) => {
    const { rules } = folder.run(['rules', '--format', 'json', ...args]).json();
    return Object.fromEntries(rules.map(({ id, severity }) => [id, severity]));
  };
  const expand = (table) =>
    Object.fromEntries(Object.entries(table).flatMap(([level, ids]) => ids.split(/\s+/).map((id) => [id, level])));

  test('gives the recommended severities', () => {
    expect(severities(tempFolder())).toMatchObject(
      expand({
        error: `SYN-001 SYN-002 SYN-003 SYN-004 REF-001 REF-002 REF-003 CYC-001 CYC-003 CYC-004 AGT-008 AGT-009
          WFL-005 WFL-103 WFL-204 MOD-108 SKL-001 SKL-002`,
        warning: `SYN-005 SYN-007 REF-004 REF-005 REF-006 REF-007 REF-008 AGT-105 WFL-104 WFL-105
          MOD-109 SKL-003 SKL-004`,
        note: `SYN-006 SYN-008 SYN-009 REF-009 REF-010 CYC-002 SKL-005 SKL-006 STY-001 STY-002 STY-003 STY-004 STY-005 STY-006
          STY-007 STY-008 STY-009`,
      }),
    );
  });

  test('follows the preset and the configuration', () => {
    const folder = tempFolder({ '.bmad-lint.yaml': 'rules: { STY-003: off }' });
    expect(severities(folder, '--preset', 'strict')).toMatchObject(
      expand({ error: 'CYC-002 AGT-005 MOD-104', warning: 'AGT-006 SYN-009 STY-001', off: 'STY-003' }),
    );
    expect(folder.run(['rules']).stdout).toMatch(/^STY-003 +long-step +off +A step is over 10 KB\.$/m);
  });
});

test('explain takes an id in any case or a name, and suggests one for a slip', () => {
  const folder = tempFolder();
  const { stdout } = folder.run(['explain', 'syn-002']);
  expect(stdout).toContain('A map has the same key twice.');
  expect(folder.run(['explain', 'duplicate-key']).stdout).toBe(stdout);
  expect(folder.run(['explain', 'SYN-002', '--format', 'json']).json()).toMatchObject({
    version: 1,
    id: 'SYN-002',
    examples: { failing: expect.any(Object), passing: expect.any(Object) },
  });
  expect(folder.run(['explain', 'duplicate-kye'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean duplicate-key?'),
  });
});

test('a report that is larger than a pipe holds reaches a slow reader whole', () => {
  const broken = Array.from({ length: 700 }, (_, index) => [`src/data/city-${index}.yaml`, 'a: 1\na: 2\n']);
  const folder = fixtureFolder('skills/clean', Object.fromEntries(broken));
  const args = ['-c', '"$@" --format json | (sleep 1; cat)', 'sh', process.execPath, CLI];
  const stdout = execFileSync('sh', args, { cwd: folder.root, env: cleanEnv, encoding: 'utf8' });
  expect(stdout.length).toBeGreaterThan(200_000);
  expect(stdout).toBe(folder.run(['--format', 'json']).stdout);
});
