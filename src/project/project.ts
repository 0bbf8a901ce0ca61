import { discoverModules, loadModule, type Module, type ModuleLocation, type ProjectView } from '../formats/index.js';
import { Documents } from '../syntax/index.js';
import { contentIdOf, FileIndex, type Tree } from '../tree/index.js';
import { folderOf, isWithin, lazy, memoize, nearest, pathMatcher } from '../util/index.js';
import type { ProjectSettings } from './public-types.js';
import type { Reference } from './reference.js';
import { type KnownResults, Results } from './results.js';

export interface ProjectOptions {
  /** Paths that the user named. Modules there are found even among fixtures and dependencies. */
  readonly requested?: readonly string[];
  /** Another state of the same project. Whatever was parsed or worked out there, and still holds, is reused. */
  readonly similar?: Project | undefined;
  /** Results from the cache. */
  readonly stored?: KnownResults | undefined;
  /** Nothing will reuse this state's results. */
  readonly isLast?: boolean;
  /** The dead references that resolved in the previous state, by file. */
  readonly lost?: ReadonlyMap<string, readonly Reference[]>;
}

type Summariser = (project: Project, module: Module, folder: string | undefined) => unknown;

/** How each summary is made, by its name. `summaries.ts` fills it. */
export const summarisers = new Map<string, Summariser>();

/** A tree seen as modules. */
export class Project implements ProjectView {
  readonly files: FileIndex;
  readonly documents: Documents;
  readonly modules: readonly Module[];
  /** The paths that the user named. */
  readonly requested: readonly string[];
  readonly isIgnored: (path: string) => boolean;
  readonly results: Results;
  readonly lost: ReadonlyMap<string, readonly Reference[]>;
  /** Where the modules are. Calling this records it as an input of the result that is being computed. */
  private readonly locations: () => readonly ModuleLocation[];
  private readonly owners = new Map<string, Module>();
  private readonly folderOwner = memoize((folder: string) => nearest(folder, (path) => this.owners.get(path)));

  constructor(
    readonly tree: Tree,
    readonly settings: ProjectSettings,
    { requested = [], similar, stored, isLast = false, lost = new Map() }: ProjectOptions = {},
  ) {
    this.files = new FileIndex(tree.paths);
    this.documents = new Documents(tree, similar?.documents);
    this.requested = requested;
    this.isIgnored = pathMatcher(settings.ignore);
    const { files, documents, isIgnored } = this;
    const earlier = [stored ?? [], similar?.results.known ?? []].flat();
    this.lost = lost;
    const findWork = (key: string) => summaryWork(this, key);
    this.results = new Results(
      contentOf(tree, lost),
      JSON.stringify([settings, requested]),
      earlier,
      findWork,
      !isLast,
    );
    const discover = () => discoverModules(files, documents, { isIgnored, requested, configured: settings.modules });
    this.locations = lazy(() => this.results.get('modules', discover));
    this.modules = this.locations().map((location) => {
      const owns = (file: string): boolean => this.moduleOf(file) === module;
      const module: Module = loadModule(location, { files, documents, isIgnored, owns });
      for (const path of [location.root, ...location.outsidePaths]) this.owners.set(path, module);
      return module;
    });
  }

  /**
   * The result of some work on the modules. It is reused from an earlier state if nothing that the work read has
   * changed.
   */
  resultOf<Value>(key: string, work: () => Value): Value {
    return this.results.get(key, () => this.withModules(work));
  }

  withModules<Value>(work: () => Value): Value {
    this.locations();
    return work();
  }

  moduleOf(path: string): Module | undefined {
    return this.owners.get(path) ?? this.folderOwner(folderOf(path));
  }

  /** The modules that hold any of these paths or lie below one. */
  modulesAt(paths: readonly string[]): Module[] {
    const holders = new Set(paths.map((path) => this.moduleOf(path)));
    const touches = (place: string): boolean => paths.some((path) => isWithin(place, path) || isWithin(path, place));
    const isBelow = (place: string): boolean => paths.some((path) => isWithin(place, path));
    return this.modules.filter(
      (module) =>
        holders.has(module) ||
        [module.root, ...module.outsidePaths].some(isBelow) ||
        module.copies.some((copy) => touches(copy.path)),
    );
  }
}

/**
 * This is outside the class because the next state keeps the returned object. A closure over `this` would keep every
 * earlier state alive.
 */
function contentOf(tree: Tree, lost: Project['lost']): Tree {
  // A file's lost references count as part of its content, so that a result computed without them is not reused.
  const idOf = (path: string): string | undefined =>
    lost.has(path) ? JSON.stringify([contentIdOf(tree, path), lost.get(path)]) : tree.idOf?.(path);
  return {
    paths: tree.paths,
    read: (path) => tree.read(path),
    prefetch: tree.prefetch,
    idOf,
    isNotExecutable: tree.isNotExecutable,
  };
}

/** Undefined when the key is not that of a summary of one of the project's modules. */
function summaryWork(project: Project, key: string): (() => unknown) | undefined {
  const [name = '', root, folder] = key.split('\0');
  const summarise = summarisers.get(name);
  const module = summarise && project.modules.find((candidate) => candidate.root === root);
  return module && (() => project.withModules(() => summarise(project, module, folder)));
}
