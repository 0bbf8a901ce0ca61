import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { summarise } from '../src/lint/result.js';
import { githubReport } from '../src/report/github.js';
import { gitlabReport } from '../src/report/gitlab.js';
import { githubText, markdownTable } from '../src/report/markdown-text.js';
import { lineHasher, sarifReport } from '../src/report/sarif.js';
import { Documents } from '../src/syntax/documents.js';
import { memoryTree } from '../src/tree/memory.js';
import { printable } from '../src/util/terminal.js';
import { commandsIn } from './action/runner.js';
import { faults, ONE_RULE, SKILL } from './action/scenario.js';
import { rendered } from './support/markdown.js';
import { tempFolder } from './support/project.js';

const RANGE = { line: 2, column: 3, endLine: 2, endColumn: 6 };
const FINDING = { rule: 'SUP-001', name: 'x', severity: 'error', kind: 'validation', file: 'a.md', message: 'Bad.' };

function resultWith(...changes) {
  const findings = changes.map((change) => ({ ...FINDING, ...RANGE, ...change }));
  return { findings, modules: [], summary: summarise(findings, []) };
}

const PIECES = [
  ...'\\`*_~[]()<>&|$!#@:,%\n\r a1.',
  '::error',
  '##[',
  '@octocat',
  'https://x.y/',
  '&amp;',
  '<b>',
  '%0A',
];
const oddText = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 12 }).map((pieces) => pieces.join(''));
const holdsForOddText = (check) => fc.assert(fc.property(oddText, check), { seed: 3, numRuns: 1000 });

describe("GitLab's code quality report", () => {
  const issuesOf = (...changes) => JSON.parse(gitlabReport(resultWith(...changes), ['error', 'warning']));

  test('has the fields that GitLab requires, for the listed severities', () => {
    expect(issuesOf({ hint: 'Mend it.' }, { severity: 'note' })).toEqual([
      {
        description: 'Bad. Mend it.',
        check_name: 'SUP-001 x',
        fingerprint: expect.any(String),
        severity: 'major',
        location: { path: 'a.md', lines: { begin: 2, end: 2 } },
      },
    ]);
  });

  test('has a fingerprint for each copy of a fault, which stays when lines move', () => {
    const printsOf = (...changes) => issuesOf(...changes).map(({ fingerprint }) => fingerprint);
    const prints = printsOf({ subject: 'a' }, { subject: 'a', line: 5 }, { subject: 'b' });
    expect(new Set(prints).size).toBe(3);
    expect(printsOf({ subject: 'b', line: 9 })).toEqual([prints[2]]);
  });

  test('is what --format gitlab writes', () => {
    const project = tempFolder({ ...ONE_RULE, [`${SKILL}/a.md`]: faults('odd') });
    project.copyFixture('skills/clean');
    const { status, json } = project.run(['--format', 'gitlab']);
    expect([status, json()]).toMatchObject([1, [{ location: { path: `${SKILL}/a.md`, lines: { begin: 3 } } }]]);
  });
});

describe('SARIF', () => {
  const runOf = (result) => JSON.parse(sarifReport(result, new Documents(memoryTree({ 'a.md': 'a\nb\n' })))).runs[0];
  const hash = (text, line) => lineHasher(Buffer.from(text))(line);

  test("fingerprints are upload-sarif's", () => {
    expect(hash('', 1)).toBe('c129715d7a2bc9a3:1');
    expect(hash(' a\nb\n  \t\tc\n d', 2)).toBe('54703d4cd895b18:1');
    expect(hash('a\r\nb\r\nc\rd', 2)).toBe('54703d4cd895b18:1');
    const repeated = 'same line\n'.repeat(40);
    expect(hash(repeated, 3)).toBe(hash(repeated, 1).replace(':1', ':3'));
  });

  test('a result has its rule, place, fingerprint and fix', () => {
    const fix = { description: 'Use b', edits: [{ ...RANGE, text: 'b' }] };
    const { tool, results } = runOf(resultWith({ hint: 'Mend it.', fix }));
    const region = { startLine: 2, startColumn: 3, endLine: 2, endColumn: 6 };
    expect(results).toMatchObject([
      {
        level: 'error',
        message: { text: 'Bad. Mend it.' },
        locations: [{ physicalLocation: { artifactLocation: { uri: 'a.md' }, region } }],
        partialFingerprints: { primaryLocationLineHash: hash('a\nb\n', 2) },
        fixes: [{ artifactChanges: [{ replacements: [{ deletedRegion: region, insertedContent: { text: 'b' } }] }] }],
      },
    ]);
    expect(tool.driver.rules[results[0].ruleIndex].id).toBe('SUP-001');
    for (const rule of tool.driver.rules) {
      expect(rule.help.text).toContain(`bmad-lint explain ${rule.id}`);
      expect(rule.fullDescription.text).toMatch(/^.{1,1024}$/);
    }
  });

  test('paths are encoded, and quoted text is neither a link nor a placeholder', () => {
    const [result] = runOf(resultWith({ file: 'é a/#1?.md', message: '[a](1) {0} {project-root}' })).results;
    expect(result.locations[0].physicalLocation.artifactLocation.uri).toBe('%C3%A9%20a/%231%3F.md');
    expect(result.message.text).toBe('\\[a\\](1) {{0}} {project-root}');
  });

  test('beyond what code scanning takes, errors are kept', () => {
    const { results } = runOf(resultWith(...Array(25_000).fill({ severity: 'note' }), {}));
    expect([results.length, results[0].level]).toEqual([25_000, 'error']);
  });
});

describe('annotations', () => {
  const commandsFor = (...changes) => commandsIn(githubReport(resultWith(...changes), ['error', 'warning', 'note']));

  test('come most important first, with columns only within one line', () => {
    const commands = commandsFor({ severity: 'note' }, { kind: 'compliance', endLine: 4 }, { severity: 'warning' }, {});
    expect(commands.map(({ name, col }) => `${name} ${col}`)).toEqual([
      'error 3',
      'error undefined',
      'warning 3',
      'notice 3',
    ]);
  });

  test('are one command each, whatever the text', () => {
    holdsForOddText((text) => {
      const message = printable(`${text} (${text}:2)`);
      expect(commandsFor({ file: text, message: text })).toMatchObject([{ name: 'error', file: text, message }]);
    });
  });
});

describe('Markdown', () => {
  test('any text stays itself, in its own cell', () => {
    holdsForOddText((text) => {
      const { rows, prose, ...active } = rendered(markdownTable(['A', 'B'], [[githubText(text), 'end']]));
      expect(rows[1]).toEqual([printable(text).trim(), 'end']);
      expect(active).toEqual({ html: [], links: [], markup: [] });
      for (const part of prose) expect(part).not.toMatch(/@|#\d/);
    });
  });
});

describe('the command line', () => {
  function project() {
    const folder = tempFolder({
      ...ONE_RULE,
      [`${SKILL}/a.md`]: faults('one'),
      [`${SKILL}/drafts/b.md`]: faults('two'),
    });
    folder.copyFixture('skills/clean');
    return folder;
  }

  test('--sarif writes every finding beside another format', () => {
    const folder = project();
    const { status, stdout } = folder.run(['--format', 'github', '--quiet', '--sarif', 'out/report.sarif']);
    expect(status).toBe(1);
    expect(commandsIn(stdout)).toMatchObject([{ name: 'error', file: `${SKILL}/a.md` }]);
    expect(JSON.parse(folder.read('out/report.sarif')).runs[0].results).toHaveLength(2);
    expect(folder.run(['--format', 'sarif']).stdout).toBe(folder.read('out/report.sarif'));
  });

  test('--output takes the report in place of stdout', () => {
    const folder = project();
    expect(folder.run(['--format', 'markdown', '--output', 'report.md']).stdout).toBe('');
    expect(rendered(folder.read('report.md')).rows.map((row) => row.slice(0, 2))).toEqual([
      ['Severity', 'Place'],
      ['error', `${SKILL}/a.md:3`],
      ['warning', `${SKILL}/drafts/b.md:3`],
      ['Module', 'Path'],
      ['trip', 'src'],
    ]);
  });

  test('a report that cannot be written is exit 2', () => {
    expect(project().run(['--sarif', 'src'])).toMatchObject({ status: 2, stderr: expect.stringMatching(/write src/) });
  });
});
