// Plans a rename whose changes the editor applies. Asking for it in the editor counts as the confirmation.

import { type Review, reviewPlans } from '../../engine/index.js';
import type { Config } from '../../lint/index.js';
import { labelOf, type Project, type Target, targetAt, targetOf, usageOf } from '../../project/index.js';
import { Draft, newErrors, type Operation, type PlannedChanges, valueAt } from '../../refactor/index.js';
import type { Document, Span, TextEdit } from '../../syntax/index.js';
import { type ChangeSet, sameBytes } from '../../tree/index.js';
import { baseName, extensionOf, folderOf, isWithin, joinPath, loadDiff, plural, UserError } from '../../util/index.js';
import { symbolAt } from './symbols.js';

type Move = readonly [from: string, to: string];

export interface Renaming {
  /** The edits, which use the files' current names. */
  readonly edits: readonly { readonly document: Document; readonly edits: readonly TextEdit[] }[];
  /** The moves of files and folders, to be made in this order after the edits. */
  readonly moves: readonly Move[];
  /** What the user should be told, a sentence each. */
  readonly notes: readonly string[];
  /** The same work as a change set. */
  readonly changes: ChangeSet;
}

const NOTHING: Renaming = { edits: [], moves: [], notes: [], changes: [] };
const USE_A_PLAN = 'Write it as a plan, and run `bmad-lint apply-plan`.';
const PLACE = 'editor';
const MAX_LISTED = 5;

/** Something that can be renamed, as a plan would name it. */
interface Renamed extends Pick<Operation, 'target' | 'module'> {
  readonly name: string;
}

/** The component, file, folder, setting or key that is named at a place. */
export function renamedAt(
  project: Project,
  config: Config,
  document: Document,
  offset: number,
): (Span & Renamed) | undefined {
  const found = valueAt({ draft: new Draft(project), config }, document, offset);
  if (found) {
    const { kind, prefix, name, module } = found.value;
    return { start: found.start, end: found.end, name, target: `${kind}:${prefix}${name}`, module: module.root || '.' };
  }
  const symbol = symbolAt(project, document, offset);
  if (!symbol) return undefined;
  const { start, end } = symbol;
  const renamed = (target: Target): Span & Renamed => ({ start, end, name: target.name, ...selectorOf(target) });
  if (symbol.kind === 'declared name') return renamed(symbol.target);
  if (symbol.kind !== 'reference' || symbol.reference.notation === 'anchor')
    throw new UserError("A heading, a workflow's own variable and a setting of BMAD's cannot be renamed.");
  const path = targetOf(symbol.reference);
  if (path === undefined) throw new UserError(`${symbol.reference.text} leads to nothing in this project.`);
  return renamed(targetAt(project, path));
}

export function planRename(project: Project, config: Config, { name, target, module }: Renamed, to: string): Renaming {
  if (to === name) return NOTHING;
  const planned = checkedPlan(project, config, [{ op: 'rename', target, to, ...(module && { module }) }]);
  return renamingOf(planned, planned.renames);
}

/**
 * Names a workflow by its name if possible. Renaming it by path would not change a name that differs from its folder's.
 */
function selectorOf(target: Target): Pick<Operation, 'target' | 'module'> {
  const isByName =
    target.kind === 'workflow' && target.module.workflows.filter(({ name }) => name === target.name).length === 1;
  return isByName ? { target: labelOf(target), module: target.module.root || '.' } : { target: target.path || '.' };
}

/** The edits that must be made before the editor carries out its own moves. */
export function planMoves(project: Project, config: Config, asked: readonly Move[]): Renaming {
  const moves = asked.filter(([from]) => isConnected(project, from));
  if (moves.length === 0) return NOTHING;
  const planned = checkedPlan(
    project,
    config,
    moves.flatMap((move) => operationsFor(project, move)),
  );
  for (const [from, to] of moves) {
    const [file = from] = project.files.below(from);
    const landing = planned.draft.pathNow(file);
    if (!isWithin(landing, to)) throw new UserError(`A plan would put ${file} at ${landing}.`, USE_A_PLAN);
  }
  // The planner may rename a file inside a folder that moves, and that has to happen while the folder is still there.
  const backwards = moves.map(([from, to]): Move => [to, from]);
  const others = [...planned.renames].map(([from, to]): Move => [from, pathAfter(backwards, to)]);
  return renamingOf(planned, new Map(others.filter(([from, to]) => from !== to)), moves);
}

/** Most files that are moved in a repository have nothing to do with BMAD. */
function isConnected(project: Project, path: string): boolean {
  if (!project.files.exists(path)) return false;
  const target = targetAt(project, path);
  if (target.kind !== 'file' && target.kind !== 'folder') return true;
  const { inbound, outbound } = usageOf(project, target);
  return inbound.length + outbound.length > 0;
}

function operationsFor(project: Project, [from, to]: Move): Operation[] {
  const renameAt = (target: string): Operation => ({ op: 'rename', target, to: baseName(to) });
  if (folderOf(from) === folderOf(to)) return [renameAt(from)];
  const isWhole = project.files.isFile(from) && extensionOf(from) !== '' && extensionOf(from) === extensionOf(to);
  if (isWhole) return [{ op: 'move', target: from, to }];
  const move: Operation = { op: 'move', target: from, to: folderOf(to) || '.' };
  return baseName(from) === baseName(to) ? [move] : [move, renameAt(joinPath(folderOf(to), baseName(from)))];
}

/** Refuses all that `apply-plan` would refuse, or would stop for at the gate. */
function checkedPlan(project: Project, config: Config, operations: readonly Operation[]): PlannedChanges {
  const plan = {
    file: PLACE,
    sha256: '',
    plan: { operations, bump: 'none' as const },
    places: operations.map(() => PLACE),
  };
  let planned: Review;
  try {
    planned = reviewPlans(project, config, [plan]);
  } catch (error) {
    throw error instanceof UserError ? new UserError(error.message.replace(`${PLACE}: `, ''), error.hint) : error;
  }
  const causes = planned.stops.flatMap((stop) => stop.causes);
  if (causes.length > 0)
    throw new UserError(`This rename needs an answer at the elicitation gate: ${causes.join('; ')}.`, USE_A_PLAN);
  const [error] = newErrors(planned);
  if (error) throw new UserError(`This rename would add an error in ${error.file}: ${error.message}`);
  return planned;
}

/** @param made The moves that the editor makes itself. */
function renamingOf(
  planned: PlannedChanges,
  renames: ReadonlyMap<string, string>,
  made: readonly Move[] = [],
): Renaming {
  const { draft, changes, steps } = planned;
  const arrivals = new Set(planned.renames.values());
  const edits = changes.flatMap(({ path, before, after }) => {
    if (before === undefined && arrivals.has(path)) return [];
    const now = planned.renames.get(path) ?? path;
    const isKept = before !== undefined && (after !== undefined || now !== path);
    if (isKept && sameBytes(before, draft.entry(now)?.bytes)) return [];
    const [document, wanted] =
      isKept && !draft.kindOf(now) ? [draft.base.documents.get(path), draft.readable(now)] : [];
    if (!document || !wanted) throw new UserError(`This rename would make, remove or relink ${path}.`, USE_A_PLAN);
    return [{ document, edits: changedLines(document.text, wanted.text) }];
  });
  const unsure = steps.flatMap((step) => step.unsure ?? []).map(({ file, line }) => `${file}:${line}`);
  const listed = unsure.slice(0, MAX_LISTED).join(', ') + (unsure.length > MAX_LISTED ? ' and more' : '');
  const left =
    unsure.length > 0 ? [`Left as it is: ${plural(unsure.length, 'mention')} that may mean it, at ${listed}.`] : [];
  const notes = [...steps.flatMap((step) => step.notes ?? []), ...left];
  return { edits, moves: asFolderMoves(planned, renames, made), notes, changes };
}

/** Moving a folder's files one by one would leave the folder behind, with whatever git ignores in it. */
function asFolderMoves({ draft }: PlannedChanges, renames: ReadonlyMap<string, string>, made: readonly Move[]): Move[] {
  const moves: Move[] = [];
  for (const [file, wanted] of renames) {
    const [from, to] = [file.split('/'), wanted.split('/')];
    for (let below = Math.min(from.length, to.length) - 1; below >= 0; below -= 1) {
      const [old, next] = [from, to].map((parts) => parts.slice(0, parts.length - below).join('/')) as [string, string];
      const here = pathAfter(moves, old);
      const isVacated = !draft.files.exists(old) && !draft.base.files.exists(next);
      const isFree = !made.some(([path]) => isWithin(path, old)) && !moves.some(([, path]) => isWithin(path, next));
      if (here !== next && (below === 0 || (isVacated && isFree))) moves.push([here, next]);
    }
  }
  return moves;
}

export function pathAfter(moves: readonly Move[], path: string): string {
  return moves.reduce((now, [from, to]) => (isWithin(now, from) ? to + now.slice(from.length) : now), path);
}

/** Only the lines that differ are replaced, so that the cursor and marks on the others stay. */
function changedLines(before: string, after: string): TextEdit[] {
  const edits: TextEdit[] = [];
  let at = 0;
  for (const { value, added, removed } of loadDiff().diffLines(before, after)) {
    const end = added ? at : at + value.length;
    if (added || removed) {
      const last = edits.at(-1)?.end === at ? edits.pop() : undefined;
      edits.push({ start: last?.start ?? at, end, text: (last?.text ?? '') + (added ? value : '') });
    }
    at = end;
  }
  return edits;
}
