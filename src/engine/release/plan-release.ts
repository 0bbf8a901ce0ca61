// Works out the edits of a release. It writes nothing.
import type { Bump } from '../../checkpoints/index.js';
import type { Module } from '../../formats/index.js';
import type { Config } from '../../lint/index.js';
import { Project } from '../../project/index.js';
import { compareSurfaces, surfacesOf } from '../../surface/index.js';
import {
  type CommittedTrees,
  committedTrees,
  listPaths,
  RecordDraft,
  TransactionFailure,
  writeVersion,
} from '../../transaction/index.js';
import { type ChangeSet, changesSomething, isGitRoot, memoryTree, overlay } from '../../tree/index.js';
import { didYouMean, listOf, UserError, unique } from '../../util/index.js';
import { Changelogs, type NextVersion } from './changelogs.js';
import { chooseVersion, hidesBreaking, neededStep, type VersionChoice } from './choose-version.js';
import { type VersionOwner, versionOwner } from './owners.js';
import { breakingIn, History, type VersionGroup, versionGroups } from './unreleased.js';

export interface ReleaseChoice extends VersionChoice {
  readonly root: string;
  readonly config: Config;
  /** The name or path of the one module to release. */
  readonly module?: string | undefined;
  /** The last release. */
  readonly base?: string | undefined;
  /** False stops at staging. */
  readonly commit?: boolean;
  readonly allowDirty?: boolean;
}

export interface PlannedVersion extends NextVersion {
  readonly from: string | undefined;
  /** The version of the newest tag, if the repository has no other version. */
  readonly tagged: string | undefined;
  /** The step that the changes call for. Absent if the last release is not known. */
  readonly bump: Bump | undefined;
  readonly hidesBreaking: boolean;
  readonly owner: VersionOwner | undefined;
}

export interface PlannedRelease {
  readonly versions: readonly PlannedVersion[];
  readonly changes: ChangeSet;
  /** The files of the project that git ignores. */
  readonly ignored: ReadonlySet<string>;
}

export async function planRelease(working: Project, choice: ReleaseChoice, date: string): Promise<PlannedRelease> {
  const { root, config, commit, base } = choice;
  const trees = isGitRoot(root)
    ? committedTrees(root, working.tree, { changes: [], shared: new Set() }, commit === false ? 'index' : 'HEAD')
    : undefined;
  if (!trees && base !== undefined) throw new UserError(`${root} is not in a git repository, so it has no ${base}.`);
  const project = trees ? committedProject(working, trees, choice) : working;
  const history = trees && new History(root, project, { commit });
  const groups = versionGroups(project);
  const draft = new RecordDraft(working.tree, []);
  const logs = new Changelogs(draft, groups, config.plans.changelog);
  const versions: PlannedVersion[] = [];
  for (const group of chosenGroups(groups, choice)) {
    const { name, modules, version } = group;
    const tagged = history?.tag?.version;
    const from = version?.text ?? (groups.length === 1 ? tagged : undefined);
    const unreleased = await history?.unreleased(group, base);
    const standing = { name, from, tagged, unreleased, ...logs.about(group, from) };
    const owner = versionOwner(project, modules[0]?.root ?? '');
    // Beside modules that have a version, one that has none is released only when it is named.
    const isLeft = owner || (!version && groups.length > 1 && choice.module === undefined);
    const to = isLeft ? undefined : chooseVersion(standing, choice)?.replace(/^v/, '');
    if (to !== undefined) writeVersion(draft, version?.places ?? [], to);
    const bump = neededStep(standing);
    // A version that was raised by hand has no notes yet, so these tell of all that has broken since the tag.
    const breaking = (to && !standing.isListed ? unreleased?.sinceTag : undefined) ?? unreleased?.breaking ?? [];
    versions.push({
      ...group,
      tagged: groups.length === 1 ? tagged : undefined,
      from,
      to,
      bump,
      breaking,
      owner,
      hidesBreaking: !!to && hidesBreaking(standing, to),
    });
  }
  logs.release(versions, date);
  const changes = [...draft.changes.values()].filter(changesSomething);
  return { versions, changes, ignored: trees?.ignored ?? new Set() };
}

/** The release is a commit, so uncommitted work plays no part in it. */
function committedProject(working: Project, trees: CommittedTrees, choice: ReleaseChoice): Project {
  const { config, allowDirty, version, bump } = choice;
  const tree = overlay(trees.before, trees.ignored, memoryTree({}));
  const options = { requested: working.requested, similar: working };
  const project = new Project(tree, config, options);
  const unreadable = surfacesOf(project).flatMap((each) =>
    project.moduleOf(each.root)?.installed ? [] : each.unreadable,
  );
  if (unreadable.length > 0 && version === undefined && (bump ?? 'auto') === 'auto')
    throw new UserError(
      `Cannot tell what has changed, since ${listOf(unreadable)} cannot be parsed.`,
      'Run `bmad-lint` to see why.',
    );
  const uncommitted = new Set(trees.uncommitted);
  if (allowDirty || uncommitted.size === 0) return project;
  const edits = { ...working.tree, paths: working.tree.paths.filter((path) => uncommitted.has(path)) };
  const edited = new Project(overlay(tree, uncommitted, edits), config, options);
  const broken = breakingIn(project, compareSurfaces({ base: project, project: edited, changed: [] })).map(
    ({ name }) => name,
  );
  if (broken.length === 0) return project;
  const detail = `Uncommitted work breaks ${listPaths(unique(broken))} for users, and would not be in the release.`;
  throw new TransactionFailure(
    'E010',
    detail,
    'Commit or stash it first, or pass --allow-dirty to release without it.',
  );
}

function chosenGroups(groups: readonly VersionGroup[], { module, version }: ReleaseChoice): readonly VersionGroup[] {
  const names = groups.map(({ name }) => name);
  if (names.length === 0)
    throw new UserError(
      "There is no module's source here to release.",
      "Run this in the module's own repository, once the module is committed.",
    );
  const isNamed = ({ name, root }: Module): boolean =>
    module === undefined || [name, root || '.', `${root}/`].includes(module);
  const chosen = groups.filter(({ modules }) => modules.some(isNamed));
  if (chosen.length === 0)
    throw new UserError(
      `There is no module ${module}.`,
      didYouMean(module ?? '', names) ?? `There are ${listOf(names)}.`,
    );
  if (version !== undefined && chosen.filter((group) => group.version).length > 1)
    throw new UserError(
      `${listOf(names)} do not share one version.`,
      'Name one with --module, or let the release choose.',
    );
  return chosen;
}
