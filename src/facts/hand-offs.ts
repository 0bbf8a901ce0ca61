// Whether the prose around a step's name passes control to it.
import { type Document, type Span, spanAt } from '../syntax/index.js';
import { partitionPoint } from '../util/index.js';
import {
  BRANCH,
  CHOOSES_CONTINUE,
  CONDITION,
  CONDITION_AFTER,
  CONDITION_TITLE,
  FORBIDS_GOING_ON,
  HANDS_OFF,
  HANDS_OVER,
  POINTS_ON,
  WRITES_A_PROMPT,
} from './vocabulary.js';
import { lastSentence, withoutPaths, wordingAround } from './wording.js';

const MAX_LOOK_BACK = 2000;

/**
 * Whether the text passes control to the step that is named at `span`. The result is `always` if it does so
 * unconditionally, and undefined if it only mentions the step.
 */
export function handOffAt(document: Document, span: Span): 'always' | 'sometimes' | undefined {
  const { fences, comments, headings } = document.outline();
  if (spanAt(fences, span.start) ?? spanAt(comments, span.start)) return undefined;
  const { before, after } = wordingAround(document.text, span);
  const sentence = withoutPaths(lastSentence(before));
  const isCommand = HANDS_OFF.test(sentence);
  if (!(isCommand || POINTS_ON.test(sentence)) || FORBIDS_GOING_ON.test(sentence)) return undefined;
  const [line = '', ...above] = document.text
    .slice(Math.max(0, span.start - MAX_LOOK_BACK), span.start)
    .split('\n')
    .reverse();
  const lead = above.find((text) => !/^\s*(?:$|[-*+] |\d+\. )/.test(text)) ?? '';
  const heading = headings[partitionPoint(headings, ({ start }) => start < span.start) - 1]?.text ?? '';
  const isInBranch =
    (/:\W*$/.test(lead) && (CONDITION.test(lead) || WRITES_A_PROMPT.test(lead))) || CONDITION_TITLE.test(heading);
  if (isCommand && CHOOSES_CONTINUE.test(line) && !isInBranch) return 'always';
  const isConditional = BRANCH.test(line) || CONDITION.test(withoutPaths(line)) || CONDITION_AFTER.test(after);
  return isCommand && !isInBranch && !isConditional ? 'always' : 'sometimes';
}

/** Whether the agent is to take its instructions from the file that is named at `span`, and not just to open it. */
export function handsOverAt({ text }: Document, span: Span & { readonly field: string | undefined }): boolean {
  if (span.field !== undefined) return /^(?:next.*|exec|instructions|workflow)$/.test(span.field);
  return HANDS_OVER.test(withoutPaths(lastSentence(wordingAround(text, span).before)));
}
