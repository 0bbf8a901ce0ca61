// A plan is worked out from the working tree alone. This adds what only the disk and git can tell about it.
import type { Config } from '../lint/index.js';
import { Project } from '../project/index.js';
import { newErrors, type PlannedStep, validateChange } from '../refactor/index.js';
import {
  type CommittedTrees,
  committedTrees,
  type Guarded,
  type GuardRequest,
  guardChanges,
  listPaths,
  surroundingsOf,
} from '../transaction/index.js';
import { isGitRoot, isPersonalOverride, relinked, type Tree, unlistedIn, unlistedLinksTo } from '../tree/index.js';
import { isWithin, plural, UserError } from '../util/index.js';
import { withBumps } from './bumps.js';
import { privateWorkIn } from './private-work.js';
import type { Review } from './review.js';

export interface CheckoutOptions {
  readonly root: string;
  /** False stops at staging. */
  readonly commit?: boolean;
  readonly allowDirty?: boolean;
  readonly yes?: boolean;
  /** Reads the configuration of a given tree. If this is absent, the working tree's configuration is used for all. */
  readonly configIn?: (tree: Tree) => Promise<Config>;
}

/** What the transaction's guard is asked about these plans. */
export function guardRequest(
  { changes, draft, renames }: Review,
  { commit, allowDirty }: CheckoutOptions,
): GuardRequest {
  const surroundings = surroundingsOf(draft.base, renames);
  return { changes, surroundings, allowDirty, mode: commit === false ? 'stage' : 'commit' };
}

/** Adds what is private, the errors that only the commit would have, and notes about what a move takes and leaves. */
export async function reviewCheckout(given: Review, options: CheckoutOptions): Promise<Review> {
  const { root, commit, allowDirty } = options;
  if (given.changes.length === 0) return given;
  const planned = withLinksMended(given, root);
  const guarded = guardChanges(root, guardRequest(planned, options));
  const spared = sparedOverrides(planned, guarded);
  const changes = planned.changes.filter(({ path }) => !spared.includes(path));
  const { shared } = guarded;
  const source = commit === false ? 'index' : 'HEAD';
  const trees = isGitRoot(root)
    ? committedTrees(root, planned.draft.base.tree, { changes, shared }, source)
    : undefined;
  const steps = planned.steps.map((step) => ({
    ...step,
    notes: [
      ...(step.notes ?? []),
      ...spared
        .filter((path) => step.files.includes(path))
        .map((path) => `${path} stays where it is, since it is personal and git has no copy.`),
      ...besideMoves(root, planned, step, guarded, trees?.notCheckedOut ?? []),
    ],
  }));
  // The confirmations and the stops hold the step objects themselves, so they need the updated ones too.
  const updated = (old: readonly PlannedStep[]): PlannedStep[] =>
    old.map((step) => steps[planned.steps.indexOf(step)] as PlannedStep);
  const noted = {
    ...planned,
    changes,
    steps,
    confirmations: planned.confirmations.map((request) => ({ ...request, steps: updated(request.steps) })),
    stops: planned.stops.map((stop) => ({ ...stop, steps: updated(stop.steps) })),
  };
  const review = await withBumps(noted, trees, options);
  if (!trees) return review;
  const privateWork = privateWorkIn(review, trees, shared, allowDirty);
  return { ...review, privateWork, ...(await errorsOfCommit(review, trees, options)) };
}

/** A tool often loads a skill through a link that git ignores, and that no tree lists. */
function withLinksMended(review: Review, root: string): Review {
  const { draft, renames, steps, changes } = review;
  const vacated = steps.flatMap((step) => step.vacated);
  if (vacated.length === 0) return review;
  const moves = [...renames, ...surroundingsOf(draft.base, renames).movedFolders];
  const links = unlistedLinksTo(root, vacated, draft.base.files).filter(
    (link) => !vacated.some((place) => isWithin(link, place)),
  );
  return { ...review, changes: [...changes, ...links.flatMap((link) => relinked(root, link, moves))] };
}

/** Removing a skill takes its overrides along, but not a personal one of which there is no other copy. */
function sparedOverrides({ changes, renames, steps }: Review, { onlyCopies }: Guarded): string[] {
  return changes
    .filter(({ path, after }) => !after && isPersonalOverride(path) && !renames.has(path) && onlyCopies.includes(path))
    .map(({ path }) => path)
    .filter((path) => !steps.some(({ label }) => label === path));
}

function besideMoves(
  root: string,
  { draft, changes }: Review,
  { vacated }: PlannedStep,
  { carried }: Guarded,
  hidden: readonly string[],
): string[] {
  if (vacated.length === 0) return [];
  const { files } = draft.base;
  const isHere = (path: string): boolean => vacated.some((folder) => isWithin(path, folder));
  const follows = (path: string): boolean => carried.some(([from]) => isWithin(from, path.replace(/\/$/, '')));
  const left = vacated.flatMap((folder) => unlistedIn(root, folder, files)).filter((path) => !follows(path));
  const absent = hidden.filter(isHere);
  if (absent.length > 0)
    throw new UserError(
      `The sparse checkout leaves out ${listPaths(absent)}, which would be left behind.`,
      'Run `git sparse-checkout disable`, or add the whole folder.',
    );
  return [
    ...carried
      .filter(([from]) => isHere(from))
      .map(([from, to]) => `${from} moves to ${to}, and git still ignores it.`),
    ...left.map((path) => `${path} stays where it is, since git ignores it or does not track it.`),
    ...unlistedLinksTo(root, vacated, files).map(
      (link) =>
        `The link ${link}, which git ignores, ${changes.some(({ path }) => path === link) ? 'keeps its name and follows' : 'leads to the old place'}.`,
    ),
    ...(hidden.length > 0
      ? [`The sparse checkout leaves out ${plural(hidden.length, 'file')}, where no mention was looked for.`]
      : []),
  ];
}

async function errorsOfCommit(
  review: Review,
  trees: CommittedTrees,
  { configIn }: CheckoutOptions,
): Promise<Pick<Review, 'introduced' | 'inCommit'> | undefined> {
  const uncommitted = trees.uncommitted.filter((path) => !review.plans.some(({ file }) => file === path));
  if (uncommitted.length + trees.notCheckedOut.length === 0) return undefined;
  const { base } = review.draft;
  const config = (await configIn?.(trees.before)) ?? review.config;
  const before = new Project(trees.before, config, { requested: base.requested, similar: base });
  const after = new Project(trees.after, config, { requested: base.requested, similar: review.after });
  const errors = newErrors(validateChange(before, after, config, review), review.introduced);
  if (errors.length === 0) return undefined;
  const causes = [
    trees.notCheckedOut.length > 0 &&
      'The commit has the files that the sparse checkout leaves out, and the plan cannot change those. Run `git sparse-checkout disable`, or add their folders.',
    uncommitted.length > 0 &&
      `The commit is judged without your uncommitted work, in ${listPaths(uncommitted)}. Commit what the plan depends on first.`,
  ];
  return {
    introduced: [...review.introduced, ...errors],
    inCommit: { errors, documents: after.documents, cause: causes.filter(Boolean).join('\n') },
  };
}
