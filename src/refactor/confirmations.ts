import type { AuditedOperation, Risk } from '../checkpoints/index.js';
import { groupBy } from '../util/index.js';
import { parseSelector } from './find-targets.js';
import type { PlannedStep } from './operation.js';
import { riskReaches } from './plan.js';

export type Confirmation = NonNullable<AuditedOperation['confirmation']>;

/** The confirmation that one operation needs, for all its targets together. */
export interface ConfirmationRequest {
  readonly steps: readonly PlannedStep[];
  /** Set, with no steps, where the question is about the whole plan. It is a sentence. */
  readonly cause?: string;
  readonly risk: Risk;
  /** What to write or type. */
  readonly answer: string;
  /** Every answer that is accepted: `answer`, those for a higher risk, and other spellings of the name. */
  readonly accepted: readonly string[];
  /** The confirmation, if the plan or `--yes` has already given it. */
  readonly given: Confirmation | undefined;
}

export function confirmationsNeeded(steps: readonly PlannedStep[], yes: boolean): ConfirmationRequest[] {
  const risky = steps.filter(({ risk }) => risk !== 'low');
  return [...groupBy(risky, (step) => step.operation).values()].map((group) => {
    const worst = group.reduce((a, b) => (riskReaches(a.risk, b.risk) ? a : b));
    const { operation, plan, risk, topic } = worst;
    const written = parseSelector(operation.target).name || worst.name;
    // One name cannot stand for several critical targets, so a batch of them is confirmed by its pattern.
    const isSeveral = group.filter((step) => step.risk === 'critical').length > 1;
    const names = isSeveral ? [written, operation.target] : [worst.name, written, worst.label];
    const deletions = names.map((name) => `DELETE ${name}`);
    const forCritical = topic === 'removal' ? deletions : [...names, ...deletions];
    const accepted = risk === 'critical' ? forCritical : ['CONFIRM', ...names, ...deletions];
    const inPlan = [operation.confirm, plan.confirm].find(
      (answer) => answer !== undefined && accepted.includes(answer.trim()),
    );
    const byFlag: Confirmation | undefined = yes ? { answer: '--yes', source: 'flag' } : undefined;
    const given: Confirmation | undefined = inPlan === undefined ? byFlag : { answer: inPlan, source: 'plan' };
    return { steps: group, risk, answer: accepted[0] as string, accepted, given };
  });
}
