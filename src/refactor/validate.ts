import { RULES } from '../../rules/index.js';
import { type Config, compareStates, type Finding, lintWithEvidence, lintWithUpstream } from '../lint/index.js';
import type { Project } from '../project/index.js';
import type { Progress } from '../util/index.js';
import type { Outcome } from './operation.js';

export interface Verdict {
  readonly introduced: readonly Finding[];
  readonly resolved: readonly Finding[];
  /** The project as the change would leave it. */
  readonly after: Project;
}

/** What a change is known to have renamed, so that an old finding is not taken for a new one. */
export interface KnownRenames {
  /** Old path to new path. */
  readonly renames?: ReadonlyMap<string, string>;
  readonly steps?: readonly Pick<Outcome, 'reworded'>[];
}

/** Lints two states of a project in memory, and gives the difference. Every change is judged by this before it is made. */
export function validateChange(
  before: Project,
  after: Project,
  config: Config,
  { renames = new Map(), steps = [] }: KnownRenames = {},
  progress?: Progress,
): Verdict {
  const earlier = lintWithUpstream(RULES, before, config, undefined, progress).findings;
  const later = lintWithEvidence(RULES, [{ project: after, base: before, renames }], config, undefined, progress);
  const rewordings = steps.flatMap((step) => step.reworded ?? []);
  const files = { before: before.files, after: after.files };
  return { ...compareStates(earlier, later.findings, renames, rewordings, files), after };
}

/** The errors that a change introduces, apart from those that are `known` from judging it on another state. */
export function newErrors(
  { introduced }: Pick<Verdict, 'introduced'>,
  known: readonly Finding[] = [],
): readonly Finding[] {
  return compareStates(
    known,
    introduced.filter(({ severity }) => severity === 'error'),
  ).introduced;
}
