import { type Documents, stringAt } from '../syntax/index.js';
import { baseName, lazy } from '../util/index.js';
import type { ComponentFolder } from './component-folders.js';
import type { ComponentFolders } from './format.js';
import type { Module, Workflow } from './model.js';
import type { Layout } from './public-types.js';
import { findSteps } from './steps.js';

/** @param layout The layout to give the workflows that are not skills. */
export function findWorkflows(
  module: Module,
  folders: ComponentFolders,
  documents: Documents,
  layout: Layout = 'classic',
): Workflow[] {
  const agentFolders = new Set(module.agents.map((agent) => agent.skill?.folder));
  return [...folders.values()]
    .filter(({ folder }) => !agentFolders.has(folder))
    .flatMap((folder) => workflowsIn(module, folder, documents, layout));
}

function workflowsIn(
  module: Module,
  { folder, skillFile, mainEntries, sideEntries }: ComponentFolder,
  documents: Documents,
  layout: Layout,
): Workflow[] {
  const skill = module.skills.find((candidate) => candidate.file === skillFile);
  const allEntries = [...(skill ? [skill.file] : []), ...mainEntries, ...sideEntries];
  const steps = lazy(() =>
    findSteps(
      folder,
      module.filesIn(folder).filter((file) => module.componentFolderOf(file) === folder && !allEntries.includes(file)),
      documents,
    ),
  );
  const entrySets = skill ? [allEntries] : [mainEntries, ...sideEntries.map((entry) => [entry])];
  return entrySets.flatMap((entries): Workflow[] => {
    const [file] = entries;
    if (file === undefined) return [];
    return [
      {
        kind: 'workflow',
        get name(): string {
          return skill?.name ?? declaredName(entries, documents) ?? baseName(folder);
        },
        layout: skill ? 'skills' : layout,
        format: entryFormat(entries),
        file,
        entries,
        folder,
        get steps() {
          return steps();
        },
        skill,
      },
    ];
  });
}

function declaredName(entries: readonly string[], documents: Documents): string | undefined {
  return entries.map((entry) => stringAt(documents.get(entry)?.data, 'name')).find(Boolean);
}

export function entryFormat(entries: readonly string[]): Workflow['format'] {
  const markdown = entries.filter((entry) => /\.md$/i.test(entry)).length;
  if (markdown === entries.length) return 'standalone';
  return markdown === 0 ? 'legacy' : 'mixed';
}
