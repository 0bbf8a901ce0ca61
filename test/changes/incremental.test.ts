// A hook reuses every result whose inputs are unchanged. It must report all that linting both states whole does.
// For a long run, set REAL_PROJECTS to folders with colons between them, and EDITS_EACH.
import { cpSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { RULES } from '../../rules/index.js';
import { lintChange } from '../../src/hosts/lint-change.js';
import { DEFAULT_CONFIG, diskTree } from '../../src/index.js';
import { compareStates, lintChanged, lintProject } from '../../src/lint/index.js';
import { Project } from '../../src/project/index.js';
import { withRenameFixes } from '../../src/refactor/index.js';
import { githubReport, jsonReport, markdownReport, prettyReport, sarifReport } from '../../src/report/index.js';
import { baseName, folderOf, PLAIN_DISPLAY } from '../../src/util/index.js';
import { exampleFiles } from '../support/plans.js';
import { REPOSITORY, tempFolder, tempRepository } from '../support/project.js';
import { breakage, FERRY_MODULE, HOTEL_MODULE, SECOND } from '../support/trip.js';

const withoutLine = (text, at) =>
  text
    .split('\n')
    .toSpliced(at % text.split('\n').length, 1)
    .join('\n');
const edit = (change) => (repo, file, at, other) => repo.write({ [file]: change(repo.read(file), at, other) });
const move = (repo, from, to) => {
  if (from === '' || existsSync(repo.path(to))) return;
  mkdirSync(dirname(repo.path(to)), { recursive: true });
  renameSync(repo.path(from), repo.path(to));
};

const EDITS = {
  'add words': edit((text) => `${text}\n# Thank the user.\n`),
  'drop a line': edit(withoutLine),
  'drop the end': edit((text, at) => text.slice(0, at % (text.length + 1))),
  'add a dead path': edit((text) => text + breakage('gone')),
  'hand on': edit((text, _, other) => `${text}\nRead fully and follow \`./${baseName(other)}\`.\n`),
  'use an old install folder': edit((text) => text.replace('/_bmad/', '/bmad/')),
  'use a variable': edit((text) => `${text}\nLoad \`{unheard_of}/notes.md\`.\n`),
  'change a name': edit((text) => text.replace(/^(name|code): .*/m, '$1: other')),
  'change a heading': edit((text) => text.replace(/^## /m, '## Other ')),
  suppress: edit((text) => `${text}\n<!-- bmad-lint-disable-file -->\n`),
  'paste another file': (repo, file, _, other) => repo.write({ [file]: repo.read(file) + repo.read(other) }),
  'copy another file': (repo, file, _, other) =>
    cpSync(repo.path(other), repo.path(join(folderOf(file), `copy-${baseName(other)}`))),
  'add a file': (repo, file, _, other) => repo.write({ [join(folderOf(file), baseName(other))]: '# Notes\n' }),
  'misspell the name': (repo, file) => move(repo, file, file.replace(/(\.\w+)?$/, 's$1')),
  'delete the folder': (repo, file) => folderOf(file) && rmSync(repo.path(folderOf(file)), { recursive: true }),
  delete: (repo, file) => rmSync(repo.path(file)),
  rename: (repo, file) => move(repo, file, file.replace(/(\.\w+)?$/, '-old$1')),
  'change the case': (repo, file) => move(repo, file, join(folderOf(file), baseName(file).toUpperCase())),
  'rename the folder': (repo, file) => move(repo, folderOf(file), `${folderOf(file)}-old`),
};
const MANIFEST =
  /(?:^|\/)(?:module\.yaml|[\w-]*config\.yaml|[\w-]+\.csv|customize\.toml|marketplace\.json|bmod\.toml|codemachine\.json)$/;

function reports(result, { documents }) {
  const listed = ['error', 'warning', 'note'];
  return [
    jsonReport(result),
    prettyReport(result, { documents, ...PLAIN_DISPLAY, listed }),
    sarifReport(result, documents),
    githubReport(result, listed),
    markdownReport(result, listed),
  ];
}

/** A state that reuses nothing. */
function wholeState(repo) {
  const project = new Project(diskTree(repo.root), DEFAULT_CONFIG);
  for (const path of project.files.paths) project.documents.get(path);
  return project;
}

const { REAL_PROJECTS, EDITS_EACH = 16 } = process.env;
const PROJECTS = REAL_PROJECTS?.split(delimiter).map((folder) => [folder, {}]) ?? [
  ['fixtures/classic/clean', { ...HOTEL_MODULE, ...FERRY_MODULE }],
  ['fixtures/classic/broken', HOTEL_MODULE],
  ['fixtures/skills/broken', {}],
  ...readdirSync(join(REPOSITORY, 'fixtures'))
    .filter((format) => !['classic', 'plans'].includes(format))
    .map((format) => [`fixtures/${format}/clean`, {}]),
];

test.each(PROJECTS)(
  'a hook with a cache reports what two whole runs would, for random edits of %s',
  async (folder, neighbours) => {
    vi.stubEnv('XDG_CACHE_HOME', tempFolder().root);
    const repo = tempRepository();
    const source = REAL_PROJECTS ? folder : join(REPOSITORY, folder);
    cpSync(source, repo.root, { recursive: true, filter: (path) => baseName(path) !== '.git' });
    repo.write(neighbours);
    repo.commit();
    const base = wholeState(repo);
    const before = lintProject(RULES, base, DEFAULT_CONFIG).findings;
    const files = base.modules.flatMap((module) => (module.layout === 'codemachine' ? module.files : module.sources));
    const manifests = base.files.paths.filter((path) => MANIFEST.test(path));
    const pick = (paths) => fc.constantFrom(...paths);
    const file = fc.oneof({ weight: 4, arbitrary: pick(files) }, pick(manifests));
    const edits = fc.record({ kind: pick(Object.keys(EDITS)), file, at: fc.nat(20_000), other: pick(files) });
    const seen = new Set();

    for (const { kind, file, at, other } of fc.sample(edits, {
      seed: 1,
      numRuns: Number(EDITS_EACH),
      unbiased: true,
    })) {
      repo.git('reset', '-q', '--hard');
      EDITS[kind](repo, file, at, other);
      repo.git('add', '-A');
      const { result, after, changed, renames } = await lintChange(repo.root, { kind: 'staged' }, { cache: true });
      const change = { project: wholeState(repo), base, baseConfig: DEFAULT_CONFIG, changed, renames };
      const whole = lintChanged(RULES, [change], DEFAULT_CONFIG);
      const expected = { ...whole, findings: withRenameFixes(whole.findings, change) };
      expect(reports(result, after), `${kind}: ${file}`).toEqual(reports(expected, change.project));

      // The plain difference of two runs has no part in common with the hook. Only evidence from git can add to it.
      const { introduced } = compareStates(
        before,
        lintProject(RULES, change.project, DEFAULT_CONFIG).findings,
        renames,
      );
      const errorsIn = (findings) =>
        findings.flatMap((one) => (one.severity === 'error' ? `${one.file}:${one.line}` : []));
      // A change that only puts another module around a file does not answer for the faults that this brings to light.
      const isUncovered = (one) =>
        one.cause === undefined &&
        !changed.includes(one.file) &&
        !base.modules.some(({ root }) => root === after.moduleOf(one.file)?.root);
      // Nor for a path that was dead before, though another rule may report it now.
      const wasDead = (one) =>
        one.cause !== undefined &&
        before.some((old) => old.cause === one.cause && (renames.get(old.file) ?? old.file) === one.file);
      const blamed = errorsIn(introduced.filter((one) => !isUncovered(one) && !wasDead(one)));
      expect(errorsIn(result.findings), `${kind}: ${file}`).toEqual(expect.arrayContaining(blamed));
      seen.add(result.findings.length > 0 ? 'a finding' : 'no finding');
      const { redone, known } = Project.resultsOf(after);
      if (redone.length < known.byKey.size) seen.add('a reused result');
    }
    expect(seen).toEqual(new Set(['a finding', 'no finding', 'a reused result']));
  },
  REAL_PROJECTS ? 0 : undefined,
);

test('a finding that depends on the whole module is found in every format', () => {
  const repo = tempRepository(exampleFiles('classic'));
  const oldFolder = 'Load `{project-root}/bmad/trip/workflows/pack-bags/instructions.md`.';
  repo.write({ [SECOND]: `${repo.read(SECOND)}\n${oldFolder}\n` });
  repo.git('add', '-A');
  const statusWith = (format) => repo.run(['--staged', '--max-warnings', '0', '--format', format]).status;
  expect(['pretty', 'json'].map(statusWith)).toEqual([1, 1]);
});
