import { type Documents, languageOf } from '../syntax/index.js';
import type { FileIndex } from '../tree/index.js';
import { baseName, compareText, folderOf, lazy, memoize, nearest } from '../util/index.js';
import { findFreeAgents } from './classic/agent.js';
import { formatOf } from './formats.js';
import type { Module, ModuleLocation, Skill } from './model.js';
import { isPluginEntry } from './plugins/lists.js';

export interface ModuleSurroundings {
  readonly files: FileIndex;
  readonly documents: Documents;
  /** False for a file that a nested module owns. */
  readonly owns: (file: string) => boolean;
  readonly isIgnored: (file: string) => boolean;
}

/** Each part is worked out on first use, so a module that a run does not touch costs almost nothing. */
export function loadModule(
  location: ModuleLocation,
  { files, documents, owns, isIgnored }: ModuleSurroundings,
): Module {
  const format = formatOf(location);
  const ownFiles = lazy(() =>
    [location.root, ...location.outsidePaths]
      .flatMap((path) => (files.isFile(path) ? [path] : files.below(path)))
      .filter(owns)
      .sort(),
  );
  const folders = lazy(() => format.findComponentFolders(location, ownFiles(), documents));
  const componentFolderAbove = memoize((folder: string) => nearest(folder, (path) => folders().get(path))?.folder);
  const skills = lazy(() =>
    [...folders().values()]
      .flatMap(({ folder, skillFile }): Skill[] =>
        skillFile === undefined ? [] : [{ kind: 'skill', name: baseName(folder), folder, file: skillFile }],
      )
      .sort(byFile),
  );
  const agents = lazy(() => format.findAgents(module, files, documents));
  const workflows = lazy(() => format.findWorkflows(module, folders(), documents).sort(byFile));
  const definitions = lazy(() => {
    const entries = [...folders().values()].flatMap((f) => [f.skillFile, ...f.mainEntries, ...f.sideEntries]);
    return new Set([location.manifest, ...entries, ...agents().map((agent) => agent.file)]);
  });
  const allAgents = lazy(() => [...agents(), ...findFreeAgents(module, documents)]);
  const sources = lazy(() => ownFiles().filter((file) => module.roleOf(file) !== 'unchecked'));

  const module: Module = {
    ...location,
    get files() {
      return ownFiles();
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
      if (definitions().has(file) || isPluginEntry(location, file)) return 'prompt';
      return languageOf(file) === 'text' ? 'unchecked' : format.roleOf(module, file);
    }),
    componentFolderOf: (file) => componentFolderAbove(folderOf(file)),
  };
  return module;
}

function byFile(a: { file: string }, b: { file: string }): number {
  return compareText(a.file, b.file);
}
