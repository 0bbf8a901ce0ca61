import type { Agent, Module, Skill, Workflow } from '../formats/index.js';
import { groupBy, lazy, memoize, memoizeWeak } from '../util/index.js';

/**
 * The files that are linted as one unit: the folder of a skill or a workflow, or all of a module's files that lie in no
 * such folder.
 */
export interface ComponentFiles {
  readonly module: Module;
  /**
   * Absent for the rest of the module. A nested workflow counts as part of the outer one, whose variables it inherits.
   */
  readonly folder: string | undefined;
  readonly files: readonly string[];
  /** The files that are checked. */
  readonly sources: readonly string[];
  readonly skills: readonly Skill[];
  readonly agents: readonly Agent[];
  readonly workflows: readonly Workflow[];
  holds(file: string): boolean;
}

/** Every file of the module is in exactly one of them. */
export function componentsOf(module: Module): ComponentFiles[] {
  const outermost = module.componentFolders.filter(
    (folder) => folder === '' || outermostFolder(module, folder) === undefined,
  );
  return [undefined, ...outermost].map(componentIn(module));
}

export function componentAt(module: Module, file: string): ComponentFiles {
  return componentIn(module)(outermostFolder(module, file));
}

type Placed = { readonly file: string };

const partsByFolder = memoizeWeak((module: Module) =>
  memoizeWeak((parts: readonly Placed[]) => groupBy(parts, ({ file }) => outermostFolder(module, file))),
);

export const componentIn: (module: Module) => (folder: string | undefined) => ComponentFiles = memoizeWeak(
  (module: Module) =>
    memoize((folder: string | undefined): ComponentFiles => {
      const holds = (file: string): boolean => outermostFolder(module, file) === folder;
      const own = <Part extends Placed>(all: () => readonly Part[]): (() => readonly Part[]) =>
        lazy(() => (partsByFolder(module)(all()).get(folder) ?? []) as Part[]);
      const skills = own(() => module.skills);
      // In a folder, only a skill can be an agent.
      const agents = own(() => (folder === undefined || skills().length > 0 ? module.agents : []));
      const workflows = own(() => module.workflows);
      const files = lazy(() => module.filesIn(folder));
      const sources = lazy(() => files().filter((file) => module.roleOf(file) !== 'unchecked'));
      return {
        module,
        folder,
        holds,
        get files() {
          return files();
        },
        get sources() {
          return sources();
        },
        get skills() {
          return skills();
        },
        get agents() {
          return agents();
        },
        get workflows() {
          return workflows();
        },
      };
    }),
);

function outermostFolder(module: Module, path: string): string | undefined {
  const folder = module.componentFolderOf(path);
  return folder === undefined || folder === '' ? folder : (outermostFolder(module, folder) ?? folder);
}
