import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { isInFlow, respell, targetOf } from '../../src/project/index.js';
import { baseName, suggest } from '../../src/util/index.js';
import { checkedReferences, replacement } from './broken.js';
import { planSkill, TWO_STEPS } from './examples.js';

export const wrongCase: Rule = defineComponentRule({
  id: 'REF-003',
  name: 'wrong-case',
  kind: 'validation',
  severity: 'error',
  tags: ['references'],
  summary: 'A path matches a file only in another letter case.',
  explanation:
    'It works on macOS and Windows, and fails on Linux. Spell the path as the file is spelled. It is a note for a bare name, and in a guide or a document.',
  examples: {
    shared: TWO_STEPS,
    failing: planSkill('Read fully and follow `./Steps/step-01-ask.md`.'),
    passing: planSkill('Read fully and follow `./steps/step-01-ask.md`.'),
  },
  subjects: (scope) =>
    checkedReferences(scope).filter(({ resolution }) => resolution.status === 'found' && resolution.flaw === 'case'),
  *check(reference, { module }) {
    const { file, text } = reference;
    const target = targetOf(reference) ?? '';
    const spelled = reference.notation === 'path' ? respell(reference, target) : baseName(target);
    // A bare name in capitals is often a document of the user's that shares its name with a page about it.
    const isBare = reference.basis === 'near-miss' && !text.includes('/');
    const isRun = reference.excuses.length === 0 && (reference.evidence.includes('program') || isInFlow(module, file));
    const basis = isBare ? 'bare-name' : reference.excuses.length > 0 ? 'not-run' : isRun ? undefined : 'in-guide';
    yield {
      file,
      span: reference,
      message: `${text} exists only in another letter case.`,
      hint: suggest(spelled ?? target),
      basis,
      subject: baseName(text),
      fix: !isBare && spelled?.toLowerCase() === text.toLowerCase() ? replacement(reference, spelled) : undefined,
    };
  },
});
