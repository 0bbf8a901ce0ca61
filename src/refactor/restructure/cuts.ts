// Deletes a use from its file: the row, list item, line or part of a cell that holds it.
import { MENU_HEADING } from '../../facts/index.js';
import { definitionFence } from '../../formats/index.js';
import {
  type CsvRow,
  type DataNode,
  type Document,
  type Fence,
  type KeyPath,
  lineAround,
  nodeAt,
  removeLines,
  type Span,
  spanAt,
  spliceText,
  type TextEdit,
} from '../../syntax/index.js';
import { groupBy } from '../../util/index.js';
import type { Draft } from '../draft.js';
import { changeData } from '../editing/checked.js';
import { removeRow } from '../editing/csv.js';
import { dataOf, keyPathAt } from '../editing/data.js';

const MENU_LINE = /^\s*(?:<item\b.*(?:<\/item>|\/>)|\|.*\|)\s*$/;

/** How to delete a use: as a row, as an item or key of some data, or as a span of text. */
export type Cut =
  | { readonly row: CsvRow }
  | { readonly keys: KeyPath; readonly fence: Fence | undefined }
  | { readonly edit: TextEdit };

export interface Cuttable {
  readonly document: Document;
  readonly start: number;
  /** Absent where taking it out would mean rewriting a sentence or a step's logic. */
  readonly cut: Cut | undefined;
}

/** Whether deleting one of the others also deletes this use, because it is in the same row, item or line. */
export function isCutWith(use: Cuttable, others: readonly Cuttable[]): boolean {
  return others.some(({ document, cut }) => {
    const span = cut && document === use.document ? spanOf(document, cut) : undefined;
    return span !== undefined && span.start <= use.start && use.start < span.end;
  });
}

export function cutAll(draft: Draft, uses: readonly Cuttable[]): void {
  for (const [document, group] of groupBy(uses, (use) => use.document)) {
    const cuts = group.flatMap(({ cut }) => (cut ? [{ cut, ...spanOf(document, cut) }] : []));
    const outermost = cuts
      .sort((a, b) => a.start - b.start || b.end - a.end)
      .filter(({ end }, index) => !cuts.slice(0, index).some((earlier) => earlier.end >= end));
    // Delete from the end, so that the offsets and indexes of the others stay valid.
    for (const { cut } of outermost.reverse()) cutOut(draft, draft.document(document.path), cut);
  }
}

function cutOut(draft: Draft, document: Document, cut: Cut): void {
  if ('keys' in cut) changeData(draft, dataOf(document, cut.fence && definitionFence(document)), cut.keys, undefined);
  else if ('row' in cut) draft.edit(document.path, [removeRow(document, cut.row)]);
  else draft.edit(document.path, [{ ...cut.edit, end: Math.min(cut.edit.end, document.text.length) }]);
}

function spanOf(document: Document, cut: Cut): Span {
  if (!('keys' in cut)) return 'row' in cut ? cut.row : cut.edit;
  return nodeAt(rootOf(document, cut.fence), ...cut.keys) as DataNode;
}

const rootOf = (document: Document, fence: Fence | undefined): DataNode | undefined =>
  fence ? document.yamlIn(fence).root : document.data;

export function cutAt(document: Document, offset: number): Cut | undefined {
  if (document.language === 'csv') {
    const row = spanAt(document.csv().rows, offset);
    return row && { row };
  }
  const definition = document.language === 'markdown' ? definitionFence(document) : undefined;
  const fence = definition && spanAt([definition], offset);
  const keys = keyPathAt(rootOf(document, fence), offset);
  return keys ? cutItem(document, fence, keys) : cutLine(document, offset);
}

/** Deletes a list item if it holds only the use, or is an entry of a menu or a register. Any other item stays. */
function cutItem(document: Document, fence: Fence | undefined, keys: KeyPath): Cut | undefined {
  const last = keys.findLastIndex((key) => typeof key === 'number');
  const item = nodeAt(rootOf(document, fence), ...keys.slice(0, last + 1));
  const isBare = item?.type === 'scalar' && !/\s/.test(String(item.value));
  const isEntry = /^(?:menu|triggers|commands|agents|workflows)$/.test(String(keys[last - 1]));
  if (last < 0 || !(isBare || isEntry) || !(fence ? !document.yamlIn(fence).error : document.isSound)) return undefined;
  return { keys: keys.slice(0, last + 1), fence };
}

function cutLine(document: Document, offset: number): Cut | undefined {
  const line = lineAround(document.text, offset);
  const text = document.slice(line);
  const heading = document.outline().headings.findLast(({ start }) => start < offset)?.text ?? '';
  const isItem = MENU_LINE.test(text) || (/^\s*(?:[-*+]|\d+[.)]) /.test(text) && MENU_HEADING.test(heading));
  return isItem ? { edit: removeLines(document.text, line) } : undefined;
}

/** Deletes the line of a catalogue that is about the use: a table's row, or a list's item of one line, that starts with it. */
export function cutEntry(document: Document, offset: number): Cut | undefined {
  const { text } = document;
  const line = lineAround(text, offset);
  const lead = text.slice(line.start, offset).replace(/\[[^\]]*\]\($/, '');
  const goesOn = /^\n[ \t]*[^\s|*+#-]|^\n[ \t]+\S/.test(text.slice(line.end, line.end + 80));
  const isEntry = /^(?:\||[-*+] )[\s*`[/_]*(?:[\w-]+:)?$/.test(lead) && !goesOn;
  return isEntry && document.language === 'markdown' ? { edit: removeLines(text, line) } : undefined;
}

/** One name out of a cell that may hold several, each with an action after a colon. */
export function cutFromCell(document: Document, { start, end }: Span): Cut {
  const cell = spanAt(spanAt(document.csv().rows, start)?.cells ?? [], start) ?? { start, end };
  const after = /^(?::[\w-]+)?([,;|]\s*)?/.exec(document.slice({ start: end, end: cell.end })) ?? [''];
  const before = after[1] ? '' : (/[,;|]\s*$/.exec(document.slice({ start: cell.start, end: start }))?.[0] ?? '');
  return { edit: { start: start - before.length, end: end + after[0].length, text: '' } };
}

/** Empties the cells of one row that stand in these columns. */
export function cutCells(document: Document, offset: number, columns: RegExp): Cut | undefined {
  const { header, rows } = document.csv();
  const row = spanAt(rows, offset);
  const cells = row?.cells.filter((_, index) => columns.test(header?.cells[index]?.value.trim() ?? '')) ?? [];
  const [start, end] = [cells[0]?.start, cells.at(-1)?.end];
  if (start === undefined || end === undefined) return undefined;
  const emptied = cells.map((cell) => ({ start: cell.start - start, end: cell.end - start, text: '' }));
  return { edit: { start, end, text: spliceText(document.slice({ start, end }), emptied) } };
}
