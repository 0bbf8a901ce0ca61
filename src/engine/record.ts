import type { AuditRecord, Bump } from '../checkpoints/index.js';
import { lossAsData } from '../checkpoints/index.js';
import type { Module } from '../formats/index.js';
import type { Project } from '../project/index.js';
import type { GateResult, PlannedStep } from '../refactor/index.js';
import {
  type DescribedOperation,
  type RecordedChanges,
  recordChanges,
  touchedModules,
  validationOf,
} from '../transaction/index.js';
import { groupBy, isWithin, plural, unique } from '../util/index.js';
import type { Review } from './review.js';

/** The name and the place of a plan that a command made from its arguments. */
export const COMMAND_LINE = 'the command line';

const BUMPS: readonly Bump[] = ['major', 'minor', 'patch', 'none'];

export type RunFacts = Pick<AuditRecord, 'id' | 'user' | 'started_at' | 'finished_at' | 'mode'> &
  Omit<GateResult, 'feedback'>;

/** A command turns `--confirm` into a field of its plan, but the answer came from a flag. */
function asRecorded(given: DescribedOperation['confirmation'], step: PlannedStep): DescribedOperation['confirmation'] {
  return given?.source === 'plan' && step.place === COMMAND_LINE ? { ...given, source: 'flag' } : given;
}

/** The plans' changes with the changelogs, the version bumps, the audit record and the commit message. */
export function recordReview(review: Review, { history, violations, ...heading }: RunFacts): RecordedChanges {
  const { steps, after, plans, confirmations } = review;
  const answers = new Map(
    confirmations.flatMap((request) => request.steps.map((step) => [step, request.given] as const)),
  );
  const operations = steps.map(
    (step): DescribedOperation => ({
      op: step.operation.op,
      target: step.label,
      description: step.description,
      change: step.change,
      risk: step.risk,
      reason: step.operation.reason,
      confirmation: asRecorded(answers.get(step), step),
      checkpoints: step.checkpoints?.map(lossAsData),
      left: leftBy(step, review.renames),
      modules: modulesChangedBy(step, after).map(({ root }) => root),
    }),
  );
  const roots = new Set(operations.flatMap(({ modules }) => modules));
  return recordChanges({
    tree: review.draft.base.tree,
    changes: review.changes,
    modules: touchedModules(review.draft.base, after, roots),
    operations,
    settings: review.config.plans,
    bump: BUMPS.find((bump) => plans.some(({ plan }) => plan.bump === bump)),
    facts: {
      ...heading,
      summary: summaryOf(review),
      plans: plans.map(({ file, sha256 }) => ({ file, sha256 })),
      elicitation_history: history,
      violation_log: violations,
      validation: validationOf(review),
    },
  });
}

/** The target's own comes first. An install's manifests list every module, so a change there touches no other. */
function modulesChangedBy({ moduleRoot, files }: PlannedStep, after: Project): Module[] {
  const others = files.flatMap((file) => {
    const owner = after.moduleOf(file);
    return owner && !(owner.install && isWithin(file, owner.install.configFolder)) ? owner : [];
  });
  return unique([...after.modules.filter(({ root }) => root === moduleRoot), ...others]);
}

function summaryOf({ plans, steps }: Review): string {
  const written = unique(plans.flatMap(({ plan }) => plan.summary ?? []));
  if (written.length > 0) return written.join('; ');
  const [only, other] = steps;
  return only && !other ? `${only.label} ${only.description}` : plural(steps.length, 'change');
}

function leftBy({ unsure = [] }: PlannedStep, renames: Review['renames']): string[] | undefined {
  const files = [...groupBy(unsure, ({ file }) => renames.get(file) ?? file)];
  return files.length > 0
    ? files.map(([file, places]) => `${file}:${unique(places.map(({ line }) => line))}`)
    : undefined;
}
