// The places in prose that may call a skill by its name.
import { type Document, type Span, spanAt } from '../syntax/index.js';
import { baseName, memoizeWeak } from '../util/index.js';

/**
 * - `menu`: in the last column of an agent's table of capabilities.
 * - `prefixed`: `skill:name`.
 * - `qualified`: `plugin:name`, with or without a slash before it.
 * - `slash`: `/name`, as a user types it.
 * - `code`: the whole of a code span.
 * - `bare`: any other word with a hyphen.
 */
export type NameForm = 'menu' | 'prefixed' | 'qualified' | 'slash' | 'code' | 'bare';

export interface NameCandidate extends Span {
  readonly text: string;
  readonly form: NameForm;
  /** The word before the colon, if there is one. */
  readonly qualifier?: string | undefined;
}

const WORD = '[a-z][a-z\\d]{0,40}';
const MORE = '(?:-[a-z\\d]{1,40})';
/** Every form has one of these marks after its first word, or before it. Looking for them first skips plain words. */
const MARK = /[-:/][a-z\d](?<=([a-z\d]{0,42})..)|`[a-z]/g;
/** A name must not be part of a path, a placeholder or a pattern. Only `skill:name` may be followed by a path. */
const NAME = new RegExp(
  `(?<![\\w/\\\\.:@$#{}<~-])(?:skill:(${WORD}${MORE}{0,12})(?![\\w{[-]|:\\w)|` +
    `(?:/?(${WORD}${MORE}{0,12}):|(/))(${WORD}${MORE}{0,12})|(?<=\`)(${WORD})(?=\`)|(${WORD}${MORE}{1,12}))`,
  'y',
);
const CONTINUES_WORD = /^(?:[\w/\\{}[-]|[.:]\w|<(?!\/)|\*(?!\*))/;
const CAPABILITY_ROW = /^\|[^|\n]*\|[^\n]*\|[ \t]*`?([a-z][a-z\d]*(?:-[a-z\d]+)+)`?[ \t]*\|[ \t]*$/dgm;

export const nameCandidatesIn: (document: Document) => readonly NameCandidate[] = memoizeWeak((document: Document) => [
  ...capabilitiesIn(document),
  ...namesInText(document.text),
]);

/** Before `customize.toml`, an agent's menu was a table whose last column is the skill. */
function capabilitiesIn(document: Document): NameCandidate[] {
  const header = baseName(document.path) === 'SKILL.md' ? /^\|.*\| *Skill *\|[ \t]*$/im.exec(document.text) : null;
  if (!header || spanAt(document.outline().fences, header.index)) return [];
  const table = /^(?:\|.*\n?)+/.exec(document.text.slice(header.index))?.[0] ?? '';
  if (!/^\|\W*code\b/i.test(table)) return [];
  return [...table.matchAll(CAPABILITY_ROW)].map((match) => {
    const text = match[1] ?? '';
    const start = header.index + (match.indices?.[1]?.[0] ?? 0);
    return { start, end: start + text.length, text, form: 'menu' };
  });
}

function namesInText(whole: string): NameCandidate[] {
  const candidates: NameCandidate[] = [];
  let scanned = 0;
  for (let mark = MARK.exec(whole); mark; mark = MARK.exec(whole)) {
    NAME.lastIndex = mark[1] === undefined ? mark.index + 1 : mark.index - mark[1].length;
    const match = NAME.lastIndex < scanned ? null : NAME.exec(whole);
    MARK.lastIndex = match ? NAME.lastIndex : mark.index + 1;
    if (!match) continue;
    scanned = NAME.lastIndex;
    const [written, prefixed, qualifier, slash, marked, single, hyphenated] = match;
    const text = prefixed ?? marked ?? single ?? hyphenated ?? '';
    const end = match.index + written.length;
    if (!prefixed && CONTINUES_WORD.test(whole.slice(end, end + 2))) continue;
    const isCode = whole[match.index - 1] === '`' && whole[end] === '`';
    const form = prefixed ? 'prefixed' : qualifier ? 'qualified' : slash ? 'slash' : isCode ? 'code' : 'bare';
    candidates.push({ start: end - text.length, end, text, form, qualifier });
  }
  return candidates;
}
