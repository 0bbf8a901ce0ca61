import { historyOf, isRequired, samePhase } from '../../src/checkpoints/index.js';
import { defineModuleRule, type Rule } from '../../src/lint/index.js';
import { entriesAt, itemsAt, toPlain } from '../../src/syntax/index.js';
import { stateWith } from './examples.js';
import { statesIn } from './shared.js';

export const elicitationWithoutHistory: Rule = defineModuleRule({
  id: 'ELI-011',
  name: 'elicitation-without-history',
  kind: 'validation',
  severity: 'warning',
  summary: 'A phase is marked as elicited with no history entry, or an entry lacks its phase or time.',
  explanation:
    'The flag alone does not show that anyone was asked. For `discovery` it is a note, because CODEX sets that flag without logging.',
  examples: { failing: stateWith({ elicitation_history: [] }), passing: stateWith() },

  subjects: statesIn,
  *check({ document: { path: file, data }, state }) {
    const entries = itemsAt(data, 'elicitation_history');
    for (const [index, entry] of (state.elicitation_history ?? []).entries()) {
      const absent = [entry.phase || entry.agent ? [] : 'phase', entry.timestamp ? [] : 'timestamp'].flat();
      if (absent.length > 0)
        yield { file, span: entries[index], message: `This history entry has no ${absent.join(' and no ')}.` };
    }
    // An entry with no phase could belong to any of them, so none can be reported as lacking one.
    if (state.elicitation_history?.some((entry) => !entry.phase && !entry.agent)) return;
    for (const { key, value } of entriesAt(data, 'elicitation_completed')) {
      if (toPlain(value) !== true || isRequired(state, key) === false || historyOf(state, key).length > 0) continue;
      const message = `The phase ${key} is marked as elicited, and the history has no entry for it.`;
      yield { file, span: value, message, basis: samePhase(key, 'discovery') ? 'first-phase' : undefined };
    }
  },
});
