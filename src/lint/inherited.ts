// Tells which findings of a later state are old. A change answers for what it breaks, and not for what it brings to light.
import type { Module } from '../formats/index.js';
import {
  editsBetween,
  graphOf,
  type Project,
  type ProjectChange,
  type Reference,
  referenceAt,
  targetOf,
} from '../project/index.js';
import type { Document, Span } from '../syntax/index.js';
import { compareStates } from './compare.js';
import type { Config } from './config.js';
import type { Finding } from './finding.js';
import { lintWithUpstream } from './lint.js';
import type { ModuleResult } from './result.js';
import type { Rule } from './rule.js';

export interface ParentState extends ProjectChange {
  readonly baseConfig: Config;
}

interface LaterState {
  readonly modules: readonly Module[];
  /** One for each of `modules`. */
  readonly results: readonly ModuleResult[];
  readonly lost: Project['lost'];
  /** The configuration changed, so it is the change that decides how old text is judged. */
  readonly reconfigured: boolean;
}

/** The findings whose faults the earlier state had too, whether or not they were reported there. */
export function inheritedFindings(rules: readonly Rule[], later: LaterState, parent: ParentState): Finding[] {
  const { modules, results, lost, reconfigured } = later;
  const { project, base, baseConfig, renames } = parent;
  const earlier = lintWithUpstream(rules, base, baseConfig, base.modules).modules;
  const changed = new Set(parent.changed);
  const origins = new Map([...renames].map(([from, to]) => [to, from]));
  const isLost = (finding: Finding): boolean =>
    lost.has(finding.file) && referenceOf(finding, project, lost.get(finding.file)) !== undefined;

  // A result that was reused is the very same object, and needs no comparing.
  const reused = results.filter((result) => earlier.includes(result));
  const moduleOf = new Map(
    results.flatMap((result, index) =>
      reused.includes(result) ? [] : result.findings.map((finding) => [finding, modules[index] as Module] as const),
    ),
  );
  const candidates = [...moduleOf.keys()].filter((finding) => !isLost(finding));
  const before = earlier
    .flatMap((result) => (reused.includes(result) ? [] : result.findings))
    // A fault in an untouched file is the same fault, however much more it has come to matter.
    .map((old): Finding => (changed.has(old.file) || reconfigured ? old : { ...old, severity: 'error' }));
  const files = { before: base.files, after: project.files };
  const { existing, introduced } = compareStates(before, candidates, renames, [], files, (old) => lineNow(old, parent));
  const isUncovered = (finding: Finding): boolean =>
    (!changed.has(finding.file) && wasOutOfSight(finding.file, moduleOf.get(finding) as Module, parent)) ||
    wasDead(finding, origins.get(finding.file) ?? finding.file, parent);
  return [
    ...reused.flatMap(({ findings }) => findings),
    ...existing,
    ...(reconfigured ? [] : introduced.filter(isUncovered)),
  ];
}

/** Whether the change only made the linter look at a file, by putting a module or an install around it. */
function wasOutOfSight(file: string, judge: Module, { project, base }: ProjectChange): boolean {
  if (!base.files.isFile(file)) return false;
  const isNew = !base.modules.some(({ root }) => root === judge.root);
  return isChecked(base, file) ? isNew && judge.installed : isNew || isChecked(project, file);
}

function isChecked(project: Project, file: string): boolean {
  return (project.moduleOf(file)?.roleOf(file) ?? 'unchecked') !== 'unchecked';
}

/** Whether a finding is about a dead reference that stood on the same line before, and did not resolve then either. */
function wasDead(finding: Finding, oldFile: string, { project, base }: ProjectChange): boolean {
  if (finding.cause === undefined || !base.files.isFile(oldFile) || !isChecked(base, oldFile)) return false;
  const reference = referenceOf(finding, project, graphOf(project).from(finding.file));
  const [before, after] = [base.documents.get(oldFile), project.documents.get(finding.file)];
  if (reference?.resolution.status !== 'missing' || !before || !after) return false;
  const span = editsBetween(after, before).kept(reference);
  const old = span && referenceAt(graphOf(base).from(oldFile), span);
  return span !== undefined && !(old && targetOf(old));
}

/** The reference at whose start a finding stands. */
function referenceOf(finding: Finding, project: Project, among: readonly Reference[] = []): Reference | undefined {
  const document = project.documents.get(finding.file);
  const span = document && startOf(finding, document);
  return among.find(({ start }) => start === span?.start);
}

/** The line on which an old finding's line now stands, if it is unedited. */
function lineNow(old: Finding, { project, base, renames }: ProjectChange): number | undefined {
  const [before, after] = [base.documents.get(old.file), project.documents.get(renames.get(old.file) ?? old.file)];
  const span = before && after && editsBetween(before, after).kept(startOf(old, before));
  return span && after.lines().positionOf(span.start).line;
}

function startOf({ line, column }: Finding, document: Document): Span {
  const start = document.lines().offsetOf({ line, column });
  return { start, end: start + 1 };
}
