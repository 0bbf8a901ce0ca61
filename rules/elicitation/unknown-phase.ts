import { hasElicitationMaps, keyFor } from '../../src/checkpoints/index.js';
import { defineModuleRule, type Rule } from '../../src/lint/index.js';
import { itemsAt, nodeAt, stringAt } from '../../src/syntax/index.js';
import { guess } from '../../src/util/index.js';
import { stateWith } from './examples.js';
import { statesIn } from './shared.js';

export const unknownPhase: Rule = defineModuleRule({
  id: 'ELI-013',
  name: 'unknown-phase',
  kind: 'validation',
  severity: 'note',
  summary: 'A phase in `workflow.json` is not a key of its elicitation maps.',
  explanation:
    'The gate looks the phase up by name, and finds nothing to enforce. `prp`, `prp-creator` and `prp_creator` ' +
    'count as the same phase.',
  examples: { failing: stateWith({ current_phase: 'planning' }), passing: stateWith() },

  subjects: statesIn,
  *check({ document: { path: file, data }, state }) {
    if (!hasElicitationMaps(state)) return;
    const maps = { ...state.elicitation_required, ...state.elicitation_completed };
    for (const span of [nodeAt(data, 'current_phase'), ...itemsAt(data, 'completed_phases')]) {
      const phase = stringAt(span);
      if (!phase || keyFor(maps, phase) !== undefined) continue;
      yield {
        file,
        span,
        message: `The elicitation maps have no phase ${phase}.`,
        hint: guess(phase, Object.keys(maps)),
      };
    }
  },
});
