import type { Span } from '../syntax/index.js';

export interface PathToken extends Span {
  readonly text: string;
}

const EXTENSIONS =
  'md[cx]?|ya?ml|xml|[ct]sv|toml|json[lc5]?|txt|py|[cm]?[jt]s|[jt]sx|sh|bash|ps1|bat|cmd|rb|sql|html?|s?css|png|jpe?g|gif|webp|svg|pdf|docx|xlsx|pptx|ttf|excalidraw|dot|mmd|puml|j2|jinja2?|hbs|tmpl|tpl|template|example|ini|conf|tf|ipynb|feature';
export const ENDS_IN_EXTENSION = new RegExp(`[^/.]\\.(?:${EXTENSIONS})$`, 'i');
/**
 * Nearly all slashes in prose belong to "and/or" or to a closing tag, so a path is looked for only around these
 * matches.
 */
const TRIGGER = new RegExp(
  `\\.(?:${EXTENSIONS})(?![\\w-])|(?:[.}]|bmad[\\w-]{0,60}|scripts|references|assets|templates)/`,
  'gi',
);
/** A variable for a folder, as manuals spell it: `<skill-dir>/`. */
const VARIABLE_BEFORE = /<[\w-]{1,40}>$/;
// Outside ASCII, any character can be part of a path except spaces, punctuation, arrows and box drawing.
const PATH_CHARACTER = String.raw`[\w{}./~@+%\u00c0-\u1fff\u2600-\u27bf\u3040-\uff00-]`;
const RUN_AROUND = new RegExp(`(?<=(${PATH_CHARACTER}*))${PATH_CHARACTER}*`, 'y');
/** Some languages, such as Chinese, put no space between a word and a path. */
const GLUED_WORD =
  /^[^\0-\x7f]+(?=\{|\.\.?\/|_bmad)|^[^/]*[\u3040-\u9fff\uac00-\ud7af\u0e00-\u0e7f](?=[a-z][\w-]{2,}[/.])|^@/;
const PLACEHOLDER_MARK = /[[<*$(]/;
const MAX_LENGTH = 400;

/** Every run of text that is shaped like a path, in order. It takes linear time on any input. */
export function scanPathTokens(text: string): PathToken[] {
  const tokens: PathToken[] = [];
  const trigger = new RegExp(TRIGGER);
  for (let match = trigger.exec(text); match; match = trigger.exec(text)) {
    RUN_AROUND.lastIndex = match.index;
    const start = match.index - (RUN_AROUND.exec(text)?.[1]?.length ?? 0);
    const end = RUN_AROUND.lastIndex;
    trigger.lastIndex = end;
    const token = end - start <= MAX_LENGTH ? trimToken(text, start, end) : undefined;
    if (token) tokens.push(token);
  }
  return tokens;
}

function trimToken(text: string, from: number, to: number): PathToken | undefined {
  const run = text.slice(from, to);
  const variable = run.startsWith('/')
    ? VARIABLE_BEFORE.exec(text.slice(Math.max(0, from - 42), from))?.[0]
    : undefined;
  const start = from + (GLUED_WORD.exec(run)?.[0].length ?? 0) - (variable?.length ?? Number(text[from - 1] === '$'));
  const path = text.slice(start, to).replace(/(\.[a-z]{2,4})[^\0-\x7f][^/]*$|\.+$/, '$1');
  const end = start + path.length;
  if (path.length < 3 || path.startsWith('/') || path.startsWith('-') || text[start - 1] === '\\') return undefined;
  const isCutShort = PLACEHOLDER_MARK.test(text.charAt(end)) && text[end + 1] !== '/' && !ENDS_IN_EXTENSION.test(path);
  return isCutShort ? undefined : { start, end, text: path };
}

const CLOSERS: Readonly<Record<string, string>> = { '`': '`', '"': '"', "'": "'", '<': '>' };

/** The whole of a quoted path that has spaces in it, given its first word. */
export function widenToQuotes(text: string, token: PathToken): PathToken | undefined {
  const closer = CLOSERS[text.charAt(token.start - 1)];
  if (closer === undefined || text[token.end] !== ' ' || ENDS_IN_EXTENSION.test(token.text)) return undefined;
  const rest = text.slice(token.start, token.start + MAX_LENGTH);
  const path = rest.slice(0, Math.max(0, rest.indexOf(closer)));
  return isSpacedPath(path) ? { start: token.start, end: token.start + path.length, text: path } : undefined;
}

/** Tells `./my notes/day 1.md` from a command with arguments, or a sentence with a path in it. */
export function isSpacedPath(text: string): boolean {
  const hasSecondPath = /\n|\/ |\s[-{./"'`<>|]|\.\w{2,4}\s/.test(text);
  return text.length <= MAX_LENGTH && text.includes(' ') && ENDS_IN_EXTENSION.test(text) && !hasSecondPath;
}
