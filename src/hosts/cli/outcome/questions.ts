import type { Review } from '../../../engine/index.js';
import type { ConfirmationRequest, Place, PlannedStep, Stop } from '../../../refactor/index.js';
import { compareFiles, type Display, diffText } from '../../../report/index.js';
import { plural, printable } from '../../../util/index.js';

const MAX_PLACES_LISTED = 20;
const MAX_EXCERPT_LENGTH = 100;

export interface Listing {
  readonly withImpact: boolean;
  /** Long lists of places are otherwise cut short. */
  readonly isWhole?: boolean;
}

function stepLine({ label, description, risk }: PlannedStep): string {
  return printable(`${label}: ${description}${risk === 'low' ? '' : ` (${risk} risk)`}`);
}

/** A step with its notes, what refers to its target, and the mentions that it left. */
export function stepLines(step: PlannedStep, { withImpact, isWhole }: Listing): string[] {
  const most = isWhole ? Number.POSITIVE_INFINITY : MAX_PLACES_LISTED;
  const { notes = [], impact = [], unsure = [], checkpoints = [] } = step;
  const details = [
    ...[...notes, ...(step.upgrade ? [step.upgrade] : [])].map(printable),
    ...checkpoints.map(({ description }) => printable(`Checkpoint: it ${description}.`)),
    ...(withImpact ? placeLines(impact, most, `Impact: ${plural(impact.length, 'reference')}`) : []),
    ...placeLines(unsure, most, `Not changed, so check by hand: ${plural(unsure.length, 'mention')}`),
  ];
  return [stepLine(step), ...details.map((line) => `  ${line}`)];
}

export function confirmationText({ steps }: ConfirmationRequest): string {
  return steps.flatMap((step) => stepLines(step, { withImpact: true })).join('\n');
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

function placeLines(places: readonly Place[], most: number, title: string): string[] {
  if (places.length === 0) return [];
  const listed = places.slice(0, most).map(({ file, line, text }) => {
    const excerpt = text.length > MAX_EXCERPT_LENGTH ? `${text.slice(0, MAX_EXCERPT_LENGTH)}…` : text;
    return printable(`  ${file}:${line}  ${excerpt}`);
  });
  const more = places.length - listed.length;
  return [title, ...listed, ...(more > 0 ? [`  and ${more} more, which --dry-run lists`] : [])];
}
