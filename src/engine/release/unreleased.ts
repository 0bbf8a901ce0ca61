// What has happened to a module since its version was last set, which decides how far the version must rise.
import type { Bump } from '../../checkpoints/index.js';
import type { Module } from '../../formats/index.js';
import {
  type Commit,
  changesBetween,
  commitEntries,
  commitNamed,
  commitsChangingText,
  diffIndex,
  headCommit,
  isShallow,
  newestVersionTag,
} from '../../git/index.js';
import { Project } from '../../project/index.js';
import { isSamePlace, isSameVersion, type ModuleVersion, versionOf } from '../../refactor/index.js';
import {
  admitsBreaking,
  compareSurfaces,
  largestBump,
  type ModuleChanges,
  type SurfaceChange,
  type SurfaceStates,
} from '../../surface/index.js';
import { sharingVersions } from '../../transaction/index.js';
import { BlobStore, gitTree, idsToReadAhead, overlay } from '../../tree/index.js';
import { listOf, memoize, UserError } from '../../util/index.js';

/** The source modules that have one version between them. */
export interface VersionGroup {
  /** Their names. A module that shares its name with another is called by its path. */
  readonly name: string;
  readonly modules: readonly Module[];
  /** Absent if no file gives it. */
  readonly version: ModuleVersion | undefined;
}

export type ModuleBreak = SurfaceChange & { readonly module: string };

export interface Unreleased {
  /** It is `major` for a breaking change, whatever the version. */
  readonly bump: Bump;
  readonly breaking: readonly ModuleBreak[];
  /** Set if the version has been raised since its tag, and far enough: the breaking changes since that tag. */
  readonly sinceTag?: readonly ModuleBreak[];
}

export function versionGroups(project: Project): VersionGroup[] {
  const sources = project.modules.filter(({ installed }) => !installed);
  const placesOf = memoize((module: Module) => versionOf(project, module)?.places ?? []);
  // Where no module gives a version, they share that of the repository's tags.
  const isTagsOnly = sources.length > 0 && sources.every((module) => placesOf(module).length === 0);
  const groups = isTagsOnly ? [sources] : sharingVersions(sources, placesOf);
  return groups.map((modules) => {
    const version = versionOf(project, modules[0] as Module);
    return {
      name: listOf(
        modules.map((module) => nameIn(project, module)),
        3,
      ),
      modules,
      version: version && { ...version, places: modules.flatMap(placesOf) },
    };
  });
}

export function nameIn({ modules }: Project, { name, root }: Pick<ModuleChanges, 'name' | 'root'>): string {
  return root && modules.some((other) => other.name === name && other.root !== root) ? root : name;
}

export function breakingIn(project: Project, compared: readonly ModuleChanges[]): ModuleBreak[] {
  return compared.flatMap(({ changes, ...module }) =>
    changes.filter(({ breaking }) => breaking).map((change) => ({ module: nameIn(project, module), ...change })),
  );
}

/** A project as it is about to be committed, with the states that it has had. */
export class History {
  private readonly head: string | null;
  /** The paths at which the project differs from HEAD. */
  private readonly uncommitted: readonly string[];
  private readonly moves: SurfaceStates['moves'];
  private readonly groups: readonly VersionGroup[];
  readonly tag: ReturnType<typeof newestVersionTag>;

  /** @param changed What a plan changes. With `commit: false`, what is staged counts too. */
  constructor(
    private readonly root: string,
    private readonly project: Project,
    { commit, changed = [], moves }: { readonly commit?: boolean } & Partial<Pick<SurfaceStates, 'changed' | 'moves'>>,
  ) {
    this.moves = moves;
    this.head = headCommit(root);
    this.uncommitted = [...changed, ...(commit === false && this.head ? diffIndex(root, this.head).before.keys() : [])];
    this.groups = versionGroups(project);
    this.tag = newestVersionTag(root);
  }

  /** Undefined if git does not show the last release, as in a shallow clone. */
  async unreleased(group: VersionGroup, ref?: string): Promise<Unreleased | undefined> {
    const current = group.version?.text;
    const tagged = ref === undefined ? this.taggedCommit(group) : commitNamed(this.root, ref);
    if (ref !== undefined && !tagged)
      throw new UserError(`The base ${ref} is not a commit of this repository.`, 'Check its spelling, or fetch it.');
    const then = tagged && this.versionAt(tagged, group)?.text;
    if (tagged && (current === undefined || isSameVersion(then ?? '', current))) return this.since(tagged, group);
    const start = await this.commitOfVersion(group);
    const sinceSet = start === undefined ? undefined : this.since(start, group);
    if (!sinceSet || !tagged || !then) return sinceSet;
    // A release makes no tag, so the version may have been raised since the tag, and not far enough.
    const sinceTag = this.since(tagged, group);
    if (sinceTag.bump === 'major' && !admitsBreaking(then, current)) return sinceTag;
    return { ...sinceSet, sinceTag: sinceTag.breaking };
  }

  /** Where the repository has several versions, a tag belongs to the modules that had its number. */
  private taggedCommit(group: VersionGroup): string | undefined {
    const { root, tag, groups } = this;
    const commit = tag && commitNamed(root, `refs/tags/${tag.name}`);
    if (!commit || groups.length === 1 || !group.version) return commit;
    return isSameVersion(this.versionAt(commit, group)?.text ?? '', tag.version) ? commit : undefined;
  }

  private since(commit: string, { modules, version }: VersionGroup): Unreleased {
    const base = this.stateAt(commit).base;
    const sharedVersion = (root: string | undefined): boolean =>
      this.groups.length === 1 ||
      base.modules
        .flatMap((module) => (module.root === root ? (versionOf(base, module)?.places ?? []) : []))
        .some((place) => version?.places.some((own) => isSamePlace(own, place)));
    const own = this.comparedWith(commit).filter(({ root, baseRoot }) =>
      root === undefined ? sharedVersion(baseRoot) : modules.some((module) => module.root === root),
    );
    return { bump: largestBump(own.map(({ bump }) => bump)), breaking: breakingIn(this.project, own) };
  }

  private async commitOfVersion(group: VersionGroup): Promise<string | undefined> {
    const { version } = group;
    if (!version || !this.head) return undefined;
    const has = (commit: string | null): boolean =>
      commit !== null && isSameVersion(this.versionAt(commit, group)?.text ?? '', version.text);
    // No commit has the version yet, so it is about to be set.
    if (!has(this.head)) return this.head;
    for (let tip: string | null | undefined = this.head; tip; ) {
      const place = this.versionAt(tip, group)?.places[0];
      const commits: Commit[] = place ? await commitsChangingText(this.root, tip, place.text, place.file) : [];
      // The same text may stand in the file for another reason, such as a dependency's version.
      const found = commits.find(({ id, parent }) => has(id) && !has(parent));
      if (found) return found.parent === null && isShallow(this.root) ? undefined : found.id;
      // The version was kept in another file before, as it is before a migration.
      tip = commits.at(-1)?.parent;
    }
    return undefined;
  }

  private versionAt(commit: string, { modules }: VersionGroup): ModuleVersion | undefined {
    const { base } = this.stateAt(commit);
    const sources = base.modules.filter(({ installed }) => !installed);
    const module =
      sources.find((old) => modules.some(({ root }) => old.root === root)) ??
      sources.find((old) =>
        this.comparedWith(commit).some(
          ({ root, baseRoot }) => baseRoot === old.root && modules.some((each) => each.root === root),
        ),
      );
    return module && versionOf(base, module);
  }

  private readonly stateAt = memoize((commit: string) => {
    const { root, project } = this;
    const differing = [...changesBetween(root, commit, this.head).before.keys()].map((path) => path.normalize('NFC'));
    const changed = new Set([...differing, ...this.uncommitted]);
    const entries = new Map([...commitEntries(root, commit)].filter(([path]) => changed.has(path)));
    const stored = gitTree(entries, new BlobStore(root, idsToReadAhead(entries.keys(), entries)));
    const options = { requested: project.requested, similar: project };
    const base = new Project(overlay(project.tree, changed, stored), project.settings, options);
    return { base, project, changed: [...changed], moves: this.moves };
  });

  private readonly comparedWith = memoize((commit: string) => compareSurfaces(this.stateAt(commit)));
}
