import { INVOKES, LEAVES_TO_USER, wordingAround } from '../../src/facts/index.js';
import { defineComponentRule, type Rule, type Scope } from '../../src/lint/index.js';
import type { Reference } from '../../src/project/index.js';
import { lineAround, nodeAt, toPlain } from '../../src/syntax/index.js';
import { groupBy } from '../../src/util/index.js';
import { skillFile, TRIP_MODULE } from '../examples.js';
import { skillCalls } from './skill-files.js';

const BOOK = skillFile('book', 'Pay for the hotel.');

export const userOnlySkillCalled: Rule = defineComponentRule({
  id: 'SKL-008',
  name: 'user-only-skill-called',
  kind: 'validation',
  severity: 'warning',
  summary: 'The agent is told to invoke a skill that only a user may invoke.',
  explanation:
    'Claude Code refuses to let the model start a skill that has `disable-model-invocation: true`. Remove that ' +
    'field, or have the agent ask the user to run the skill. If the calling skill has the field too, the author has ' +
    'probably set it everywhere on purpose, so this is only a note.',
  examples: {
    shared: { ...TRIP_MODULE, 'src/plan/SKILL.md': skillFile('plan', 'Invoke the `book` skill.') },
    failing: { 'src/book/SKILL.md': BOOK.replace('---\n', '---\ndisable-model-invocation: true\n') },
    passing: { 'src/book/SKILL.md': BOOK },
  },

  subjects: (scope) =>
    [...groupBy(skillCalls(scope), ({ target }) => target)].filter(([file]) => isUserOnly(file, scope)),
  *check([, calls], scope) {
    const reference = calls.map((call) => call.reference).find((one) => !isLeftToUser(one, scope));
    if (!reference) return;
    const { file, text } = reference;
    yield {
      file,
      span: reference,
      message: `${text} has disable-model-invocation, so the agent cannot invoke it.`,
      hint: `Have the user run /${text}.`,
      basis: scope.component.skills.some((own) => isUserOnly(own.file, scope))
        ? 'user-only-caller'
        : isInvoked(reference, scope)
          ? undefined
          : 'mention',
    };
  },
});

/** "Use plugin:name" may as well be said to the user. */
function isInvoked(reference: Reference, { project }: Scope): boolean {
  const { before } = wordingAround(project.documents.get(reference.file)?.text ?? '', reference);
  return reference.field !== undefined || before.endsWith('skill:') || INVOKES.test(before.replace(/[\w-]+:$/, ''));
}

function isUserOnly(skillFile: string, { project }: Scope): boolean {
  return String(toPlain(nodeAt(project.documents.get(skillFile)?.data, 'disable-model-invocation'))) === 'true';
}

function isLeftToUser({ file, start }: Reference, { project }: Scope): boolean {
  // A help catalogue tells the user what to run.
  if (file.endsWith('-help.csv')) return true;
  const text = project.documents.get(file)?.text ?? '';
  return LEAVES_TO_USER.test(text.slice(lineAround(text, start).start, start));
}
