import {
  CODEX_PHASES,
  hasElicitationMaps,
  isRequired,
  keyFor,
  modeOf,
  type State,
  samePhase,
  valueFor,
} from '../../src/checkpoints/index.js';
import { defineModuleRule, type Rule } from '../../src/lint/index.js';
import { nodeAt } from '../../src/syntax/index.js';
import { stateWith } from './examples.js';
import { statesIn } from './shared.js';

export const gateBypassed: Rule = defineModuleRule({
  id: 'ELI-010',
  name: 'gate-bypassed',
  kind: 'validation',
  severity: 'error',
  summary: 'A workflow has passed a phase whose required elicitation is not complete.',
  explanation:
    'Work went on without the person who had to approve it. It is only a note when yolo mode or a logged bypass explains it. The phase in progress is never reported.',
  examples: { failing: stateWith({ elicitation_completed: { analyst: false, pm: false } }), passing: stateWith() },

  subjects: statesIn,
  *check({ document, state }) {
    if (!hasElicitationMaps(state)) return;
    for (const phase of passedPhases(state)) {
      if (!isRequired(state, phase) || valueFor(state.elicitation_completed, phase)) continue;
      const key = keyFor(state.elicitation_completed, phase) ?? phase;
      const span = nodeAt(document.data, 'elicitation_completed', key) ?? nodeAt(document.data, 'current_phase');
      const place = { file: document.path, span, subject: phase };
      yield isExplained(state, phase)
        ? {
            ...place,
            message: `The elicitation of the phase ${phase} was skipped on purpose.`,
            basis: 'explained',
          }
        : {
            ...place,
            message: `The phase ${phase} was passed without its required elicitation.`,
            hint: `Go back with \`bmad-lint gate advance ${phase}\`, and record the person's answers.`,
          };
    }
  },
});

function passedPhases(state: State): string[] {
  const order = state.bmad_lint?.phases ?? Object.keys(CODEX_PHASES);
  const position = order.findIndex((phase) => samePhase(phase, state.current_phase));
  return [...order.slice(0, Math.max(position, 0)), ...(state.completed_phases ?? [])]
    .filter((phase, index, all) => all.findIndex((other) => samePhase(other, phase)) === index)
    .filter((phase) => state.status === 'completed' || !samePhase(phase, state.current_phase));
}

function isExplained(state: State, phase: string): boolean {
  return (
    modeOf(state) === 'yolo' ||
    (state.mode_changes ?? []).some((change) => change.to_mode === 'yolo' || change.from_mode === 'yolo') ||
    // An attempt that the gate blocked does not explain a bypass.
    (state.violation_log ?? []).some((entry) => samePhase(entry.phase, phase) && entry.blocked !== true)
  );
}
