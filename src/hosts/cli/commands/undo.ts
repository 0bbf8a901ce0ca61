import { type UndoResult, undoTransaction } from '../../../engine/index.js';
import { type Config, countOf } from '../../../lint/index.js';
import { findingAsJson, prettyFindings } from '../../../report/index.js';
import { listPaths } from '../../../transaction/index.js';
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
  readonly exitCode: ExitCode;
  readonly error: { readonly code?: string; readonly message: string; readonly hint: string };
}

export function runUndo(id: string | undefined, flags: UndoFlags): Promise<ExitCode> {
  return answeringFailures(flags.format, async () => {
    const { root, config } = await openWorkspace(flags);
    const request = { ...flags, root, config, lock: lockOptions(flags), clock: () => new Date() };
    return report(await undoTransaction(id, request), config, flags.format === 'json');
  });
}

function report(result: UndoResult, config: Config, isJson: boolean): ExitCode {
  const { planned, status } = result;
  const undoes = planned.record.id;
  const { introduced } = planned.findings;
  const findings = {
    introduced: introduced.map(findingAsJson),
    resolved: planned.findings.resolved.map(findingAsJson),
  };
  const shown = introduced.filter(({ severity }) => severity !== 'note');
  if (!isJson && shown.length > 0) {
    show(`${prettyFindings(shown, { documents: planned.after.documents, ...displayFor() })}\n`);
  }
  if (status === 'refused' || status === 'waiting') {
    const refusal = refusalOf(result, config);
    say(`bmad-lint: ${refusal.error.message}\n${refusal.error.hint}`);
    if (isJson) writeAnswer({ status, undoes, ...findings, error: refusal.error });
    return refusal.exitCode;
  }
  const files = result.changes.map(({ path, ...sides }) => ({
    path,
    change: kindOf(sides),
    merged: planned.merged.has(path) || undefined,
  }));
  const listing = files
    .map(
      ({ path, change, merged }) => `  ${change.padEnd(8)} ${printable(path)}${merged ? ' (later edits kept)' : ''}\n`,
    )
    .join('');
  if (status !== 'applied') {
    if (isJson) writeAnswer({ status, undoes, files, ...findings });
    else if (files.length === 0) show(`Nothing of ${undoes} is left to undo. To go further back, name an id.\n`);
    else show(`${listing}Undoing ${undoes} would change ${plural(files.length, 'file')}.\n`);
    return ExitCode.ok;
  }
  const { id, commit, staged } = result.transaction;
  const left = `Left where they are, in a folder that ${undoes} made: ${listPaths(planned.leftBehind)}.`;
  const warnings = [...result.transaction.warnings, ...(planned.leftBehind.length > 0 ? [left] : [])];
  for (const warning of warnings) say(`Warning: ${warning}`);
  if (isJson) {
    writeAnswer({ status, id, undoes, commit: commit ?? null, audit: result.audit, files, ...findings, warnings });
  } else {
    const where = commit ? `, in commit ${commit.slice(0, 7)}` : '';
    show(`${listing}Undid ${undoes} as ${id}${staged ? ', and staged it' : where}.\n`);
  }
  return ExitCode.ok;
}

function refusalOf({ status, planned: { findings, checkpoints } }: UndoResult, config: Config): Refusal {
  if (status === 'refused') {
    const errors = countOf(findings.introduced, 'error');
    const message = `E005: The undo would introduce ${plural(errors, 'error')}.`;
    const hint = 'Nothing was changed. Undo what depends on it first, or use --force-save.';
    return { exitCode: ExitCode.findings, error: { code: 'E005', message, hint } };
  }
  const { allowYolo } = config.elicitation;
  const message = `The undo would remove \`elicit: true\` from ${checkpoints.map(({ file, id }) => `${id} in ${file}`).join(', ')}.`;
  const hint = `Nothing was changed. Make that change with a plan, which asks for a decision${allowYolo ? ', or use --yolo' : ''}.`;
  return { exitCode: ExitCode.needsPerson, error: { message, hint } };
}

function kindOf({ before, after }: Pick<FileChange, 'before' | 'after'>): string {
  if (!after) return 'deleted';
  return before ? 'modified' : 'added';
}
