// Decides which files of a change set go into git.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ignoreRulesFor } from '../../git/index.js';
import type { FileChange } from '../../tree/index.js';
import { folderOf, isWithin, lazy, memoize, unique } from '../../util/index.js';
import { TransactionFailure } from '../failure.js';
import { Places } from '../places.js';
import type { Checkout } from './checkout.js';
import type { GuardRequest } from './guard.js';
import type { RulesAfter } from './ignored.js';

export interface Sharing {
  /** The changed paths that go into git. */
  readonly shared: ReadonlySet<string>;
  /** The files whose uncommitted work would go into git with them. */
  readonly dirty: readonly string[];
  /** The new files that go into git although a rule ignores them, because it ignores their tracked module too. */
  readonly overruled: readonly string[];
  /** The written files that hold what git ignored. */
  readonly ignored: readonly string[];
}

export function sharingOf(checkout: Checkout, request: GuardRequest, rulesAfter: RulesAfter): Sharing {
  const { mode, allowDirty, surroundings } = request;
  const changes = mode === 'write' ? request.changes.filter(({ origin }) => origin !== undefined) : request.changes;
  const places = new Places(checkout.root);
  const changed = new Set(changes.map(({ path }) => path));
  const origins = new Set(changes.map(({ origin }) => origin));

  /** The file whose content the change starts from. The copy of a link has the content of the file behind it. */
  function sourceOf({ path, before, origin, afterKind }: FileChange): string | undefined {
    if (origin === undefined) return before && path;
    return afterKind ? origin : places.follow(places.entry(origin));
  }
  const sources = new Map(changes.map((change) => [change, sourceOf(change)]));
  const unseen = (change: FileChange): boolean =>
    [change.path, sources.get(change) ?? ''].some((path) => checkout.isUnseen(path));
  const seen = changes.filter((change) => !unseen(change));
  const isCopy = ({ origin }: FileChange): boolean => origin !== undefined && !changed.has(origin);
  const rulesBefore = ignoreRulesFor(
    checkout.root,
    seen
      .flatMap((change) => sources.get(change) ?? [])
      .filter((path) => !checkout.isTracked(path) || !changed.has(path)),
  );
  const arrivals = seen.filter(({ path, after }) => after && !checkout.isTracked(path));
  const rules = rulesAfter(arrivals.map(({ path }) => path));
  const isOverruled = overruling(checkout, surroundings?.definitions ?? [], rulesAfter);
  const result = {
    shared: new Set<string>(),
    dirty: [] as string[],
    overruled: [] as string[],
    ignored: [] as string[],
  };

  function goesIntoGit(change: FileChange): boolean {
    const { path, after, origin } = change;
    const source = sources.get(change);
    const rule = rules.get(path);
    const isKeptOut = surroundings?.keptOut?.has(path.normalize('NFC')) && !checkout.isTracked(path);
    const isUntracked = source !== undefined && !checkout.isTracked(source);
    // Only an ignored file is deleted without a word to git, so one that an undo brings back was ignored.
    if ((isUntracked && rulesBefore.has(source)) || (isKeptOut && source === undefined)) {
      if (source !== path && checkout.isTracked(path)) throw ontoTrackedFile(source ?? path, path);
      if (after) result.ignored.push(path);
      return false;
    }
    if (checkout.isTracked(path)) return true;
    if (isUntracked) {
      const onlyFollows = origin !== undefined || (!after && origins.has(path));
      return !isKeptOut && !(rule?.ignores && origin !== undefined) && (allowDirty || !onlyFollows);
    }
    // A tracked file stays tracked when it moves, even to an ignored name.
    if (!rule?.ignores || (source !== undefined && (!isCopy(change) || rulesBefore.has(source)))) return true;
    if (!isOverruled(path, rule.place)) return false;
    result.overruled.push(path);
    return true;
  }

  // A new file in a skill that git has never seen would bring that skill's name into the commit.
  const unshared = (surroundings?.definitions ?? []).filter(
    (file) =>
      !checkout.isTracked(file) &&
      checkout.isUncommitted(file) &&
      ![...checkout.tracked()].some((path) => isWithin(path, folderOf(file))),
  );
  const holdersOf = (path: string): string[] => unshared.filter((file) => isWithin(path, folderOf(file)));

  for (const change of seen.filter(goesIntoGit)) {
    if (mode === 'write') continue;
    result.shared.add(change.path);
    const revealed = [change.path, sources.get(change) ?? '', ...holdersOf(change.path)];
    result.dirty.push(...revealed.filter((path) => checkout.isUncommitted(path)));
  }
  return { ...result, dirty: unique(result.dirty) };
}

/**
 * A module can be tracked in spite of an ignore rule, and a commit without its new files would be broken. So a rule is
 * disregarded for a new file if it matches both a tracked definition, such as a skill's main file, and a tracked file
 * in the new one's folder. An example that was added by force beside personal files is not enough.
 */
function overruling(
  checkout: Checkout,
  definitions: readonly string[],
  rulesAfter: RulesAfter,
): (path: string, rule: string) => boolean {
  const rulesOver = (paths: Iterable<string>): Set<string> =>
    new Set([...rulesAfter([...paths]).values()].map(({ place }) => place));
  const overDefinitions = lazy(() => rulesOver(definitions.filter((path) => checkout.isTracked(path))));
  const overFolder: (folder: string) => Set<string> = memoize((folder: string) =>
    existsSync(join(checkout.root, folder))
      ? rulesOver([...checkout.tracked()].filter((path) => isWithin(path, folder)))
      : overFolder(folderOf(folder)),
  );
  return (path, rule) => overDefinitions().has(rule) && overFolder(folderOf(path)).has(rule);
}

function ontoTrackedFile(source: string, path: string): TransactionFailure {
  const detail = `Git ignores ${source}, and its content would go into ${path}, which git tracks.`;
  return new TransactionFailure('E010', detail, 'Choose another name.');
}
