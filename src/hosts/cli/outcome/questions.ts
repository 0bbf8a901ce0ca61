import type { Review } from '../../../engine/index.js';
import type { ConfirmationRequest, Place, PlannedStep, Stop } from '../../../refactor/index.js';
import { compareFiles, diffText } from '../../../report/index.js';
import { type Display, fitted, plural, printable, shortened, summedUp, widthOf } from '../../../util/index.js';

const MAX_PLACES = 8;
const MAX_EXCERPT_WIDTH = 100;
/** An excerpt that is shorter than this says nothing. */
const LEAST_EXCERPT_WIDTH = 24;

export interface Listing {
  readonly withImpact: boolean;
}

function stepLine({ label, description, risk }: PlannedStep): string {
  return printable(`${label}: ${description}${risk === 'low' ? '' : ` (${risk} risk)`}`);
}

/** A step with its notes, what refers to its target, and the mentions that it left. */
export function stepLines(step: PlannedStep, { withImpact }: Listing, display: Display): string[] {
  const { notes = [], impact = [], unsure = [], checkpoints = [] } = step;
  const details = [
    ...[...notes, ...(step.upgrade ? [step.upgrade] : [])].map(printable),
    ...checkpoints.map(({ description }) => printable(`Checkpoint: it ${description}.`)),
    ...(withImpact ? placeLines(impact, display, `Impact: ${plural(impact.length, 'reference')}`) : []),
    ...placeLines(unsure, display, `Not changed, so check by hand: ${plural(unsure.length, 'mention')}`),
  ];
  return [stepLine(step), ...details.map((text) => text.replace(/^/gm, '  '))];
}

export function confirmationText({ steps, cause }: ConfirmationRequest, display: Display): string {
  if (cause) return fitted(printable(cause), display.width);
  return fitted(steps.flatMap((step) => stepLines(step, { withImpact: true }, display)).join('\n'), display.width);
}

/** The change and its reason, as shown above the menu. */
export function stopText(stop: Stop, { changes, renames }: Review, display: Display): string {
  const touched = new Set([...stop.steps.flatMap(({ files }) => files), ...stop.sections.map(({ file }) => file)]);
  const files = compareFiles(changes, renames).filter(({ path, oldPath }) => touched.has(path) || touched.has(oldPath));
  const reasons = new Set(stop.steps.flatMap(({ operation }) => operation.reason ?? []));
  return [
    `\n${display.colors.bold('This change needs a decision.')}`,
    ...stop.steps.map(stepLine),
    ...[...reasons].map((reason) => printable(`Reason: ${reason}`)),
    ...stop.causes.map((cause) => printable(`Gated because ${cause}.`)),
    '',
    diffText(files, 'unified', display),
  ].join('\n');
}

function placeLines(places: readonly Place[], display: Display, title: string): string[] {
  const lines = places.map(({ file, line, text }) => {
    const place = printable(`  ${file}:${line}`);
    const room = display.width - widthOf(place) - 4;
    const [gap, width] = room < LEAST_EXCERPT_WIDTH ? ['\n    ', display.width - 6] : ['  ', room];
    return `${place}${gap}${shortened(printable(text), Math.min(width, MAX_EXCERPT_WIDTH))}`;
  });
  return places.length === 0 ? [] : [title, ...summedUp(lines, MAX_PLACES, display)];
}
