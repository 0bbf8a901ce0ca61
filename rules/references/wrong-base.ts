import { DECLARES_ROOT } from '../../src/facts/index.js';
import { looksLikeStep } from '../../src/formats/index.js';
import { defineComponentRule, type Rule, type Scope } from '../../src/lint/index.js';
import { respell } from '../../src/project/index.js';
import { baseName, folderOf, suggest } from '../../src/util/index.js';
import { type FoundPath, flawedBy } from './broken.js';
import { FIRST_STEP, stepFile, TWO_STEPS } from './examples.js';

export const wrongBase: Rule = defineComponentRule({
  id: 'REF-007',
  name: 'wrong-base',
  kind: 'validation',
  severity: 'warning',
  tags: ['references'],
  summary: 'A `./` or `../` path resolves only from another folder than its own file’s.',
  explanation:
    'An agent that starts from the file that it is reading will not find the target. Write the path from that ' +
    'file’s folder. It is a warning for a Markdown link, and for a path to a step in another folder. Otherwise it ' +
    'is a note, since an agent also tries the workflow’s root. A skill whose paths all start at its root is not ' +
    'reported, unless they only lead back into their own file’s folder.',
  examples: {
    shared: TWO_STEPS,
    failing: { [FIRST_STEP]: stepFile('Ask where to', 'nextStepFile: ./steps/step-02-book.md') },
    passing: { [FIRST_STEP]: stepFile('Ask where to', 'nextStepFile: ./step-02-book.md') },
  },
  subjects: (scope) => againstConvention(flawedBy('base')(scope), scope),
  *check(reference) {
    const { file, text, origin, resolution } = reference;
    const fromFile = respell(
      { ...reference, origin: { base: 'file', prefix: '', folder: folderOf(file) } },
      resolution.target,
    );
    yield {
      file,
      span: reference,
      message: `${text} resolves from the ${origin?.base === 'module' ? 'module' : 'workflow'}'s root, but not from this file's folder.`,
      hint: suggest(fromFile),
      basis: basisOf(reference),
      subject: baseName(text),
    };
  },
});

/** An agent also tries the workflow's root. A link does not, and among sets of steps the wrong one may be found. */
function basisOf({ file, basis, evidence, resolution: { target } }: FoundPath): string {
  if (!evidence.includes('order')) return 'mention';
  if (basis === 'link') return basis;
  return looksLikeStep(target) && folderOf(target) !== folderOf(file) ? 'other-steps' : 'from-root';
}

/**
 * Hosts resolve a skill's paths from its root. So such a path is reported only if nothing in the skill shows that its
 * author relies on that.
 */
function againstConvention(paths: readonly FoundPath[], { project, component }: Scope): readonly FoundPath[] {
  const [skill] = component.skills;
  if (!skill) return paths;
  const fromModule = paths.filter(({ origin }) => origin?.base === 'module');
  const fromSkill = paths.filter(({ origin }) => origin?.base !== 'module');
  const isConvention =
    fromSkill.some(({ file, resolution }) => folderOf(file) !== folderOf(resolution.target)) ||
    DECLARES_ROOT.test(project.documents.get(skill.file)?.text ?? '');
  return isConvention ? fromModule : paths;
}
