import { expect, test } from 'vitest';
import { skillFile, TRIP_MODULE } from '../../rules/examples.js';
import { lintFiles } from '../support/findings.js';
import { tempFolder } from '../support/project.js';

const loads = (...names) => names.map((name) => `Load \`{project-root}/_bmad/trip/${name}\`.`);
const project = () =>
  tempFolder({
    ...TRIP_MODULE,
    'src/plan/SKILL.md': skillFile('plan', ...loads('maps/north.md', 'maps/south.md', 'fares.md')),
    'src/book/SKILL.md': skillFile('book', ...loads('maps/rail/west.md')),
  });

test('the terminal shows a missing folder once, with its other places', () => {
  const { stdout } = project().run();
  expect(stdout.match(/ error {2}The path/g)).toHaveLength(2);
  expect(stdout).toMatch(/src\/maps is also needed in 2 other places:\n +src\/plan\/SKILL\.md:\d+, \d+\n/);
  expect(stdout).toContain('4 errors');
});

test('JSON keeps every finding, with its cause', () => {
  const { findings } = project().run(['--format', 'json']).json();
  const causes = findings.filter(({ severity }) => severity === 'error').map(({ cause }) => cause);
  expect(causes).toEqual(['src/maps', 'src/maps', 'src/maps', 'src/fares.md']);
});

test.each([
  ['Invoke the `sail` skill.', 'sail'],
  ['Greet {user_naem}.', '{user_naem}'],
  ['Load `{project-root}/_bmad/money/rates.csv`.', '_bmad/money'],
])('two skills that say %j share the cause %s', (body, cause) => {
  const { findings } = lintFiles({
    ...TRIP_MODULE,
    'src/plan/SKILL.md': skillFile('plan', body),
    'src/book/SKILL.md': skillFile('book', body),
  });
  expect(findings.filter(({ rule }) => rule.startsWith('REF')).map((found) => found.cause)).toEqual([cause, cause]);
});

test('the uses of an undefined file variable share a cause only within one file', () => {
  const body = 'Load {nextStepFile}.\n\nThen follow {nextStepFile}.';
  const files = { 'src/plan/SKILL.md': skillFile('plan', body), 'src/book/SKILL.md': skillFile('book', body) };
  const causes = lintFiles({ ...TRIP_MODULE, ...files }).findings.flatMap(({ cause }) => cause ?? []);
  expect([causes.length, new Set(causes).size]).toEqual([4, 2]);
});

test('a module with errors is shown with no score, which JSON keeps', () => {
  const broken = project();
  expect(broken.run().stdout).not.toContain('score');
  expect(broken.run(['--format', 'json']).json().modules[0].score).toBeGreaterThan(0);
  expect(tempFolder({ ...TRIP_MODULE, 'src/plan/SKILL.md': skillFile('plan', 'Ask.') }).run().stdout).toMatch(
    /score \d+/,
  );
});
