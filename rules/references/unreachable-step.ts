import { isBinding } from '../../src/facts/index.js';
import type { Step } from '../../src/formats/index.js';
import { defineComponentRule, type Rule, type Scope } from '../../src/lint/index.js';
import {
  destinationsOf,
  graphOf,
  isChosenByPattern,
  moduleSummary,
  suggestionFor,
  targetOf,
} from '../../src/project/index.js';
import { baseName, folderOf, groupBy } from '../../src/util/index.js';
import { ownSteps } from '../subjects.js';
import { isBroken } from './broken.js';
import { FIRST_STEP, stepFile, TWO_STEPS } from './examples.js';

export const unreachableStep: Rule = defineComponentRule({
  id: 'REF-008',
  name: 'unreachable-step',
  kind: 'validation',
  severity: 'warning',
  tags: ['references'],
  summary: 'Nothing leads to a step.',
  explanation:
    'The step never runs: a hand-off skips it, or it is left over. Link it into the chain, or remove it. A workflow that works out its steps’ names while it runs, picks them by a wildcard or a range, or takes them in order with no links, is not checked.',
  examples: {
    shared: TWO_STEPS,
    failing: { [FIRST_STEP]: stepFile('Ask where to') },
    passing: { [FIRST_STEP]: stepFile('Ask where to', 'nextStepFile: ./step-02-book.md') },
  },
  subjects: unreachableSteps,
  *check({ file, number, branch }) {
    const hint = 'Hand off to it from an earlier step, or remove it.';
    // An agent that is given no way in starts at the first step anyway.
    const basis = number === 1 && !branch ? 'first-step' : undefined;
    yield { file, message: `Nothing leads to ${baseName(file)}.`, hint, basis, subject: 'step' };
  },
});

function unreachableSteps(scope: Scope): Step[] {
  const { project, module, component } = scope;
  const isPrompt = (file: string): boolean => module.roleOf(file) === 'prompt';
  const leading = graphOf(project)
    .inComponent(component)
    .filter((reference) => targetOf(reference) !== reference.file && isPrompt(reference.file));
  const reached = new Set(leading.map(targetOf));
  return [...groupBy(ownSteps(scope), ({ file }) => module.componentFolderOf(file))].flatMap(([folder, steps]) => {
    const unreached = steps.filter(({ file }) => !reached.has(file) && !stepsLedInto(project, module).includes(file));
    if (unreached.length === 0 || unreached.length * 2 > steps.length + 1 || unreached.length === steps.length)
      return [];
    const prompts = component.sources.filter((file) => module.componentFolderOf(file) === folder && isPrompt(file));
    const isUsedElsewhere = ({ file }: Step): boolean =>
      project.modules.some((other) => other !== module && destinationsOf(project, other).includes(file));
    return unreached.filter((step) => !mayBeReached(step, prompts, scope) && !isUsedElsewhere(step));
  });
}

const stepsLedInto = moduleSummary('led into', (project, module) =>
  destinationsOf(project, module, 'fromPrompts').filter((path) => path.endsWith('.md')),
);

function mayBeReached(step: Step, prompts: readonly string[], { project, module }: Scope): boolean {
  const shortName = /^.*?\d+[a-z]?(?=-|$)/.exec(step.name)?.[0] ?? step.name;
  // "step-02" names this step only when no other beside it has that number.
  const twins = project.files
    .children(folderOf(step.file))
    .filter((file) => baseName(file).startsWith(`${shortName}-`));
  const names = twins.length > 1 ? [step.name] : [step.name, shortName];
  const byName = new RegExp(`(?:${names.map(asPattern).join('|')})(?![\\w-]|\\.md)`, 'i');
  return prompts.some((file) => {
    if (file === step.file) return false;
    const document = project.documents.get(file);
    // A file that cannot be read, or a broken hand-off that was meant for this step, is already reported.
    if (!document || byName.test(document.text) || isChosenByPattern(document, step.file)) return true;
    const references = graphOf(project).from(file);
    // A path that starts at an unknown place may end at this step.
    if (
      references.some(
        ({ text, resolution }) => resolution.status === 'unverifiable' && text.endsWith(`/${step.name}.md`),
      )
    )
      return true;
    return references.filter(isBroken).some((reference) => {
      const meant = suggestionFor(project, module, reference)?.target;
      const isNearby = folderOf(reference.resolution.expected) === folderOf(step.file);
      return isBinding(reference) && (meant === step.file || (meant === undefined && isNearby));
    });
  });
}

function asPattern(text: string): string {
  return text.replace(/[^\w-]/g, '.');
}
