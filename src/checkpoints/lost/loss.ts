import type { Span } from '../../syntax/index.js';
import type { AuditedLoss } from '../audit/audit.js';

/** `file` is that of the step, or of the hand-off that bypasses it. `id` is the name of the step. */
export interface LostCheckpoint extends AuditedLoss {
  readonly oldFile: string;
  readonly span: Span | undefined;
  /** It is a section of a template, and not a step. */
  readonly isSection?: true;
}

/** The fields of a loss that go into audit records and JSON output. */
export function lossAsData({ change, file, id, description }: LostCheckpoint): AuditedLoss {
  return { change, file, id, description };
}

const MAX_NAMED = 3;

export function listed(names: readonly string[]): string {
  const more = names.length - MAX_NAMED;
  return names.slice(0, MAX_NAMED).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
