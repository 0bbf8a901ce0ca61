import { describe, expect, test } from 'vitest';
import { alignColumns, fitted, shortened, widthOf } from '../src/util/index.js';
import { exampleFiles } from './support/plans.js';
import { tempFolder, tempRepository } from './support/project.js';
import { breakage, FIRST, SECOND } from './support/trip.js';

const WIDTH = 60;
const NARROW = { env: { COLUMNS: String(WIDTH) } };
const LONG = 'When the bags are packed and the tickets are bought and nobody has anything left to ask,';
const manyFaults = (count) => Array.from({ length: count }, (_, index) => breakage(`gone-${index}`)).join('');
/** A line may be too long only if it is one path. */
const tooLong = (text) =>
  text.split('\n').filter((line) => widthOf(line) > WIDTH && !/^ *(?:\S+ )?\S*\/\S*$/.test(line));

describe('text is fitted', () => {
  test('a line wraps below its own indent, and a path stays whole', () => {
    const path = `${'folder/'.repeat(8)}file.md`;
    expect(fitted(`  The file ${path} is not there at all.`, 40)).toBe(
      `  The file\n    ${path}\n    is not there at all.`,
    );
  });

  test("a list's item wraps below its text", () => {
    expect(fitted(`- ${'word '.repeat(9)}end`, 40)).toBe(`- ${'word '.repeat(6)}word\n  word word end`);
  });

  test('wide characters count twice, and colours not at all', () => {
    expect(fitted('水'.repeat(30), 40)).toBe(`${'水'.repeat(20)}\n${'水'.repeat(10)}`);
    expect(fitted(`\u001b[31m${'a '.repeat(19)}b\u001b[39m`, 40)).not.toContain('\n');
    expect([shortened('水'.repeat(9), 7), shortened('abcdefghi', 4, 'end')]).toEqual(['水水水…', '…ghi']);
    expect(
      alignColumns([
        ['水', 'a'],
        ['abc', 'b'],
      ]),
    ).toEqual(['水   a', 'abc  b']);
  });

  test("wrapping starts no line with a command to GitHub's runner", () => {
    expect(fitted(`${'a'.repeat(38)} ::error::b`, 40)).not.toMatch(/^\s*::/m);
  });
});

test('every command fits the width that it is given', () => {
  const project = tempRepository(exampleFiles('classic'));
  project.write({ [FIRST]: `${project.read(FIRST)}\n${LONG} read fully and follow \`./gone.md\`. ${LONG}\n` });
  project.commit();
  project.git('tag', 'v1.0.0');
  const rename = ['rename', 'workflow:plan-trip', 'plan-a-long-journey'];
  const commands = [
    ['--notes'],
    ['--help'],
    ['--no-such-flag-as-this-one-which-is-long'],
    ['apply-plan', '--help'],
    ['modules'],
    ['modules', '--installed'],
    ['rules'],
    ['explain', 'REF-001'],
    ['refs', 'plan-trip', '--why'],
    ['refs', '--unjudged'],
    ['refs', 'no-such-thing'],
    ['cost'],
    [...rename, '--dry-run', '--verbose'],
    [...rename, '--dry-run', '--diff', 'side-by-side'],
    [...rename, '--dry-run', '--diff', 'semantic'],
    ['migrate', '--to', 'skills', '--dry-run'],
    ['new', 'camp', '--dry-run'],
    [...rename, '--yes'],
    ['breaking'],
    ['release', '--dry-run'],
    ['undo'],
    ['recover'],
    ['gate', 'init', 'one', 'two'],
    ['gate', 'menu'],
    ['init'],
  ];
  const outputs = commands.map((args) => ({ args, ...project.run(args, NARROW) }));
  const refused = outputs.filter(({ status }) => status === 2).map(({ args }) => args.at(-1));
  expect(refused).toEqual(['--no-such-flag-as-this-one-which-is-long', 'no-such-thing']);
  expect(outputs.flatMap(({ args, stdout, stderr }) => tooLong(stdout + stderr).map((line) => [args, line]))).toEqual(
    [],
  );
  // The flag --upstream and a rule's name are published, and stay.
  const ownWords = /(?<![\w-])(?:upstream|evidence|components?|basis)(?![\w-])/i;
  expect(outputs.filter(({ stdout, stderr }) => ownWords.test(stdout + stderr)).map(({ args }) => args)).toEqual([]);
});

test.each([LONG, '行李都收拾好了车票也买好了而且再也没有人有什么问题要问的时候请', ''])(
  'the carets stand under their text after %j',
  (before) => {
    const project = tempRepository(exampleFiles('classic'));
    project.write({ [FIRST]: `${project.read(FIRST)}\n${before} Read fully and follow \`./gone.md\`. ${LONG}\n` });
    const [text, carets] = project
      .run([], NARROW)
      .stdout.split('\n')
      .filter((line) => line.includes('│'));
    expect(widthOf(text)).toBeLessThanOrEqual(WIDTH);
    expect(carets).toBe(`    │${' '.repeat(widthOf(text.slice(5, text.indexOf('./gone.md'))))}^^^^^^^^^`);
  },
);

test('a long list is summed up in a terminal, and whole with --verbose or in a pipe', () => {
  const project = tempRepository(exampleFiles('classic'));
  project.write({ [FIRST]: project.read(FIRST) + manyFaults(30) });
  const listed = (...args) => project.run(...args).stdout.match(/^ +\d+:\d+ {2}error/gm).length;
  expect([listed([], NARROW), listed(['--verbose'], NARROW), listed([])]).toEqual([20, 30, 30]);
  expect(project.run([], NARROW).stdout).toMatch(/and 10 more errors.*which --verbose lists\n\n.*\n\n30 errors[^:]*$/);
});

test('a long dry run shows its files, and ends with the verdict', () => {
  const { stdout } = tempRepository(exampleFiles('classic')).run(['migrate', '--to', 'skills', '--dry-run'], {
    env: { COLUMNS: '80' },
  });
  expect(stdout).not.toContain('@@');
  expect(stdout).toMatch(/--diff unified shows them.*\nDry run: nothing was written[^\n]*\n$/s);
});

test('a stopped commit ends with the ways on, and the comment that it offers works', () => {
  const project = tempRepository(exampleFiles('classic'));
  const stage = (text) => {
    project.write({ [SECOND]: `${project.git('show', `HEAD:${SECOND}`)}\n${text}` });
    project.git('add', '-A');
    return project.run(['--staged']);
  };
  const { stdout } = stage(breakage('gone'));
  expect(stdout).toMatch(/The commit is stopped.*Mend it.*git commit --no-verify`\.\n$/s);
  const passed = stage(`${/<!--.*-->/.exec(stdout)[0]}${breakage('gone')}`);
  expect([passed.status, passed.stdout]).toEqual([0, expect.not.stringContaining('stopped')]);
});

test("the score is shown only for an author's own module that installs", () => {
  const report = (files) => tempFolder(files).run().stdout;
  const unlisted = {
    '.claude-plugin/marketplace.json': '{ "name": "a", "plugins": [{ "name": "a", "source": "./" }] }',
  };
  expect(report(exampleFiles('skills'))).toMatch(/score \d/);
  expect(report(exampleFiles('skills-installed'))).toMatch(/installed {2}0 errors(?!.*score)/s);
  expect(report({ ...exampleFiles('skills'), ...unlisted })).toMatch(/INS-001(?!.*score)/s);
});
