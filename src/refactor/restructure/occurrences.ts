// Where a target's name or path stands outside it. `refs`, Find References and `remove` ask this, and it is answered
// by the same search that a rename makes, so they cannot disagree.
import { isBinding } from '../../facts/index.js';
import { isFileList, isHelpFile, isPluginFile, isTeamFile, kindListedIn, SKILL_MANIFEST } from '../../formats/index.js';
import { extentOf, type Project, type Reference, type Target, targetOf, usageOf } from '../../project/index.js';
import { cellOf, type Document, itemsAt, nodeAt, type Span, stringAt } from '../../syntax/index.js';
import { baseName, compareText, folderOf, groupBy, isWithin, joinPath } from '../../util/index.js';
import type { SearchContext } from '../operation.js';
import { findStepEdits } from '../steps/rename.js';
import { type Cut, type Cuttable, cutAt, cutCells, cutFromCell } from './cuts.js';
import { pathsIn } from './follow-paths.js';
import { holdsAgentTables, listedPath, rosterRows } from './installed.js';
import { installedPath } from './moved-path.js';
import { bareName, type Move } from './moves.js';
import { findPathEdits } from './relocate.js';
import { findModuleEdits } from './rename-module.js';
import { findUnitEdits } from './rename-unit.js';
import { canReferTo, Rewrite } from './rewrite.js';
import { namedPlaces, nested, type Unit, unitOf } from './unit.js';

const OWN_HELP_COLUMN = /^(?:skill|workflow-file|command)$/;
const AGENT_HELP_COLUMN = /^agent(?:-|$)/;
/** Added to a name to get one that nothing has. */
const UNUSED = '-as-if-renamed';

export interface Occurrence extends Cuttable, Span {
  /**
   * - `registration`: only says that the target exists.
   * - `reference`: depends on it.
   * - `mention`: means it, and nothing depends on that. A rename rewrites it.
   * - `possible`: may mean it. A rename lists it.
   */
  readonly role: 'registration' | 'reference' | 'mention' | 'possible';
  /** Where the linter sees one there. */
  readonly reference?: Reference;
}

/**
 * In the order of the files and their text.
 * @param companions Other files and folders that are to count as parts of the target.
 */
export function occurrencesOf(
  context: SearchContext,
  target: Target,
  companions: readonly string[] = [],
): Occurrence[] {
  const { project } = context.draft;
  const unit = unitOf(project, target);
  const places = target.kind === 'module' ? [] : [...(unit?.parts ?? [target.path]), ...companions];
  const isOwn = extentOf(project, target);
  const inbound = usageOf(project, target).inbound.flatMap((reference) => {
    const document = context.draft.readable(reference.file);
    return document ? [occurrenceAt(project, document, reference)] : [];
  });
  const all = [...pointersInto(context, places, unit), ...inbound, ...mentionsOf(context, target, unit)].filter(
    ({ document: { path } }) => !isOwn(path) && !places.some((place) => isWithin(path, place)),
  );
  // The better informed come first, and win where two overlap.
  return [...groupBy(all, ({ document }) => document.path)]
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([, group]) => withoutOverlaps(group).sort((a, b) => a.start - b.start));
}

function withoutOverlaps(occurrences: readonly Occurrence[]): Occurrence[] {
  const kept: Occurrence[] = [];
  for (const one of occurrences) if (!kept.some(({ start, end }) => start < one.end && one.start < end)) kept.push(one);
  return kept;
}

/** The references and the rows that lead into `places`, which make up `unit` if they are one. */
export function pointersInto(context: SearchContext, places: readonly string[], unit: Unit | undefined): Occurrence[] {
  const { project } = context.draft;
  const isInside = (path: string | undefined): boolean => places.some((place) => isWithin(path ?? '..', place));
  const search = new Rewrite(context, [], [...places.map(bareName), ...(unit ? [unit.name] : [])]);
  const spellings = places.flatMap((place) => [place, installedPath(project, place), listedPath(project, place)]);
  const isListed = (path: string | undefined): boolean =>
    spellings.some((spelling) => spelling !== undefined && isWithin(path ?? '..', spelling));
  return search.documents
    .filter(({ path }) => !isInside(path))
    .flatMap((document) => {
      const isReader = canReferTo(project, document.path, project.moduleOf(places[0] ?? ''));
      if (isFileList(document.path)) return isReader ? fileListEntries(document, isListed) : [];
      const references = [...new Set([...search.referencesIn(document), ...pathsIn(search, document)])];
      return [
        ...references.filter((each) => isInside(targetOf(each))).map((each) => occurrenceAt(project, document, each)),
        ...(unit ? rosterEntries(project, document, unit) : []),
      ];
    });
}

function mentionsOf(context: SearchContext, target: Target, unit: Unit | undefined): Occurrence[] {
  const { rewritten, listed } = findEdits(context, target, unit).settle();
  const as = (role: Occurrence['role'], document: Document, { start, end }: Span): Occurrence => ({
    document,
    start,
    end,
    role,
    cut: undefined,
  });
  return [
    ...[...rewritten].flatMap(([document, edits]) => edits.map((edit) => as('mention', document, edit))),
    ...listed.map(([document, span]) => as('possible', document, span)),
  ];
}

function findEdits(context: SearchContext, target: Target, unit: Unit | undefined): Rewrite {
  const { path } = target;
  if (target.kind === 'module') return findModuleEdits(context, target.module, target.name + UNUSED);
  const stem = bareName(path);
  const move: Move = [path, joinPath(folderOf(path), stem + UNUSED + baseName(path).slice(stem.length))];
  if (target.kind === 'step') return findStepEdits(context, [move]);
  if (!unit) return findPathEdits(context, [move]);
  const name = unit.name + UNUSED;
  const moves = unit.kind === 'task' ? [move] : nested(namedPlaces(unit, target, name));
  return findUnitEdits(context, unit, { name, code: unit.module.name }, moves);
}

function occurrenceAt(project: Project, document: Document, reference: Reference): Occurrence {
  const { path } = document;
  const { start, end, field = '' } = reference;
  const place = { document, start, end, reference };
  const module = project.moduleOf(path);
  const isRoster =
    kindListedIn(path) !== undefined || (isTeamFile(path) && module?.componentFolderOf(path) === undefined);
  const isOwnRow = isHelpFile(path) && OWN_HELP_COLUMN.test(field);
  const isListed =
    isPluginFile(path) || (path === module?.manifest && /^(?:agents|workflows|code|name|path|file)$/.test(field));
  // The row belongs to a workflow and only names the agent that runs it, so just empty those cells.
  if (isHelpFile(path) && AGENT_HELP_COLUMN.test(field))
    return { ...place, role: 'registration', cut: cutCells(document, start, AGENT_HELP_COLUMN) };
  const cut = isHelpFile(path) && !isOwnRow ? cutFromCell(document, reference) : cutAt(document, start);
  if (cut && (isRoster || isOwnRow || isListed)) return { ...place, role: 'registration', cut };
  return { ...place, role: isBinding(reference) ? 'reference' : 'mention', cut };
}

const registration = (document: Document, { start, end }: Span, cut: Cut): Occurrence => ({
  document,
  start,
  end,
  role: 'registration',
  cut,
});

function rosterEntries(project: Project, document: Document, unit: Unit): Occurrence[] {
  const [file] = unit.entries;
  const isShared = document.path === `${folderOf(file)}/${SKILL_MANIFEST}`;
  const keys = holdsAgentTables(document, unit) ? ['agents', unit.name] : isShared ? [baseName(file)] : undefined;
  const node = keys && nodeAt(document.data, ...keys);
  return [
    ...rosterRows(project, document, unit).map((row) => registration(document, row.cells[0] ?? row, { row })),
    ...(keys && node ? [registration(document, node, { keys, fence: undefined })] : []),
  ];
}

function fileListEntries(document: Document, isListed: (path: string | undefined) => boolean): Occurrence[] {
  if (document.language === 'csv') {
    const table = document.csv();
    return table.rows.flatMap((row) =>
      isListed(cellOf(table, row, 'path')?.value) ? [registration(document, row, { row })] : [],
    );
  }
  return itemsAt(document.data, 'files').flatMap((item, index) =>
    isListed(stringAt(item, 'path'))
      ? [registration(document, item, { keys: ['files', index], fence: undefined })]
      : [],
  );
}
