import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { lines } from '../rules/examples.js';
import { BOOK, DRAFT, LOOPS, review, reviewed, reviewModule, TRIP_PACKAGE, workflow } from '../rules/loops/examples.js';
import { DEFAULT_CONFIG, lint, memoryTree } from '../src/index.js';
import { tempFolder } from './support/project.js';

const WORKFLOW = 'templates/workflows/trip.workflow.js';
const PLAN = '.codemachine/workflow-plans/trip-plan.md';
const CAP = 'loopMaxIterations: 3';

const findings = (files, config = {}) =>
  lint(memoryTree({ ...TRIP_PACKAGE, ...files }), { ...DEFAULT_CONFIG, ...config }).findings.filter(({ rule }) =>
    rule.startsWith('LOOP'),
  );
const found = (files, config) => findings(files, config).map(({ rule, severity }) => `${rule} ${severity}`);
const script = (file, ...rows) => ({ [file]: lines(...rows) });
const modules = (...rows) => script('config/modules.js', ...rows);
const exporting = (fields) => script(WORKFLOW, `export default { name: 'Trip', ${fields} };`);

describe('the built CLI', () => {
  test('passes the clean package', () => {
    const folder = tempFolder();
    folder.copyFixture('codemachine/clean');
    const report = folder.run(['--format', 'json']).json();
    expect(report.modules).toMatchObject([{ name: 'trip', layout: 'codemachine' }]);
    expect(report.findings).toEqual([]);
  });

  test('places each fault of the broken package', () => {
    const folder = tempFolder();
    folder.copyFixture('codemachine/broken', 'packages/trip');
    const result = folder.run(['--format', 'json']);
    expect(result.status).toBe(1);
    expect(result.json().findings.map(({ rule, file, line }) => `${rule} ${file.split('/').at(-1)}:${line}`)).toEqual([
      'LOOP-004 main.agents.js:16',
      'LOOP-006 modules.js:12',
      'LOOP-014 verdict.md:10',
      'LOOP-005 trip.workflow.js:7',
      'LOOP-008 trip.workflow.js:9',
      'LOOP-010 trip.workflow.js:9',
      'LOOP-003 trip.workflow.js:10',
    ]);
  });

  test('reads a configuration, a workflow and its import without running them', () => {
    const folder = tempFolder(TRIP_PACKAGE);
    const write = `require('node:fs').writeFileSync(${JSON.stringify(folder.path('ran'))}, '')`;
    folder.write({
      ...modules(`${write};`, `module.exports = [{ id: 'review', name: ${write}, promptPath: 'prompts/review.md' }];`),
      ...script(
        WORKFLOW,
        "import '../../config/modules.js';",
        `export default { name: 'T', steps: [${review(CAP)}] };`,
      ),
    });
    expect(folder.run().stdout).toContain('LOOP-005');
    expect(existsSync(folder.path('ran'))).toBe(false);

    execFileSync(process.execPath, [folder.path('config/modules.js')]);
    expect(existsSync(folder.path('ran'))).toBe(true);
  });
});

describe('the shapes of defects in published packages', () => {
  const afterPlanning = (first, options) =>
    workflow(first, "separator('Booking')", BOOK, "separator('Review')", review(`loopSteps: 2, ${CAP}, ${options}`));
  const chained = [LOOPS, "chainedPromptsPath: ['prompts/book.md']"];
  test.each([
    [
      'entries pasted with no list around them, and helpers imported from nowhere',
      {
        ...modules("const path = require('node:path');", '{', "  id: 'review',", `  ${LOOPS},`, '},'),
        ...script(
          WORKFLOW,
          "import { resolveModule } from './helpers.js';",
          `export default { name: 'Trip', steps: [${review(CAP)}] };`,
        ),
      },
      ['LOOP-001 error', 'LOOP-002 error'],
    ],
    [
      'a chained module with its options beside its behavior',
      { ...reviewModule(...chained, 'loopSteps: 1', CAP), ...reviewed('') },
      ['LOOP-006 warning', 'LOOP-008 warning', 'LOOP-015 warning'],
    ],
    [
      'a module with options in place of a behavior',
      { ...reviewModule('loopSteps: 2', CAP), ...reviewed('interactive: false, loopSteps: 2') },
      ['LOOP-005 error', 'LOOP-006 warning'],
    ],
    [
      'a count from before 0.8, on an unattended review',
      afterPlanning(DRAFT, 'interactive: false'),
      ['LOOP-010 warning', 'LOOP-016 note'],
    ],
    [
      'the same count, made harmless by executeOnce',
      afterPlanning("resolveStep('draft', { executeOnce: true })", ''),
      [],
    ],
    [
      'a loop over a step that only one track has',
      workflow(DRAFT, "resolveStep('book', { tracks: ['paid'] })", review(`loopSteps: 2, ${CAP}`)),
      ['LOOP-011 note'],
    ],
    [
      'a loop whose steps are all skipped or run once',
      workflow("resolveStep('draft', { executeOnce: true })", BOOK, review(`loopSteps: 2, ${CAP}, loopSkip: ['book']`)),
      ['LOOP-012 warning'],
    ],
  ])('%s', (_, files, expected) => {
    expect(found(files).sort()).toEqual(expected);
  });
});

describe('what cannot be known gives no finding', () => {
  test.each([
    ['a computed list', modules('module.exports = load();')],
    ['a spread of another file', modules("module.exports = [...require('./main.agents.js')];")],
    ['a list that is added to', modules('const all = [];', "all.push({ id: 'review' });", 'module.exports = all;')],
    ['exports that are added to', modules('module.exports = [];', "module.exports.push({ id: 'review' });")],
    ['a spread into an entry', modules("module.exports = [{ id: 'review', ...shared() }];")],
    ['a computed cap', reviewed('loopMaxIterations: Number(process.env.CAP)')],
    ['spread options', reviewed('loopSteps: 9, ...options')],
    ['a folder of steps', workflow("...resolveFolder('legs')", review(`loopSteps: 5, ${CAP}, loopSkip: ['leg']`))],
    ['a computed id', workflow('resolveStep(process.env.STEP)')],
    [
      'a helper of its own',
      script(WORKFLOW, 'function resolveStep() {}', "export default { name: 'T', steps: [resolveStep('x')] };"),
    ],
    ['a path outside the project', workflow("resolveStep('draft', { promptPath: '/opt/prompts/draft.md' })")],
    ['the example workflow', script('templates/workflows/_example.workflow.js', 'export default 1;')],
    [
      'a list that doubles on each line',
      modules(
        'const a0 = [1];',
        ...Array.from({ length: 60 }, (_, n) => `const a${n + 1} = [...a${n}, ...a${n}];`),
        'module.exports = a60;',
      ),
    ],
  ])('%s', (_, files) => {
    expect(found(files)).toEqual([]);
  });
});

describe('paths', () => {
  test.each([
    ["const path = require('path');", "path.resolve(__dirname, '../prompts', 'gone.md')"],
    ["const { join } = require('node:path');", "join(__dirname, '..', 'prompts', 'gone.md')"],
    ["const folder = __dirname + '/../prompts';", `\`\${folder}/gone.md\``],
  ])('%s %s', (head, path) => {
    const files = modules(head, `module.exports = [{ id: 'review', ${LOOPS}, promptPath: ${path} }];`);
    expect(findings(files).map(({ message }) => message)).toEqual([
      'The promptPath names prompts/gone.md, which does not exist.',
    ]);
  });

  test("follow the manifest's folders", () => {
    const manifest = { 'codemachine.json': '{ "name": "t", "version": "1", "paths": { "workflows": "flows" } }' };
    expect(found({ ...manifest, ...script('flows/t.workflow.js', 'export default [];') })).toEqual(['LOOP-001 error']);
  });
});

describe('one fault gives one finding', () => {
  const placeholder = script('config/placeholders.js', "module.exports = { packageDir: { tone: 'prompts/tone.md' } };");
  const chained = reviewModule(LOOPS, "chainedPromptsPath: [{ path: 'prompts/book.md' }]");
  test.each([
    ['a manifest with no version', { 'codemachine.json': '{ "name": "trip" }' }, 'LOOP-001 error'],
    ['a configuration that exports an object', modules('module.exports = {};'), 'LOOP-001 error'],
    ['a configuration as an ES module', script('config/sub.agents.js', 'export default [];'), 'LOOP-001 error'],
    ['an empty configuration', modules(''), 'LOOP-001 error'],
    ['a binary configuration', { 'config/modules.js': new Uint8Array([0, 1]) }, 'LOOP-001 error'],
    ['nesting without end', modules('['.repeat(50_000)), 'LOOP-001 error'],
    ['resolveUI', workflow(DRAFT, "resolveUI('Go')", review(`loopSteps: 3, ${CAP}`)), 'LOOP-002 error'],
    ['a module as a step', workflow("resolveStep('review', { loopSteps: 1 })"), 'LOOP-003 error'],
    ['an unknown controller', exporting("steps: [], controller: controller('guide')"), 'LOOP-003 error'],
    ['an unknown sub-agent', exporting("steps: [], subAgentIds: ['guide']"), 'LOOP-003 warning'],
    [
      'a repeated id',
      script('config/sub.agents.js', "module.exports = [{ id: 'a' }, { id: 'a' }];"),
      'LOOP-003 warning',
    ],
    ['no prompt', modules(`module.exports = [{ id: 'review', ${LOOPS} }];`), 'LOOP-004 error'],
    ['an unused placeholder file', placeholder, 'LOOP-004 warning'],
    ['a required placeholder file', { ...placeholder, 'prompts/book.md': '{tone}' }, 'LOOP-004 error'],
    ['loopTrigger', reviewed(`${CAP}, loopTrigger: 'on failure'`), 'LOOP-006 warning'],
    ['half a step', reviewed(`${CAP}, loopSteps: 0.5`), 'LOOP-007 error'],
    ['a skip that is a string', reviewed(`${CAP}, loopSkip: 'book'`), 'LOOP-007 error'],
    ['a negative cap', reviewed('loopMaxIterations: -1'), 'LOOP-007 warning'],
    [
      'a bad cap used twice',
      { ...reviewModule(LOOPS.replace(' }', ', maxIterations: 0 }')), ...workflow(DRAFT, review(''), review('')) },
      'LOOP-007 warning',
    ],
    ['a loop as the first step', workflow(review(CAP), BOOK), 'LOOP-009 warning'],
    ['a skip outside the loop', reviewed(`${CAP}, loopSkip: ['draft']`), 'LOOP-012 warning'],
    ['a skip of itself', reviewed(`${CAP}, loopSkip: ['review']`), 'LOOP-012 warning'],
    ['a skip of everything', reviewed(`${CAP}, loopSkip: ['book']`), 'LOOP-012 warning'],
    ['a prompt with no directive', { 'prompts/review.md': 'Check the bookings.' }, 'LOOP-013 warning'],
    [
      'a chain in a manual workflow',
      { ...chained, ...exporting(`autonomousMode: true, steps: [${DRAFT}, ${review(`${CAP}, interactive: false`)}]`) },
      'LOOP-015 warning',
    ],
    ['an unknown state in a plan', script(PLAN, '<step-01 completed="yes">', '</step-01>'), 'LOOP-017 warning'],
    [
      'a step planned twice',
      script(PLAN, '<step-01 completed="true">', '<step-01 completed="true">'),
      'LOOP-017 warning',
    ],
    ['a wrong count', script(PLAN, '<modules count="2"><module id="review"/></modules>'), 'LOOP-017 warning'],
    [
      'a planned cap',
      script(PLAN, '<agent id="review"><module-config><loop-max-iterations>5</loop-max-iterations>'),
      'LOOP-017 warning',
    ],
  ])('%s', (_, files, finding) => {
    expect(found(files)).toEqual([finding]);
  });
});

test('an id may come from the configuration or from a package beside it', () => {
  const files = workflow("resolveStep('guide')");
  expect(found(files, { codemachine: { externalIds: ['guide'] } })).toEqual([]);
  const other = {
    'other/codemachine.json': TRIP_PACKAGE['codemachine.json'],
    'other/config/main.agents.js': "module.exports = [{ id: 'guide', promptPath: 'guide.md' }];",
  };
  expect(found({ ...files, ...other })).toEqual([]);
});

test('an action in other JSON, or a made-up value, is no directive', () => {
  const text = 'Write directive.json as { "action": "<loop or stop>" }, and tasks.json as { "action": "create" }.';
  expect(found({ 'prompts/book.md': text })).toEqual([]);
});
