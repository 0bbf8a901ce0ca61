import { allPaths } from '../../src/formats/codemachine/index.js';
import { defineModuleRule, type Rule } from '../../src/lint/index.js';
import { guess, unique } from '../../src/util/index.js';
import { reviewPrompt, TRIP_PACKAGE } from './examples.js';
import { packageIn } from './shared.js';

const ACTIONS = ['loop', 'continue', 'stop', 'error', 'checkpoint', 'pause', 'trigger'];
const ACTION = /\{\s*["']?action["']?\s*:\s*["']([^"'\n]*)["']/g;
const LOOK_BACK = 1500;

export const unknownDirectiveAction: Rule = defineModuleRule({
  id: 'LOOP-014',
  name: 'unknown-directive-action',
  kind: 'validation',
  severity: 'warning',
  summary: 'A prompt shows a directive with an action that CodeMachine does not have.',
  explanation:
    'The engine takes an unknown action as `continue`, whatever was meant. The actions are `loop`, `continue`, `stop`, `error`, `checkpoint`, `pause` and `trigger`.',
  examples: {
    shared: TRIP_PACKAGE,
    failing: reviewPrompt('directive.json', 'complete'),
    passing: reviewPrompt('directive.json', 'continue'),
  },

  subjects: (scope) =>
    packageIn(scope).flatMap((owner) => {
      const { project } = scope;
      const named = allPaths(project, owner).flatMap(({ found }) => found);
      const kept = project.files.below(owner.folders.prompts).filter((file) => /\.(?:md|xml)$/.test(file));
      return unique([...named, ...kept]).flatMap((file) => project.documents.get(file) ?? []);
    }),
  *check({ path: file, text }) {
    if (!/directive/i.test(text)) return;
    for (const match of text.matchAll(ACTION)) {
      const [whole, value = ''] = match;
      const unknown = value.split(/\s*[|/]\s*/).find((action) => /^[\w-]+$/.test(action) && !ACTIONS.includes(action));
      if (unknown === undefined || /[<{[]/.test(value) || !isAboutDirective(text, match.index)) continue;
      const end = match.index + whole.length - 1;
      const hint = guess(unknown, ACTIONS) ?? 'To go on to the next step, use continue.';
      yield { file, span: { start: end - value.length, end }, message: `${unknown} is not a directive action.`, hint };
    }
  },
});

/** Prompts show other JSON with an `action` too, so check whether the last JSON file named above is the directive. */
function isAboutDirective(text: string, offset: number): boolean {
  const mentions = text.slice(Math.max(0, offset - LOOK_BACK), offset).match(/[\w-]+\.json|\bdirective\b/gi);
  return /^directive/i.test(mentions?.at(-1) ?? '');
}
