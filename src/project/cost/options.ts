// Files that a prompt offers as alternatives, so that one run reads only some of them.

import { blocksOf } from '../../facts/index.js';
import { type Document, spanAt } from '../../syntax/index.js';
import { groupBy, total, unique } from '../../util/index.js';
import type { Project } from '../project.js';
import { type Reference, targetOf } from '../reference.js';

interface Place {
  readonly choice: string;
  readonly option: number;
}

/** The targets of one file's references. Where they are alternatives, only the one with the most text is kept. */
export function withHeaviestOptions(project: Project, references: readonly Reference[]): string[] {
  const document = references[0] && project.documents.get(references[0].file);
  if (!document) return [];
  const loads = references.map((reference) => ({
    target: targetOf(reference) ?? '',
    isOrder: reference.kind !== 'mention',
    place: placeOf(document, reference),
  }));
  const offered = loads.filter(({ place }) => place);
  const sizeOf = (option: typeof loads): number =>
    total(option, ({ target }) => project.documents.get(target)?.text.length ?? 0);
  const chosen = [...groupBy(offered, ({ place }) => place?.choice).values()].flatMap((choice) =>
    [...groupBy(choice, ({ place }) => place?.option).values()].reduce((a, b) => (sizeOf(b) > sizeOf(a) ? b : a)),
  );
  // Merely mentioning an option's file somewhere else does not make it always loaded.
  const options = new Set(offered.map(({ target }) => target));
  const always = loads.filter(({ place, target, isOrder }) => !place && (isOrder || !options.has(target)));
  return unique([...always, ...chosen].map(({ target }) => target));
}

/** The options are the rows of a table, the arrows of a line, or the values of a setting that is repeated. */
function placeOf(document: Document, { start, end, field }: Reference): Place | undefined {
  const { text, language } = document;
  const before = text.slice(Math.max(0, start - 8), start);
  if (language === 'toml')
    return before.endsWith('= "') && text[end] === '"' ? { choice: `key ${field}`, option: start } : undefined;
  const { line } = document.lines().positionOf(start);
  const block = spanAt(blocksOf(document), start);
  if (block?.columns) return { choice: `table ${block.start}`, option: line };
  return /\w\W{0,2} (?:→|->) `?$/.test(before) ? { choice: `line ${line}`, option: start } : undefined;
}
