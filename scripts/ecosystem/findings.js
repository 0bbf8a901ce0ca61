// The reports on whole runs: precision, the findings that await a label, and the difference between two builds.
import { draw, groupBy, placeOf, precisionOf } from './data.js';

const LOUD = ['error', 'warning'];

export const percent = (share) => `${Math.round(100 * share)}%`;
export const describe = (finding) => `${finding.severity} ${finding.basis} ${placeOf(finding)}`;

function figure(labelled) {
  const { real, all, repositories, mean } = precisionOf(labelled);
  if (all === 0) return 'no labels';
  return `${real} of ${all} real (${percent(real / all)}), mean ${percent(mean)}, repositories ${repositories}`;
}

function section(title, lines) {
  if (lines.length > 0) console.log(`${title}\n${lines.map((line) => `  ${line}\n`).join('')}`);
}

/** The errors and the warnings that stand for each repository. */
const sampleOf = (findings, severity) => draw(findings.filter((finding) => finding.severity === severity));

export function withVerdicts(findings, labels) {
  const verdicts = new Map(labels.map((label) => [placeOf(label), label.verdict]));
  return findings.map((finding) => ({ ...finding, verdict: verdicts.get(placeOf(finding)) }));
}

export function printPrecision(findings, labels) {
  const labelled = findings.filter(({ verdict }) => verdict);
  const classes = groupBy(labelled, ({ severity, rule, basis }) => `${severity} ${rule} ${basis}`);
  section('By class', [...classes].map(([name, own]) => `${name.padEnd(44)} ${figure(own)}`).sort());
  const wrong = labelled.filter(({ severity, verdict }) => severity !== 'note' && verdict !== 'real');
  section('Wrong errors and warnings', wrong.map((finding) => `${describe(finding)} ${finding.verdict}`).sort());
  const reported = new Set(findings.map(placeOf));
  const lost = labels.filter((label) => label.verdict === 'real' && !reported.has(placeOf(label)));
  section('Real faults that are not reported at all', lost.map(placeOf));
  const unlabelled = findings.filter(({ severity, verdict }) => severity === 'error' && !verdict);
  const groups = groupBy(unlabelled, ({ repository, rule, basis }) => `${repository} ${rule} ${basis}`);
  section(
    'Unlabelled errors',
    [...groups.values()].map(
      ([first, ...rest]) => describe(first) + (rest.length > 0 ? ` and ${rest.length} more` : ''),
    ),
  );
  section(
    'The sample of each repository',
    LOUD.map((severity) => {
      const sample = sampleOf(findings, severity);
      const judged = sample.filter(({ verdict }) => verdict);
      return `${severity}s: ${figure(judged)}; ${sample.length - judged.length} unlabelled`;
    }),
  );
}

/** The sample's findings that have no label yet, and up to `notes` notes of each class from each repository. */
export function awaitingLabels(findings, notes) {
  const quiet = findings.filter(({ severity }) => severity === 'note');
  return [
    ...LOUD.flatMap((severity) => sampleOf(findings, severity)),
    ...[...groupBy(quiet, ({ rule, basis }) => `${rule} ${basis}`).values()].flatMap((own) => draw(own, notes)),
  ].filter(({ verdict }) => !verdict);
}

/** The labels, each with the basis and severity that this build gives its finding. */
export function regraded(labels, findings) {
  const reported = new Map(findings.map((finding) => [placeOf(finding), finding]));
  return labels.map((label) => {
    const { basis = '-', severity = '-' } = reported.get(placeOf(label)) ?? {};
    return { ...label, basis, severity };
  });
}

export function printDifference(before, after) {
  const loud = (findings) => findings.filter(({ severity }) => severity !== 'note');
  const keyOf = (finding) => `${finding.severity} ${placeOf(finding)}`;
  const only = (these, those) => {
    const known = new Set(those.map(keyOf));
    return loud(these).filter((finding) => !known.has(keyOf(finding)));
  };
  const sides = { Added: only(after, before), Removed: only(before, after) };
  for (const [title, findings] of Object.entries(sides)) {
    section(title, findings.map((finding) => `${describe(finding)} ${finding.verdict ?? 'unlabelled'}`).sort());
  }
  for (const [title, findings] of Object.entries(sides)) {
    const counts = [...groupBy(findings, ({ verdict }) => verdict ?? 'unlabelled')];
    console.log(`${title}: ${counts.map(([verdict, own]) => `${own.length} ${verdict}`).join(', ') || 'none'}`);
  }
}
