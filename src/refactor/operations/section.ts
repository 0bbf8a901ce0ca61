import { labelOf } from '../../project/index.js';
import {
  type Document,
  type Heading,
  insertAt,
  lineEnd,
  scanOutline,
  sectionOf,
  type TextEdit,
} from '../../syntax/index.js';
import { didYouMean, UserError } from '../../util/index.js';
import { defineTextOperation } from '../each-target.js';
import { ANY_TEXT, NOT_EMPTY } from '../fields.js';
import { definingFiles } from '../target-files.js';

type Action = 'replace' | 'append' | 'insert' | 'remove';

const DONE: Readonly<Record<Action, string>> = {
  replace: 'rewrote',
  append: 'added to',
  insert: 'inserted text after',
  remove: 'removed',
};
const LIST_OR_TABLE = /^\s*(?:([-*+]) |\d+[.)] |(\|))/;

export const section = defineTextOperation({
  op: 'section',
  description:
    'Edits what is under a Markdown heading. The action is replace (the default), append, insert-after or remove. Tell equal headings apart as in Setup > Rules.',
  examples: [
    { target: 'step:plan-trip/step-01-wishes', heading: 'Goal', action: 'append', content: 'Ask about pace.' },
  ],
  fields: {
    heading: NOT_EMPTY,
    action: {
      enum: [
        'replace',
        'append',
        'insert-after',
        'insert_after',
        'insertAfter',
        'insert after',
        'insert',
        'after',
        'remove',
        'delete',
      ],
    },
    content: ANY_TEXT,
  },
  required: ['heading'],
  risk: 'low',
  change: 'changed',
  topic: 'content',
  apply(operation, target, { draft }) {
    const action = actionOf(operation.action);
    if (action !== 'remove' && operation.content === undefined)
      throw new UserError('The operation lacks the key content.');
    const documents = definingFiles(target, draft).map((file) => draft.document(file));
    const { document, heading } = findHeading(labelOf(target), operation.heading, documents);
    const content = (operation.content ?? '')
      .replace(/\r\n?/g, '\n')
      .replace(/^\s*\n/, '')
      .trimEnd();
    draft.edit(document.path, editsFor(action, document, heading, content));
    return { description: `${DONE[action]} the section "${heading.text}"` };
  },
});

/** The one heading of that title in the first of the documents that has any. */
export function findHeading(
  label: string,
  written: string,
  documents: readonly Document[],
): { document: Document; heading: Heading } {
  const [document, found] =
    [headingsCalled, numberedHeadings]
      .flatMap((search) => documents.map((each) => [each, search(each, written)] as const))
      .find(([, headings]) => headings.length > 0) ?? [];
  if (!document || !found) throw noSuchSection(label, written, documents);
  const heading = found[0] as Heading;
  if (found.length > 1) {
    const lines = found.map(({ start }) => document.lines().positionOf(start).line);
    throw new UserError(
      `The heading ${written} is ambiguous: ${document.path} has it on lines ${lines.join(', ')}.`,
      'Give its level, as in "## Rules", or its parent, as in "Setup > Rules".',
    );
  }
  return { document, heading };
}

/** The schema allows a few spellings of each. */
function actionOf(written: string = 'replace'): Action {
  if (written === 'replace' || written === 'append') return written;
  return written === 'remove' || written === 'delete' ? 'remove' : 'insert';
}

function editsFor(action: Action, document: Document, heading: Heading, content: string): TextEdit[] {
  const { text } = document;
  const { headings } = document.outline();
  const whole = sectionOf(headings, headings.indexOf(heading), text.length);
  const end = endOfText(text, whole.end);
  if (action === 'remove') {
    const isLast = whole.end === text.length && heading.start > document.bodyStart;
    return [isLast ? { start: endOfText(text, heading.start), end, text: '' } : { ...whole, text: '' }];
  }
  if (action === 'replace') {
    // Content that opens with a heading of this level brings the section's new title.
    const [first] = scanOutline(content, 0).headings;
    if (first?.start === 0 && first.level <= heading.level) return [{ start: heading.start, end, text: content }];
    const gap = /^\s*\n/.exec(text.slice(heading.end, end))?.[0] ?? '\n\n';
    return [{ start: heading.end, end, text: content && gap + content }];
  }
  if (content === '') return [];
  const lastLine = text.slice(text.lastIndexOf('\n', end - 1) + 1, end);
  const [above, below] = [lastLine, content].map((line) => LIST_OR_TABLE.exec(line)?.slice(1).join());
  const continues = action === 'append' && above !== undefined && above === below;
  return [insertAt(end, (continues ? '\n' : '\n\n') + content)];
}

/** The end of the last line with text before `offset`. */
function endOfText(text: string, offset: number): number {
  return lineEnd(text, text.slice(0, offset).trimEnd().length);
}

/** An exact title wins over one that differs in letter case or decoration. */
function headingsCalled(document: Document, written: string): Heading[] {
  const { headings } = document.outline();
  const [, hashes, title = ''] = /^(?:(#{1,6})\s+)?(.*)$/s.exec(written.trim()) ?? [];
  const candidates = headings.filter(({ level }) => hashes === undefined || level === hashes.length);
  for (const key of [(text: string) => text, bare]) {
    const found = candidates.filter(({ text }) => key(text) === key(title));
    if (found.length > 0) return found;
  }
  const split = written.lastIndexOf(' > ');
  if (split < 0) return [];
  const parents = headingsCalled(document, written.slice(0, split)).map((parent) =>
    sectionOf(headings, headings.indexOf(parent), document.text.length),
  );
  return headingsCalled(document, written.slice(split + 3)).filter(({ start }) =>
    parents.some((parent) => parent.start < start && start < parent.end),
  );
}

/** The heading "3. Market" matches "Market", since such numbers change. */
function numberedHeadings(document: Document, written: string): Heading[] {
  return document.outline().headings.filter(({ text }) => bare(text.replace(/^\d+[a-z]?[.)] /, '')) === bare(written));
}

function bare(title: string): string {
  return (
    title
      .normalize('NFC')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, ' ')
      .trim() || title
  );
}

function noSuchSection(label: string, heading: string, documents: readonly Document[]): UserError {
  if (documents.every(({ language }) => language !== 'markdown')) {
    return new UserError(`${label} is not Markdown, so it has no section ${heading}.`, 'Use `set` or `replace`.');
  }
  const titles = documents.flatMap((document) => document.outline().headings.map(({ text }) => text));
  const known = titles.length > 0 ? `Its headings are: ${titles.slice(0, 20).join('; ')}.` : 'It has no headings.';
  return new UserError(`${label} has no section ${heading}.`, didYouMean(heading, titles) ?? known);
}
