import { countOf, type Finding, type LintResult } from '../lint/index.js';
import { plural } from '../util/index.js';

export function titleOf({ rule, name }: Finding): string {
  return `${rule} ${name}`;
}

export function messageWithHint({ message, hint }: Finding): string {
  return hint === undefined ? message : `${message} ${hint}`;
}

export function upstreamInWords({ summary: { upstream } }: LintResult): string {
  if (!upstream) return '';
  return `The files that BMAD's installer wrote have ${plural(upstream, 'finding')}, counted as notes (report with --upstream).`;
}

/** As in "2 errors, 1 note". */
export function severitiesInWords(findings: readonly Finding[], adjective = ''): string {
  return (['error', 'warning', 'note'] as const)
    .filter((severity) => countOf(findings, severity) > 0)
    .map((severity) => plural(countOf(findings, severity), `${adjective}${severity}`))
    .join(', ');
}

/** The counts as a few sentences. */
export function totalsInWords(result: LintResult): string {
  return [countsInWords(result), upstreamInWords(result)].filter(Boolean).join(' ');
}

function countsInWords({ summary, findings, existing }: LintResult): string {
  const { errors, warnings, notes, files } = summary;
  const counts = `${plural(errors, 'error')}, ${plural(warnings, 'warning')} and ${plural(notes, 'note')}`;
  const whole = `${counts} in ${plural(files, 'file')}.`;
  if (existing === undefined) return whole;
  const listed = new Set(findings);
  const older = `${plural(existing.length, 'finding')} from before the change`;
  if (existing.some((finding) => listed.has(finding))) return `${whole} That includes ${older}.`;
  return `This change introduces ${counts}.${existing.length > 0 ? ` That leaves out ${older}.` : ''}`;
}
