import { lossAsData } from '../../../checkpoints/index.js';
import type { ApplyResult } from '../../../engine/index.js';
import { openQuestions } from '../../../engine/index.js';
import type { PlannedStep } from '../../../refactor/index.js';
import { type DiffView, diffText, findingAsJson } from '../../../report/index.js';
import { NO_COLORS } from '../../../util/index.js';
import { filesOf, versionsOf } from './files.js';

const WIDTH = 160;

export function jsonOutcome(
  result: ApplyResult,
  view: DiffView | undefined,
): { status: string } & Record<string, unknown> {
  const { review, status } = result;
  const files = filesOf(result);
  const open = status === 'applied' ? { confirmations: [], stops: [] } : openQuestions(review);
  const about = (steps: readonly PlannedStep[]): object => ({
    place: steps[0]?.place,
    targets: steps.map(({ label }) => label),
  });
  return {
    status,
    ...statusFields(result),
    operations: review.steps.map(
      ({
        operation,
        label,
        place,
        description,
        change,
        risk,
        impact = [],
        unsure = [],
        notes = [],
        upgrade,
        checkpoints = [],
      }) => ({
        op: operation.op,
        target: label,
        place,
        description,
        change,
        risk,
        impact,
        unsure,
        notes: upgrade ? [...notes, upgrade] : notes,
        checkpoints: checkpoints.map(lossAsData),
      }),
    ),
    files: files.map(({ path, status, oldPath }) => ({
      path,
      status,
      ...(status === 'renamed' ? { from: oldPath } : {}),
    })),
    versions: versionsOf(result),
    findings: { introduced: review.introduced.map(findingAsJson), resolved: review.resolved.map(findingAsJson) },
    needs: {
      confirmations: open.confirmations.map(({ steps, risk, answer }) => ({ ...about(steps), risk, confirm: answer })),
      elicitations: open.stops.map(({ steps, causes, sections, menu }) => ({
        ...about(steps),
        causes,
        sections,
        options: menu.map((option) => ({
          number: option.number,
          label: option.label,
          questions: option.kind === 'method' ? option.method.questions : [],
        })),
      })),
    },
    diff: view && diffText(files, view, { colors: NO_COLORS, width: WIDTH }),
  };
}

function statusFields(result: ApplyResult): object {
  if (result.status === 'refused')
    return { error: { code: 'E005', message: 'The plan would add errors.', hint: result.review.inCommit?.cause } };
  if (result.status === 'stopped') return { cause: result.cause, feedback: result.feedback };
  if (result.status !== 'applied') return {};
  const { id, commit = null, staged, warnings } = result.transaction;
  return { id, commit, staged, audit: result.audit, warnings };
}
