// Checks that each source folder imports only from the folders that come before it in `FOLDERS`.
// Unlike Biome's check for cycles, it counts type imports.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

/** Each imports only from those before it. */
const FOLDERS = [
  'src/util',
  'src/git',
  'src/tree',
  'src/syntax',
  'src/facts',
  'src/formats',
  'src/project',
  'src/checkpoints',
  'src/surface',
  'src/lint',
  'rules',
  'src/refactor',
  'src/transaction',
  'src/engine',
  'src/report',
  'src/hosts/editor',
  'src/hosts',
];
/** The library's entry point may use any folder, and any folder may use this data. */
const LIBRARY = 'src/index.ts';
const DATA = /^(?:rules\/schemas\/|package\.json$)/;
/** Each format has one. So have the types that the package publishes, which must not lead to Node's or a library's. */
const OTHER_ENTRY_POINT = /^src\/formats\/[^/]+\/index\.js$|\/public-types\.js$/;
const IMPORT = /(?:\bfrom |\bimport\(|\brequire\(|^import )'(\.[^']*)'/gm;

const folderOf = (file) => FOLDERS.find((folder) => file.startsWith(`${folder}/`));

function faultOf(file, target) {
  const [from, to] = [folderOf(file), folderOf(target)];
  if (from === to || DATA.test(target)) return undefined;
  if (to === undefined || (file !== LIBRARY && FOLDERS.indexOf(to) > FOLDERS.indexOf(from)))
    return `${target} comes after ${from}/`;
  const isEntryPoint = target === `${to}/index.js` || OTHER_ENTRY_POINT.test(target);
  return isEntryPoint || file === LIBRARY ? undefined : `import ${target} through ${to}/index.js`;
}

function faultsIn(file) {
  if (file !== LIBRARY && folderOf(file) === undefined) return [`${file}: it lies in none of the known folders`];
  return [...readFileSync(file, 'utf8').matchAll(IMPORT)]
    .flatMap(([, path]) => faultOf(file, posix.join(posix.dirname(file), path)) ?? [])
    .map((fault) => `${file}: ${fault}`);
}

const faults = ['src', 'rules']
  .flatMap((top) => readdirSync(top, { recursive: true }).map((file) => `${top}/${file.replaceAll('\\', '/')}`))
  .filter((file) => file.endsWith('.ts'))
  .flatMap(faultsIn);
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
