import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { hooksFolder, ignoreRulesFor, setLocally } from '../../../git/index.js';
import { rewriteFiles } from '../../../transaction/index.js';
import { type ChangeSet, diskTree, isGitRoot, type Tree } from '../../../tree/index.js';
import { baseName, folderOf, isWithin, joinPath, messageOf, printable, UserError } from '../../../util/index.js';
import { projectPath } from '../../user-paths.js';
import { COPY_SETTING } from '../init/launcher.js';
import { ownCopy } from '../init/own-copy.js';
import { type Clone, planInit, SETUP_FILES } from '../init/plan.js';
import type { InitAction } from '../init/repository.js';
import { show } from '../output.js';
import { lockOptions } from '../transaction.js';
import { locateProject } from '../workspace.js';

const EXECUTABLE = 0o755;

export async function runInit({
  dryRun,
  agent,
}: {
  readonly dryRun?: boolean;
  readonly agent?: boolean;
}): Promise<void> {
  const { root } = locateProject([]);
  if (!isGitRoot(root)) throw new UserError(`${root} is not in a git repository.`, 'Run `git init` first.');
  const clone = cloneAt(root);
  const plan = (): { actions: InitAction[]; changes: ChangeSet } => {
    const tree = setupTree(root);
    const actions = planInit(tree, clone, { agent });
    return { actions, changes: changesOf(actions, tree) };
  };
  // Nothing is taken away, though a line may gain a comma, so no backup has to be kept for good.
  const write = (): Promise<{ actions: InitAction[] }> =>
    rewriteFiles(root, lockOptions({ wait: true }), () => ({ ...plan(), isRepair: true }));
  const { actions } = dryRun ? plan() : await write();
  const writes = actions.filter((action) => action.kind !== 'advise');
  const report = (line: string): void => show(`${printable(line)}\n`);
  for (const { kind, file, content, what } of writes) {
    if (!dryRun && kind === 'create-hook') createHook(resolve(root, file), content);
    report(`${dryRun ? 'Would write' : 'Wrote'} ${file}: ${what}.`);
  }
  if (!dryRun && clone.copy.cli) setLocally(root, COPY_SETTING, clone.copy.cli);
  if (writes.length === 0) report('There is nothing to write.');
  for (const action of actions) if (action.kind === 'advise') report(action.what);
}

function cloneAt(root: string): Clone {
  const hooks = hooksFolder(root);
  return {
    hooksFolder: relative(root, hooks.path).replaceAll(sep, '/') || '.',
    hasOwnHooksFolder: !hooks.isDefault,
    hookText(name) {
      const file = join(hooks.path, name);
      if (existsSync(file)) return readFileSync(file, 'utf8');
      // A link to nothing is somebody's hook too.
      return isEntry(file) ? '' : undefined;
    },
    placeOf: (path) => placeOf(root, path),
    isIgnored: (path) => ignoreRulesFor(root, [placeOf(root, path) ?? []].flat()).size > 0,
    copy: ownCopy(),
  };
}

const isEntry = (file: string): boolean => lstatSync(file, { throwIfNoEntry: false }) !== undefined;

function placeOf(root: string, path: string): string | undefined {
  const file = join(root, path);
  if (existsSync(file)) return projectPath(root, realpathSync(file));
  const folder = isEntry(file) ? undefined : placeOf(root, folderOf(path));
  return folder === undefined ? undefined : joinPath(folder, baseName(path));
}

/** The working tree, in which a file behind a link has both its own path and the one by which `init` knows it. */
function setupTree(root: string): Tree {
  const places = SETUP_FILES.map((path) => ({ path, place: placeOf(root, path) }));
  const disk = diskTree(root, { include: places.flatMap(({ place }) => place ?? []) });
  const files = new Map(disk.paths.map((path) => [path, path]));
  for (const { path, place } of places) {
    files.delete(path);
    if (place === undefined) continue;
    for (const file of disk.paths) if (isWithin(file, place)) files.set(path + file.slice(place.length), file);
  }
  return { paths: [...files.keys()].sort(), read: (path) => disk.read(files.get(path) ?? path) };
}

function changesOf(actions: readonly InitAction[], tree: Tree): ChangeSet {
  const last = new Map(actions.flatMap((action) => (action.kind === 'write' ? [[action.file, action] as const] : [])));
  return [...last].map(([path, { content, isExecutable }]) => {
    const before = tree.paths.includes(path) ? tree.read(path) : undefined;
    return { path, before, after: content, ...(isExecutable && !before && { mode: EXECUTABLE }) };
  });
}

/** A transaction stays out of git's own folder. This write fails rather than replace anything. */
function createHook(file: string, content: Uint8Array): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, { flag: 'wx', mode: EXECUTABLE });
  } catch (error) {
    throw new UserError(`Cannot write ${file}: ${messageOf(error)}`, 'Mend that and run init again.');
  }
}
