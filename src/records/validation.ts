import type { Comparison } from '../lint/compare.js';
import type { Finding } from '../lint/finding.js';
import { countOf } from '../lint/result.js';
import type { FindingCounts, Validation } from './audit.js';

/** For a change that is going ahead, so any new error was forced through. */
export function validationOf({ introduced, resolved }: Pick<Comparison, 'introduced' | 'resolved'>): Validation {
  const counts = countsOf(introduced);
  return { status: counts.errors > 0 ? 'forced' : 'passed', introduced: counts, resolved: countsOf(resolved) };
}

function countsOf(findings: readonly Finding[]): FindingCounts {
  return {
    errors: countOf(findings, 'error'),
    warnings: countOf(findings, 'warning'),
    notes: countOf(findings, 'note'),
  };
}
