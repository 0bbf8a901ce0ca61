// Upgrades a real install in which every key of every skill is overridden, and stages the result. Each override that
// stopped working must have an error, and none that still works may have one. Then it runs `--fix`, after which the
// resolver must return each moved value from the successor, and every other lost value must still be listed.
// usage: node scripts/checks/upgrade.js OLD NEW [--shims yes|no] [--skip PATTERN] [--keep]
// OLD and NEW are the folders of two releases of bmad-method, installed from npm. Python 3.11 or later runs their scripts.
// --skip leaves the skills whose names match without an override.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { hasItsFile, install, overrideEveryKey, repository, returned, working } from './installer/application.js';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { shims: { type: 'string' }, skip: { type: 'string', default: '^$' }, keep: { type: 'boolean' } },
});
if (positionals.length !== 2) {
  console.error('usage: node scripts/checks/upgrade.js OLD NEW [--shims yes|no] [--skip PATTERN] [--keep]');
  process.exit(2);
}

const scratch = mkdtempSync(join(tmpdir(), 'bmad-lint-upgrade-'));
const app = repository(scratch, 'app');
const sound = (keys) => working(app, keys).filter((key) => hasItsFile(app, key));
install(app, positionals[0], 'bmm');
const written = overrideEveryKey(app);
for (const { skill, file } of written)
  if (new RegExp(values.skip).test(skill)) rmSync(join(app.root, file), { force: true });
const before = sound(written.filter(({ file }) => app.has(file)));
app.git('add', '-A');
app.git('commit', '-qm', 'Install BMAD');
install(
  app,
  positionals[1],
  'bmm',
  '--action',
  'update',
  ...({ yes: ['--shims'], no: ['--no-shims'] }[values.shims] ?? []),
);
const after = sound(before);

const errors = app.lint('--staged').findings.filter(({ severity }) => severity === 'error');
const isAbout = (error, { file, line }) => error.file === file && [1, line].includes(error.line);
const stopped = before.filter((key) => !after.includes(key));
const missed = stopped.filter((key) => !errors.some((error) => isAbout(error, key)));
const wrong = errors.filter(
  (error) => after.some((key) => isAbout(error, key)) || !error.file.startsWith('_bmad/custom/'),
);
for (const { file, key } of missed) console.log(`missed  ${file}: ${key}`);
for (const { file, line, rule, message } of wrong) console.log(`wrong   ${file}:${line} ${rule} ${message}`);
const filesOf = (keys) => new Set(keys.map(({ file }) => file)).size;
console.log(
  `${before.length} keys in ${filesOf(before)} overrides: ${stopped.length} in ${filesOf(stopped)} stopped working, ${missed.length} missed, ${wrong.length} wrong errors`,
);

const moves = new Map(
  errors.flatMap(({ file, fix }) => (fix?.moveTo ? [[file, basename(fix.moveTo).split('.')[0]]] : [])),
);
app.lint('--fix');
app.git('add', '-A');
const left = app.lint('--staged').findings.filter(({ severity }) => severity !== 'note');
const moved = stopped.filter(({ file }) => moves.has(file));
const restored = returned(app, moved, ({ file }) => moves.get(file));
const listed = stopped.filter((key) => app.has(key.file) && left.some((finding) => isAbout(finding, key)));
const lost = stopped.filter((key) => !restored.includes(key) && !listed.includes(key));
const harmed = after.length - sound(after).length;
for (const [file, skill] of moves) console.log(`moved   ${file} to ${skill}`);
for (const { file, message, hint = '' } of left) console.log(`listed  ${file}: ${message} ${hint}`);
for (const { file, key } of lost) console.log(`lost    ${file}: ${key}`);
console.log(`After --fix: ${restored.length} restored, ${listed.length} listed, ${lost.length} lost, ${harmed} harmed`);
if (values.keep) console.log(app.root);
else rmSync(scratch, { recursive: true });
process.exitCode = missed.length + wrong.length + lost.length + harmed > 0 || stopped.length === 0 ? 1 : 0;
