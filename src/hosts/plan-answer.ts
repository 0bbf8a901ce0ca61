// What became of a plan, as `--format json` and the library give it.
import { lossAsData } from '../checkpoints/index.js';
import type { ApplyResult, ModuleBreak } from '../engine/index.js';
import { breakingChangesOf, openQuestions } from '../engine/index.js';
import type { PlannedStep } from '../refactor/index.js';
import { type ComparedFile, compareFiles, type DiffView, diffText, findingAsJson } from '../report/index.js';
import { TransactionFailure } from '../transaction/index.js';
import { LocatedError, type LocatedProblem, messageOf, NO_COLORS, UserError } from '../util/index.js';
import type { BreakingChange, PlanAccount, PlanFailure, PlanStatus, Question } from './public-types.js';

const WIDTH = 160;

export interface DiffChoice {
  readonly diff?: DiffView | undefined;
  readonly dryRun?: boolean | undefined;
}

export function diffViewOf({ diff, dryRun }: DiffChoice): DiffView | undefined {
  return diff ?? (dryRun ? 'unified' : undefined);
}

export function planAnswer(result: ApplyResult, choice: DiffChoice): PlanAccount & PlanStatus {
  const view = diffViewOf(choice);
  const { review, status } = result;
  const files = filesOf(result);
  const open = status === 'applied' ? { confirmations: [], stops: [] } : openQuestions(review);
  const about = (steps: readonly PlannedStep[]): Question => ({
    place: steps[0]?.place,
    targets: steps.map(({ label }) => label),
  });
  return {
    version: 1,
    ...statusFields(result),
    operations: review.steps.map(
      ({
        operation,
        label,
        place,
        description,
        change,
        risk,
        impact = [],
        unsure = [],
        notes = [],
        upgrade,
        checkpoints = [],
      }) => ({
        op: operation.op,
        target: label,
        place,
        description,
        change,
        risk,
        impact,
        unsure,
        notes: upgrade ? [...notes, upgrade] : notes,
        checkpoints: checkpoints.map(lossAsData),
      }),
    ),
    files: files.map(({ path, status, oldPath }) => ({
      path,
      status,
      ...(status === 'renamed' ? { from: oldPath } : {}),
    })),
    versions: versionsOf(result),
    breaking:
      status === 'dry-run' || status === 'needs-answers' ? breakingChangesOf(review).map(breakingAsJson) : undefined,
    findings: { introduced: review.introduced.map(findingAsJson), resolved: review.resolved.map(findingAsJson) },
    needs: {
      confirmations: open.confirmations.map(({ steps, risk, answer, cause }) => ({
        ...about(steps),
        risk,
        confirm: answer,
        cause,
      })),
      elicitations: open.stops.map(({ steps, causes, sections, menu }) => ({
        ...about(steps),
        causes,
        sections,
        options: menu.map((option) => ({
          number: option.number,
          label: option.label,
          questions: option.kind === 'method' ? option.method.questions : [],
        })),
      })),
    },
    diff: view && diffText(files, view, { colors: NO_COLORS, width: WIDTH }),
  };
}

export function breakingAsJson(change: ModuleBreak): BreakingChange {
  return { ...change, successor: change.successor ?? null };
}

function statusFields(result: ApplyResult): PlanStatus {
  const { status } = result;
  if (status === 'refused')
    return {
      status,
      error: { code: 'E005', message: 'The plan would add errors.', hint: result.review.inCommit?.cause },
    };
  if (status === 'stopped') return { status, cause: result.cause, feedback: result.feedback };
  if (status !== 'applied') return { status };
  const { id, commit = null, staged, warnings } = result.transaction;
  return { status, id, commit, staged, audit: result.audit, warnings };
}

export function failureAnswer(error: unknown): PlanFailure {
  const code = error instanceof TransactionFailure ? error.code : undefined;
  const hint = error instanceof UserError ? error.hint : undefined;
  const message = messageOf(error);
  const errors = error instanceof LocatedError ? error.problems.map(withPosition) : [{ message, hint }];
  return { version: 1, status: 'failed', error: { code, message, hint }, errors };
}

function withPosition(problem: LocatedProblem): PlanFailure['errors'][number] {
  const [, file, line, column] = /^(.*):(\d+):(\d+)$/s.exec(problem.place) ?? [];
  return file === undefined ? problem : { ...problem, file, line: Number(line), column: Number(column) };
}

/** What the run changes or would change: with the changelogs and versions once they are known, without the audit record. */
export function filesOf(result: ApplyResult): ComparedFile[] {
  const { changes, renames } = result.review;
  if (!('recorded' in result)) return compareFiles(changes, renames);
  const { recorded } = result;
  return compareFiles(
    recorded.changes.filter(({ path }) => path !== recorded.auditFile),
    renames,
  );
}

/** The version bumps, which are known only once a plan is recorded. */
export function versionsOf(result: ApplyResult): { module: string; from: string; to: string }[] {
  const modules = 'recorded' in result ? result.recorded.record.modules : [];
  return modules.flatMap(({ name, bump }) => (bump ? { module: name, from: bump.from, to: bump.to } : []));
}
