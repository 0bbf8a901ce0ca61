import {
  labelOf,
  type Project,
  plainTarget,
  type Reference,
  type Target,
  targetOf,
  usageOf,
} from '../project/index.js';
import type { Occurrence, Value } from '../refactor/index.js';
import { oneLine } from '../util/index.js';

export interface Row extends Pick<Reference, 'kind' | 'file' | 'text' | 'evidence' | 'excuses'> {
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
    const kind = role === 'registration' || role === 'reference' ? 'use' : 'mention';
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

/** The same for a setting or a key, which refers to nothing itself. */
export function valueReport(project: Project, { label, file, occurrences }: Value): UsageReport {
  return { ...usageReport(project, plainTarget(project, file, 'file'), occurrences), target: label, outbound: [] };
}

export function rowOf(project: Project, reference: Reference, module: string | null): Row {
  const { kind, file, text, start, resolution, evidence, excuses } = reference;
  const position = project.documents.get(file)?.lines().positionOf(start) ?? { line: 1, column: 1 };
  const target = targetOf(reference) ?? null;
  return { kind, module, file, ...position, text, status: resolution.status, target, evidence, excuses };
}
