import { groupBy } from '../util/collections.js';
import type { Finding } from './finding.js';

export interface Comparison {
  readonly introduced: readonly Finding[];
  /** Findings of the later state that the earlier one had too. */
  readonly existing: readonly Finding[];
  readonly resolved: readonly Finding[];
}

/**
 * Tells a change's own findings from older ones. A finding keeps its identity when its line moves or its file is renamed.
 * @param renames Old path to new path.
 */
export function compareStates(
  before: readonly Finding[],
  after: readonly Finding[],
  renames: ReadonlyMap<string, string> = new Map(),
): Comparison {
  const identity = (finding: Finding, file: string): string =>
    [finding.rule, finding.severity, file, finding.subject].join('\0');
  const earlier = groupBy(before, (finding) => identity(finding, renames.get(finding.file) ?? finding.file));
  const matched = new Set<Finding>();
  for (const [key, later] of groupBy(after, (finding) => identity(finding, finding.file))) {
    const candidates = new Set(later);
    for (const old of earlier.get(key) ?? []) {
      // When a fault is repeated, the copy nearest to where it used to be is taken for the old one.
      const twin = nearestLine(candidates, old.line);
      if (!twin) break;
      candidates.delete(twin);
      matched.add(old).add(twin);
    }
  }
  return {
    introduced: after.filter((finding) => !matched.has(finding)),
    existing: after.filter((finding) => matched.has(finding)),
    resolved: before.filter((finding) => !matched.has(finding)),
  };
}

function nearestLine(findings: Iterable<Finding>, line: number): Finding | undefined {
  let best: Finding | undefined;
  for (const finding of findings) {
    if (best && Math.abs(finding.line - line) > Math.abs(best.line - line)) break;
    if (!best || Math.abs(finding.line - line) < Math.abs(best.line - line)) best = finding;
  }
  return best;
}
