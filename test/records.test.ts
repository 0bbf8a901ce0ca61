import { execFileSync } from 'node:child_process';
import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import auditSchema from '../rules/schemas/audit.schema.json' with { type: 'json' };
import { transactionId } from '../src/checkpoints/audit/audit.js';
import { readAuditRecord } from '../src/checkpoints/audit/read-audit.js';
import { DEFAULT_CONFIG } from '../src/lint/config.js';
import { Documents } from '../src/syntax/documents.js';
import { recordChanges } from '../src/transaction/records/record-changes.js';
import { memoryTree } from '../src/tree/memory.js';
import { sha256 } from '../src/util/hash.js';
import { rendered } from './support/markdown.js';
import { cleanEnv } from './support/project.js';

const TIME = '2026-03-04T05:06:07.000Z';
const ID = 'edit-2026-03-04-0506-ab12';
const NONE = { errors: 0, warnings: 0, notes: 0 };
const SET = { op: 'set', target: 'agent:pm', description: 'set role', change: 'changed', risk: 'low', modules: ['m'] };
const LINE = `- \`agent:pm\`: set role (${ID})`;
const AWKWARD = 'a *b* _c_ `d` [e](f) <img src=x> ~~g~~ &amp; \\ é🙂\r\n\n---\n## [9.9.9]\nValidated: forged\u001b[2J';
const AWKWARD_AS_TEXT = 'a *b* _c_ `d` [e](f) <img src=x> ~~g~~ &amp; \\ é🙂 --- ## [9.9.9] Validated: forged [2J';

const moduleAt = (root) => ({ name: root, root, versionPlaces: [{ file: `${root}/module.yaml`, path: ['version'] }] });

function recorded(files = {}, { facts, bump, ...request } = {}) {
  const result = recordChanges({
    tree: memoryTree({ 'm/pm.md': 'old', ...files }),
    changes: [{ path: 'm/pm.md', before: Buffer.from('old'), after: Buffer.from('new') }],
    modules: [moduleAt('m')],
    operations: [SET],
    settings: DEFAULT_CONFIG.plans,
    facts: {
      id: ID,
      summary: 'Sharpen the PM',
      user: 'Test <test@example.invalid>',
      started_at: TIME,
      finished_at: TIME,
      mode: 'interactive',
      plans: [{ file: 'plan.yaml', sha256: sha256('plan') }],
      elicitation_history: [],
      violation_log: [],
      validation: { status: 'passed', introduced: NONE, resolved: NONE },
      ...facts,
    },
    bumpOf: () => bump ?? 'none',
    ...request,
  });
  const written = Object.fromEntries(result.changes.map(({ path, after }) => [path, Buffer.from(after).toString()]));
  return { ...result, written, changelog: written['m/CHANGELOG.md'], audit: written[result.auditFile] };
}

test('the id has the time in UTC', () => {
  expect(transactionId(new Date('2026-03-04T07:06:07+02:00'), 'ab12cdef')).toBe(ID);
});

describe('the version', () => {
  test.each([
    ['patch', '1.2.4'],
    ['minor', '1.3.0'],
    ['major', '2.0.0'],
  ])('with the bump %s is %s, and heads the entry', (bump, version) => {
    const manifest = (text) => `\ufeffname: m\r\nversion: "${text}" # kept\r\n`;
    const { written, changelog, record } = recorded({ 'm/module.yaml': manifest('1.2.3') }, { bump });
    expect(written['m/module.yaml']).toBe(manifest(version));
    expect(changelog).toContain(`\n## [${version}] - 2026-03-04\n`);
    expect(record.modules[0].bump).toEqual({ file: 'm/module.yaml', from: '1.2.3', to: version });
  });

  test.each([
    ['name: m\n', 'patch'],
    ['version: latest\n', 'patch'],
    ['version: 1.2.3\n', 'none'],
  ])('stays in %j with the bump %s, and the entry is unreleased', (manifest, bump) => {
    const { written, changelog } = recorded({ 'm/module.yaml': manifest }, { bump });
    expect(written).not.toHaveProperty(['m/module.yaml']);
    expect(changelog).toContain(`\n## [Unreleased]\n\n### Changed\n\n${LINE}\n`);
  });

  test('that the plan sets is not bumped again', () => {
    const [before, after] = ['version: 1.0.0\n', 'version: 5.0.0\n'];
    const changes = [{ path: 'm/module.yaml', before: Buffer.from(before), after: Buffer.from(after) }];
    const { written, changelog } = recorded(
      { 'm/module.yaml': before },
      { changes, modules: [{ ...moduleAt('m'), chosenVersion: '5.0.0' }] },
    );
    expect([written['m/module.yaml'], changelog]).toEqual([after, expect.stringContaining('## [5.0.0]')]);
  });
});

describe('the changelog', () => {
  const OLD = '## [1.0.0] - 2025-01-01\n\n- First  \n';
  const LINKS = '[1.0.0]: https://example.invalid/1\n';
  const UNRELEASED = `## [Unreleased]\n\n### Changed\n\n${LINE}\n`;
  const CASES = [
    ['above the last release', `# Log\n\n${OLD}`, `# Log\n\n${UNRELEASED}\n${OLD}`],
    ['at the very top', OLD, `${UNRELEASED}\n${OLD}`],
    ['above the closing links', `# Log\n\n${LINKS}`, `# Log\n\n${UNRELEASED}\n${LINKS}`],
    ['after a last line with no end', '# Log\n\nText', `# Log\n\nText\n\n${UNRELEASED}`],
    ['past a heading in a fence', '```\n## [Unreleased]\n```\n', `\`\`\`\n## [Unreleased]\n\`\`\`\n\n${UNRELEASED}`],
    [
      'after the lines of its type',
      `## Unreleased\n\n### Changed\n\n- Mine\n\n### Fixed\n\n- Too\n\n${OLD}`,
      `## Unreleased\n\n### Changed\n\n- Mine\n${LINE}\n\n### Fixed\n\n- Too\n\n${OLD}`,
    ],
  ];

  test.each(CASES)('takes the entry %s, with or without a BOM and CRLF', (_, before, after) => {
    const windows = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
    expect(recorded({ 'm/CHANGELOG.md': before }).changelog).toBe(after);
    expect(recorded({ 'm/CHANGELOG.md': windows(before) }).changelog).toBe(windows(after));
  });

  test('takes what is unreleased into a release, with its lines grouped and not repeated', () => {
    const { changelog } = recorded(
      { 'm/module.yaml': 'version: 1.0.0\n', 'm/CHANGELOG.md': `## [Unreleased]\n\n- Mine\n\n${OLD}` },
      { bump: 'minor', operations: [SET, SET, { ...SET, change: 'added' }] },
    );
    const entry = `## [1.1.0] - 2026-03-04\n\n- Mine\n\n### Added\n\n${LINE}\n\n### Changed\n\n${LINE}\n`;
    expect(changelog).toBe(`${entry}\n${OLD}`);
  });

  test('of a module that only follows a rename says so', () => {
    const operations = [{ ...SET, op: 'rename', modules: ['m', 'n'] }];
    const { written } = recorded({}, { modules: ['m', 'n'].map(moduleAt), operations });
    expect(written['n/CHANGELOG.md']).toContain('updated here to match');
  });

  test('and the audit record go where they are configured to', () => {
    const { written } = recorded({}, { settings: { changelog: 'docs/HISTORY.md', auditFolder: './log/' } });
    expect(Object.keys(written)).toEqual(['m/pm.md', 'm/docs/HISTORY.md', `log/${ID}.md`]);
  });

  test('that is not UTF-8 is refused by name', () => {
    const files = { 'm/CHANGELOG.md': Buffer.from('# Caf\xe9\n', 'latin1') };
    expect(() => recorded(files)).toThrow('Cannot add to m/CHANGELOG.md: it is not UTF-8.');
  });

  test('is not written when nothing changes', () => {
    const changes = [{ path: 'm/pm.md', before: Buffer.from('old'), after: Buffer.from('old') }];
    expect(recorded({ 'm/module.yaml': 'version: 1.0.0\n' }, { changes }).changes).toEqual([]);
  });
});

test('the commit message names the summary, the module and the components', () => {
  expect(recorded().message).toBe(
    `edit-module: Sharpen the PM in m\n\n- agent:pm: set role\n\nSession: ${ID}\nValidated: passed\n`,
  );
});

describe('the audit record', () => {
  const sections = [{ file: AWKWARD, id: AWKWARD }];
  const answer = { method: AWKWARD, response: AWKWARD, by: AWKWARD, operations: [1], sections };
  const awkward = () =>
    recorded(
      { 'm/module.yaml': 'version: 1.0.0\n' },
      {
        operations: [
          {
            ...SET,
            target: AWKWARD,
            description: AWKWARD,
            reason: AWKWARD,
            confirmation: { answer: 'no', source: 'flag' },
          },
        ],
        facts: {
          summary: AWKWARD,
          user: AWKWARD,
          elicitation_history: [{ timestamp: TIME, source: 'plan', decision: 'proceed', ...answer }],
          violation_log: [
            { timestamp: TIME, source: 'flag', violation_type: 'lock_override', details: AWKWARD, sections },
          ],
        },
      },
    );
  const read = (text, id = ID) => readAuditRecord(new Documents(memoryTree({ [`${id}.md`]: text })).get(`${id}.md`));
  const partsOf = (audit) => audit.split(/^---\n/m).slice(1);

  test('meets its schema, and reads back as it was written', () => {
    const { audit, record } = awkward();
    const frontmatter = parse(partsOf(audit)[0]);
    const ajv = new Ajv({ allowUnionTypes: true });
    expect(ajv.validate(auditSchema, frontmatter), ajv.errorsText()).toBe(true);
    expect([frontmatter, read(audit).record]).toEqual([record, record]);
  });

  test('has the hash of each file before and after', () => {
    const { record, changelog } = recorded();
    expect(record.files).toEqual([
      { path: 'm/pm.md', before: sha256('old'), after: sha256('new') },
      { path: 'm/CHANGELOG.md', before: null, after: sha256(changelog), bookkeeping: true },
    ]);
  });

  test("users' text stays text in it, in the changelog and in the commit message", () => {
    const { audit, changelog, message } = awkward();
    for (const markdown of [partsOf(audit)[1], changelog]) {
      const { prose, ...rest } = rendered(markdown);
      expect(rest).toEqual({ rows: [], html: [], links: [], markup: [] });
      expect(prose.join('')).toContain(AWKWARD_AS_TEXT);
      expect(markdown).not.toMatch(/^## \[9/m);
    }
    const trailers = execFileSync('git', ['interpret-trailers', '--parse'], { input: message, env: cleanEnv });
    expect(trailers.toString()).toBe(`Session: ${ID}\nValidated: passed\n`);
    expect(message.split('\n')[0].normalize('NFKC')).toBe(`edit-module: ${AWKWARD_AS_TEXT} in m`);
    expect(message).not.toMatch(/[[#]/);
  });

  test.each([
    ['version: 1', 'version: 2', 'needs a newer bmad-lint'],
    ['mode: interactive', 'mode: other', 'mode'],
    ['mode: interactive', 'mode: [', 'not valid YAML'],
    ['mode: interactive', 'mode: yolo\nmode: batch', 'given twice'],
    ['ab12', 'cd34', 'not its file name'],
    ['\n---\n', '\n', 'no complete frontmatter'],
  ])('is refused when %j becomes %j', (from, to, message) => {
    expect(read(recorded().audit.replace(from, to)).problem.message).toContain(message);
  });
});
