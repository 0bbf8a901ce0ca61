import {
  discoverModules,
  loadModule,
  type Module,
  type ModuleLocation,
  type ProjectView,
  summarisers,
} from '../formats/index.js';
import { Documents } from '../syntax/index.js';
import { contentIdOf, FileIndex, recording, type Tree } from '../tree/index.js';
import { folderOf, isWithin, lazy, memoize, nearest, pathMatcher } from '../util/index.js';
import type { ProjectSettings } from './public-types.js';
import type { Reference } from './reference.js';
import { type KnownResults, type Piece, Results } from './results.js';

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

/** A tree seen as modules. It is all that a rule is given, and every read through it is recorded. */
export class Project implements ProjectView {
  readonly tree: Tree;
  readonly files: FileIndex;
  readonly documents: Documents;
  readonly modules: readonly Module[];
  /** The paths that the user named. */
  readonly requested: readonly string[];
  readonly isIgnored: (path: string) => boolean;
  readonly lost: ReadonlyMap<string, readonly Reference[]>;
  /** Where the modules are. Calling this records it as an input of the result that is being computed. */
  private readonly locations: () => readonly ModuleLocation[];
  private readonly results: Results;
  private readonly owners = new Map<string, Module>();
  private readonly folderOwner = memoize((folder: string) => nearest(folder, (path) => this.owners.get(path)));

  constructor(
    private readonly source: Tree,
    readonly settings: ProjectSettings,
    { requested = [], similar, stored, isLast = false, lost = new Map() }: ProjectOptions = {},
  ) {
    this.tree = recording(source);
    this.files = new FileIndex(source.paths);
    this.documents = new Documents(source, similar?.documents);
    this.requested = requested;
    this.isIgnored = pathMatcher(settings.ignore);
    const { files, documents, isIgnored } = this;
    const earlier = [stored ?? [], similar?.results.known ?? []].flat();
    this.lost = lost;
    const findWork = (key: string) => this.summaryWork(key);
    this.results = new Results(
      contentOf(source, lost),
      JSON.stringify([settings, requested]),
      earlier,
      findWork,
      !isLast,
    );
    const discover = () => discoverModules(files, documents, { isIgnored, requested, configured: settings.modules });
    this.locations = lazy(() => this.results.get('modules', discover));
    this.modules = this.locations().map((location) => {
      const module = loadModule(location, this, isIgnored);
      for (const path of [location.root, ...location.outsidePaths]) this.owners.set(path, module);
      return module;
    });
  }

  /** For the cache. It is no member, since a rule that read it would depend on what nothing records. */
  static resultsOf(project: Project): Results {
    return project.results;
  }

  resultOf<Value>(key: string, work: () => Value): Value {
    return this.results.get(key, () => this.withModules(work));
  }

  /** The value of the result with this key, made of one piece for each name. */
  piecesOf<Value>(key: string, names: readonly string[], work: (name: string) => Value): Piece<Value>[] {
    return this.results.pieces(key, names, (name) => this.withModules(() => work(name)));
  }

  /** The same state, with a record of the dead references that resolved before. */
  withLost(lost: Project['lost']): Project {
    return new Project(this.source, this.settings, { requested: this.requested, similar: this, lost });
  }

  private withModules<Value>(work: () => Value): Value {
    this.locations();
    return work();
  }

  /** Undefined when the key is not that of a summary of one of the project's modules. */
  private summaryWork(key: string): (() => unknown) | undefined {
    const [name = '', root, folder] = key.split('\0');
    const summarise = summarisers.get(name);
    const module = summarise && this.modules.find((candidate) => candidate.root === root);
    return module && (() => this.withModules(() => summarise(this as never, module, folder)));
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
    kindOf: tree.kindOf,
    isNotExecutable: tree.isNotExecutable,
  };
}
