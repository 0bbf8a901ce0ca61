// The documented limits, deep nesting, links, and projects with very many of one thing.
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { RENAME } from './long-lines.js';

const MEGABYTE = 1024 * 1024;
const MANY = 10_000;
const TRIP = 'src/workflows/plan-trip';
const PACK = 'src/workflows/pack-bags';
const JSON_REPORT = ['--format', 'json'];

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');
const nested = (open, close, depth = 100_000) => open.repeat(depth) + close.repeat(depth);
const aliases = `a0: &a0 [x, x]\n${times(30, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]\n`)}`;
const indented = times(1000, (n) => `${' '.repeat(n)}a:\n`);
const plan = (count, operation) => `version: 1\noperations:\n${times(count, operation)}`;
const setRole = (n) => `  - { op: set, target: "agent:guide", path: persona.role, value: Role ${n} }\n`;

const file = (name, path, content, says, args) => ({ name, files: () => ({ [path]: content }), says, args });
const data = (name, extension, content, says) => file(name, `${PACK}/data.${extension}`, content, says);
const planned = (name, content, says) =>
  file(name, 'plan.yaml', content, says, ['apply-plan', 'plan.yaml', '--dry-run']);
const state = (name, content, says) => file(name, '.codex/state/workflow.json', content, says, ['gate', 'status']);
const script = (name, path, content, says) => ({ ...file(name, path, content, says), fixture: 'codemachine' });
const drawn = (one) => [
  one,
  { ...one, name: `${one.name}, drawn`, args: ['graph', 'workflow:pack-bags'], says: /flowchart/ },
];

const copies = (name, count, extension, content, says) => ({
  name,
  says,
  files: () => Object.fromEntries(Array.from({ length: count }, (_, n) => [`${PACK}/data-${n}.${extension}`, content])),
});
const sales = () => JSON.stringify(Array.from({ length: 330_000 }, (_, day) => ({ day, n: [1, 2] })));

const refused = [
  copies('over 200 MB in all', 23, 'md', () => 'Pack the bags, and wait.\n'.repeat(400_000), /200 MB of text/),
  data('over 50,000 paths in a file', 'md', () => './a/b.md\n'.repeat(50_001), /SYN-008.*50,000 paths/s),
  data('a file over 10 MB', 'md', () => 'a'.repeat(11 * MEGABYTE), /SYN-008/),
  data('a file just under 10 MB', 'md', () => 'Pack the bags, and wait.\n'.repeat(400_000), /SYN-008/),
  data('YAML just under 10 MB', 'yaml', () => times(400_000, (n) => `key${n}: some words\n`), /SYN-008/),
  data('deep YAML lists', 'yaml', () => nested('[', ']'), /SYN-008.*deep/s),
  data('deep YAML maps', 'yaml', () => indented, /SYN-008.*deep/s),
  data('YAML aliases that multiply', 'yaml', () => aliases, /SYN-008.*aliases/s),
  data(
    'YAML aliases that nest',
    'yaml',
    () => `a0: &a0 x\n${times(40, (n) => `a${n + 1}: &a${n + 1} ${'['.repeat(90)}*a${n}${']'.repeat(90)}\n`)}`,
    /SYN-008/,
  ),
  data('YAML aliases of a long text', 'yaml', () => `a: &a ${'a '.repeat(MEGABYTE)}\nb: [${'*a,'.repeat(90_000)}]\n`),
  data('deep JSON', 'json', () => nested('[', ']'), /SYN-008.*deep/s),
  data('deep TOML lists', 'toml', () => `a = ${nested('[', ']')}`, /SYN-008.*deep/s),
  data('deep TOML keys', 'toml', () => `${'a.'.repeat(20_000)}a = 1`, /SYN-008.*deep/s),
  data('deep XML', 'xml', () => nested('<step>', '</step>')),
  script('deep JavaScript', 'config/modules.js', () => `export default ${nested('[', ']')}`, /LOOP-/),
  script(
    'JavaScript that doubles',
    'config/modules.js',
    () => `const a0 = [1];${times(99, (n) => `const a${n + 1} = [...a${n}, a${n}, ...a${n}];`)}export default a99;`,
  ),
  file('aliases that multiply in the configuration', '.bmad-lint.yaml', () => aliases, /\.bmad-lint\.yaml:.*aliases/),
  file('a configuration over 10 MB', '.bmad-lint.yaml', () => '#'.repeat(11 * MEGABYTE), /\.bmad-lint\.yaml.*10 MB/),
  planned('a plan over 10 MB', () => '#'.repeat(11 * MEGABYTE), /plan\.yaml.*10 MB/),
  planned('a plan over 10,000 operations', () => plan(MANY + 1, setRole), /plan\.yaml.*10,?000/),
  planned('a plan of 10,000 operations', () => plan(MANY, setRole), /Role 9999/),
  planned('a deep plan', () => indented, /plan\.yaml:.*deep/),
  planned('aliases that multiply in a plan', () => aliases, /plan\.yaml:.*aliases/),
  state('deep state', () => `{"a": ${nested('[', ']')}}`, /workflow\.json:.*deep/),
  state('state over 10 MB', () => ' '.repeat(11 * MEGABYTE), /workflow\.json.*10 MB/),
];

const crowded = [
  copies('eight JSON files of 8 MB', 8, 'json', sales),
  copies('forty YAML files of 1 MB', 40, 'yaml', () => times(40_000, (n) => `- {day: ${n}, n: [a, 2]}\n`)),
  copies('forty CSV files of 1 MB', 40, 'csv', () => times(80_000, (n) => `${n},a,b,c\n`)),
  data('50,000 dead paths on one line', 'md', () => './a/b.md '.repeat(50_000)),
  data('50,000 TOML keys', 'toml', () => times(50_000, (n) => `a${n}.b = 1\n`)),
  data('50,000 CSV columns', 'csv', () =>
    times(50_000, (n) => `a${n},`)
      .concat('\n')
      .repeat(3),
  ),
  file('10,000 dead links', `${PACK}/checklist.md`, () =>
    times(MANY, (n) => `## H${n}\n\n[a](./a${n}.md) [b](#g${n})\n\n`),
  ),
  file('10,000 variables', `${PACK}/workflow.yaml`, (text) => text + times(MANY, (n) => `v${n}: "{v${n + 1}}/a.md"\n`)),
  file(
    '10,000 references to a step that is renamed',
    `${TRIP}/workflow.md`,
    (text) => text + 'See `./steps/step-02-route.md`.\n'.repeat(MANY),
    /step-02-way/,
    RENAME,
  ),
  file(
    '50,000 links in a changelog',
    'src/CHANGELOG.md',
    () => `${times(50_000, (n) => `[${n}]: ./a\n`)}End.\n`,
    /step-02-way/,
    RENAME,
  ),
  ...drawn(
    file('10,000 step tags', `${PACK}/instructions.md`, () =>
      times(MANY, (n) => `<step n="${n}"><goto step="${n + 1}"/></step>\n`),
    ),
  ),
  script('10,000 CodeMachine steps', 'templates/workflows/trip.workflow.js', (text) =>
    text.replace('steps: [', `$&${"resolveStep('draft'),\n".repeat(MANY)}`),
  ),
  script('1,000 CodeMachine loops', 'templates/workflows/trip.workflow.js', (text) =>
    text.replace('steps: [', `$&${"resolveStep('draft'), resolveModule('review'),\n".repeat(1000)}`),
  ),
];

const link = (name, target, path, says) => ({
  name,
  says,
  prepare(root, outside) {
    writeFileSync(join(outside, 'private.yaml'), 'private: [words\n');
    symlinkSync(target.replace('OUTSIDE', outside), join(root, path));
  },
  neverSays: /private:|SYN-001/,
});

const links = [
  link('a link to itself', 'a.md', `${PACK}/a.md`, /leads back to itself/),
  link('a link to a folder above', '../..', `${PACK}/up`),
  link('a link to a file outside', 'OUTSIDE/private.yaml', `${PACK}/a.yaml`, /leaves the project/),
  link('a link to a folder outside', 'OUTSIDE', `${PACK}/data`),
  link('a configuration that links to itself', '.bmad-lint.yaml', '.bmad-lint.yaml', /\.bmad-lint\.yaml/),
  link('a configuration that links outside', 'OUTSIDE/private.yaml', '.bmad-lint.yaml', /leaves the project/),
];

const stepName = (n) => `step-${String(n).padStart(5, '0')}-go`;

/** @param next The step that follows step `n`, if any. */
function chain(name, next, says) {
  const step = (n) => {
    const handOff = next(n) === undefined ? '' : `nextStepFile: ./${stepName(next(n))}.md\n`;
    return `---\nname: ${stepName(n)}\ndescription: Go\n${handOff}---\n\n# Step ${n}\n\n${handOff && 'Load {nextStepFile}.\n'}`;
  };
  const files = () => ({
    [`${TRIP}/steps/step-03-itinerary.md`]: (text) => `${text}\nLoad and follow \`./${stepName(4)}.md\`.\n`,
    ...Object.fromEntries(
      Array.from({ length: MANY }, (_, n) => [`${TRIP}/steps/${stepName(n + 4)}.md`, () => step(n + 4)]),
    ),
  });
  return [
    [JSON_REPORT, says],
    [['graph', 'workflow:plan-trip'], /step-10003-go/],
    [['graph', 'module:trip'], /plan-trip/],
    [['refs', 'step:plan-trip/step-05000-go'], /step-04999-go/],
    [['refs', 'workflow:plan-trip'], /guide/],
  ].map(([args, says]) => ({ name: `${name}: ${args.join(' ')}`, files, args, says }));
}

const LAST = MANY + 3;
const chains = [
  ...chain('a chain of 10,000 steps', (n) => (n < LAST ? n + 1 : undefined), /"errors": 0/),
  ...chain('a loop of 10,000 steps', (n) => (n < LAST ? n + 1 : 4), /\(9991 more\)/),
  ...chain('5,000 loops of two steps', (n) => n ^ 1, /step-10003-go/).slice(0, 2),
];

export const sizeCases = [...refused, ...crowded, ...links, ...chains];
