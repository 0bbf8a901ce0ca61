// The frontmatter of an audit record, as rules/schemas/audit.schema.json describes it. Times are ISO 8601.
import type { EntryKind } from '../../tree/index.js';
import { joinPath } from '../../util/index.js';

export const AUDIT_VERSION = 1;

export type Risk = 'low' | 'medium' | 'high' | 'critical';
export type AnswerSource = 'terminal' | 'plan' | 'flag';
export type ElicitationMode = 'interactive' | 'batch' | 'yolo';
export type Bump = 'none' | 'patch' | 'minor' | 'major';

/** Keep a Changelog's headings, in its order. */
export const CHANGE_TYPES = ['added', 'changed', 'deprecated', 'removed', 'fixed', 'security'] as const;
export type ChangeType = (typeof CHANGE_TYPES)[number];

/** A template section with `elicit: true`, or a step with a checkpoint. */
export interface CoveredSection {
  readonly file: string;
  readonly id: string;
}

/** A checkpoint that a change removes, makes optional or bypasses. */
export interface AuditedLoss extends CoveredSection {
  /** `optional` when the step still stops, but only under a condition. */
  readonly change: 'removed' | 'optional' | 'bypassed';
  /** A clause that follows "The change" or "it". */
  readonly description: string;
}

export interface AuditedOperation {
  readonly op: string;
  /** The one component that it acted on, such as `agent:pm`, or a path. */
  readonly target: string;
  /** What happened to the target, such as `renamed to step-03-personas`. */
  readonly description: string;
  readonly change: ChangeType;
  readonly risk: Risk;
  readonly reason?: string | undefined;
  /** What people who have installed the module must do about it. */
  readonly upgrade?: string | undefined;
  /** The paths of the modules that it changed. The target is in the first; the others only had references updated. */
  readonly modules?: readonly string[] | undefined;
  /** The mentions that it left for a person to judge, as `file:3,17` with their lines. */
  readonly left?: readonly string[] | undefined;
  readonly checkpoints?: readonly AuditedLoss[] | undefined;
  readonly confirmation?: { readonly answer: string; readonly source: AnswerSource } | undefined;
  /** It changed only files that stay out of git, so only the record in the backup has it. */
  readonly private?: true | undefined;
}

export interface ElicitationEntry {
  readonly timestamp: string;
  readonly source: AnswerSource;
  readonly decision: 'proceed';
  /** The operations that the answer is for, counted from 1. */
  readonly operations?: readonly number[] | undefined;
  readonly method?: string | undefined;
  readonly response?: string | undefined;
  readonly by?: string | undefined;
  readonly sections: readonly CoveredSection[];
}

export interface Violation {
  readonly timestamp: string;
  readonly source: AnswerSource;
  /** These come from yolo mode, `--force-save` and `--force-lock`, in that order. */
  readonly violation_type: 'elicitation_bypass' | 'validation_skip' | 'lock_override';
  readonly details: string;
  readonly operations?: readonly number[] | undefined;
  readonly sections: readonly CoveredSection[];
}

export interface FindingCounts {
  readonly errors: number;
  readonly warnings: number;
  readonly notes: number;
}

export interface Validation {
  /** `forced` when new errors were let through. */
  readonly status: 'passed' | 'forced';
  readonly introduced: FindingCounts;
  readonly resolved: FindingCounts;
}

export interface AuditedModule {
  readonly name: string;
  readonly path: string;
  readonly bump?: AuditedBump | undefined;
}

export interface AuditedBump {
  readonly file: string;
  readonly from: string;
  readonly to: string;
  /** Each file and key that took the new version. Absent where that is only the `version` of `file`. */
  readonly places?: readonly { readonly file: string; readonly path: readonly (string | number)[] }[];
}

export interface AuditedFile {
  readonly path: string;
  /** SHA-256, or null where there is no file. */
  readonly before: string | null;
  readonly after: string | null;
  /** Set where that side is a link, whose hash is of its own text, or a submodule. */
  readonly before_kind?: EntryKind | undefined;
  readonly after_kind?: EntryKind | undefined;
  readonly origin?: string | undefined;
  /** Set when the only change to the file was the changelog entry or the version bump. An undo keeps that change. */
  readonly bookkeeping?: true | undefined;
  /** It stays out of git, so only the record in the backup has it. */
  readonly private?: true | undefined;
}

export interface AuditRecord {
  readonly version: typeof AUDIT_VERSION;
  readonly id: string;
  readonly summary: string;
  readonly user: string;
  readonly started_at: string;
  readonly finished_at: string;
  readonly mode: ElicitationMode;
  /** The id of the transaction that this one reverses. */
  readonly undoes?: string | undefined;
  readonly modules: readonly AuditedModule[];
  readonly plans: readonly { readonly file: string; readonly sha256: string }[];
  readonly operations: readonly AuditedOperation[];
  readonly files: readonly AuditedFile[];
  readonly elicitation_history: readonly ElicitationEntry[];
  readonly violation_log: readonly Violation[];
  readonly validation: Validation;
}

export function auditPath(auditFolder: string, id: string): string {
  return joinPath('', `${auditFolder}/${id}.md`);
}

/** `edit-YYYY-MM-DD-HHMM-xxxx`, in UTC. The suffix is the start of `random`, such as a UUID. */
export function transactionId(time: Date, random: string): string {
  const [day, clock = ''] = time.toISOString().split('T');
  return `edit-${day}-${clock.slice(0, 5).replace(':', '')}-${random.slice(0, 4)}`;
}
