// The title by which a step announces the one after it, as in "Next: Target Market".

import { ANNOUNCES_NEXT, CALLED_LAST, GOING_ON, TITLE_BEFORE_COUNTER } from '../../facts/index.js';
import type { Step } from '../../formats/index.js';
import { type Document, isInside, lineAround } from '../../syntax/index.js';
import { unique } from '../../util/index.js';
import type { Rewrite } from '../restructure/rewrite.js';
import { escaped } from '../restructure/search.js';
import { isResume } from './chain.js';
import { matchesIn, OWN_NUMBER_LINE, titlesOf } from './labels.js';
import type { WorkflowFile } from './numbering.js';
import type { Reordering } from './reordering.js';

export const IN_PROGRESS_LINE = /(?<=\bstep \d+[a-z]? of \d+\W*?)( [-–—|] next: )([^\n{*]*[^\s{*])/gi;
const COUNTER = /^ \(step \d+[a-z]?(?: of \d+)?\)/i;
const THE_END = 'the end of the workflow';

/** The words that a step uses for the one after it, which need not be that step's title. */
export function announcedIn(document: Document | undefined): { inProgress?: string; inMenu?: string } {
  if (!document) return {};
  const inProgress = matchesIn(document, IN_PROGRESS_LINE)[0]?.match[2];
  const inMenu = matchesIn(document, TITLE_BEFORE_COUNTER)[0]?.match[0];
  return { inProgress: inProgress ?? inMenu, inMenu: inMenu ?? inProgress };
}

export function followNextTitle(
  rewrite: Rewrite,
  order: Reordering,
  { document, mentions, self, onward }: WorkflowFile,
): void {
  if (!self || !onward || onward.from?.file === onward.to?.file) return;
  const { text } = document;
  const { from, to } = onward;
  const [title, menuTitle] = (['inProgress', 'inMenu'] as const).map(
    (where) => to && titleFor(rewrite, order, to, where),
  );
  const handled: number[] = [];
  const retitle = (start: number, end: number): void => {
    const counter = title === undefined ? (COUNTER.exec(text.slice(end))?.[0].length ?? 0) : 0;
    rewrite.replace(
      document,
      { start, end: end + counter },
      menuTitle === undefined ? THE_END : inCaseOf(text.slice(start, end), menuTitle),
    );
    handled.push(lineAround(text, start).start);
  };
  for (const { span, match } of matchesIn(document, IN_PROGRESS_LINE)) {
    rewrite.replace(document, span, title === undefined ? '' : match[1] + title);
    handled.push(lineAround(text, span.start).start);
  }
  for (const { span } of matchesIn(document, TITLE_BEFORE_COUNTER)) {
    const counted = mentions.find(({ start }) => start > span.end);
    if (counted?.step.file === from?.file) retitle(span.start, span.end);
  }
  const oldTitles = from
    ? unique([Object.values(announcedIn(document)).filter(Boolean), titlesOf(rewrite.open(from.file), from)].flat())
    : [];
  for (const old of oldTitles.sort((a, b) => b.length - a.length)) {
    const pattern = new RegExp(`(?<=\\bto |: |:\\*\\* |\\bstep \\d+ \\()${escaped(old)}(?=$|[*_)".]| [(–—-])`, 'gim');
    for (const { span } of matchesIn(document, pattern)) {
      if (GOING_ON.test(text.slice(lineAround(text, span.start).start, span.start))) retitle(span.start, span.end);
    }
  }
  const ways = mentions.filter(({ form, step }) => form === 'path' && step.file === from?.file);
  const doubtful = [
    ...matchesIn(document, ANNOUNCES_NEXT)
      .filter(({ span }) => !ways.some((way) => isInside(way, span)))
      .map(({ span }) => span),
    // Words after the path describe the old next step. Words after the last step's counter say that all is done.
    ...ways
      .map(({ end }) => ({ start: end, end: lineAround(text, end).end }))
      .filter((span) => /^\W*(?:to |\(|[-–—] )/.test(document.slice(span))),
    ...(from
      ? []
      : [
          ...matchesIn(document, OWN_NUMBER_LINE).filter(({ match }) => /of \d+\W+\w/.test(match[0])),
          ...matchesIn(document, CALLED_LAST),
        ].map(({ span }) => span)),
  ];
  for (const { start } of doubtful) {
    if (!handled.includes(lineAround(text, start).start)) rewrite.list(document, { start, end: start });
  }
}

function titleFor(rewrite: Rewrite, order: Reordering, step: Step, where: 'inProgress' | 'inMenu'): string {
  const { added } = order.change;
  if (step.file === added?.step.file) return added.title;
  const previous = order.previousBefore(step.number ?? 0);
  // A branch between the two would be the one that the previous step announces.
  const isAdjacent = !order.steps.some(
    (each) => each.number === previous?.number && each.branch !== '' && !isResume(each),
  );
  const announced =
    previous && isAdjacent && step.branch === '' ? announcedIn(rewrite.open(previous.file))[where] : undefined;
  return announced ?? titlesOf(rewrite.open(step.file), step)[1];
}

function inCaseOf(model: string, title: string): string {
  if (model === model.toLowerCase()) return title.toLowerCase();
  return model === model.toUpperCase() && model.includes(' ') ? title.toUpperCase() : title;
}
