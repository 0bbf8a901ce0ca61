import { formatOf, hasOwnLoader, isStepsFolderName, type Module, type Workflow } from '../../src/formats/index.js';
import type { ModuleScope, Problem, Scope } from '../../src/lint/index.js';
import { type Document, entryOf, nodeAt } from '../../src/syntax/index.js';
import { baseName, folderOf, isWithin, joinPath, memoizeWeak, relativePath, unique } from '../../src/util/index.js';
import { requireText } from '../fields.js';
import { documentsOf, isGenerated } from '../subjects.js';

export interface Entry {
  readonly workflow: Workflow;
  readonly document: Document;
}

/** Every file through which a workflow is entered, if it parses. */
export const soundEntries: (scope: Scope) => readonly Entry[] = memoizeWeak((scope: Scope) =>
  scope.component.workflows.flatMap((workflow) =>
    documentsOf(scope, workflow.entries)
      .filter(({ isSound }) => isSound)
      .map((document) => ({ workflow, document })),
  ),
);

/** `workflow.md` and its like, outside skills, where `SKILL.md` speaks for the workflow. */
export function markdownEntries(scope: Scope): Entry[] {
  return soundEntries(scope).filter(({ workflow, document }) => document.language === 'markdown' && !workflow.skill);
}

export function yamlEntries(scope: Scope): Entry[] {
  return soundEntries(scope).filter(({ document }) => document.language === 'yaml');
}

/** BMAD's installer registers a classic workflow only if it has a name and a description. */
export function* requireField(
  { workflow, document }: Entry,
  key: string,
  { project, module }: Scope,
): Iterable<Problem> {
  const { needsFields = [], fieldsKey, idKey } = formatOf(workflow).workflowEntry ?? {};
  // `SKILL.md` gives both for a skill.
  if (workflow.skill || (key === 'name' && idKey && entryOf(document.data, idKey))) return;
  const wrapped = fieldsKey ? nodeAt(document.data, fieldsKey) : undefined;
  const map = entryOf(wrapped, key) ? wrapped : document.data;
  const isRegistered = needsFields.includes('yaml') && !module.install && !hasOwnLoader(project, module);
  const basis = isRegistered ? undefined : 'not-required';
  for (const problem of requireText(document, key, 'workflow', map)) yield { ...problem, basis };
}

/** Folders that hold the parts of a workflow or a skill, and no file to enter it by. */
export const entrylessFolders: (scope: ModuleScope) => readonly string[] = memoizeWeak((scope: ModuleScope) => {
  const { module } = scope;
  if (!formatOf(module).workflowEntry?.fileName) return [];
  const folders = unique(module.files.flatMap((file) => entrylessFolderOf(file, module) ?? []));
  return folders.filter((folder) => !folders.some((outer) => outer !== folder && isWithin(folder, outer)));
});

function entrylessFolderOf(file: string, module: Module): string | undefined {
  const component = module.componentFolderOf(file);
  const folder = folderOf(file);
  if (baseName(file) === 'customize.toml' && module.roleOf(file) === 'prompt' && !isGenerated(module, file)) {
    return module.skills.some((skill) => skill.folder === component) ? undefined : folder;
  }
  if (component !== undefined || !isWithin(file, module.root)) return undefined;
  const inside = relativePath(module.root, file);
  const holdsWorkflow = (place: string): boolean => module.workflows.some((workflow) => isWithin(workflow.file, place));
  if (formatOf(module).workflowEntry?.isInEveryFolder) {
    const child = /^workflows\/[^/]+(?=\/)/.exec(inside)?.[0];
    if (child !== undefined && !holdsWorkflow(joinPath(module.root, child))) return joinPath(module.root, child);
  }
  if (module.roleOf(file) !== 'prompt') return undefined;
  const isInstructions = inside.startsWith('workflows/') && /^instructions\.(?:md|xml)$/.test(baseName(file));
  const owner = isStepsFolderName(baseName(folder)) ? folderOf(folder) : isInstructions ? folder : undefined;
  // Steps in a group folder are shared by the workflows beside them.
  return owner === undefined || holdsWorkflow(owner) || /(?:^|\/)_?(?:shared|common)\b/.test(inside)
    ? undefined
    : owner;
}
