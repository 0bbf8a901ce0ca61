import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { lineAround } from '../../src/syntax/index.js';
import { skillFile, TRIP_MODULE } from '../examples.js';
import { textsAndScripts } from './texts.js';

/** A quick test that most files fail. U+DB40 starts every tag character and every further variation selector. */
const MAY_HIDE = /[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\udb40]|[\ufe00-\ufe0f]{4}/;
/** The flag of a region, such as Scotland's, is the one ordinary use of tag characters, and comes first to be skipped. */
const INVISIBLE =
  /\u{1f3f4}[\u{e0030}-\u{e0039}\u{e0061}-\u{e007a}]{3,7}\u{e007f}|(\p{Default_Ignorable_Code_Point}+)/gu;
const TAG = /[\u{e0000}-\u{e007f}]/u;
const OVERRIDE = /[\u202d\u202e]/;
const EMBEDDING = /[\u202b\u2067]/;
/** Hebrew, Arabic and the scripts between them, with their presentation forms. */
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
/** An emoji or a word of any script needs fewer than this in a row. */
const LONG_RUN = 8;

const MESSAGES = {
  payload: 'Invisible characters here can carry text that the agent reads and a reviewer does not see.',
  reordering: 'A control character here makes the line appear in another order than the agent reads it.',
  'in-word': 'An invisible character splits this word, so it does not match the name that it looks like.',
};

export const hiddenCharacters: Rule = defineComponentRule({
  id: 'SYN-012',
  name: 'hidden-characters',
  kind: 'validation',
  severity: 'warning',
  summary: 'Invisible or direction-changing characters hide text from a reviewer.',
  explanation:
    'A model reads tag characters and long runs of other invisible ones, which no editor or diff shows. A direction ' +
    'override shows a line in another order than it is read. Emoji, flags and the marks that right-to-left ' +
    'scripts need are not reported. One invisible character inside a Latin word is a note.',
  examples: {
    shared: TRIP_MODULE,
    failing: { 'src/plan/SKILL.md': skillFile('plan', 'Ask where to.\u{e0048}\u{e0069}') },
    passing: { 'src/plan/SKILL.md': skillFile('plan', 'Ask where to. ✈️') },
  },
  subjects: textsAndScripts,
  *check({ text, path: file }) {
    if (!MAY_HIDE.test(text)) return;
    let reportedUpTo = 0;
    for (const { 1: run, index: start } of text.matchAll(INVISIBLE)) {
      if (run === undefined || start < reportedUpTo) continue;
      const span = { start, end: start + run.length };
      const basis = basisOf(text, span.start, run);
      if (!basis) continue;
      if (basis !== 'in-word') reportedUpTo = lineAround(text, start).end;
      const code = (run.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
      // The hidden text is never decoded, since an agent reads this report too.
      yield { file, span, message: MESSAGES[basis], hint: `Delete what starts with U+${code}.`, basis };
    }
  },
});

function basisOf(text: string, start: number, run: string): keyof typeof MESSAGES | undefined {
  const end = start + run.length;
  if (TAG.test(run) || [...run].length >= LONG_RUN) return 'payload';
  const isNearRightToLeft = (): boolean => RIGHT_TO_LEFT.test(text.slice(Math.max(0, start - 80), end + 80));
  if (OVERRIDE.test(run) || (EMBEDDING.test(run) && !isNearRightToLeft())) return 'reordering';
  return /^[\w./-]{2}$/.test(`${text[start - 1]}${text[end]}`) ? 'in-word' : undefined;
}
