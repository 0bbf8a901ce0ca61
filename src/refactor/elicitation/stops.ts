import type { LostCheckpoint } from '../../checkpoints/index.js';
import {
  type CoveredSection,
  chooseMethods,
  type ElicitationMode,
  type MenuOption,
  menuOf,
  methodsOf,
} from '../../checkpoints/index.js';
import type { Config } from '../../lint/index.js';
import { groupBy, UserError } from '../../util/index.js';
import type { PlannedStep } from '../operation.js';
import { riskReaches, type WrittenAnswer } from '../plan.js';
import type { PlannedChanges } from '../planner.js';
import { touchedSections } from './sections.js';

/** One halt at the gate: for one operation, or in batch mode for all that are gated. */
export interface Stop {
  readonly steps: readonly PlannedStep[];
  readonly sections: readonly CoveredSection[];
  /** Why it is gated, a clause each. */
  readonly causes: readonly string[];
  readonly mode: ElicitationMode;
  readonly menu: readonly MenuOption[];
  /** What the plan answers. */
  readonly answers: readonly WrittenAnswer[];
}

/** @param flagged The mode given by a flag, which overrides each plan's own. */
export function findStops(planned: PlannedChanges, config: Config, flagged: ElicitationMode | undefined): Stop[] {
  const { gateAtRisk, gateCheckpoints, allowYolo } = config.elicitation;
  const modeOf = (step: PlannedStep): ElicitationMode => flagged ?? step.plan.mode ?? 'interactive';
  if (!allowYolo && planned.steps.some((step) => modeOf(step) === 'yolo')) {
    throw new UserError(
      'The configuration forbids yolo mode: elicitation.allowYolo is false.',
      'Answer the gate instead.',
    );
  }
  const sections = sectionsByStep(planned);
  // Template sections are left out here, because any change to one is gated already.
  const lostBy = ({ checkpoints = [] }: PlannedStep): LostCheckpoint[] => checkpoints.filter((lost) => !lost.isSection);
  const causesOf = (step: PlannedStep): string[] => [
    ...(sections.get(step) ?? []).map(({ file, id }) => `it alters section ${id} of ${file}, which has elicit: true`),
    ...(gateCheckpoints ? lostBy(step) : []).map(({ description }) => `it ${description}`),
    ...(step.operation.elicit ? ['the plan asks for it'] : []),
    ...(gateAtRisk !== 'none' && riskReaches(step.risk, gateAtRisk) ? [`its risk is ${step.risk}`] : []),
  ];
  const gated = planned.steps.filter((step) => causesOf(step).length > 0);
  return [...groupBy(gated, (step) => (modeOf(step) === 'batch' ? 'batch' : step.operation)).values()].map((steps) => {
    const first = steps[0] as PlannedStep;
    const covered = [...new Set(steps.flatMap((step) => [...(sections.get(step) ?? []), ...lostBy(step)]))];
    const topic = covered.length > 0 ? 'checkpoint' : first.topic;
    return {
      steps,
      sections: covered.map(({ file, id }) => ({ file, id })),
      causes: [...new Set(steps.flatMap(causesOf))],
      mode: modeOf(first),
      menu: menuOf(chooseMethods(methodsOf(planned.draft.base, first.files[0]), topic)),
      answers: [...new Set(steps.flatMap(({ operation, plan }) => operation.elicitation ?? plan.elicitation ?? []))],
    };
  });
}

function sectionsByStep({ draft, changes, renames, steps }: PlannedChanges): Map<PlannedStep, CoveredSection[]> {
  const byStep = new Map<PlannedStep, CoveredSection[]>();
  for (const section of touchedSections(draft, changes, renames)) {
    const onFile = steps.filter(({ files }) => files.some((file) => section.paths.includes(file)));
    const onSection = onFile.filter(({ sectionIds }) => sectionIds.includes(section.id));
    for (const step of onSection.length > 0 ? onSection : onFile)
      byStep.set(step, [...(byStep.get(step) ?? []), section]);
  }
  return byStep;
}
