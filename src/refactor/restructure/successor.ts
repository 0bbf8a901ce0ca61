// Points the uses of something that is being removed at what takes its place.
import { isHelpFile } from '../../formats/index.js';
import {
  graphOf,
  labelOf,
  type PathReference,
  type Project,
  respell,
  type Target,
  targetOf,
} from '../../project/index.js';
import { type Document, lineAround, nodeAt, type Span, spanAt, spliceText, type TextEdit } from '../../syntax/index.js';
import { extensionOf, folderOf, isWithin, joinPath, relativePath, UserError } from '../../util/index.js';
import { findTargets } from '../find-targets.js';
import type { PlanContext } from '../operation.js';
import { type Cut, cutAt } from './cuts.js';
import { installedPath } from './moved-path.js';
import { bareName, renamedPath } from './moves.js';
import type { Occurrence } from './occurrences.js';
import { wordSpans } from './search.js';

/** A line that starts an entry of a list or a table, or a section, up to its first word. */
const ENTRY_START = /^[\s>]*(?:\||#+ |[-*+] |\d+[.)] |[│├└─\s]+)[\s*`[/_]*$/;

export function findSuccessor({ draft, module }: PlanContext, old: Target, written: string): Target {
  const [successor, other] = findTargets(draft.project, written, module);
  if (!successor || other) throw new UserError(`${written} is not one successor.`, 'Name one, with no pattern.');
  if (isWithin(successor.path, old.path))
    throw new UserError(`${labelOf(successor)} is removed too, so it cannot be the successor.`);
  if (successor.kind === 'module' || (old.file === undefined) !== (successor.file === undefined))
    throw new UserError(
      `${labelOf(successor)} cannot stand in for ${labelOf(old)}.`,
      'Name something of the same kind.',
    );
  return successor;
}

/**
 * Gives each use the cut that turns it to the successor, or that deletes it where the successor is listed already. A
 * use that neither would suit is left out.
 */
export function redirected(
  project: Project,
  uses: readonly Occurrence[],
  old: Target,
  successor: Target,
): Occurrence[] {
  return uses.flatMap((use): Occurrence[] => {
    if (use.role === 'registration' || use.role === 'possible') return [];
    const { document, start, end, reference } = use;
    const isOwn = isWithin(document.path, successor.path);
    const item = use.cut ?? cutAt(document, start);
    if (item && (isOwn || isListedBeside(project, use, item, successor))) return [{ ...use, cut: item }];
    const wouldCallItself = isOwn && (reference?.notation !== 'path' || targetOf(reference) === old.file);
    if (wouldCallItself || (use.role === 'mention' && speaksOfBoth(use, successor))) return [];
    const text =
      reference?.notation === 'path'
        ? pathTo(project, reference, old, successor)
        : nameOf(document.slice(use), old, successor);
    return text === undefined ? [] : [{ ...use, cut: { edit: withHandler(document, { start, end, text }) } }];
  });
}

/** A classic menu runs a `workflow.yaml` through the key `workflow`, and Markdown through `exec`. */
function withHandler(document: Document, edit: TextEdit): TextEdit {
  const lead = document.text.slice(lineAround(document.text, edit.start).start, edit.start);
  const [written, between] = /(?<![\w-])(?:workflow|exec)(: *["']?|=["'])$/.exec(lead) ?? [];
  if (written === undefined || extensionOf(edit.text) === extensionOf(document.slice(edit))) return edit;
  const key = /\.ya?ml$/.test(edit.text) ? 'workflow' : 'exec';
  return { start: edit.start - written.length, end: edit.end, text: key + between + edit.text };
}

/** Whether the list, the table or the help row that holds the use has the successor too. */
function isListedBeside(project: Project, { document, start }: Occurrence, item: Cut, successor: Target): boolean {
  const holder = holderOf(document, start, item);
  if (!holder) return false;
  const isHeld = (span: Span): boolean => spanAt([holder], span.start) !== undefined;
  const leadsThere = graphOf(project)
    .from(document.path)
    .some(
      (other) => isHeld(other) && [successor.path, successor.file ?? successor.path].includes(targetOf(other) ?? '..'),
    );
  if (isHelpFile(document.path) || 'keys' in item) return leadsThere;
  // A line that only mentions the old name in passing is not its entry.
  return startsEntry(document, start) && (leadsThere || wordSpans(document.text, successor.name, holder).length > 0);
}

function holderOf(document: Document, offset: number, item: Cut): Span | undefined {
  if ('keys' in item)
    return nodeAt(item.fence ? document.yamlIn(item.fence).root : document.data, ...item.keys.slice(0, -1));
  if (document.language === 'csv') return 'row' in item ? undefined : spanAt(document.csv().rows, offset);
  const { text } = document;
  const end = text.indexOf('\n\n', offset);
  return { start: Math.max(0, text.lastIndexOf('\n\n', offset)), end: end < 0 ? text.length : end };
}

/** Whether this is what its line is about: the line's first words, its link, a whole cell, or a menu item's handler. */
function startsEntry(document: Document, offset: number): boolean {
  const lead = document.text.slice(lineAround(document.text, offset).start, offset);
  return ENTRY_START.test(lead.replace(/\[[^\]]*\]\($/, '')) || /^\s*<item\b|\|[\s*`/]*$/.test(lead);
}

/** A sentence that compares the two, or an entry about the old one in a file that has the new one too, is the author's. */
function speaksOfBoth({ document, start }: Occurrence, { name }: Target): boolean {
  const within = startsEntry(document, start) ? undefined : lineAround(document.text, start);
  return wordSpans(document.text, name, within).length > 0;
}

/** For a name, a command, or a path that the linter does not follow. */
function nameOf(written: string, old: Target, successor: Target): string | undefined {
  const [from, to] = [old, successor].map(({ kind, name }) => (kind === 'file' ? bareName(name) : name)) as [
    string,
    string,
  ];
  const areSiblings = folderOf(old.path) === folderOf(successor.path);
  const start = written.lastIndexOf(from);
  if (start < 0 || (written !== from && !areSiblings)) return undefined;
  return spliceText(written, [{ start, end: start + from.length, text: to }]);
}

/** A path to a part of the old one leads to the same part of the successor, if it has one. */
function pathTo(project: Project, reference: PathReference, old: Target, successor: Target): string | undefined {
  const from = targetOf(reference) ?? '';
  const to =
    from === old.file ? (successor.file ?? successor.path) : joinPath(successor.path, relativePath(old.path, from));
  if (!isWithin(from, old.path) || !project.files.exists(to)) return undefined;
  const isAlike = folderOf(old.path) === folderOf(successor.path) && from.split('/').length === to.split('/').length;
  const renamed = isAlike ? renamedPath(reference.text, from, to) : reference.text;
  if (renamed !== reference.text) return renamed;
  const [before, after] = [installedPath(project, from), installedPath(project, to)];
  const isInstalled = before !== undefined && after !== undefined && reference.text.endsWith(`/${before}`);
  return respell(reference, to) ?? (isInstalled ? reference.text.slice(0, -before.length) + after : undefined);
}
