import type { AuditRecord, ElicitationEntry, Violation } from '../checkpoints/index.js';
import { lossAsData } from '../checkpoints/index.js';
import type { Module } from '../formats/index.js';
import type { Project } from '../project/index.js';
import type { GateResult, Place, PlannedStep } from '../refactor/index.js';
import {
  type DescribedOperation,
  type Facts,
  type RecordedChanges,
  recordChanges,
  type TouchedModule,
  touchedModules,
  validationOf,
} from '../transaction/index.js';
import { groupBy, isWithin, plural, unique } from '../util/index.js';
import { breaksReleasedBy, bumpOf } from './bumps.js';
import type { Review } from './review.js';

/** The name and the place of a plan that a command made from its arguments. */
export const COMMAND_LINE = 'the command line';

export type RunFacts = Pick<AuditRecord, 'id' | 'user' | 'started_at' | 'finished_at' | 'mode'> &
  Omit<GateResult, 'feedback'>;

/** A command turns `--confirm` into a field of its plan, but the answer came from a flag. */
function asRecorded(given: DescribedOperation['confirmation'], step: PlannedStep): DescribedOperation['confirmation'] {
  return given?.source === 'plan' && step.place === COMMAND_LINE ? { ...given, source: 'flag' } : given;
}

/** The plans' changes with the changelogs, the version bumps, the audit record and the commit message. */
export function recordReview(review: Review, run: RunFacts): RecordedChanges {
  const { steps, after, privateWork } = review;
  const { base } = review.draft;
  const shared = steps.filter((step) => !privateWork?.steps.has(step));
  const visible = account(review, run, shared, (file) => !privateWork?.has(file));
  const roots = new Set(visible.operations.flatMap(({ modules }) => modules));
  const whole = account(review, run, steps, () => true);
  const allRoots = new Set(whole.operations.flatMap(({ modules }) => modules));
  // The module's name may have been changed on the disk and not yet in git.
  const named = (module: TouchedModule): TouchedModule =>
    base.modules.some(({ root, name }) => root === module.root && name === module.name)
      ? { ...module, name: privateWork?.moduleNames.get(module.root) ?? module.name }
      : module;
  return recordChanges({
    ...visible,
    tree: base.tree,
    changes: review.changes,
    modules: touchedModules(base, after, roots).map(named),
    settings: review.config.plans,
    bumpOf: (group) => bumpOf(review, group),
    breaksOf: (group) => breaksReleasedBy(review, group),
    subject: writtenSummary(review),
    whole: privateWork && {
      operations: whole.operations,
      // An undo quotes the summary in its commit.
      facts: shared.length > 0 ? { ...whole.facts, summary: visible.facts.summary } : whole.facts,
      isPrivate: privateWork.staysOut,
      modules: after.modules.filter(({ root }) => allRoots.has(root)).map(({ name, root }) => ({ name, path: root })),
    },
  });
}

/** What a record says about these steps, naming only the files that are to be shown. */
function account(
  review: Review,
  { history, violations, ...heading }: RunFacts,
  steps: readonly PlannedStep[],
  isShown: (file: string) => boolean,
): { operations: DescribedOperation[]; facts: Facts } {
  const answers = new Map(
    review.confirmations.flatMap((request) => request.steps.map((step) => [step, request.given] as const)),
  );
  const shown = <Item extends { readonly file: string }>(items: readonly Item[]): Item[] =>
    items.filter(({ file }) => isShown(file));
  const operations = steps.map(
    (step): DescribedOperation => ({
      op: step.operation.op,
      target: step.label,
      description: step.description,
      change: step.change,
      risk: step.risk,
      reason: step.operation.reason,
      upgrade: step.upgrade,
      confirmation: asRecorded(answers.get(step), step),
      checkpoints: step.checkpoints && shown(step.checkpoints).map(lossAsData),
      left: linesOf(shown(step.unsure ?? []), review.renames),
      modules: modulesChangedBy({ ...step, files: step.files.filter(isShown) }, review.after).map(({ root }) => root),
      private: review.privateWork?.steps.has(step) || undefined,
    }),
  );
  /** An entry counts the steps from 1. One that is only about steps which are left out is left out too. */
  function renumbered<Entry extends ElicitationEntry | Violation>(entry: Entry): Entry[] {
    const numbers = entry.operations?.map((number) => steps.indexOf(review.steps[number - 1] as PlannedStep) + 1);
    const operations = numbers?.filter((number) => number > 0);
    if (operations?.length === 0) return [];
    const sections = shown(entry.sections);
    const isCut = sections.length < entry.sections.length && 'details' in entry;
    return [{ ...entry, operations, sections, ...(isCut && { details: 'Yolo mode skipped the stop.' }) }];
  }
  const facts = {
    ...heading,
    summary: writtenSummary(review) ?? summaryOf(steps),
    plans: review.plans.map(({ file, sha256 }) => ({ file, sha256 })),
    elicitation_history: history.flatMap(renumbered),
    violation_log: violations.flatMap(renumbered),
    validation: validationOf(review),
  };
  return { operations, facts };
}

/** The target's own comes first. An install's manifests list every module, so a change there touches no other. */
function modulesChangedBy({ moduleRoot, files }: PlannedStep, after: Project): Module[] {
  const others = files.flatMap((file) => {
    const owner = after.moduleOf(file);
    return owner && !(owner.install && isWithin(file, owner.install.configFolder)) ? owner : [];
  });
  return unique([...after.modules.filter(({ root }) => root === moduleRoot), ...others]);
}

function writtenSummary({ plans }: Review): string | undefined {
  return unique(plans.flatMap(({ plan }) => plan.summary ?? [])).join('; ') || undefined;
}

function summaryOf(steps: readonly PlannedStep[]): string {
  const [only, other] = steps;
  if (!only) return 'Follow a change to ignored files';
  return other ? plural(steps.length, 'change') : `${only.label} ${only.description}`;
}

function linesOf(places: readonly Place[], renames: Review['renames']): string[] | undefined {
  const files = [...groupBy(places, ({ file }) => renames.get(file) ?? file)];
  return files.length > 0 ? files.map(([file, each]) => `${file}:${unique(each.map(({ line }) => line))}`) : undefined;
}
