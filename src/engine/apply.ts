import { type ElicitationMode, transactionId, type Violation } from '../checkpoints/index.js';
import { type Config, countOf } from '../lint/index.js';
import type { Project } from '../project/index.js';
import { type GateResult, onePerLine, type ParsedPlan, PersonLeft, type Place, passGate } from '../refactor/index.js';
import {
  type LockedWorkTree,
  type LockOptions,
  listPaths,
  lockViolations,
  newTransactionId,
  preflight,
  privateRecordPath,
  type RecordedChanges,
  refuseDuringMerge,
  runTransaction,
  TransactionFailure,
  type TransactionResult,
  userOf,
  withLock,
} from '../transaction/index.js';
import { plural } from '../util/index.js';
import { confirmAll, keepFeedback, type Reviewer } from './ask.js';
import { type CheckoutOptions, guardRequest, reviewCheckout } from './checkout.js';
import { recordReview } from './record.js';
import { addsErrors, openQuestions, type Review, type ReviewOptions, reviewPlans } from './review.js';

export interface ApplyOptions extends ReviewOptions, CheckoutOptions {
  readonly config: Config;
  /**
   * Reads the project. It is called once the lock is held, so that a run which waited sees the previous run's changes.
   */
  readonly load: () => Project;
  readonly dryRun?: boolean;
  readonly forceSave?: boolean;
  readonly lock?: LockOptions;
  /** Absent when there is nobody to ask. */
  readonly person?: Reviewer | undefined;
  readonly clock: () => Date;
}

/** Only `applied` has written anything to the project. Failures are thrown. */
export type ApplyResult = { readonly review: Review } & (
  | { readonly status: 'unchanged' | 'refused' | 'needs-answers' }
  | { readonly status: 'dry-run'; readonly recorded: RecordedChanges }
  | { readonly status: 'stopped'; readonly cause: string; readonly feedback?: string }
  | {
      readonly status: 'applied';
      readonly recorded: RecordedChanges;
      readonly transaction: TransactionResult;
      readonly audit: string;
    }
);

/** Applies plans as one transaction, or says why not. */
export async function applyPlans(plans: readonly ParsedPlan[], options: ApplyOptions): Promise<ApplyResult> {
  const review = (): Promise<Review> =>
    reviewCheckout(reviewPlans(options.load(), options.config, plans, options), options);
  if (options.dryRun) return preview(await review(), options.clock());
  return withLock(options.root, options.lock ?? {}, async (workTree) => {
    const startedAt = options.clock().toISOString();
    refuseDuringMerge(workTree);
    return carryOut(await review(), workTree, options, startedAt);
  });
}

function preview(review: Review, date: Date): ApplyResult {
  const time = date.toISOString();
  const heading = { id: transactionId(date, 'xxxx'), user: '', started_at: time, finished_at: time };
  return {
    status: 'dry-run',
    review,
    recorded: recordReview(review, { ...heading, mode: 'interactive', history: [], violations: [] }),
  };
}

async function carryOut(
  asked: Review,
  workTree: LockedWorkTree,
  options: ApplyOptions,
  startedAt: string,
): Promise<ApplyResult> {
  if (asked.changes.length === 0) return { status: 'unchanged', review: asked };
  const { person, clock } = options;
  const now = (): string => clock().toISOString();
  const request = guardRequest(asked, options);
  const isRefused = addsErrors(asked) && !options.forceSave;
  const open = openQuestions(asked);
  const hasQuestions = open.confirmations.length + open.stops.length > 0;
  // Run the preflight checks first, so that nobody answers questions or mends a plan only to be refused anyway.
  const tainted = asked.privateWork?.tainted ?? [];
  if (isRefused || hasQuestions || tainted.length > 0) preflight(workTree, request);
  if (isRefused) return { status: 'refused', review: asked };
  if (tainted.length > 0) throw restsOnPrivateWork(tainted);
  if (hasQuestions && !person) return { status: 'needs-answers', review: asked };

  let review: Review;
  let gate: GateResult;
  try {
    review = { ...asked, confirmations: await confirmAll(asked.confirmations, person) };
    const settings = {
      steps: review.steps,
      allowYolo: review.config.elicitation.allowYolo,
      now,
      yoloSource: options.mode ? 'flag' : 'plan',
    } as const;
    gate = await passGate(review.stops, settings, person, (stop) => person?.stopText(stop, review) ?? '');
  } catch (error) {
    if (error instanceof PersonLeft) return { status: 'stopped', review: asked, cause: error.message };
    throw error;
  }
  if (gate.feedback !== undefined) {
    return {
      status: 'stopped',
      review,
      feedback: gate.feedback,
      cause: `Your feedback is in ${keepFeedback(gate.feedback, review, workTree, now())}.`,
    };
  }

  const id = newTransactionId(clock());
  const recorded = recordReview(review, {
    id,
    user: userOf(workTree),
    started_at: startedAt,
    finished_at: now(),
    mode: modeOf(review, gate, options.mode),
    history: gate.history,
    violations: [...gate.violations, ...forcedSave(review, now()), ...lockViolations(workTree, now())],
  });
  const transaction = await runTransaction(workTree, {
    ...request,
    id,
    changes: recorded.changes,
    message: recorded.message,
    privateRecord: recorded.privateRecord,
  });
  const audit = recorded.auditFile ?? privateRecordPath(workTree, id);
  return { status: 'applied', review: withPresentPaths(review), recorded, transaction, audit };
}

function restsOnPrivateWork(paths: readonly string[]): TransactionFailure {
  const detail = `What the plan writes to ${listPaths(paths)} depends on files that are uncommitted, or that git ignores.`;
  const hint = 'Commit or stash that work, or use --allow-dirty to let it in. What git ignores is never let in.';
  return new TransactionFailure('E010', detail, hint);
}

/** Updates the paths of the mentions that are left to check, since their files may have moved. */
function withPresentPaths(review: Review): Review {
  const moved = (place: Place): Place => ({ ...place, file: review.renames.get(place.file) ?? place.file });
  return {
    ...review,
    steps: review.steps.map((step) => ({ ...step, unsure: onePerLine(step.unsure?.map(moved) ?? []) })),
  };
}

function modeOf({ plans }: Review, gate: GateResult, flagged: ElicitationMode | undefined): ElicitationMode {
  if (gate.violations.length > 0) return 'yolo';
  return flagged ?? plans.find(({ plan }) => plan.mode)?.plan.mode ?? 'interactive';
}

function forcedSave(review: Review, timestamp: string): Violation[] {
  if (!addsErrors(review)) return [];
  const errors = review.introduced
    .filter(({ severity }) => severity === 'error')
    .map(({ rule, file }) => `${rule} in ${review.privateWork?.has(file) ? 'an uncommitted file' : file}`);
  const details = `--force-save let ${plural(countOf(review.introduced, 'error'), 'new error')} through: ${[...new Set(errors)].join(', ')}`;
  return [{ timestamp, source: 'flag', violation_type: 'validation_skip', details, sections: [] }];
}
