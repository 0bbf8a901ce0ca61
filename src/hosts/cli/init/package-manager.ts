import { nodeAt, stringAt } from '../../../syntax/index.js';
import { joinPath } from '../../../util/index.js';
import type { OwnCopy } from './own-copy.js';
import { DEPENDENCY_GROUPS, type Repository } from './repository.js';

/** The pnpm that wrote each format of the lock file. */
const PNPM_OF_LOCK_FILE: Readonly<Record<string, number>> = { '5': 7, '6': 8, '9': 10 };

/** A workflow's command that leaves the dependencies in `node_modules`, whichever way the project keeps them. */
export function installCommand(repository: Repository, copy: OwnCopy): string {
  const { files } = repository;
  // Newer pnpm fails on a dependency's build script that nobody has approved, and the Action needs none.
  if (files.isFile('pnpm-lock.yaml'))
    return `corepack ${pinnedPnpm(repository, copy)} install --frozen-lockfile --ignore-scripts`;
  if (files.isFile('yarn.lock')) return 'YARN_NODE_LINKER=node-modules corepack yarn install';
  return files.isFile('package-lock.json') ? 'npm ci' : 'npm install';
}

/** Unless it is told a version, corepack takes the newest pnpm, which may not accept the lock file. */
function pinnedPnpm({ manifest, documents }: Repository, { pnpm }: OwnCopy): string {
  if (nodeAt(manifest, 'packageManager') ?? nodeAt(manifest, 'devEngines', 'packageManager')) return 'pnpm';
  const [, format = ''] = /^lockfileVersion: \D?(\d+)/m.exec(documents.get('pnpm-lock.yaml')?.text ?? '') ?? [];
  const major = pnpm ?? PNPM_OF_LOCK_FILE[format];
  return major === undefined ? 'pnpm' : `pnpm@${major}`;
}

/** Yarn 2 and later. */
export const isModernYarn = ({ files, documents }: Repository): boolean =>
  files.isFile('.yarnrc.yml') || /^__metadata:/m.test(documents.get('yarn.lock')?.text ?? '');

/** Whether every clone gets bmad-lint as a dependency. One on a path that only this machine has does not count. */
export function everyCloneInstallsIt({ manifest, files, isIgnored }: Repository): boolean {
  const source = DEPENDENCY_GROUPS.flatMap((group) => stringAt(nodeAt(manifest, group, 'bmad-lint')) ?? [])[0];
  if (source === undefined) return false;
  const local = /^(?:(?:git\+)?file:|link:|portal:|(?=[./]|~\/|\w:|[^:]*\.tgz$))(.*)/.exec(source)?.[1];
  if (local === undefined) return true;
  const path = /^[/~]/.test(local) ? undefined : joinPath('', local);
  return !!path && (files.isFile(path) || files.isFolder(path)) && !isIgnored(path);
}
