// Keeps ignored files ignored, and with the folder that they belong to.
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gitFolders, type IgnoreRule, matchIgnoreRules } from '../../git/index.js';
import type { ChangeSet } from '../../tree/index.js';
import { baseName, folderOf, foldersAround, isWithin, joinPath, unique } from '../../util/index.js';
import { listPaths, TransactionFailure } from '../failure.js';
import { readContent } from '../files.js';
import { Places } from '../places.js';
import type { Checkout } from './checkout.js';
import type { Move } from './surroundings.js';

const RULES_FILE = '.gitignore';

/** For each of these paths, the rule that will decide whether git ignores it once the edit is made. */
export type RulesAfter = (paths: readonly string[]) => ReadonlyMap<string, IgnoreRule>;

const bare = (entry: string): string => entry.replace(/\/$/, '');
const isRulesFile = (path: string): boolean => baseName(path) === RULES_FILE;

/** The ignored files and folders inside the folders that move, each with its new path. */
export function followers(checkout: Checkout, changes: ChangeSet, movedFolders: readonly Move[]): Move[] {
  if (movedFolders.length === 0) return [];
  const places = new Places(checkout.root);
  const innermostFirst = movedFolders.toSorted(([a], [b]) => b.length - a.length);
  const isChanged = (place: string): boolean =>
    changes.some(({ path }) => isWithin(path.normalize('NFC'), place.normalize('NFC')));
  return checkout.ignored().flatMap((entry): Move[] => {
    const path = bare(entry);
    const [from, to] = innermostFirst.find(([folder]) => isWithin(folderOf(path).normalize('NFC'), folder)) ?? [];
    if (from === undefined || to === undefined || isChanged(path)) return [];
    const landing = places.entry(joinPath(to, path.split('/').slice(from.split('/').length).join('/')));
    return places.exists(landing) || isChanged(landing) ? [] : [[path, landing]];
  });
}

export function ignoredAfter(root: string, changes: ChangeSet, carried: readonly Move[]): RulesAfter {
  const onDisk = (path: string): Uint8Array | undefined => {
    const content = readContent(join(root, path));
    // Git does not follow a link to its rules.
    return content?.link ? undefined : content?.bytes;
  };
  const changedRules = new Map([
    ...changes.filter(({ path }) => isRulesFile(path)).map(({ path, after }) => [path, after] as const),
    ...carried
      .filter(([from]) => isRulesFile(from))
      .flatMap(([from, to]) => [[from, undefined] as const, [to, onDisk(from)] as const]),
  ]);
  return (paths) => {
    if (paths.length === 0) return new Map();
    // Git reads rules only from the disk, so the future ones are laid out in a folder of their own.
    const model = mkdtempSync(join(tmpdir(), 'bmad-lint-rules-'));
    try {
      for (const folder of unique(paths.flatMap(foldersAround))) {
        const file = joinPath(folder, RULES_FILE);
        const rules = changedRules.has(file) ? changedRules.get(file) : onDisk(file);
        if (!rules) continue;
        mkdirSync(join(model, folder), { recursive: true });
        writeFileSync(join(model, file), rules);
      }
      return matchIgnoreRules(root, paths, model);
    } finally {
      rmSync(model, { recursive: true, force: true });
    }
  };
}

/**
 * The paths that need a rule of their own to stay ignored. Throws for one that no such rule could keep out.
 * @param ignored The written files that hold what git ignored.
 */
export function stillIgnored(
  checkout: Checkout,
  changes: ChangeSet,
  { ignored, carried, rulesAfter }: { ignored: readonly string[]; carried: readonly Move[]; rulesAfter: RulesAfter },
): string[] {
  const changed = new Set(changes.map(({ path }) => path));
  const landings = new Map(carried);
  const mayBeExposed = carried.length > 0 || [...changed].some(isRulesFile);
  const deleted = new Set(changes.filter(({ after }) => !after).map(({ path }) => path));
  const others = (mayBeExposed ? checkout.ignored() : [])
    .filter((entry) => !deleted.has(entry))
    .map((entry) => (landings.get(bare(entry)) ?? bare(entry)) + entry.slice(bare(entry).length));
  const paths = unique([...ignored, ...others]);
  const rules = rulesAfter(paths);
  const exposed = paths.filter((path) => !rules.get(path)?.ignores);
  // A `!` in a .gitignore outranks the clone's own rules, and no rule can hold a line break.
  const lost = exposed.filter((path) => rules.get(path)?.place.includes(`${RULES_FILE}:`) || /[\r\n]/.test(path));
  if (lost.length === 0) return exposed;
  const detail = `Git would no longer ignore ${listPaths(lost)}, so the next \`git add\` could commit what is yours alone.`;
  throw new TransactionFailure('E010', detail, 'Choose another name, or change .gitignore by hand first.');
}

/** Adds a rule for each path to the clone's own list, which is never committed. */
export function exclude(root: string, paths: readonly string[], id: string): void {
  if (paths.length === 0) return;
  const folder = join(gitFolders(root).shared, 'info');
  const rules = paths.map((path) => `/${path.replace(/[\\*?[ ]/g, '\\$&')}\n`);
  mkdirSync(folder, { recursive: true });
  appendFileSync(join(folder, 'exclude'), `\n# Ignored before bmad-lint's ${id}, and so after it:\n${rules.join('')}`);
}
