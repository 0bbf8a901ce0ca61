// What a plan does to the people who installed the module, and how far it raises the version.
import type { Bump } from '../checkpoints/index.js';
import { Project } from '../project/index.js';
import type { ConfirmationRequest } from '../refactor/index.js';
import { compareSurfaces, largestBump, type ModuleChanges, stepFor } from '../surface/index.js';
import { type CommittedTrees, nextVersion } from '../transaction/index.js';
import { memoryTree, overlay } from '../tree/index.js';
import { unique } from '../util/index.js';
import { breakingIn, History, type ModuleBreak, versionGroups } from './release/unreleased.js';
import type { Review } from './review.js';

export type { ModuleBreak };

function effectOf({ draft, after, changes, renames }: Review): ModuleChanges[] {
  return compareSurfaces({
    base: draft.base,
    project: after,
    changed: changes.map(({ path }) => path),
    moves: renames,
  });
}

export function breakingChangesOf(review: Review): ModuleBreak[] {
  return review.changes.length === 0 ? [] : breakingIn(review.after, effectOf(review));
}

/** The step for the modules with these roots: the largest that any of the plans asks for. */
export function bumpOf({ plans, autoBumps }: Review, roots: readonly string[]): Bump {
  const asked = plans.flatMap(({ plan: { bump = 'none' } }) => (bump === 'auto' ? [] : bump));
  return largestBump([...asked, ...roots.flatMap((root) => autoBumps?.get(root) ?? [])]);
}

/** The breaking changes that reach users when the modules with these roots get a new version. */
export function breaksReleasedBy({ releasedBreaks }: Review, roots: readonly string[]): ModuleBreak[] {
  return unique(roots.flatMap((root) => releasedBreaks?.get(root) ?? []));
}

/**
 * Sizes `bump: auto`. The new version releases earlier edits too, so it is sized by all that is unreleased, or by the
 * plan alone where git cannot tell. A major step needs a confirmation. For any bump, it finds the breaks to tell of.
 */
export async function withBumps(
  review: Review,
  trees: CommittedTrees | undefined,
  { root, yes, commit }: { readonly root: string; readonly yes?: boolean; readonly commit?: boolean },
): Promise<Review> {
  const { plans, after, config, changes } = review;
  if (plans.every(({ plan: { bump = 'none' } }) => bump === 'none')) return review;
  const isAuto = plans.some(({ plan }) => plan.bump === 'auto');
  const committed = trees && overlay(trees.after, trees.ignored, memoryTree({}));
  const project = committed ? new Project(committed, config, { requested: after.requested, similar: after }) : after;
  const changed = changes.map(({ path }) => path).filter((path) => !trees?.ignored.has(path));
  const history = trees && new History(root, project, { commit, changed, moves: review.renames });
  const touched = new Set(changed.map((path) => (after.moduleOf(path) ?? review.draft.base.moduleOf(path))?.root));
  const autoBumps = new Map<string, Bump>();
  const releasedBreaks = new Map<string, readonly ModuleBreak[]>();
  const majors: string[] = [];
  for (const group of versionGroups(project)) {
    const roots = group.modules.map((module) => module.root);
    if (!group.version || !roots.some((each) => touched.has(each))) continue;
    const own = (): ModuleChanges[] => effectOf(review).filter((each) => roots.includes(each.root ?? '/'));
    const unreleased = await history?.unreleased(group);
    // The plan's own effect is that on the working tree, so in git it could name something private.
    const breaks = unreleased?.breaking ?? (history ? [] : breakingIn(project, own()));
    for (const each of roots) releasedBreaks.set(each, breaks);
    if (!isAuto) continue;
    const step = stepFor(unreleased?.bump ?? largestBump(own().map(({ bump }) => bump)), group.version.text);
    for (const each of roots) autoBumps.set(each, step);
    const next = step === 'major' && nextVersion(group.version.text, step);
    if (next) majors.push(`${group.name} from ${group.version.text} to ${next}`);
  }
  const isAsked = majors.length > 0 && bumpOf(review, []) !== 'major';
  const confirmations = [...review.confirmations, ...(isAsked ? [majorStep(review, majors, yes)] : [])];
  return { ...review, autoBumps, releasedBreaks, confirmations };
}

/** An operation's own confirmation does not answer this, since whoever gave it was asked about something else. */
function majorStep({ plans }: Review, majors: readonly string[], yes: boolean | undefined): ConfirmationRequest {
  const answer = 'CONFIRM';
  const byFlag = yes ? ({ answer: '--yes', source: 'flag' } as const) : undefined;
  const given = plans.some(({ plan }) => plan.confirm?.trim() === answer)
    ? ({ answer, source: 'plan' } as const)
    : byFlag;
  const cause = `A breaking change takes the version of ${majors.join(', and of ')}.`;
  return { steps: [], cause, risk: 'medium', answer, accepted: [answer], given };
}
