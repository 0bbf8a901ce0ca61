// A plan is worked out from the working tree alone. This adds what only the disk and git can tell about it.
import type { Config } from '../lint/index.js';
import { Project } from '../project/index.js';
import { newErrors, type PlannedStep, validateChange } from '../refactor/index.js';
import { type CommittedTrees, committedTrees, listPaths } from '../transaction/index.js';
import { isGitRoot, type Tree, unlistedIn, unlistedLinksTo } from '../tree/index.js';
import { isWithin, plural } from '../util/index.js';
import type { Review } from './review.js';

export interface CheckoutOptions {
  readonly root: string;
  /** False stops at staging. */
  readonly commit?: boolean;
  /** Reads the configuration of a given tree. If this is absent, the working tree's configuration is used for all. */
  readonly configIn?: (tree: Tree) => Promise<Config>;
}

/**
 * Adds the errors that only the commit would have, and notes about files that a move leaves behind or cannot search.
 */
export async function reviewCheckout(review: Review, options: CheckoutOptions): Promise<Review> {
  const { root, commit } = options;
  const { changes, draft } = review;
  if (changes.length === 0) return review;
  const source = commit === false ? 'index' : 'HEAD';
  const trees = isGitRoot(root) ? committedTrees(root, draft.base.tree, changes, source) : undefined;
  const steps = review.steps.map((step) => ({
    ...step,
    notes: [...(step.notes ?? []), ...notCarried(root, review, step, trees?.notCheckedOut ?? [])],
  }));
  // The confirmations and the stops hold the step objects themselves, so they need the updated ones too.
  const updated = (old: readonly PlannedStep[]): PlannedStep[] =>
    old.map((step) => steps[review.steps.indexOf(step)] as PlannedStep);
  return {
    ...review,
    steps,
    confirmations: review.confirmations.map((request) => ({ ...request, steps: updated(request.steps) })),
    stops: review.stops.map((stop) => ({ ...stop, steps: updated(stop.steps) })),
    ...(trees && (await errorsOfCommit(review, trees, options))),
  };
}

function notCarried(root: string, { draft }: Review, { vacated }: PlannedStep, hidden: readonly string[]): string[] {
  if (vacated.length === 0) return [];
  const { files } = draft.base;
  const left = vacated.flatMap((folder) => unlistedIn(root, folder, files));
  const losesRules =
    left.length > 0 && vacated.some((folder) => files.named('.gitignore').some((file) => isWithin(file, folder)));
  const absent = hidden.filter((path) => vacated.some((folder) => isWithin(path, folder)));
  return [
    ...left.map((path) => `${path} stays where it is, since git ignores it or does not track it.`),
    ...(losesRules
      ? ['A .gitignore leaves that folder, so take care that `git add` does not pick up what stays.']
      : []),
    ...absent.map((path) => `${path} stays where it is, since the sparse checkout leaves it out.`),
    ...unlistedLinksTo(root, vacated, files).map(
      (link) => `The link ${link}, which git ignores, leads to the old place.`,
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
