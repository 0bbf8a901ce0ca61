import { type Config, countOf } from '../../../lint/index.js';
import { findingAsJson, prettyFindings } from '../../../report/index.js';
import {
  type LockedWorkTree,
  listPaths,
  type PlannedUndo,
  planUndo,
  privateRecordPath,
  recordUndo,
  refuseDuringMerge,
  runTransaction,
  withLock,
} from '../../../transaction/index.js';
import type { FileChange } from '../../../tree/index.js';
import { ExitCode, plural, printable } from '../../../util/index.js';
import { displayFor, say, show } from '../output.js';
import { answeringFailures, type LockFlags, lockOptions, writeAnswer } from '../transaction.js';
import { openWorkspace, type WorkspaceFlags } from '../workspace.js';

export interface UndoFlags extends WorkspaceFlags, LockFlags {
  readonly format: 'pretty' | 'json';
  readonly dryRun?: boolean;
  readonly commit: boolean;
  readonly allowDirty?: boolean;
  readonly forceSave?: boolean;
  readonly yolo?: boolean;
}

interface Refusal {
  readonly status: 'refused' | 'waiting';
  readonly exitCode: ExitCode;
  readonly error: { readonly code?: string; readonly message: string; readonly hint: string };
}

export function runUndo(id: string | undefined, flags: UndoFlags): Promise<ExitCode> {
  return answeringFailures(flags.format, async () => {
    const { root, config } = await openWorkspace(flags);
    return withLock(root, lockOptions(flags), (workTree) => undo(workTree, config, id, flags));
  });
}

async function undo(
  workTree: LockedWorkTree,
  config: Config,
  id: string | undefined,
  flags: UndoFlags,
): Promise<ExitCode> {
  const started = new Date();
  refuseDuringMerge(workTree);
  const planned = await planUndo(workTree, config, id, flags);
  const undoes = planned.record.id;
  const { introduced } = planned.findings;
  const findings = {
    introduced: introduced.map(findingAsJson),
    resolved: planned.findings.resolved.map(findingAsJson),
  };
  const isJson = flags.format === 'json';
  const shown = introduced.filter(({ severity }) => severity !== 'note');
  if (!isJson && shown.length > 0) {
    show(`${prettyFindings(shown, { documents: planned.after.documents, ...displayFor() })}\n`);
  }
  const refusal = refusalOf(planned, config, flags);
  if (refusal) {
    say(`bmad-lint: ${refusal.error.message}\n${refusal.error.hint}`);
    if (isJson) writeAnswer({ status: refusal.status, undoes, ...findings, error: refusal.error });
    return refusal.exitCode;
  }
  const { changes, message, record, auditFile, privateRecord } = recordUndo(workTree, config, planned, started);
  const files = changes.map(({ path, ...sides }) => ({
    path,
    change: kindOf(sides),
    merged: planned.merged.has(path) || undefined,
  }));
  const listing = files
    .map(
      ({ path, change, merged }) => `  ${change.padEnd(8)} ${printable(path)}${merged ? ' (later edits kept)' : ''}\n`,
    )
    .join('');
  if (flags.dryRun || changes.length === 0) {
    if (isJson) writeAnswer({ status: flags.dryRun ? 'dry-run' : 'unchanged', undoes, files, ...findings });
    else if (changes.length === 0) show(`Nothing of ${undoes} is left to undo. To go further back, name an id.\n`);
    else show(`${listing}Undoing ${undoes} would change ${plural(files.length, 'file')}.\n`);
    return ExitCode.ok;
  }
  const { mode, surroundings } = planned;
  const request = { id: record.id, changes, message, privateRecord, mode, surroundings, allowDirty: flags.allowDirty };
  const { commit, staged, ...result } = await runTransaction(workTree, request);
  const left = `Left where they are, in a folder that ${undoes} made: ${listPaths(planned.leftBehind)}.`;
  const warnings = [...result.warnings, ...(planned.leftBehind.length > 0 ? [left] : [])];
  for (const warning of warnings) say(`Warning: ${warning}`);
  if (isJson) {
    const answer = {
      id: record.id,
      undoes,
      commit: commit ?? null,
      audit: auditFile ?? privateRecordPath(workTree, record.id),
      files,
      ...findings,
      warnings,
    };
    writeAnswer({ status: 'applied', ...answer });
  } else {
    const where = commit ? `, in commit ${commit.slice(0, 7)}` : '';
    show(`${listing}Undid ${undoes} as ${record.id}${staged ? ', and staged it' : where}.\n`);
  }
  return ExitCode.ok;
}

function refusalOf({ findings, checkpoints }: PlannedUndo, config: Config, flags: UndoFlags): Refusal | undefined {
  const errors = countOf(findings.introduced, 'error');
  if (errors > 0 && !flags.forceSave) {
    const message = `E005: The undo would introduce ${plural(errors, 'error')}.`;
    const hint = 'Nothing was changed. Undo what depends on it first, or use --force-save.';
    return { status: 'refused', exitCode: ExitCode.findings, error: { code: 'E005', message, hint } };
  }
  const { allowYolo } = config.elicitation;
  if (checkpoints.length === 0 || (flags.yolo && allowYolo)) return undefined;
  const message = `The undo would remove \`elicit: true\` from ${checkpoints.map(({ file, id }) => `${id} in ${file}`).join(', ')}.`;
  const hint = `Nothing was changed. Make that change with a plan, which asks for a decision${allowYolo ? ', or use --yolo' : ''}.`;
  return { status: 'waiting', exitCode: ExitCode.needsPerson, error: { message, hint } };
}

function kindOf({ before, after }: Pick<FileChange, 'before' | 'after'>): string {
  if (!after) return 'deleted';
  return before ? 'modified' : 'added';
}
