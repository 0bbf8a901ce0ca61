import { namesAssignedIn, valueIn } from '../facts/index.js';
import { ENTRY_NAMES, type Module } from '../formats/index.js';
import type { Document } from '../syntax/index.js';
import { groupBy, joinPath, memoize, memoizeWeak, unique } from '../util/index.js';
import { componentsOf } from './components.js';
import type { Project } from './project.js';
import type { Source } from './source.js';
import { componentSummary } from './summaries.js';

export interface Definition {
  readonly document: Document;
  /** Empty when it is not a string. */
  readonly value: string;
}

/** Where a variable gets its value: in the same file, or else in a file through which its workflow is entered. */
export function definitionOf(source: Source, name: string): Definition | undefined {
  for (const document of [source.document, ...entriesAbove(source)]) {
    const value = valueIn(document, name);
    if (value !== undefined) return { document, value };
  }
  return undefined;
}

/** The entries of the workflow that holds a file, and of the workflows around that one. */
export function entriesAbove({ project, module, document }: Source): readonly Document[] {
  const folder = module.componentFolderOf(document.path);
  return folder === undefined ? [] : entriesAround(project)(module)(folder).filter((entry) => entry !== document);
}

const entriesAround = memoizeWeak((project: Project) =>
  memoizeWeak((module: Module) => {
    const workflowsIn = groupBy(module.workflows, ({ folder }) => folder);
    const around: (folder: string) => readonly Document[] = memoize((folder: string) => {
      const sideEntries = workflowsIn.get(folder)?.flatMap(({ entries }) => entries) ?? [];
      const own = unique([...ENTRY_NAMES.map((name) => joinPath(folder, name)), ...sideEntries])
        .filter((file) => project.files.isFile(file))
        .flatMap((file) => project.documents.get(file) ?? []);
      const outer = folder === '' ? undefined : module.componentFolderOf(folder);
      return outer === undefined || outer === folder ? own : [...own, ...around(outer)];
    });
    return around;
  }),
);

const SHARING_SKILL = /(?:^|[-/])(?:setup|init|shared|common)$/;

const assignedIn = componentSummary('assigned variables', ({ documents }, { sources }) =>
  unique(sources.flatMap((file) => documents.get(file) ?? []).flatMap(namesAssignedIn)).sort(),
);

/** The names that get a value in a module's setup skill or its shared files, and so may be used by any component. */
export function sharedVariablesOf(project: Project, module: Module): string[] {
  return componentsOf(module)
    .filter(({ folder }) => folder === undefined || SHARING_SKILL.test(folder))
    .flatMap((component) => assignedIn(project, component));
}
