import { ORDER_TO_GO_ON, REST_OF_ORDER } from '../../facts/index.js';
import { handOff } from '../../formats/index.js';
import { hasNextKey, type PathReference, respell, targetOf } from '../../project/index.js';
import { type Document, insertAt, lineAround, type Span, type TextEdit } from '../../syntax/index.js';
import { folderOf, relativePath, stemOf } from '../../util/index.js';
import type { Draft } from '../draft.js';
import { changeData } from '../editing/checked.js';
import { dataOf, keyPathAt } from '../editing/data.js';
import { type Place, placeAt } from '../operation.js';
import { renamedPath } from '../restructure/moves.js';
import { escaped, wordSpans } from '../restructure/search.js';

/** A path to another step, spelled as the reference is. */
export function spelledLike(reference: PathReference, to: string): string {
  const from = targetOf(reference) ?? '';
  if (folderOf(from) === folderOf(to)) return renamedPath(reference.text, from, to);
  return respell(reference, to) ?? pathFrom(reference.file, to);
}

export function pathFrom(file: string, to: string): string {
  const path = relativePath(folderOf(file), to);
  return path.startsWith('../') ? path : `./${path}`;
}

/** The edits that point these paths at another step, and update the step's name on the same lines. */
export function repointed(
  document: Document,
  references: readonly PathReference[],
  from: string,
  to: string,
): TextEdit[] {
  const paths = references.map((reference) => ({ ...reference, text: spelledLike(reference, to) }));
  const lines = new Map(paths.map(({ start }) => lineAround(document.text, start)).map((line) => [line.start, line]));
  const words = [...lines.values()].flatMap((line) =>
    wordSpans(document.text, stemOf(from), line).map((span) => ({ ...span, text: stemOf(to) })),
  );
  return [...paths, ...words.filter((word) => !paths.some((path) => path.start < word.end && word.start < path.end))];
}

/** Gives a file that led nowhere a closing section that hands over. */
export function leadOn(draft: Draft, file: string, to: string, nextKey: string | undefined): void {
  const path = pathFrom(file, to);
  const key = draft.document(file).frontmatter ? nextKey : undefined;
  if (key !== undefined) changeData(draft, dataOf(draft.document(file)), [key], path);
  const { text } = draft.document(file);
  const section = `## Next\n\n${handOff(key === undefined ? path : `{${key}}`)}`;
  draft.edit(file, [insertAt(text.length, text.endsWith('\n') ? `\n${section}\n` : `\n\n${section}`)]);
}

/**
 * Takes the hand-off out of a step that is now the last.
 * @returns The sentences that were reworded, which their author should look at.
 */
export function endAt(draft: Draft, file: string, references: readonly PathReference[]): Place[] {
  const document = draft.document(file);
  const keyed = references.filter(({ start }) => start < document.bodyStart);
  const uses = keyed.flatMap(({ field }) =>
    [...document.text.matchAll(new RegExp(`\\{+${escaped(field ?? '')}\\}+`, 'g'))]
      .filter(({ index }) => index >= document.bodyStart)
      .map(({ 0: text, index }) => ({ start: index, end: index + text.length })),
  );
  const spans = [...references.filter((reference) => !keyed.includes(reference)), ...uses];
  const edits = withoutHandOffs(document, spans, { order: 'end the workflow', place: 'the end of the workflow' });
  draft.edit(file, edits);
  for (const { start } of keyed.filter(hasNextKey).reverse()) {
    const path = keyPathAt(document.data, start);
    if (path) changeData(draft, dataOf(draft.document(file)), path, undefined);
  }
  return edits.filter(({ text }) => text !== '').map(({ start }) => placeAt(document, start));
}

/** What a step says where it used to hand over: as an order, and as the name of a place. */
interface Instead {
  readonly order: string;
  readonly place: string;
}

export function withoutHandOffs(document: Document, spans: readonly Span[], instead: Instead): TextEdit[] {
  return spans
    .map((span) => withoutHandOff(document, span, instead))
    .sort((a, b) => a.start - b.start)
    .filter((edit, index, all) => edit.start >= (all[index - 1]?.end ?? 0));
}

/** Deletes a closing section that only hands over. Any other instruction to go on is reworded. */
function withoutHandOff({ text }: Document, span: Span, instead: Instead): TextEdit {
  const line = lineAround(text, span.start);
  const order = ORDER_TO_GO_ON.exec(text.slice(line.start, span.start));
  if (!order) return { ...span, text: instead.place };
  const start = line.start + order.index;
  const end = span.end + (REST_OF_ORDER.exec(text.slice(span.end, line.end))?.[0].length ?? 0);
  const heading = /\n\n#+ next[^\n]*\n+$/i.exec(text.slice(Math.max(0, start - 80), start));
  if (heading && /^\.?\s*$/.test(text.slice(end))) return { start: start - heading[0].length, end: line.end, text: '' };
  return {
    start,
    end,
    text: /^[A-Z]/.test(order[0]) ? instead.order.replace(/^./, (first) => first.toUpperCase()) : instead.order,
  };
}
