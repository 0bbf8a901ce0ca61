import type { Documents } from '../syntax/index.js';
import { FileIndex } from '../tree/index.js';
import { baseName, compareText, folderOf, isWithin } from '../util/index.js';
import type { ModuleSearch } from './format.js';
import { FORMATS } from './formats.js';
import type { ModuleLocation } from './model.js';
import { withPlugins } from './plugins/discover.js';
import { findLoneOverrides } from './skills/installed.js';
import { findUndeclaredModules } from './undeclared.js';
import { findStateFolders } from './v4/discover.js';

const FINDERS = [
  ...Object.values(FORMATS).flatMap(({ finders }) => finders),
  findUndeclaredModules,
  findStateFolders,
  findLoneOverrides,
];

const SKIPPED_FOLDER =
  /^(?:.*\/)?(?:node_modules|fixtures|__fixtures__|__tests__|testdata|web-bundles|_bmad-output|\.backup)\/|^tests?\//;

const BACKUP_FOLDER = /(?:^|[-/_.])backups?(?:\/|$)/i;

export interface DiscoveryOptions {
  readonly isIgnored: (path: string) => boolean;
  readonly requested: readonly string[];
  readonly configured: readonly string[];
}

export function discoverModules(files: FileIndex, documents: Documents, options: DiscoveryOptions): ModuleLocation[] {
  const { isIgnored, configured } = options;
  const requested = [...options.requested, ...configured];
  const candidates = new FileIndex(files.paths.filter((path) => !isIgnored(path) && isCandidate(path, requested)));
  const search: ModuleSearch = { files, documents, candidates, requested, configured };
  const locations: ModuleLocation[] = [];
  for (const find of FINDERS) locations.push(...find(search, locations));
  const isRequested = ({ root }: ModuleLocation): boolean =>
    requested.some((given) => isWithin(given, root) || (BACKUP_FOLDER.test(given) && isWithin(root, given)));
  const byRoot = (a: ModuleLocation, b: ModuleLocation): number => compareText(a.root, b.root);
  const live = locations.filter((location) => !isBackup(location, locations) || isRequested(location));
  return withPlugins(search, live.sort(byRoot)).sort(byRoot);
}

/** The folder's name is not enough, because a module may be about backups. It must also have a live module's name. */
function isBackup({ root, name, manifest }: ModuleLocation, locations: readonly ModuleLocation[]): boolean {
  if (!BACKUP_FOLDER.test(root)) return false;
  const live = locations.filter((other) => !BACKUP_FOLDER.test(other.root));
  // The module around it would take over its files.
  if (live.some((other) => isWithin(root, other.root))) return false;
  const isPutAside = name === baseName(root) && BACKUP_FOLDER.test(folderOf(root));
  const original = isPutAside ? name.replace(BACKUP_FOLDER, '') : manifest && name;
  return live.some((other) => other.name === original);
}

function isCandidate(path: string, requested: readonly string[]): boolean {
  const skipped = SKIPPED_FOLDER.exec(path)?.[0].slice(0, -1);
  if (skipped === undefined) return true;
  // Naming a path inside a skipped folder brings in what is below it, and the module markers above it.
  return requested.some(
    (given) => isWithin(given, skipped) && (isWithin(path, given) || isWithin(given, folderOf(path))),
  );
}
