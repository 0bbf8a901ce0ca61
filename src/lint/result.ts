import type { Layout } from '../formats/public-types.js';
import type { IntentionalLoop } from '../project/public-types.js';
import type { Finding, Severity } from './finding.js';

export interface ModuleResult {
  readonly name: string;
  readonly path: string;
  readonly layout: Layout;
  readonly installed: boolean;
  /** The share of applicable compliance checks that passed, from 0 to 100. */
  readonly score: number;
  /** How many of its files were checked. */
  readonly files: number;
  readonly findings: readonly Finding[];
  readonly intentionalLoops: readonly IntentionalLoop[];
}

export interface Summary {
  readonly errors: number;
  readonly warnings: number;
  readonly notes: number;
  readonly files: number;
  /** How many of the notes are in upstream's files, if any are. */
  readonly upstream?: number;
  /** Only when a change is checked: how many findings were there before it. */
  readonly existing?: number;
}

export interface LintResult {
  /** By file, then position. */
  readonly findings: readonly Finding[];
  readonly modules: readonly ModuleResult[];
  readonly summary: Summary;
  /** Only when a change is checked: the findings that were there before it. With `--all` they are in `findings` too. */
  readonly existing?: readonly Finding[];
}

export function countOf(findings: readonly Finding[], severity: Severity): number {
  return findings.filter((finding) => finding.severity === severity).length;
}

/**
 * The score measures good practice, so a high one would mislead beside an error, or where the installer drops a part of
 * the module. An installed module's score is not its user's to raise.
 */
export function scoreToShow(
  { score, installed, findings }: ModuleResult,
  existing: readonly Finding[] = [],
): number | undefined {
  const isInTheWay = ({ severity, rule }: Finding): boolean =>
    severity === 'error' || (severity === 'warning' && rule.startsWith('INS-'));
  return installed || findings.some(isInTheWay) || existing.some(isInTheWay) ? undefined : score;
}

/** Reports for people only count these notes, unless the user asks to list notes. */
export function isUpstreamNote({ upstream, severity }: Finding): boolean {
  return upstream === true && severity === 'note';
}

export function summarise(findings: readonly Finding[], modules: readonly ModuleResult[]): Summary {
  const upstream = findings.filter(isUpstreamNote).length;
  return {
    errors: countOf(findings, 'error'),
    warnings: countOf(findings, 'warning'),
    notes: countOf(findings, 'note'),
    files: modules.reduce((sum, module) => sum + module.files, 0),
    ...(upstream > 0 && { upstream }),
  };
}
