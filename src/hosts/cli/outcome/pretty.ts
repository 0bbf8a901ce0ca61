import { menuText } from '../../../checkpoints/index.js';
import type { ApplyResult } from '../../../engine/index.js';
import {
  addsErrors,
  breakingChangesOf,
  breaksReleasedBy,
  COMMAND_LINE,
  type ModuleBreak,
  openQuestions,
  type Review,
} from '../../../engine/index.js';
import { countOf } from '../../../lint/index.js';
import { type ConfirmationRequest, type PlannedStep, riskReaches, type Stop } from '../../../refactor/index.js';
import { changeInWords, type DiffView, diffText, prettyFindings, severitiesInWords } from '../../../report/index.js';
import { type Display, plural, printable, summedUp } from '../../../util/index.js';
import { filesOf, versionsOf } from '../../plan-answer.js';
import { type Listing, stepLines, stopText } from './questions.js';

const MAX_STEPS = 10;
const MAX_RESOLVED = 8;
const MAX_DIFF_LINES = 60;

/** @param view Absent when the user chose none. */
export function prettyOutcome(result: ApplyResult, view: DiffView | undefined, display: Display): string {
  const { review, status } = result;
  if (review.changes.length === 0) return unchanged(review);
  if (status === 'stopped') return `${conclusion(result)}\n`;
  const open =
    status === 'dry-run' || status === 'needs-answers' ? openQuestions(review) : { confirmations: [], stops: [] };
  const described = review.steps.map((step) => stepLines(step, listing(step, status), display).join('\n'));
  const steps = summedUp(described, MAX_STEPS, display);
  const blocks = [
    [...(status === 'applied' ? [] : ['Once applied:']), ...steps].join('\n'),
    diffBlock(result, view, display),
    ...findingBlocks(review, display),
    breakingBlock(breaksToShow(result), display),
    open.confirmations.map(confirmationLine).join('\n'),
    ...open.stops.map((stop) => (status === 'dry-run' ? stopLine(stop) : stopBlock(stop, review, display))),
    [...versionLines(result), conclusion(result)].join('\n'),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

/** Before a plan is applied, its own breaking changes. Afterwards, those that its bump has released. */
function breaksToShow(result: ApplyResult): ModuleBreak[] {
  const { review, status } = result;
  if (status === 'dry-run' || status === 'needs-answers') return breakingChangesOf(review);
  const bumped = status === 'applied' ? result.recorded.record.modules.filter(({ bump }) => bump) : [];
  return breaksReleasedBy(
    review,
    bumped.map(({ path }) => path),
  );
}

/** A dry run shows its diff, and in a terminal only the files of a long one. */
function diffBlock(result: ApplyResult, view: DiffView | undefined, display: Display): string {
  if (view === undefined && result.status !== 'dry-run') return '';
  const diff = diffText(filesOf(result), view ?? 'unified', display);
  if (view !== undefined || !display.isBrief || diff.split('\n').length <= MAX_DIFF_LINES) return diff;
  return `${diffText(filesOf(result), 'summary', display)}. --diff unified shows them.`;
}

function unchanged({ plans }: Review): string {
  const asksBump = plans.some(({ plan }) => plan.bump !== 'none');
  const way = 'A bump goes with an edit. For a new version alone, run `bmad-lint release`.\n';
  return `The plan changes nothing, so nothing is written.\n${asksBump ? way : ''}`;
}

export function breakingBlock(changes: readonly ModuleBreak[], display: Display): string {
  const lines = changes.map((change) => printable(`  ${change.module}: ${changeInWords(change)}`));
  return lines.length === 0
    ? ''
    : [`${plural(lines.length, 'breaking change')} for users:`, ...summedUp(lines, MAX_STEPS, display)].join('\n');
}

function versionLines(result: ApplyResult): string[] {
  const isDone = result.status === 'applied';
  return versionsOf(result).map(({ module, from, to }) =>
    printable(
      `The version of ${module} ${isDone ? 'went' : 'would go'} from ${from} to ${to}.${isDone ? '' : ' --bump chooses another step.'}`,
    ),
  );
}

/** A dry run lists the impact. After applying, it is listed only for a change of high or critical risk. */
function listing({ risk }: PlannedStep, status: ApplyResult['status']): Listing {
  return { withImpact: status !== 'applied' || riskReaches(risk, 'high') };
}

export function findingBlocks(review: Review, display: Display): string[] {
  const { resolved, after, inCommit } = review;
  const introduced = review.introduced.filter((finding) => !inCommit?.errors.includes(finding));
  // Notes are only counted, since those of a removed workflow would push the new errors off the screen.
  const resolvedLines = resolved
    .filter(({ severity }) => severity !== 'note')
    .map(({ file, rule, message }) => printable(`  ${file}  ${message}  ${rule}`));
  return [
    introduced.length > 0
      ? `Adds ${severitiesInWords(introduced)}:\n${prettyFindings(introduced, { ...display, documents: after.documents })}`
      : '',
    inCommit
      ? `Adds ${severitiesInWords(inCommit.errors)} to the commit, though not to the working tree:\n${prettyFindings(inCommit.errors, { ...display, documents: inCommit.documents })}`
      : '',
    inCommit?.cause.split('\n').map(printable).join('\n') ?? '',
    resolved.length > 0
      ? [
          `Resolves ${severitiesInWords(resolved)}${resolvedLines.length > 0 ? ':' : '.'}`,
          ...summedUp(resolvedLines, MAX_RESOLVED, display),
        ].join('\n')
      : '',
  ];
}

function confirmationLine({ steps, risk, answer, cause }: ConfirmationRequest): string {
  if (cause)
    return printable(`${cause} Pass --yes or --bump major, or put \`confirm: ${answer}\` at the top of the plan.`);
  const written = /^[A-Za-z][\w ./-]*$/.test(answer) ? answer : JSON.stringify(answer);
  if (steps[0]?.place === COMMAND_LINE)
    return printable(`The risk is ${risk}. Pass --yes, or --confirm ${JSON.stringify(answer)}.`);
  const given = steps[0]?.operation.confirm;
  const remedy =
    given === undefined
      ? `Add \`confirm: ${written}\` to the operation`
      : `Write \`confirm: ${written}\` in place of ${JSON.stringify(given)}`;
  return printable(`${steps[0]?.place}: the risk is ${risk}. ${remedy}, or pass --yes.`);
}

function stopLine({ steps, causes, answers }: Stop): string {
  const refusal = answers.length > 0 ? ', and its decision is not proceed' : '';
  return printable(`${steps[0]?.place}: needs an elicitation answer, because ${causes.join('; ')}${refusal}.`);
}

function stopBlock(stop: Stop, review: Review, display: Display): string {
  return [
    stopText(stop, review, display).trimStart(),
    menuText(stop.menu, review.config.elicitation),
    `${stopLine(stop)}\nRun this in a terminal, or put a person's answer in the operation (--yes does not open this gate):`,
    '    elicitation: { decision: proceed, method: <an option above>, response: <their notes>, by: <their name> }',
  ].join('\n\n');
}

function conclusion(result: ApplyResult): string {
  const errors = plural(countOf(result.review.introduced, 'error'), 'error');
  const refusal = `the plan would add ${errors}. Mend the plan, or pass --force-save, which is logged.`;
  switch (result.status) {
    case 'applied': {
      const { id, commit, staged } = result.transaction;
      const ending = (commit && `committed as ${commit.slice(0, 7)}`) || (staged && 'staged') || 'written';
      return `Applied ${id}: ${plural(filesOf(result).length, 'file')} ${ending}.\nAudit record: ${printable(result.audit)}`;
    }
    case 'dry-run':
      return `Dry run: nothing was written${addsErrors(result.review) ? `, and ${refusal}` : '. The plan adds no errors.'}`;
    case 'refused':
      return `E005: Nothing was written, because ${refusal}`;
    case 'stopped':
      return `Stopped, and nothing was written. ${printable(result.cause)}`;
    default:
      return 'Nothing was written: the plan is waiting for the answers above.';
  }
}
