import { languageOf } from '../syntax/index.js';
import { baseName, compareText, folderOf, lazy, memoize, nearest } from '../util/index.js';
import { findFreeAgents } from './classic/agent.js';
import { formatOf } from './formats.js';
import type { Module, ModuleLocation, ProjectView, Skill } from './model.js';
import { isPluginEntry } from './plugins/lists.js';
import { summaryOfModule } from './summaries.js';

// Nearly all work reads these three. A new or missing file that leaves them as they were redoes none of it.
const foldersOf = summaryOfModule('folders', ({ documents }: ProjectView, module) => [
  ...formatOf(module).findComponentFolders(module, module.files, documents).values(),
]);
const looseFilesOf = summaryOfModule('loose files', (_: ProjectView, module) =>
  module.files.filter((file) => module.componentFolderOf(file) === undefined),
);
const agentsOf = summaryOfModule('agents', ({ files, documents }: ProjectView, module) =>
  formatOf(module).findAgents(module, files, documents),
);

/** Each part is worked out on first use, so a module that a run does not touch costs almost nothing. */
export function loadModule(
  location: ModuleLocation,
  project: ProjectView,
  isIgnored: (file: string) => boolean,
): Module {
  const { files, documents } = project;
  const format = formatOf(location);
  // A nested module owns its own files.
  const owns = (file: string): boolean => project.moduleOf(file) === module;
  const ownFiles = lazy(() =>
    [location.root, ...location.outsidePaths]
      .flatMap((path) => (files.isFile(path) ? [path] : files.below(path)))
      .filter(owns)
      .sort(),
  );
  const folders = lazy(() => new Map(foldersOf(project, module).map((found) => [found.folder, found])));
  const componentFolders = lazy(() => [...folders().keys()].sort((a, b) => compareText(`${a}/`, `${b}/`)));
  const componentFolderAbove = memoize((folder: string) => nearest(folder, (path) => folders().get(path))?.folder);
  const skills = lazy(() =>
    [...folders().values()]
      .flatMap(({ folder, skillFile }): Skill[] =>
        skillFile === undefined ? [] : [{ kind: 'skill', name: baseName(folder), folder, file: skillFile }],
      )
      .sort(byFile),
  );
  const agents = lazy(() =>
    agentsOf(project, module).map((agent) => ({
      ...agent,
      skill: agent.skill && skills().find(({ file }) => file === agent.file),
    })),
  );
  const workflows = lazy(() => format.findWorkflows(module, folders(), documents).sort(byFile));
  const isEntry = (file: string): boolean => {
    const { skillFile, mainEntries = [], sideEntries = [] } = folders().get(folderOf(file)) ?? {};
    return file === skillFile || mainEntries.includes(file) || sideEntries.includes(file);
  };
  const agentFiles = lazy(() => new Set(agents().map(({ file }) => file)));
  const isDefinition = (file: string): boolean =>
    file === location.manifest ||
    isEntry(file) ||
    (module.componentFolderOf(file) === undefined && agentFiles().has(file));
  const allAgents = lazy(() => [...agents(), ...findFreeAgents(module, documents)]);
  const sources = lazy(() => ownFiles().filter((file) => module.roleOf(file) !== 'unchecked'));

  const module: Module = {
    ...location,
    get files() {
      return ownFiles();
    },
    filesIn: (folder) => (folder === undefined ? looseFilesOf(project, module) : files.below(folder).filter(owns)),
    get componentFolders() {
      return componentFolders();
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
    get allAgents() {
      return allAgents();
    },
    get workflows() {
      return workflows();
    },
    roleOf: memoize((file: string) => {
      if (isIgnored(file)) return 'unchecked';
      // A manifest or an entry file is always a prompt, whatever its folder is called.
      if (isDefinition(file) || isPluginEntry(location, file)) return 'prompt';
      return languageOf(file) === 'text' ? 'unchecked' : format.roleOf(module, file);
    }),
    componentFolderOf: (file) => componentFolderAbove(folderOf(file)),
  };
  return module;
}

function byFile(a: { file: string }, b: { file: string }): number {
  return compareText(a.file, b.file);
}
