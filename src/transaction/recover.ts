import { changesBetween, currentBranch, filesMatchingIndex, setIndexEntries } from '../git/index.js';
import { DEFAULT_CONFIG } from '../lint/index.js';
import { plural } from '../util/index.js';
import { loadCopies, pruneBackups } from './backup.js';
import { about, attempt, failureOf, listPaths, TransactionFailure } from './failure.js';
import { entryAt } from './files.js';
import { type FileInGit, type GitState, gitStateOf, obstacleToRollBack } from './git-state.js';
import { deferringSignals } from './interruption.js';
import { awaitCommitter, clearGitLocks, unstageTemporaries } from './leftovers.js';
import { type Manifest, type ManifestFile, type OwnCommit, sameState, unfinishedManifest } from './manifest.js';
import { ownIndex } from './own-commit.js';
import { Places } from './places.js';
import { refuseDuringMerge, refusePreparedMessage } from './preflight.js';
import { catchUpIndex, publish } from './publish.js';
import { type ConfigReader, errorsOnNewHead } from './revalidate.js';
import { rollBack } from './roll-back.js';
import { finish } from './run.js';
import { type LockedWorkTree, refuseInHook, tidyUp, type WorkTree } from './work-tree.js';
import { type MayReplace, removeTemporaries, stateOnDisk, writeFiles } from './write.js';

/**
 * The state of one file on disk. `missing` means that it is absent although it exists both before and after the
 * transaction. `edited` means that someone else has changed it.
 */
export type FileProgress = 'before' | 'after' | 'missing' | 'edited';

export interface Unfinished {
  readonly manifest: Manifest;
  /** Set when the run got as far as its commit, and the branch still has it. */
  readonly commit: OwnCommit | undefined;
  readonly inGit: GitState;
  readonly files: readonly { readonly path: string; readonly state: FileProgress }[];
}

export interface Recovery extends Unfinished {
  readonly clearedLocks: readonly string[];
  readonly commitId: string | undefined;
  readonly warnings: readonly string[];
}

/** Describes the transaction that a killed run left unfinished, if there is one. */
export async function inspect(workTree: LockedWorkTree): Promise<Unfinished | undefined> {
  refuseInHook(workTree);
  const manifest = unfinishedManifest(workTree.stateFolder);
  if (!manifest) return undefined;
  refuseOutOfBounds(workTree, manifest);
  await awaitCommitter(workTree, manifest);
  try {
    const index = ownIndex(workTree, manifest);
    // What a hook rewrote and staged is part of the transaction.
    const staged = entryAt(index) ? filesMatchingIndex(workTree.root, index) : new Set<string>();
    const files = manifest.files.map((file) => ({ path: file.path, state: progressOf(workTree, file, staged) }));
    const inGit = await gitStateOf(workTree, manifest);
    const commit = inGit.place === 'tip' || inGit.place === 'below' ? inGit.ownCommit : undefined;
    return { manifest, commit, inGit, files };
  } catch (error) {
    throw failureOf(error, 'E009', `inspect ${manifest.id}`);
  }
}

/** Rolls back or completes an unfinished transaction. If this is interrupted too, it can be run again. */
export async function recover(
  workTree: LockedWorkTree,
  direction: 'rollback' | 'complete',
  configIn: ConfigReader = async () => DEFAULT_CONFIG,
): Promise<Recovery | undefined> {
  const found = await inspect(workTree);
  if (!found) {
    tidyUp(() => pruneBackups(workTree.stateFolder));
    return undefined;
  }
  const { manifest } = found;
  refuseOnOtherBranch(workTree, manifest);
  if (manifest.mode !== 'write') refuseDuringMerge(workTree);
  try {
    const clearedLocks = await clearGitLocks(workTree, manifest);
    const outcome = await deferringSignals((signal) =>
      direction === 'rollback' ? goBack(workTree, found) : goOn(workTree, found, configIn, signal),
    );
    await unstageTemporaries(workTree, manifest);
    // A hook may have started its own transaction, such as `--fix`, so the one that ran the hook can be unfinished too.
    const outer = unfinishedManifest(workTree.stateFolder);
    const more = outer ? [`${outer.id} is unfinished too. Run \`bmad-lint recover\` again.`] : [];
    return { ...found, clearedLocks, ...outcome, warnings: [...outcome.warnings, ...more] };
  } catch (error) {
    const { code, detail, hint } = failureOf(error, 'E009', `recover ${manifest.id}`);
    throw new TransactionFailure(code, detail, `The transaction is still unfinished. ${hint}`);
  }
}

type Outcome = Pick<Recovery, 'commitId' | 'warnings'>;

const pathsOf = (files: readonly { readonly path: string }[]): string[] => files.map(({ path }) => path);
const isChangedByCommit = ({ committed }: FileInGit): boolean => committed === 'other';
const hasStagedWork = ({ staged, isStagedAsCommitted }: FileInGit): boolean =>
  staged === 'other' && !isStagedAsCommitted;

async function goBack(workTree: WorkTree, { manifest, inGit, files }: Unfinished): Promise<Outcome> {
  const obstacle = obstacleToRollBack(manifest, inGit);
  if (obstacle !== undefined) {
    const hint = `Run \`bmad-lint recover --complete\`, then \`bmad-lint undo ${manifest.id}\`.`;
    throw new TransactionFailure('E010', obstacle, hint);
  }
  // If a later commit changed a file, its backup is out of date.
  const newer = new Set(pathsOf(inGit.files.filter(isChangedByCommit)));
  const mayReplace = unlessEdited(
    workTree,
    files.filter(({ path, state }) => state === 'after' || !newer.has(path)),
  );
  const copies = loadCopies(workTree.stateFolder, manifest, 'before');
  const left = await rollBack(workTree, manifest, inGit, copies, mayReplace);
  const committed = pathsOf(inGit.files.filter((file) => file.committed === 'after'));
  const warnings = [
    ...about(
      'Left as later commits have them',
      left.filter((path) => newer.has(path)),
    ),
    ...about(
      'Left as someone else changed them just now',
      left.filter((path) => !newer.has(path)),
    ),
    ...about('Left in the index as you staged them', pathsOf(inGit.files.filter(hasStagedWork))),
    ...about('A later commit has part of the transaction, so its reversal is staged for you to commit', committed),
  ];
  return { commitId: undefined, warnings };
}

async function goOn(
  workTree: LockedWorkTree,
  found: Unfinished,
  configIn: ConfigReader,
  signal: AbortSignal,
): Promise<Outcome> {
  const outcome = await (found.inGit.place
    ? acceptCommit(workTree, found)
    : writeTheRest(workTree, found, configIn, signal));
  finish(workTree, found.manifest);
  return outcome;
}

/** Completes a transaction that is already committed. At most the index needs updating. */
async function acceptCommit(workTree: WorkTree, { manifest, commit, inGit }: Unfinished): Promise<Outcome> {
  const { root } = workTree;
  const behind = pathsOf(inGit.files.filter(({ staged }) => staged !== 'other'));
  manifest.ownCommit = inGit.ownCommit;
  if (commit) return { commitId: commit.id, warnings: await catchUpIndex(workTree, manifest, commit, behind) };
  const { after } = changesBetween(root, inGit.start, inGit.head);
  await setIndexEntries(root, new Map(behind.map((path) => [path, after.get(path) ?? null])));
  return { commitId: undefined, warnings: ['Your commits have its changes already, so no commit was made.'] };
}

async function writeTheRest(
  workTree: LockedWorkTree,
  found: Unfinished,
  configIn: ConfigReader,
  signal: AbortSignal,
): Promise<Outcome> {
  const { root, stateFolder } = workTree;
  const { manifest, inGit } = found;
  const startAgain = 'Run `bmad-lint recover --rollback`, then apply the plan again.';
  const [overtaken] = about('Changed by commits since the run stopped', pathsOf(inGit.files.filter(isChangedByCommit)));
  if (overtaken) throw new TransactionFailure('E010', overtaken, startAgain);
  const mayReplace = unlessEdited(workTree, found.files);
  const [staged] = about('Staged since the run stopped', pathsOf(inGit.files.filter(hasStagedWork)));
  if (staged)
    throw new TransactionFailure('E010', staged, 'Keep a copy, and unstage them with `git restore --staged`.');
  if (manifest.mode === 'commit' && inGit.files.length > 0) refusePreparedMessage(workTree);
  const copies = loadCopies(stateFolder, manifest, 'after');
  const errors = await errorsOnNewHead(root, manifest, inGit, copies, configIn);
  if (errors.length > 0) {
    const lines = errors.map(({ file, line, rule, message }) => `\n  ${file}:${line} ${rule} ${message}`).join('');
    const detail = `After the commits made since, it would introduce ${plural(errors.length, 'error')}:${lines}`;
    throw new TransactionFailure('E005', detail, startAgain);
  }
  removeTemporaries(root, manifest);
  await writeFiles(root, manifest, copies, mayReplace, signal);
  const { commit, warnings } = await publish(workTree, manifest, signal);
  return { commitId: commit, warnings };
}

function progressOf({ root }: WorkTree, file: ManifestFile, staged: ReadonlySet<string>): FileProgress {
  const { path, before, after, versioned } = file;
  const found = stateOnDisk(root, path);
  if (sameState(found, before)) return 'before';
  if (sameState(found, after) || (versioned && staged.has(path))) return 'after';
  return found === null ? 'missing' : 'edited';
}

/**
 * Throws if someone has edited a file. Otherwise returns a check that allows replacing only these files, and only while
 * they stay as they are now.
 */
function unlessEdited({ root }: WorkTree, files: Unfinished['files']): MayReplace {
  const edited = files.filter(({ state }) => state === 'edited').map(({ path }) => path);
  if (edited.length > 0) {
    const hint = 'Move those files out of the way, run the command again, then carry your edits over.';
    throw new TransactionFailure('E010', `Edited since the run stopped: ${listPaths(edited)}.`, hint);
  }
  const seen = new Map(files.map(({ path }) => [path, stateOnDisk(root, path)]));
  return ({ path }, found) => seen.has(path) && (found === null || sameState(found, seen.get(path) ?? null));
}

function refuseOnOtherBranch({ root }: WorkTree, { id, base }: Manifest): void {
  if (!base || currentBranch(root) === base.branch) return;
  const place = base.branch?.replace('refs/heads/', '') ?? `the detached commit ${base.commit}`;
  throw new TransactionFailure('E010', `${id} was being committed on ${place}.`, 'Switch back to it, then try again.');
}

/**
 * Checks that the manifest's paths are inside the project. A folder may have been replaced by a link since the run, and
 * outside git the backup itself may have come with an untrusted project.
 */
function refuseOutOfBounds(
  { root }: WorkTree,
  { id, files, newFolders, vacatedFolders, carried = [] }: Manifest,
): void {
  const places = new Places(root);
  const paths = [...newFolders, ...[...files, ...vacatedFolders].map(({ path }) => path)];
  const submodules = files.flatMap(({ submoduleFrom }) => submoduleFrom ?? []);
  for (const path of [...paths, ...submodules, ...carried.flat()])
    attempt('E007', `inspect ${id}`, () => places.entry(path));
}
