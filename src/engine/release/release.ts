import type { Violation } from '../../checkpoints/index.js';
import { countOf } from '../../lint/index.js';
import { Project } from '../../project/index.js';
import { type Verdict, validateChange } from '../../refactor/index.js';
import {
  inert,
  type LockedWorkTree,
  type LockOptions,
  lockViolations,
  newTransactionId,
  recordChanges,
  refuseDuringMerge,
  runTransaction,
  type TransactionResult,
  userOf,
  validationOf,
  withLock,
} from '../../transaction/index.js';
import { withChanges } from '../../tree/index.js';
import { plural, unique } from '../../util/index.js';
import { loadForPlans } from '../load.js';
import { type PlannedRelease, type PlannedVersion, planRelease, type ReleaseChoice } from './plan-release.js';

export type { PlannedVersion };

export interface ReleaseOptions extends ReleaseChoice {
  readonly dryRun?: boolean;
  /** Accepts a version that hides a breaking change. */
  readonly yes?: boolean;
  readonly forceSave?: boolean;
  /** The commit's subject. */
  readonly message?: string | undefined;
  readonly lock?: LockOptions;
  readonly clock: () => Date;
}

/** Only `applied` has written anything. Failures are thrown. */
export type ReleaseResult = PlannedRelease & { readonly verdict?: Verdict } & (
    | { readonly status: 'unchanged' | 'dry-run' | 'refused' | 'needs-answers' }
    | { readonly status: 'applied'; readonly transaction: TransactionResult; readonly audit: string | undefined }
  );

/** Raises the versions and dates the changelogs as one transaction, or says why not. */
export function release(options: ReleaseOptions): Promise<ReleaseResult> {
  if (options.dryRun) return carryOut(options, undefined);
  return withLock(options.root, options.lock ?? {}, (workTree) => {
    refuseDuringMerge(workTree);
    return carryOut(options, workTree);
  });
}

async function carryOut(options: ReleaseOptions, workTree: LockedWorkTree | undefined): Promise<ReleaseResult> {
  const { root, config, clock } = options;
  const started = clock();
  const before = loadForPlans(root, config, []);
  const planned = await planRelease(before, options, started.toISOString().slice(0, 10));
  const { changes, versions, ignored } = planned;
  if (changes.length === 0) return { ...planned, status: 'unchanged' };
  const after = new Project(withChanges(before.tree, changes), config, {
    requested: before.requested,
    similar: before,
  });
  const verdict = validateChange(before, after, config);
  const errors = countOf(verdict.introduced, 'error');
  if (errors > 0 && !options.forceSave) return { ...planned, verdict, status: 'refused' };
  if (!workTree) return { ...planned, verdict, status: 'dry-run' };
  if (versions.some((each) => each.hidesBreaking) && !options.yes)
    return { ...planned, verdict, status: 'needs-answers' };

  const released = versions.filter(({ to }) => to !== undefined);
  const named = released.map(({ name, to }) => (versions.length > 1 ? `${name} ${to}` : `${to}`));
  const summary = options.message ?? `chore(release): ${inert(unique(named).join(', '))}`;
  const timestamp = clock().toISOString();
  const details = `--force-save let through ${plural(errors, 'new error')}`;
  const forced: Violation = { timestamp, source: 'flag', violation_type: 'validation_skip', details, sections: [] };
  const facts = {
    id: newTransactionId(started),
    summary,
    user: userOf(workTree),
    started_at: started.toISOString(),
    finished_at: timestamp,
    mode: 'interactive',
    plans: [],
    elicitation_history: [],
    violation_log: [...lockViolations(workTree, timestamp), ...(errors > 0 ? [forced] : [])],
    validation: validationOf(verdict),
  } as const;
  const modules = released.flatMap((each) => each.modules);
  const operations = released.flatMap(operationsOf);
  const recorded = recordChanges({
    tree: before.tree,
    changes,
    modules: modules.map((module) => ({ name: module.name, root: module.root, versionPlaces: [] })),
    operations,
    settings: config.plans,
    facts,
    subject: summary,
    whole: { isPrivate: (path) => ignored.has(path), modules: [], operations, facts },
  });
  const transaction = await runTransaction(workTree, {
    id: facts.id,
    changes: recorded.changes,
    message: recorded.message,
    privateRecord: recorded.privateRecord,
    mode: options.commit === false ? 'stage' : 'commit',
    allowDirty: options.allowDirty,
  });
  return { ...planned, verdict, status: 'applied', transaction, audit: recorded.auditFile };
}

/** They name no changed module, so that neither the release nor its undo gets a changelog entry. */
function operationsOf({ modules, to, hidesBreaking }: PlannedVersion) {
  return modules.map(
    ({ name }) =>
      ({
        op: 'release',
        target: `module:${name}`,
        description: `released as ${to}`,
        change: 'changed',
        risk: hidesBreaking ? 'medium' : 'low',
        confirmation: hidesBreaking ? ({ answer: '--yes', source: 'flag' } as const) : undefined,
        modules: [],
      }) as const,
  );
}
