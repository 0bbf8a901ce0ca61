import { existsSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fixtureFiles, fixtureFolder, graded, placed } from '../support/findings.js';
import { tempFolder, tempRepository } from '../support/project.js';

const DATA = 'src/trip-plan/data';

function reportOn(folder) {
  const run = folder.run(['--format', 'json']);
  expect(run.stderr).toBe('');
  const report = run.json();
  expect(run.status).toBe(report.summary.errors > 0 ? 1 : 0);
  return report;
}

const aliasBomb = [...'bcdefghij'].reduce(
  (text, name, index) => `${text}${name}: &${name} [${Array(9).fill(`*${'abcdefghi'[index]}`)}]\n`,
  'a: &a [x, x]\n',
);

test.each([
  ['invalid YAML', 'a.yaml', 'a: [1,\nb: }\n', 'SYN-001 error'],
  ['an unknown alias', 'a.yaml', 'a: *gone\n', 'SYN-001 error'],
  ['invalid TOML', 'a.toml', 'a = \n', 'SYN-004 error'],
  ['invalid JSON', 'a.json', '{"a": 1,}', 'SYN-004 note'],
  ['an unclosed quote in CSV', 'a.csv', 'a,b\n"x,y\n', 'SYN-005 note'],
  ['a binary file', 'a.md', Buffer.from([0x89, 0x50, 0, 1, 0xff]), 'SYN-003 error'],
  ['Latin-1', 'a.md', Buffer.from('caf\xe9', 'latin1'), 'SYN-003 error'],
  ['UTF-16', 'a.yaml', Buffer.from('\uFEFFa: 1', 'utf16le'), 'SYN-003 error'],
  ['a large file', 'a.md', 'Pack well.\n'.repeat(10_000), 'SYN-008 note'],
  ['a huge file', 'a.md', Buffer.alloc(11 * 1024 * 1024, 'a'), 'SYN-008 error'],
  ['deep YAML', 'a.yaml', `a: ${'['.repeat(5000)}${']'.repeat(5000)}`, 'SYN-008 error'],
  ['deep JSON', 'a.json', `${'['.repeat(5000)}${']'.repeat(5000)}`, 'SYN-008 error'],
  ['deep TOML', 'a.toml', `a = ${'['.repeat(20_000)}${']'.repeat(20_000)}`, 'SYN-008 error'],
  ['aliases that multiply', 'a.yaml', aliasBomb, 'SYN-008 error'],
])('%s is one finding', (_, name, content, expected) => {
  const report = reportOn(fixtureFolder('skills/clean', { [`${DATA}/${name}`]: content }));
  expect(graded(report)).toEqual([expected]);
  expect(report.findings[0].file).toBe(`${DATA}/${name}`);
});

test('an alias inside its own anchor is an error', () => {
  expect(reportOn(fixtureFolder('skills/clean', { [`${DATA}/a.yaml`]: 'a: &a [*a]\n' })).summary.errors).toBe(1);
});

test.each([
  ['skills', 'src/module.yaml'],
  ['skills', 'src/trip-plan/SKILL.md'],
  ['skills', 'src/trip-guide/customize.toml'],
  ['classic', 'src/agents/guide.agent.yaml'],
  ['classic', 'src/workflows/pack-bags/workflow.yaml'],
  ['v4', 'bmad-core/agents/guide.md'],
  ['registry', '_bmad/trip/module.yaml'],
  ['skills-installed', '_bmad/_config/skill-manifest.csv'],
])('in the %s format, an unreadable %s silences the rules that need it', (format, file) => {
  const report = reportOn(fixtureFolder(`${format}/clean`, { [file]: Buffer.from([0, 1, 2]) }));
  expect(placed(report).filter((finding) => !finding.startsWith('INS-012'))).toEqual([`SYN-003 error ${file}:1:1`]);
});

test.each([
  ['a folder', tempFolder],
  ['a repository', tempRepository],
])('in %s, links that loop or leave the project are reported and never followed', (_, create) => {
  const outside = tempFolder({ 'private.yaml': 'private: [words\n' });
  const folder = create({ ...fixtureFiles('skills/clean'), [`${DATA}/real.yaml`]: 'a: 1\n' });
  symlinkSync('loop.md', folder.path(`${DATA}/loop.md`));
  symlinkSync('..', folder.path(`${DATA}/up`));
  symlinkSync('real.yaml', folder.path(`${DATA}/inside.yaml`));
  symlinkSync(outside.path('private.yaml'), folder.path(`${DATA}/outside.yaml`));
  expect(reportOn(folder).findings.map(({ file, message }) => [file, message])).toEqual([
    [`${DATA}/loop.md`, 'The file cannot be read: it is a link that leads back to itself.'],
    [`${DATA}/outside.yaml`, 'The file cannot be read: it is a link that leaves the project.'],
  ]);
});

test('a link loop on the command line is a clear error', () => {
  const folder = fixtureFolder('skills/clean');
  symlinkSync('loop', folder.path('loop'));
  expect(folder.run(['loop'])).toMatchObject({ status: 2, stderr: expect.stringContaining('loop is neither') });
});

test.each([
  ['is empty', {}],
  ["has only another tool's module.yaml", { 'build/module.yaml': 'product: jvm/app\n' }],
])('a project that %s is exit 2, with where it looked', (_, files) => {
  const folder = tempFolder(files);
  const { status, stdout, stderr } = folder.run();
  expect(stderr).toContain(`No BMAD module found in ${folder.root}. Looked for module.yaml`);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
});

test.each([
  "---js\n{ name: require('fs').writeFileSync('ran.txt', '') }\n---\n",
  "---javascript\n{ name: require('fs').writeFileSync('ran.txt', '') }\n---\n",
  "---\nname: !!js/function \"function () { require('fs').writeFileSync('ran.txt', '') }\"\n---\n",
])('code in frontmatter is never run: %j', (frontmatter) => {
  const folder = fixtureFolder('skills/clean', { 'src/trip-pack/SKILL.md': `${frontmatter}\nPack.\n` });
  expect(graded(reportOn(folder))).toContain('SKL-001 error');
  expect(existsSync(folder.path('ran.txt'))).toBe(false);
});

test.each([
  ['leads back to itself', () => '.bmad-lint.yaml'],
  ['leaves the project', () => tempFolder({ 'a.yaml': 'preset: strict\n' }).path('a.yaml')],
])('a configuration that is a link that %s is refused', (cause, target) => {
  const folder = fixtureFolder('skills/clean');
  symlinkSync(target(), folder.path('.bmad-lint.yaml'));
  expect(folder.run()).toMatchObject({ status: 2, stderr: expect.stringContaining(`it is a link that ${cause}`) });
});

test('a code fence that was pasted around TOML is named', () => {
  const report = reportOn(fixtureFolder('skills/clean', { [`${DATA}/a.toml`]: '```toml\na = 1\n```\n' }));
  expect(report.findings.map(({ hint }) => hint)).toEqual(['A Markdown code fence is not data. Remove the ``` lines.']);
});
