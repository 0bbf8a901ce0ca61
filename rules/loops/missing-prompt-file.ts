import {
  allPaths,
  documentsAt,
  entryFor,
  fieldOf,
  itemsOf,
  type Package,
} from '../../src/formats/codemachine/index.js';
import { defineModuleRule, type ModuleScope, type Problem, type Rule } from '../../src/lint/index.js';
import { baseName, folderOf, guess, relativePath } from '../../src/util/index.js';
import { TRIP_PACKAGE, workflow } from './examples.js';
import { distinct, packageIn } from './shared.js';

export const missingPromptFile: Rule = defineModuleRule({
  id: 'LOOP-004',
  name: 'missing-prompt-file',
  kind: 'validation',
  severity: 'error',
  summary: 'A prompt that a CodeMachine package names does not exist.',
  explanation:
    'A missing `promptPath` fails its step, and so does a missing `packageDir` file whose placeholder a prompt requires. A missing chained prompt, mirror or other placeholder file is left out in silence, which is a warning.',
  examples: {
    shared: TRIP_PACKAGE,
    failing: workflow("resolveStep('draft', { promptPath: 'prompts/drfat.md' })"),
    passing: workflow("resolveStep('draft', { promptPath: 'prompts/draft.md' })"),
  },

  subjects: packageIn,
  check: (owner, scope) => distinct([...missingFiles(owner, scope), ...stepsWithoutPrompt(owner, scope)]),
});

function* missingFiles(owner: Package, { project }: ModuleScope): Iterable<Problem> {
  const paths = allPaths(project, owner);
  const prompts = paths.filter(({ key }) => key !== 'packageDir');
  const isRequired = (name: string): boolean =>
    documentsAt(project, prompts).some(({ text }) => text.includes(`{${name}}`));
  for (const { file, span, key, name, target, found } of paths) {
    if (target === undefined || found.length > 0) continue;
    const failsStep = key === 'promptPath' || (name !== undefined && isRequired(name));
    yield {
      file,
      span,
      message: `The ${name === undefined ? key : `placeholder ${name}`} names ${relativePath(owner.module.root, target)}, which does not exist.`,
      hint: guess(baseName(target), project.files.children(folderOf(target)).map(baseName)),
      basis: failsStep ? undefined : 'optional',
    };
  }
}

function* stepsWithoutPrompt(owner: Package, { project }: ModuleScope): Iterable<Problem> {
  for (const { file, steps } of owner.workflows) {
    for (const step of steps) {
      const entry = step.id === undefined ? undefined : entryFor(project, owner, step);
      if (!entry || [step.options, entry.value].some((holder) => itemsOf(fieldOf(holder, 'promptPath')).length > 0))
        continue;
      yield { file, span: step.value, message: `${entry.id} has no promptPath, here or in ${baseName(entry.file)}.` };
    }
  }
}
