// What an old file says that it does. A host chooses a skill by its description, so the name alone is not enough.
import { type Document, scanTags, spanAt, stringAt } from '../../syntax/index.js';
import { oneLine } from '../../util/index.js';

const LABELLED =
  /^\W*(?:goal|purpose|description|role|objective|mission)[*_]*:[*_]*[ \t]*(?:[|>][+-]?[ \t]*\n\s*)?(\S.*)/im;
/** A line of running text, and not a heading, a tag, a table, a list or a field. */
const PROSE = /^(?:> *)?[*_]*(?![^:\n]{0,30}:[*_]*\s|you must\b)\p{L}[^\n]{30,}/gimu;
const MAX_LENGTH = 300;

export function declaredDescription(document: Document | undefined): string {
  const attributes = document?.language === 'xml' ? scanTags(document.text, 'task|workflow')[0]?.attributes : undefined;
  return (
    stringAt(document?.data, 'description') ?? (attributes?.get('description') ?? attributes?.get('name'))?.value ?? ''
  );
}

/** For a file that declares none: its stated goal or role, or else its first sentence. */
export function descriptionFromText(document: Document | undefined): string {
  if (!document) return '';
  const { fences, comments, headings } = document.outline();
  const body = document.text.slice(document.bodyStart);
  const isShown = ({ index }: RegExpExecArray): boolean =>
    [fences, comments].every((spans) => !spanAt(spans, document.bodyStart + index));
  const prose = document.language === 'markdown' ? [...body.matchAll(PROSE)].find(isShown)?.[0] : undefined;
  // In YAML that does not parse, a labelled line is a value, with its quotes.
  const labelled = LABELLED.exec(body)?.[1]?.replace(/^(["'])(.*)\1\s*(?:#.*)?$/, '$2');
  const line = oneLine(
    (labelled ?? prose ?? headings[0]?.text ?? '').replace(
      /^>|[*`]|<[^<>]*>|(?<!\w)_+(?=\p{L})|(?<=[\p{L}.!?])_+(?!\w)/gu,
      '',
    ),
  );
  const sentence = /^.{30,}?[.!?。](?=\s|$)/.exec(line)?.[0] ?? line;
  return sentence.length > MAX_LENGTH ? `${sentence.slice(0, sentence.lastIndexOf(' ', MAX_LENGTH))}…` : sentence;
}
