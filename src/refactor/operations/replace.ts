import { type Document, spliceText } from '../../syntax/index.js';
import { plural, UserError } from '../../util/index.js';
import { contentRisk } from '../content-risk.js';
import { defineTextOperation } from '../each-target.js';
import { ANY_TEXT, NOT_EMPTY } from '../fields.js';
import { NothingThere } from '../operation.js';
import type { Move } from '../restructure/moves.js';
import { wordSpans } from '../restructure/search.js';
import { definingFiles } from '../target-files.js';

const MAX_LINES_NAMED = 10;

export const replace = defineTextOperation({
  op: 'replace',
  description: 'Replaces literal text, which has to occur count times: once by default, or all.',
  examples: [{ target: 'step:plan-trip/step-02-route', find: 'three routes', with: 'two routes' }],
  fields: {
    find: NOT_EMPTY,
    with: ANY_TEXT,
    count: { type: ['integer', 'string'], minimum: 1, pattern: '^all$', title: 'a number or all' },
  },
  required: ['find', 'with'],
  risk: 'low',
  change: 'changed',
  topic: 'content',
  apply(operation, target, { draft, reworded }) {
    const { count = 1 } = operation;
    const written = operation.find.replace(/\r\n?/g, '\n');
    const documents = definingFiles(target, draft).map((file) => draft.document(file));
    const isThere = (wanted: string): boolean => documents.some(({ text }) => text.includes(wanted));
    // An earlier rename in the plan may already have changed the text, so also try it with the new wording.
    const find = isThere(written) ? written : ([reworded.reduce(withWords, written)].find(isThere) ?? written);
    if (find !== written && find === operation.with) return { description: 'already done' };
    const document = documents.find(({ text }) => text.includes(find)) ?? (documents[0] as Document);
    const starts = offsetsOf(find, document.text);
    if (starts.length === 0) {
      const Refusal = count === 'all' ? NothingThere : UserError;
      throw new Refusal(
        `${quoted(find)} is not in ${document.path}.`,
        'The text must match exactly, spaces and line breaks included.',
      );
    }
    if (count !== 'all' && starts.length !== count) {
      const lines = starts.slice(0, MAX_LINES_NAMED).map((start) => document.lines().positionOf(start).line);
      throw new UserError(
        `${quoted(find)} matches ${plural(starts.length, 'time')} in ${document.path} (line ${lines.join(', ')}), and the plan expects ${count}.`,
        `Lengthen \`find\`, or give \`count: ${starts.length}\` or \`count: all\`.`,
      );
    }
    draft.edit(
      document.path,
      starts.map((start) => ({ start, end: start + find.length, text: operation.with })),
    );
    const description =
      operation.with === '' ? `deleted ${quoted(find)}` : `replaced ${quoted(find)} with ${quoted(operation.with)}`;
    return { description, ...contentRisk(document, draft) };
  },
});

function offsetsOf(find: string, text: string): number[] {
  const starts: number[] = [];
  for (let at = text.indexOf(find); at >= 0; at = text.indexOf(find, at + find.length)) starts.push(at);
  return starts;
}

function quoted(text: string): string {
  const characters = [...text.trim().replace(/\s+/g, ' ')];
  return `"${characters.slice(0, 50).join('')}${characters.length > 50 ? '…' : ''}"`;
}

function withWords(text: string, [from, to]: Move): string {
  return spliceText(
    text,
    wordSpans(text, from).map((span) => ({ ...span, text: to })),
  );
}
