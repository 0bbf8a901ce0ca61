import {
  AUDIT_VERSION,
  type AuditedBump,
  type AuditedFile,
  type AuditedModule,
  type AuditedOperation,
  type AuditRecord,
  auditPath,
  auditText,
  type Bump,
} from '../../checkpoints/index.js';
import type { DataPlace } from '../../formats/index.js';
import { type Config, DEFAULT_CONFIG } from '../../lint/index.js';
import type { Project } from '../../project/index.js';
import { isSamePlace, isSameVersion, versionOf } from '../../refactor/index.js';
import type { SurfaceChange } from '../../surface/index.js';
import {
  type ChangeSet,
  changesSomething,
  destinationOf,
  type FileChange,
  type Tree,
  withChanges,
} from '../../tree/index.js';
import {
  groupBy,
  isWithin,
  joinPath,
  messageOf,
  nearest,
  sameInAnyCase,
  sha256,
  UserError,
  unique,
} from '../../util/index.js';
import { withChangelogEntry } from './changelog.js';
import { commitMessage } from './commit-message.js';
import { hasRelease, withBreakingChanges } from './release-notes.js';
import { nextVersion, sharingVersions, versionIn, withVersion } from './version.js';

const OTHER_CHANGELOGS = ['CHANGES.md', 'RELEASE-NOTES.md', 'docs/CHANGELOG.md'];

/** A module as it is after the changes. */
export interface TouchedModule {
  readonly name: string;
  readonly root: string;
  /** The places that give the module's version and agree on it. The installer reads the first. */
  readonly versionPlaces: readonly DataPlace[];
  /** The version that the plan itself wrote to one of those places, if it did. */
  readonly chosenVersion?: string | undefined;
  /** Set if it had a version before the changes, in any file. */
  readonly hadVersion?: boolean;
  /** Set where the project has the source of other modules too. */
  readonly hasSiblings?: boolean;
}

export function touchedModules(before: Project, after: Project, roots: ReadonlySet<string>): TouchedModule[] {
  return after.modules
    .filter(({ root }) => roots.has(root))
    .map((module) => {
      const { name, root } = module;
      const earlier = before.modules.find((each) => each.root === root);
      const [old, now] = [earlier && versionOf(before, earlier), versionOf(after, module)];
      const hasSiblings = after.modules.some((other) => other !== module && !other.installed);
      const wereInStep = [...(now?.places ?? []), ...(now?.disagreeing ?? [])].filter((place) =>
        old?.places.some((each) => isSamePlace(each, place)),
      );
      const chosen = wereInStep.find(({ text }) => !isSameVersion(text, old?.text ?? ''))?.text;
      if (chosen !== undefined) return { name, root, hasSiblings, versionPlaces: wereInStep, chosenVersion: chosen };
      return {
        name,
        root,
        hasSiblings,
        versionPlaces: now?.places ?? [],
        hadVersion: old !== undefined,
        chosenVersion: earlier && !old ? now?.text : undefined,
      };
    });
}

export interface DescribedOperation extends AuditedOperation {
  readonly modules: readonly string[];
}

export interface RecordRequest {
  /** The project before the changes. */
  readonly tree: Tree;
  readonly changes: ChangeSet;
  readonly modules: readonly TouchedModule[];
  readonly operations: readonly DescribedOperation[];
  readonly settings: Config['plans'];
  /** How far the version of the modules with these roots rises. Without this, the entries are unreleased. */
  readonly bumpOf?: (roots: readonly string[]) => Bump;
  /** The breaking changes that a new version of these modules releases. */
  readonly breaksOf?: (roots: readonly string[]) => readonly SurfaceChange[];
  /** For an undo: the changelogs with the transaction's entries taken out. They get no entry for the undo. */
  readonly withdrawals?: ChangeSet;
  readonly facts: Facts;
  /** The commit's subject, if the user wrote one. */
  readonly subject?: string | undefined;
  /** If this is given, the modules, the operations and the facts above must leave out all that is private. */
  readonly whole?: Whole | undefined;
}

export type Facts = Omit<AuditRecord, 'version' | 'modules' | 'operations' | 'files'>;

/** A transaction with its private part, which no commit, changelog or committed record may show. */
export interface Whole {
  /** Whether a changed file stays out of git. */
  isPrivate(path: string): boolean;
  readonly modules: readonly AuditedModule[];
  readonly operations: readonly DescribedOperation[];
  readonly facts: Facts;
}

export interface RecordedChanges {
  /** With the changelogs, the new versions and the audit record. Empty when nothing changes. */
  readonly changes: ChangeSet;
  readonly message: string;
  readonly record: AuditRecord;
  /** Absent if only private files change. */
  readonly auditFile: string | undefined;
  /** The text of the record with its private part, if there is one. */
  readonly privateRecord: string | undefined;
}

/** Adds the transaction's changelog entries, version bumps and audit record to a change set. */
export function recordChanges(request: RecordRequest): RecordedChanges {
  const { facts, settings, whole } = request;
  const effective = request.changes.filter(changesSomething);
  const draft = new RecordDraft(request.tree, effective);
  const isShared = effective.some(({ path }) => !whole?.isPrivate(path));
  const touched = isShared ? request.modules : [];
  // When the plan sets a version, updating its other copies counts as part of the plan, so an undo reverts them too.
  for (const { versionPlaces, chosenVersion } of touched)
    if (chosenVersion) writeVersion(draft, versionPlaces, chosenVersion);
  const planned = new Set(draft.changes.keys());
  const modules = recordModules(touched, draft, request);
  if (isShared) for (const change of request.withdrawals ?? []) draft.changes.set(change.path, change);
  const changes = [...draft.changes.values()];
  const files = changes.map(
    ({ path, before, after, beforeKind, afterKind, origin }): AuditedFile => ({
      path,
      before: before ? sha256(before) : null,
      after: after ? sha256(after) : null,
      before_kind: beforeKind,
      after_kind: afterKind,
      origin,
      bookkeeping: planned.has(path) ? undefined : true,
      private: whole?.isPrivate(path) || undefined,
    }),
  );
  const record = recordOf(facts, {
    modules,
    operations: request.operations,
    files: files.filter((file) => !file.private),
  });
  const auditFile = isShared ? auditPath(settings.auditFolder, facts.id) : undefined;
  if (auditFile) changes.push({ path: auditFile, before: undefined, after: Buffer.from(auditText(record)) });
  const others = whole?.modules.filter(({ path }) => !modules.some((module) => module.path === path)) ?? [];
  const privateRecord =
    whole && files.some((file) => file.private && !file.bookkeeping)
      ? auditText(recordOf(whole.facts, { modules: [...modules, ...others], operations: whole.operations, files }))
      : undefined;
  return { changes, message: commitMessage(record, request.subject), record, auditFile, privateRecord };
}

function recordOf(facts: Facts, parts: Pick<AuditRecord, 'modules' | 'operations' | 'files'>): AuditRecord {
  const { elicitation_history, violation_log, validation, ...heading } = facts;
  return { version: AUDIT_VERSION, ...heading, ...parts, elicitation_history, violation_log, validation };
}

function recordModules(modules: readonly TouchedModule[], draft: RecordDraft, request: RecordRequest): AuditedModule[] {
  const { id, finished_at, undoes } = request.facts;
  const operationsIn = (group: readonly TouchedModule[]): AuditedOperation[] =>
    request.operations.flatMap((operation) => {
      const index = operation.modules.findIndex((path) => group.map(({ root }) => root).includes(path));
      return index < 0 ? [] : [index === 0 ? operation : asReferenceUpdate(operation)];
    });
  const changed = modules.filter((module) => operationsIn([module]).length > 0);
  const bumps = new Map<TouchedModule, AuditedBump | undefined>();
  for (const group of sharingVersions(changed, ({ versionPlaces }) => versionPlaces)) {
    const bump = advanceVersion(group, request.bumpOf?.(group.map(({ root }) => root)) ?? 'none', draft);
    for (const module of group) bumps.set(module, bump);
  }
  for (const [file, group] of groupBy(changed, ({ root }) => changelogOf(root, request.settings.changelog, draft))) {
    if (request.withdrawals?.some(({ path }) => path === file)) continue;
    const versions = group.map((module) => {
      const { root, versionPlaces, hasSiblings, chosenVersion } = module;
      // A changelog that several modules share must not get a heading with the version of only one of them.
      const isOthersLog =
        !isWithin(file, root) && hasSiblings && versionPlaces.every((place) => isWithin(place.file, root));
      // An undo can restore an old version. That release's entry must not be edited, so no version is given.
      return isOthersLog ? undefined : (bumps.get(module)?.to ?? (undoes === undefined ? chosenVersion : undefined));
    });
    const [version, other] = unique(versions.filter((each) => each !== undefined));
    const release = version === undefined || other ? undefined : { version, date: finished_at.slice(0, 10) };
    editChangelog(draft, file, (bytes) => withChangelogEntry(bytes, { id, release, operations: operationsIn(group) }));
    const breaks = request.breaksOf?.(group.filter((module) => bumps.get(module)).map(({ root }) => root)) ?? [];
    if (release && readChangelog(draft, file, (bytes) => hasRelease(bytes, release.version)))
      editChangelog(draft, file, (bytes) => withBreakingChanges(bytes as Uint8Array, release.version, breaks));
  }
  return modules.map((module) => ({ name: module.name, path: module.root, bump: bumps.get(module) }));
}

export function editChangelog(
  draft: RecordDraft,
  file: string,
  edit: (bytes: Uint8Array | undefined) => Uint8Array,
): void {
  draft.write(file, readChangelog(draft, file, edit));
}

export function readChangelog<Result>(
  draft: RecordDraft,
  file: string,
  read: (bytes: Uint8Array | undefined) => Result,
): Result {
  try {
    return read(draft.read(file));
  } catch (error) {
    const cause = error instanceof TypeError ? 'it is not UTF-8' : messageOf(error);
    throw new UserError(`Cannot add to ${file}: ${cause}.`, 'Mend it, or set plans.changelog to another file.');
  }
}

/** The nearest existing changelog in the module's folder or above it. Failing that, the path for a new one. */
export function changelogOf(root: string, configured: string, draft: RecordDraft): string {
  const names = configured === DEFAULT_CONFIG.plans.changelog ? [configured, ...OTHER_CHANGELOGS] : [configured];
  const existing = nearest(root, (folder) =>
    names.map((name) => draft.fileFor(joinPath(folder, name))).find((file) => draft.read(file)),
  );
  return existing ?? draft.fileFor(joinPath(root, configured));
}

/** Restates an operation for a module in which it only updated references, so that it is listed as a change. */
function asReferenceUpdate(operation: AuditedOperation): AuditedOperation {
  if (operation.op === 'move') return operation;
  return { ...operation, op: 'set', change: 'changed', description: `${operation.description}; updated here to match` };
}

function advanceVersion(group: readonly TouchedModule[], size: Bump, draft: RecordDraft): AuditedBump | undefined {
  const all = group.flatMap(({ versionPlaces }) =>
    versionPlaces.map(({ file, path }) => ({ file: draft.fileFor(file), path })),
  );
  const places = all.filter((place, index) => all.findIndex((other) => isSamePlace(other, place)) === index);
  const [main] = places;
  // Do not bump a version that the plan itself sets, or the first one of a module that it creates.
  const change = main && draft.changes.get(main.file);
  const isFirst = change && !change.before && !change.origin && !group.some(({ hadVersion }) => hadVersion);
  if (!main || isFirst || group.some(({ chosenVersion }) => chosenVersion)) return undefined;
  const from = versionIn(draft.read(main.file), main)?.text ?? '';
  const to = nextVersion(from, size);
  if (to === undefined) return undefined;
  writeVersion(draft, places, to);
  return { file: main.file, from, to, ...(places.length === 1 && `${main.path}` === 'version' ? {} : { places }) };
}

export function writeVersion(draft: RecordDraft, places: readonly DataPlace[], version: string): void {
  for (const place of places) {
    const file = draft.fileFor(place.file);
    const bytes = draft.read(file);
    if (bytes) draft.write(file, withVersion(bytes, place, version));
  }
}

/** A change set that further writes are folded into. */
export class RecordDraft {
  readonly changes: Map<string, FileChange>;

  constructor(
    private readonly tree: Tree,
    changes: ChangeSet,
  ) {
    this.changes = new Map(changes.map((change) => [change.path, change]));
  }

  /** The file to write for this path. It prefers an existing name that differs only in case, and follows a link. */
  fileFor(wanted: string): string {
    const after = withChanges(this.tree, [...this.changes.values()]);
    const path = after.paths.includes(wanted) ? wanted : after.paths.find((path) => sameInAnyCase(path, wanted));
    const file = path !== undefined && after.kindOf?.(path) === 'link' ? destinationOf(after, path) : path;
    return file !== undefined && after.paths.includes(file) ? file : (path ?? wanted);
  }

  read(path: string): Uint8Array | undefined {
    const change = this.changes.get(path);
    if (change) return change.after;
    return this.tree.paths.includes(path) ? this.tree.read(path) : undefined;
  }

  write(path: string, after: Uint8Array): void {
    this.changes.set(path, { path, before: this.read(path), ...this.changes.get(path), after });
  }
}
