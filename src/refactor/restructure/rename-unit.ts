import { isHelpFile, SKILL_MANIFEST } from '../../formats/index.js';
import { type NameReference, type Project, resolveName, sourceAt, targetOf } from '../../project/index.js';
import { cellOf, type Document, nodeAt } from '../../syntax/index.js';
import { baseName, folderOf, joinPath, UserError } from '../../util/index.js';
import type { SearchContext } from '../operation.js';
import { followAliases } from './follow-paths.js';
import {
  commandMoves,
  holdsAgentTables,
  installerFileMoves,
  launcherMoves,
  listedPath,
  overrideMoves,
  rosterRows,
} from './installed.js';
import { followMentions } from './mentions.js';
import { bareName, type Move, renamedSegment } from './moves.js';
import { followIntoPlugin } from './plugins.js';
import { belowAgents, followFileLists, followMoves, renameOwnField, startMoves, stringSpan } from './relocate.js';
import type { Followed, Rewrite } from './rewrite.js';
import { documentsWith, escaped } from './search.js';
import { copiesInModules, type Identity, type Unit } from './unit.js';

/** Moves a unit's files and gives it a new name or module, in every place that records either. */
export function renameUnit(
  context: SearchContext,
  unit: Unit,
  to: Identity,
  moves: readonly Move[],
  mentions?: 'rewrite' | 'list',
): Followed {
  const rewrite = findUnitEdits(context, unit, to, moves, mentions);
  const uses = usesOfName(rewrite, to.name);
  const followed = rewrite.finish(entriesOf(rewrite.project, unit));
  refuseChangedMeaning(rewrite, uses);
  return { ...followed, reworded: [...followed.reworded, [unit.name, to.name]] };
}

const entriesOf = (project: Project, { entries }: Unit): string[] => [
  ...entries,
  ...copiesInModules(project, entries[0]),
];

export function findUnitEdits(
  context: SearchContext,
  unit: Unit,
  to: Identity,
  moves: readonly Move[],
  mentions?: 'rewrite' | 'list',
): Rewrite {
  const { project } = context.draft;
  const names: Move = [unit.name, to.name];
  const aliases = aliasesOf(project, unit, to).filter(([from, after]) => from !== after);
  const words = [unit.name, ...aliases.map(([from]) => bareName(from))];
  const rewrite = startMoves(context, [...moves, ...installerFileMoves(project, unit, to)], words);
  const launchers = launcherMoves(project, unit, to).map(([file]) => file);
  const entries = entriesOf(project, unit);
  const isRenamed = unit.name !== to.name;

  followMoves(rewrite);
  if (isRenamed) {
    for (const file of [...entries, ...launchers, ...manifestsOf(project, unit)]) renameOwnField(rewrite, file, names);
    for (const file of launchers) renameInDescription(rewrite, file, names);
  }
  followOwnModule(rewrite, unit, to);
  followIntoPlugin(rewrite, unit);
  for (const document of rewrite.documents) {
    followNames(rewrite, document, unit, entries, to.name);
    followRosters(rewrite, document, unit, to);
  }
  followAliases(rewrite, aliases, unit.module);
  followFileLists(rewrite);
  if (isRenamed) followMentions(rewrite, unit, to.name, mentions === 'list');
  return rewrite;
}

function aliasesOf(project: Project, unit: Unit, to: Identity): Move[] {
  const aliases = [...commandMoves(project, unit, to), ...overrideMoves(unit, to)];
  if (unit.kind === 'agent') aliases.push([`_memory/${unit.name}-sidecar`, `_memory/${to.name}-sidecar`]);
  if (unit.kind === 'skill') aliases.push([`skills/${unit.name}`, `skills/${to.name}`]);
  const listed = unit.kind === 'skill' ? listedPath(project, unit.parts[0]) : undefined;
  if (listed !== undefined) aliases.push([listed, joinPath(folderOf(listed).replace(/^[^/]*/, to.code), to.name)]);
  return aliases;
}

function manifestsOf({ files }: Project, { parts }: Unit): string[] {
  return [`${parts[0]}/${SKILL_MANIFEST}`].filter((file) => files.isFile(file));
}

/** The installer describes an agent's launcher as `<name> agent`. */
function renameInDescription(rewrite: Rewrite, launcher: string, names: Move): void {
  const document = rewrite.open(launcher);
  for (const span of stringSpan(nodeAt(document?.data, 'description'))) {
    if (document?.slice(span) === `${names[0]} agent`)
      rewrite.replaceWord(document, names, { ...span, end: span.start + names[0].length });
  }
}

function followOwnModule(rewrite: Rewrite, { entries, module }: Unit, { code }: Identity): void {
  const document = rewrite.open(entries[0]);
  for (const span of stringSpan(nodeAt(document?.data, 'agent', 'metadata', 'module'))) {
    if (document?.slice(span) === module.name) rewrite.replace(document, span, code);
  }
}

function followNames(rewrite: Rewrite, document: Document, unit: Unit, entries: readonly string[], name: string): void {
  for (const reference of rewrite.referencesIn(document)) {
    const target = targetOf(reference);
    if (reference.notation !== 'name' || target === undefined) continue;
    const spelling = entries.includes(target) ? respelled(reference, target, unit, name, rewrite) : reference.text;
    rewrite.replace(document, reference, spelling);
  }
}

/** A list may call a unit by its name, by its file's, or by its folder's. */
function respelled({ text }: NameReference, target: string, unit: Unit, name: string, { moves }: Rewrite): string {
  const written = text.normalize('NFC');
  if (written === unit.name && name !== unit.name) return name;
  const path = [target, folderOf(target)].find((each) => bareName(each) === bareName(written));
  return path === undefined || !moves.isMoved(path)
    ? text
    : renamedSegment(text, baseName(path), baseName(moves.after(path)));
}

function followRosters(rewrite: Rewrite, document: Document, unit: Unit, to: Identity): void {
  const names: Move = [unit.name, to.name];
  const codes: Move = [unit.module.name, to.code];
  for (const row of rosterRows(rewrite.project, document, unit)) {
    const cell = (column: string) => cellOf(document.csv(), row, column);
    for (const [column, [from, after]] of Object.entries({ name: names, canonicalId: names, module: codes })) {
      const found = cell(column);
      if (found?.value === from) rewrite.replace(document, found, after);
    }
    const path = cell('path');
    if (path && unit.kind === 'agent') rewrite.replaceWord(document, names, belowAgents(document, path));
  }
  if (isHelpFile(document.path)) {
    for (const row of document.csv().rows) {
      const [agent, command] = ['agent-name', 'agent-command'].map((column) => cellOf(document.csv(), row, column));
      const isOwn = agent?.value === unit.name && rewrite.textAfter(document, agent) === to.name;
      if (isOwn && command?.value.endsWith(`:${unit.name}`))
        rewrite.replace(document, { start: command.end - unit.name.length, end: command.end }, to.name);
    }
  }
  if (holdsAgentTables(document, unit)) {
    const header = new RegExp(`(?<=\\[agents\\."?)${escaped(unit.name)}(?="?[\\].])`, 'g');
    for (const { index } of document.text.matchAll(header))
      rewrite.replace(document, { start: index, end: index + unit.name.length }, to.name);
    for (const span of stringSpan(nodeAt(document.data, 'agents', unit.name, 'module')))
      rewrite.replaceWord(document, codes, span);
  }
}

/** The references that will read `name` once the rewrite is finished, each with what it leads to now. */
function usesOfName(rewrite: Rewrite, name: string): NameReference[] {
  const documents = new Set([...rewrite.documents, ...documentsWith(rewrite.context, [name])]);
  return [...documents].flatMap((document) =>
    rewrite.referencesIn(document).flatMap((reference) => {
      if (reference.notation !== 'name') return [];
      const text = rewrite.textAfter(document, reference);
      return bareName(text.normalize('NFC')) === name ? [{ ...reference, text }] : [];
    }),
  );
}

/**
 * Refuses a new name that changes what a reference resolves to. Several modules may use a name and the nearest one
 * wins, so this can happen even if the name is free in its own module.
 */
function refuseChangedMeaning({ context, moves }: Rewrite, uses: readonly NameReference[]): void {
  for (const use of uses) {
    const meant = targetOf(use);
    const source = sourceAt(context.draft.project, moves.after(use.file));
    const resolution = source && resolveName(source, use);
    if (meant === undefined || resolution?.status !== 'found' || resolution.target === moves.after(meant)) continue;
    throw new UserError(
      `The name ${use.text} is taken: in ${use.file} it would mean ${resolution.target}, and not ${meant}.`,
      'Choose another name.',
    );
  }
}
