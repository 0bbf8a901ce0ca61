import type { Bump, ElicitationMode } from '../checkpoints/index.js';
import { type Config, countOf, type Finding } from '../lint/index.js';
import type { Project } from '../project/index.js';
import {
  type ConfirmationRequest,
  confirmationsNeeded,
  findStops,
  needsPerson,
  type ParsedPlan,
  type PlannedChanges,
  planChanges,
  type Stop,
  type Verdict,
  validateChange,
} from '../refactor/index.js';
import type { Documents } from '../syntax/index.js';
import type { Progress } from '../util/index.js';
import type { PrivateWork } from './private-work.js';
import type { ModuleBreak } from './release/unreleased.js';

export interface ReviewOptions {
  /** Answers all confirmations, but not the gate. */
  readonly yes?: boolean;
  readonly mode?: ElicitationMode | undefined;
  readonly progress?: Progress;
}

/** All that can be known about some plans without writing or asking. */
export interface Review extends PlannedChanges, Verdict {
  readonly plans: readonly ParsedPlan[];
  readonly config: Config;
  readonly confirmations: readonly ConfirmationRequest[];
  readonly stops: readonly Stop[];
  /** Those of the `introduced` errors that the commit would have and the working tree would not. */
  readonly inCommit?: { readonly errors: readonly Finding[]; readonly documents: Documents; readonly cause: string };
  /** For `bump: auto`: the step that each module's version takes, by the module's root. */
  readonly autoBumps?: ReadonlyMap<string, Bump>;
  /** For any bump: the breaking changes that a new version would release, by the module's root. */
  readonly releasedBreaks?: ReadonlyMap<string, readonly ModuleBreak[]>;
  /** Known only in a git repository. */
  readonly privateWork?: PrivateWork | undefined;
}

/** Plans, validates, and finds the answers that are needed. Pure. */
export function reviewPlans(
  project: Project,
  config: Config,
  written: readonly ParsedPlan[],
  options: ReviewOptions = {},
): Review {
  // If one plan of a transaction chooses a bump, the others do not fall back on the configuration.
  const bump = written.some(({ plan }) => plan.bump) ? 'none' : (config.plans.bump ?? 'none');
  const plans = written.map((parsed) => ({ ...parsed, plan: { bump, ...parsed.plan } }));
  const result = planChanges(project, config, plans, options.progress);
  const known = { ...result, plans, config };
  if (result.changes.length === 0) {
    return { ...known, steps: [], introduced: [], resolved: [], after: project, confirmations: [], stops: [] };
  }
  return {
    ...known,
    stops: findStops(result, config, options.mode),
    confirmations: confirmationsNeeded(result.steps, options.yes ?? false),
    ...validateChange(project, result.draft.snapshot(project), config, result, options.progress),
  };
}

export function addsErrors({ introduced }: Review): boolean {
  return countOf(introduced, 'error') > 0;
}

/** What only a person can now supply. */
export function openQuestions({ confirmations, stops }: Review): {
  confirmations: ConfirmationRequest[];
  stops: Stop[];
} {
  return { confirmations: confirmations.filter(({ given }) => !given), stops: stops.filter(needsPerson) };
}
