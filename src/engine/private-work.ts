// A commit is a function of HEAD and the plan. An operation can take text from any file, as when a new step is modelled
// on its neighbour, so the only sure test is to plan again without the private files and compare.
import { Project } from '../project/index.js';
import { type ParsedPlan, type PlannedStep, planChanges } from '../refactor/index.js';
import type { CommittedTrees } from '../transaction/index.js';
import { type FileChange, isPersonalOverride, memoryTree, overlay, sameBytes } from '../tree/index.js';
import { UserError } from '../util/index.js';
import type { Review } from './review.js';

/** What must stay out of the commit and its records. */
export interface PrivateWork {
  /** Whether git lacks this file of the project, or has another version of it. Give the path from before the plan. */
  has(path: string): boolean;
  /** Whether a file that is changed, by the plan or for its records, stays out of git. */
  staysOut(path: string): boolean;
  /** The steps that changed only files which stay out of git. */
  readonly steps: ReadonlySet<PlannedStep>;
  /** The name of each module as git has it, by its root. */
  readonly moduleNames: ReadonlyMap<string, string>;
  /** The files of the commit that would be different without the private ones. */
  readonly tainted: readonly string[];
}

export function privateWorkIn(
  review: Review,
  trees: CommittedTrees,
  shared: ReadonlySet<string>,
  allowDirty: boolean | undefined,
): PrivateWork {
  const { draft, changes, config, plans } = review;
  const { base } = draft;
  const changed = new Set(changes.map(({ path }) => path));
  const staysOut = (path: string): boolean => !shared.has(path) && (changed.has(path) || trees.ignored.has(path));
  const endsOut = (path: string): boolean => staysOut(path) || staysOut(draft.pathNow(path));
  const steps = new Set(review.steps.filter(({ files }) => files.every(endsOut)));
  const uncommitted = new Set(trees.uncommitted);
  const has = (path: string): boolean => !shared.has(path) && (uncommitted.has(path) || endsOut(path));
  // Each clone has an install of its own, so a commit may rest on one.
  const personal = new Set(
    [...trees.ignored].filter((path) => isPersonalOverride(path) || !base.moduleOf(path)?.installed),
  );
  const withheld = [...personal, ...(allowDirty ? trees.hidden : uncommitted)];
  if (
    shared.size === 0 ||
    withheld.every((path) => plans.some(({ file }) => file === path) || trees.notCheckedOut.includes(path))
  )
    return { has, staysOut, steps, moduleNames: new Map(), tainted: [] };

  const committed = allowDirty ? overlay(base.tree, trees.hidden, only(trees, trees.hidden)) : trees.before;
  const tree = overlay(committed, new Set([...personal, ...trees.notCheckedOut]), memoryTree({}));
  const project = new Project(tree, config, { requested: base.requested, similar: base });
  const expected = new Map(changesOn(project, review, steps).map(({ path, after }) => [path, after]));
  const arrivesAsItWas = ({ origin, after }: FileChange): boolean =>
    origin !== undefined &&
    !has(origin) &&
    changes.some(({ path, before }) => path === origin && sameBytes(before, after));
  const tainted = changes.filter(
    (change) =>
      shared.has(change.path) &&
      change.after &&
      !sameText(change.after, expected.get(change.path)) &&
      !arrivesAsItWas(change),
  );
  return {
    has,
    staysOut,
    steps,
    moduleNames: new Map(project.modules.map(({ root, name }) => [root, name])),
    tainted: tainted.map(({ path }) => path),
  };
}

function only({ before }: CommittedTrees, paths: ReadonlySet<string>): CommittedTrees['before'] {
  return { ...before, paths: before.paths.filter((path) => paths.has(path)) };
}

/** What the plans change in another state of the project, without the operations that changed only private files. */
function changesOn(
  project: Project,
  { plans, steps, config }: Review,
  left: ReadonlySet<PlannedStep>,
): readonly FileChange[] {
  const wanted = new Set(steps.filter((step) => !left.has(step)).map(({ operation }) => operation));
  const shorter = plans.map(
    (parsed): ParsedPlan => ({
      ...parsed,
      plan: { ...parsed.plan, operations: parsed.plan.operations.filter((operation) => wanted.has(operation)) },
    }),
  );
  try {
    return planChanges(project, config, shorter).changes;
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}

/** Git's copy of a file may have other line ends than the disk's. */
function sameText(a: Uint8Array, b: Uint8Array | undefined): boolean {
  const withoutReturns = (bytes: Uint8Array): Uint8Array => bytes.filter((byte) => byte !== 0x0d);
  return sameBytes(a, b) || (b !== undefined && sameBytes(withoutReturns(a), withoutReturns(b)));
}
