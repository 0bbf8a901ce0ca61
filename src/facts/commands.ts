// Finds the commands that run a script in a Markdown file, and splits them into words as a shell does.
import { type Document, lineAround, type Span, spanAt } from '../syntax/index.js';
import { memoizeWeak } from '../util/index.js';
import { leadBefore } from './blocks.js';
import { isInCodeSpan, readingOf, wordingAround } from './wording.js';

/** The span covers the word as written, and `text` is what the program receives. */
export interface ShellWord extends Span {
  readonly text: string;
  readonly isQuoted: boolean;
}

export interface ScriptCall extends Span {
  /** The words before the script, such as `uv`, `run` and `--no-cache`. */
  readonly runner: readonly string[];
  readonly script: ShellWord;
  readonly args: readonly ShellWord[];
  /** A `cd` comes before it, so its working folder is not the project's. */
  readonly isAfterCd: boolean;
}

const RUNNER = /(?<![\w./-])(?:uv run|python(?:3(?:\.\d+)?)?|node|bun|tsx|bash|sh) /g;
const WORD = /(?:[ \t]|\\\n)*((?:"[^"\n`]*"|'[^'\n`]*'|<[\w .-]+>|[^\s"'`|&;<>()\\#])+)/y;
const SCRIPT = /\w\.(?:py|[cm]?js|ts|sh)$/;
const SHELL_FENCE = /^(?:|sh|bash|zsh|shell|console)$/;
/** What may stand before a command in a shell. */
const OPENS_COMMAND = /(?:^|[`|&;(>$]|\b[A-Z_]+=\S*)\s*$/;
const MAX_WORDS = 40;
const CD_DISTANCE = 1000;

/** The calls in code spans and shell fences, less those that are shown as examples. */
export const scriptCallsIn: (document: Document) => readonly ScriptCall[] = memoizeWeak((document: Document) => {
  const calls: ScriptCall[] = [];
  for (const { index: start } of document.language === 'markdown' ? document.text.matchAll(RUNNER) : []) {
    const call = start < (calls.at(-1)?.end ?? document.bodyStart) ? undefined : callAt(document, start);
    if (call) calls.push(call);
  }
  return calls;
});

function callAt(document: Document, start: number): ScriptCall | undefined {
  const { text } = document;
  const words = wordsFrom(text, start);
  // A word that is no option ends the search, as `pytest` does in `uv run pytest test.py`.
  const at = words.findIndex(
    (word, index) =>
      index > 0 &&
      (SCRIPT.test(word.text) ||
        !(/^(?:-|run$|python3?$)/.test(word.text) || /^--/.test(words[index - 1]?.text ?? ''))),
  );
  const script = words[at];
  if (!script || !SCRIPT.test(script.text)) return undefined;
  const { fences, comments } = document.outline();
  const fence = spanAt(fences, start);
  const { before, after } = wordingAround(text, { start, end: script.end });
  const isCode = fence ? SHELL_FENCE.test(fence.language) && !before.includes('#') : isInCodeSpan(before);
  if (!isCode || !OPENS_COMMAND.test(before) || spanAt(comments, start)) return undefined;
  const wording = fence ? { before: leadBefore(text, fence.start), after: '' } : { before, after };
  if (readingOf(wording) === 'specimen') return undefined;
  const earlier = text.slice(Math.max(fence?.start ?? lineAround(text, start).start, start - CD_DISTANCE), start);
  return {
    start,
    end: words.at(-1)?.end ?? script.end,
    runner: words.slice(0, at).map((word) => word.text),
    script,
    args: words.slice(at + 1),
    isAfterCd: /\b(?:cd|pushd) /.test(earlier),
  };
}

function wordsFrom(text: string, start: number): ShellWord[] {
  const words: ShellWord[] = [];
  WORD.lastIndex = start;
  for (let match = WORD.exec(text); match && words.length < MAX_WORDS; match = WORD.exec(text)) {
    const [, written = ''] = match;
    const end = WORD.lastIndex;
    words.push({
      start: end - written.length,
      end,
      text: written.replace(/["']/g, ''),
      isQuoted: /["']/.test(written),
    });
  }
  return words;
}

/** The values of an option, written after it or joined to it by `=`. */
export function optionValues({ args }: ScriptCall, ...names: string[]): ShellWord[] {
  return args.flatMap((word, index) => {
    const [name = '', value] = word.text.split(/=(.*)/);
    if (!names.includes(name)) return [];
    return value === undefined ? (args[index + 1] ?? []) : { ...word, text: value };
  });
}
