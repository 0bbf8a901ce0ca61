// The numbers in a workflow's text outside its lists: counters, saved state, and "Step 3" in a sentence.

import { GOING_ON } from '../../facts/index.js';
import type { Step } from '../../formats/index.js';
import { type Document, isInside, lineAround, type Span } from '../../syntax/index.js';
import type { Rewrite } from '../restructure/rewrite.js';
import type { NumberedStep } from './chain.js';
import { matchesIn, OWN_NUMBER_LINE, ownLabels, titlesOf } from './labels.js';
import { type Mention, STATE_LIST } from './mentions.js';
import type { Reordering } from './reordering.js';

const TOTAL =
  /(?<=\bstep (?:\d+[a-z]?|\{+[^{}\n]+\}+)(?: of |\/)|\{+[^{}\n]*step[^{}\n]*\}+ of |\btotal_?steps\W{1,6})\d+\b/gi;
const COUNT_OF_STEPS = /\b\d+(?=[ -](?:\p{L}+ )?steps?\b)/giu;
const SEVERAL_STEPS = /\bsteps? \d+[a-z]?(?:(?:,? and |,? or |, | ?[-–] ?| to | through )\d+[a-z]?\b)+/gi;

/** One file of the workflow, with its mentions of the steps and its own place among them. */
export interface WorkflowFile {
  readonly document: Document;
  readonly mentions: readonly Mention[];
  /**
   * The step that the text was written for, and the step that it is now. They differ in a new step made from a model.
   */
  readonly self: { readonly was: Step; readonly is: Step } | undefined;
  /** The step that it led to, and the one that it is to lead to. */
  readonly onward: { readonly from: Step | undefined; readonly to: Step | undefined } | undefined;
  /**
   * False if the workflow has several folders of steps and this file is in none, so its numbers may mean any of them.
   */
  readonly knowsFolder: boolean;
}

/** Rewrites each number whose meaning is certain, and lists any other that the new order may have made wrong. */
export function followNumbers(rewrite: Rewrite, order: Reordering, workflowFile: WorkflowFile): void {
  const { document, mentions } = workflowFile;
  for (const mention of mentions) {
    const line = lineAround(document.text, mention.start);
    const beside = mentions.filter((other) => isInside(other, line) && ['path', 'name'].includes(other.form));
    const isState = mention.form === 'last-done' || mention.form === 'all-done';
    const meant = isState
      ? stepDone(order, workflowFile, mention, beside)
      : stepMeant(order, workflowFile, mention, beside);
    const text = meant && mention.spell(meant);
    if (text === document.slice(mention)) continue;
    if (text !== undefined && isSure(rewrite, workflowFile, mention, beside)) rewrite.replace(document, mention, text);
    else if (mention.form !== 'path') rewrite.list(document, mention);
  }
  followTotals(rewrite, order, workflowFile);
  const spans = [...matchesIn(document, SEVERAL_STEPS), ...matchesIn(document, STATE_LIST)];
  for (const { span, match } of spans) {
    const isFollowed = mentions.some(
      (each) => isInside(span, each) || (isInside(each, span) && !match[0].includes(',')),
    );
    const isAffected = match[0].match(/\d+/g)?.some((digits) => Number(digits) >= order.firstChanged);
    if (isAffected && !isFollowed) rewrite.list(document, span);
  }
}

function stepMeant(
  order: Reordering,
  workflowFile: WorkflowFile,
  mention: Mention,
  beside: readonly Mention[],
): NumberedStep | undefined {
  const { document, self, onward } = workflowFile;
  const { step } = mention;
  if (step.file === self?.was.file) return order.placed(self.is);
  if (step.file !== onward?.from?.file) return order.meant(step);
  const wordsBefore = document.text.slice(lineAround(document.text, mention.start).start, mention.start);
  const leadsOn =
    beside.some((other) => other.form === 'path' && other.step === step) || (self && GOING_ON.test(wordsBefore));
  return leadsOn ? onward.to && order.placed(onward.to) : order.placed(step);
}

function stepDone(
  order: Reordering,
  workflowFile: WorkflowFile,
  { step, form }: Mention,
  beside: readonly Mention[],
): NumberedStep | undefined {
  const { self } = workflowFile;
  const own = self && order.placed(self.is);
  const isOnMainLine = self?.was.branch === '';
  if (isOnMainLine && step.number === self.was.number) return own;
  const route = beside.find((other) => order.previousBefore(other.step.number)?.number === step.number);
  const next = route && stepMeant(order, workflowFile, route, beside);
  if (route && step.number !== self?.was.number) return next && order.previousAfter(next.number);
  if (isOnMainLine && own && step === order.previousBefore(self.was.number ?? 0))
    return order.previousAfter(own.number);
  if (step === order.before.at(-1) && step.number !== self?.was.number) return order.after.at(-1);
  return order.meant(step) ?? (form === 'all-done' ? order.previousAfter(step.number) : undefined);
}

function isSure(rewrite: Rewrite, workflowFile: WorkflowFile, mention: Mention, beside: readonly Mention[]): boolean {
  const { document, self, knowsFolder } = workflowFile;
  const { text } = document;
  const { step, form } = mention;
  if (beside.some((other) => other.step === step || form !== 'label')) return true;
  if (form !== 'label') return knowsFolder;
  if (step.file === self?.was.file && ownLabels(document).some((span) => isInside(mention, span))) return true;
  const line = lineAround(text, mention.start);
  const [wordsBefore, wordsAfter] = [text.slice(line.start, mention.start), text.slice(mention.end, line.end)];
  const bare = (words: string): string =>
    words
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, ' ')
      .trim();
  const isTitled = titlesOf(rewrite.open(step.file), step)
    .map(bare)
    .some(
      (title) =>
        (/^\W*[:(–—-]/.test(wordsAfter) && `${bare(wordsAfter)} `.startsWith(`${title} `)) ||
        (/\(step $/i.test(wordsBefore) && ` ${bare(wordsBefore)}`.endsWith(` ${title} step`)),
    );
  if (isTitled) return true;
  if (/^(?: of |\/)\d/.test(wordsAfter)) return knowsFolder && self !== undefined && !isPart(document, mention);
  // In a sentence, "step 3" is as often the third section or item of the same file, or a step of something else.
  const numbered = new RegExp(`^[\\s#>*_-]*(?:step 0*${step.number}\\b|${step.number}[.):])`, 'gim');
  const hasSuchPart = matchesIn(document, numbered).some(
    ({ span }) => !ownLabels(document).some((own) => own.end >= span.end && own.start <= span.end),
  );
  const isQuoted = document.outline().fences.some((fence) => isInside(mention, fence));
  return (
    self !== undefined &&
    !hasSuchPart &&
    !isQuoted &&
    !/^ (?:of|in) /.test(wordsAfter) &&
    !/\b(?:validation|create|edit|update)\S* (?:mode )?step $/i.test(wordsBefore)
  );
}

/** A heading below the title, such as "### Step 2 of 3", counts the parts of its own file. */
function isPart(document: Document, span: Span): boolean {
  return document.outline().headings.some((heading, index) => index > 0 && isInside(span, heading));
}

function followTotals(rewrite: Rewrite, order: Reordering, { document, knowsFolder }: WorkflowFile): void {
  const growth = order.after.length - order.before.length;
  if (growth === 0) return;
  const totals = totalsOf(rewrite, order);
  for (const { span, match } of matchesIn(document, TOTAL)) {
    const total = Number(match[0]);
    if (knowsFolder && totals.has(total) && !isPart(document, span))
      rewrite.replace(document, span, String(total + growth));
    else if (knowsFolder || totals.has(total)) rewrite.list(document, span);
  }
  for (const { span, match } of matchesIn(document, COUNT_OF_STEPS)) {
    if (totals.has(Number(match[0]))) rewrite.list(document, span);
  }
}

/**
 * The numbers that the workflow may give as its total of steps. Some authors count branches, and some totals are stale.
 */
function totalsOf(rewrite: Rewrite, { before }: Reordering): Set<number> {
  const stated = before.flatMap(({ file, number }) =>
    (rewrite.open(file)?.text.match(OWN_NUMBER_LINE) ?? []).flatMap((line) => {
      const [, own, total] = /(\d+) of (\d+)/.exec(line) ?? [];
      return Number(own) === number ? [Number(total)] : [];
    }),
  );
  return new Set([before.length, before.at(-1)?.number ?? 0, ...stated]);
}
