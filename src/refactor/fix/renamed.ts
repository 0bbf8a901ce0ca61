// Suggests fixes for the references that a change broke by renaming a file.

import { isUpstream, stepAt } from '../../formats/index.js';
import { adviceOf, type Finding } from '../../lint/index.js';
import {
  graphOf,
  type NameReference,
  type PathReference,
  type Project,
  type ProjectChange,
  type Reference,
  targetOf,
} from '../../project/index.js';
import { isSameFile } from '../../tree/index.js';
import { baseName, extensionOf, folderOf, stemOf, suggest, unique } from '../../util/index.js';
import { movedPath } from '../restructure/moved-path.js';
import { Moves } from '../restructure/moves.js';
import { withSuccessors } from './upgraded.js';

/** Any other character may need quoting or escaping where the reference stands. */
const PLAIN = /[\p{L}\p{N}_./{}-]/u;

type Renames = Pick<ProjectChange, 'project' | 'base' | 'renames'>;

/** Gives each finding about a renamed thing its new spelling: as a fix where that is certain, else as a hint. */
export function withRenameFixes(findings: readonly Finding[], change: Renames): readonly Finding[] {
  return withSuccessors(withMovedFiles(findings, change), change.project, () => change.base);
}

function withMovedFiles(findings: readonly Finding[], change: Renames): readonly Finding[] {
  if (change.renames.size === 0) return findings;
  const oldPaths = new Map([...change.renames].map(([from, to]) => [to, from]));
  return findings.map((finding) => {
    const reference = brokenAt(finding, change.project);
    const successor = reference && successorOf(reference, oldPaths.get(finding.file) ?? finding.file, change);
    if (!successor) return finding;
    const { text, isCertain } = successor;
    const { fix: _, suggestion: __, ...rest } = finding;
    if (!isCertain || isUpstream(change.project, finding.file))
      return finding.fix?.edits[0]?.text === text ? finding : { ...rest, ...adviceOf(suggest(text)) };
    const { line, column, endLine, endColumn } = finding;
    const fix = { description: `Change to ${text}`, edits: [{ line, column, endLine, endColumn, text }] };
    return { ...rest, hint: `After the rename it is ${text}.`, fix };
  });
}

function brokenAt(finding: Finding, project: Project): Reference | undefined {
  const lines = project.documents.get(finding.file)?.lines();
  const [start, end] = [finding, { line: finding.endLine, column: finding.endColumn }].map((at) => lines?.offsetOf(at));
  return graphOf(project)
    .from(finding.file)
    .find((each) => each.start === start && each.end === end && each.resolution.status === 'missing');
}

function successorOf(
  reference: Reference,
  oldFile: string,
  change: Renames,
): { text: string; isCertain: boolean } | undefined {
  const { project, base } = change;
  if (reference.notation === 'anchor' || reference.resolution.status !== 'missing') return undefined;
  const earlier = graphOf(base)
    .from(oldFile)
    .find((each) => each.text === reference.text && each.notation === reference.notation && targetOf(each));
  const from = (earlier && targetOf(earlier)) ?? reference.resolution.expected;
  const to = base.files.exists(from) ? placeNow(from, change) : undefined;
  if (to === undefined) return undefined;
  const moves = new Moves([
    [oldFile, reference.file],
    [from, to],
  ]);
  const { origin } = (earlier ?? reference) as Partial<PathReference>;
  const text =
    reference.notation === 'name'
      ? nameNow(reference, to, project)
      : movedPath({ ...reference, file: oldFile, origin }, { status: 'found', target: from }, moves, project);
  if (text === undefined || text === reference.text) return undefined;
  const isCertain =
    (from === to || base.files.isFolder(from) || isSameFile(base.tree, from, project.tree, to)) &&
    [...text].every((character) => PLAIN.test(character) || reference.text.includes(character)) &&
    !breaksOrder(reference, from, to, project);
  return { text, isCertain };
}

/** Where a path is after the change. A folder has moved if all its remaining files went to the same place. */
function placeNow(path: string, { project, base, renames }: Renames): string | undefined {
  if (renames.has(path)) return renames.get(path);
  if (project.files.exists(path)) return path;
  const places = base.files.below(path).flatMap((file) => {
    const [inside, to] = [file.slice(path.length), renames.get(file)];
    return to?.endsWith(inside) ? [to.slice(0, -inside.length)] : [];
  });
  return unique(places).length === 1 ? places[0] : undefined;
}

function nameNow({ names, text }: NameReference, file: string, project: Project): string | undefined {
  if (names === 'resource') return extensionOf(text) === '' ? stemOf(file) : baseName(file);
  const module = project.moduleOf(file);
  const components = module && { agent: module.agents, workflow: module.workflows, skill: module.skills }[names];
  return components?.find((component) => component.file === file)?.name;
}

/**
 * Whether following the rename would skip a step or go backwards. After renumbering, the old next step may no longer be
 * next.
 */
function breaksOrder({ kind, file }: Reference, from: string, to: string, project: Project): boolean {
  const { number } = stepAt(to);
  if (kind !== 'next' || number === undefined || number === stepAt(from).number) return false;
  const own = (folderOf(file) === folderOf(to) ? stepAt(file).number : undefined) ?? -1;
  const numbers = project.files.children(folderOf(to)).flatMap((path) => stepAt(path).number ?? []);
  return number <= own || numbers.some((other) => own < other && other < number);
}
