import { REASONS } from '../facts/index.js';
import {
  labelOf,
  type Project,
  type Reference,
  type ReferenceKind,
  type Target,
  targetOf,
  usageOf,
} from '../project/index.js';
import type { Occurrence } from '../refactor/index.js';
import { alignColumns, type Colors, groupBy, oneLine, plural, printable } from '../util/index.js';

/** From the most binding to the least. */
const HEADINGS: Readonly<Record<ReferenceKind, string>> = {
  next: 'Next step',
  conditional: 'Conditional step',
  call: 'Call',
  use: 'Use',
  mention: 'Mention',
};

interface Row extends Pick<Reference, 'kind' | 'file' | 'text' | 'evidence' | 'excuses'> {
  /** The module at the other end. */
  readonly module: string | null;
  readonly line: number;
  readonly column: number;
  readonly status: 'found' | 'missing' | 'unverifiable';
  readonly target: string | null;
}

/** One target's entry in the JSON of `refs`. */
export interface UsageReport {
  readonly target: string;
  readonly module: string | null;
  readonly path: string;
  readonly inbound: readonly Row[];
  /** The places that may mean it, which a rename would list and not change. */
  readonly possible: readonly Row[];
  readonly outbound: readonly Row[];
}

export function usageReport(project: Project, target: Target, occurrences: readonly Occurrence[]): UsageReport {
  const moduleAt = (path: string): string | null => project.moduleOf(path)?.name ?? null;
  const rowAt = ({ document, start, end, role, reference }: Occurrence): Row => {
    const [file, module] = [document.path, moduleAt(document.path)];
    if (reference) return rowOf(project, reference, module);
    const place = { file, ...document.lines().positionOf(start), text: oneLine(document.slice({ start, end })) };
    const kind = role === 'registration' ? 'use' : 'mention';
    return { kind, module, ...place, status: 'found', target: target.file ?? target.path, evidence: [], excuses: [] };
  };
  return {
    target: labelOf(target),
    module: target.module?.name ?? null,
    path: target.path || '.',
    inbound: occurrences.filter(({ role }) => role !== 'possible').map(rowAt),
    possible: occurrences.filter(({ role }) => role === 'possible').map(rowAt),
    outbound: usageOf(project, target).outbound.map((reference) => outboundRow(project, reference)),
  };
}

/** A reference with the module that it leads into. */
export function outboundRow(project: Project, reference: Reference): Row {
  const { resolution, file } = reference;
  const moduleAt = (path: string): string | null => project.moduleOf(path)?.name ?? null;
  if (resolution.status === 'found') return rowOf(project, reference, moduleAt(resolution.target));
  if (resolution.status === 'missing')
    return rowOf(project, reference, moduleAt(resolution.expected) ?? moduleAt(file));
  return rowOf(project, reference, resolution.reason === 'absent-module' ? resolution.module : null);
}

export function rowOf(project: Project, reference: Reference, module: string | null): Row {
  const { kind, file, text, start, resolution, evidence, excuses } = reference;
  const position = project.documents.get(file)?.lines().positionOf(start) ?? { line: 1, column: 1 };
  const target = targetOf(reference) ?? null;
  return { kind, module, file, ...position, text, status: resolution.status, target, evidence, excuses };
}

const placeOf = ({ file, line, column }: Row): string => `${printable(file)}:${line}:${column}`;

function whyItCounts({ evidence, status }: Row): string {
  return [...(status === 'found' ? ['it resolves'] : []), ...evidence.map((name) => REASONS[name])].join('; ');
}

/** The dead paths and names that gave no error or warning, under the reasons for that. */
export function prettyUnjudged(rows: readonly Row[], colors: Colors): string {
  const whyExcused = ({ excuses }: Row): string =>
    excuses.map((name) => REASONS[name]).join('; ') || 'nothing shows that it is meant to lead anywhere';
  const sections = [...groupBy(rows, whyExcused)].map(([why, group]) =>
    [
      colors.bold(`Because ${why}:`),
      ...alignColumns(group.map((row) => [`  ${placeOf(row)}`, printable(row.text)])),
    ].join('\n'),
  );
  return [...sections, `Dead paths and names that were excused: ${rows.length}.`].join('\n\n');
}

export function prettyUsage({ target, path, inbound, possible, outbound }: UsageReport, colors: Colors): string {
  const destination = (row: Row): string => {
    if (row.status === 'missing') return colors.red(`${printable(row.text)} (broken)`);
    return printable(row.target ?? `${row.text} (its module is not in the project)`);
  };
  const section = (title: string, rows: readonly Row[], last: (row: Row) => string): string =>
    [
      colors.bold(`${title}: ${plural(rows.length, 'reference')}`),
      ...grouped(rows, (row) => `${last(row)}  ${colors.dim(`(${whyItCounts(row)})`)}`),
    ].join('\n');
  return [
    colors.underline(printable(target === path ? path : `${target} (${path})`)),
    section('Referred to by', inbound, (row) => colors.dim(printable(row.text))),
    ...(possible.length > 0
      ? [
          [
            colors.bold(`May be meant by: ${plural(possible.length, 'mention')}`),
            ...alignColumns(possible.map((row) => [`    ${placeOf(row)}`, colors.dim(printable(row.text))])),
          ].join('\n'),
        ]
      : []),
    section('Refers to', outbound, destination),
  ].join('\n\n');
}

function grouped(rows: readonly Row[], last: (row: Row) => string): string[] {
  return Object.entries(HEADINGS).flatMap(([kind, heading]) => {
    const ofKind = rows.filter((row) => row.kind === kind);
    return [...groupBy(ofKind, (row) => row.module)].flatMap(([module, group]) => [
      `  ${heading}, ${module === null ? 'outside the modules' : `module ${printable(module)}`}`,
      ...alignColumns(group.map((row) => [`    ${placeOf(row)}`, last(row)])),
    ]);
  });
}
