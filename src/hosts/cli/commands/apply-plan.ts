import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { type ApplyResult, addsErrors } from '../../../engine/index.js';
import { ignoreRulesFor } from '../../../git/index.js';
import { checkPlanSize, type ParsedPlan, parsePlan } from '../../../refactor/index.js';
import { isGitRoot } from '../../../tree/index.js';
import { baseName, ExitCode, messageOf, systemCodeOf, UserError } from '../../../util/index.js';
import { applyIn, type PlanSettings } from '../../apply-plans.js';
import { type DiffChoice, planAnswer } from '../../plan-answer.js';
import { projectPath } from '../../user-paths.js';
import { prettyOutcome } from '../outcome/pretty.js';
import { confirmationText, stopText } from '../outcome/questions.js';
import { displayFor, say, show } from '../output.js';
import { progressLine } from '../progress.js';
import { answeringFailures, lockOptions, writeAnswer } from '../transaction.js';
import { openWorkspace } from '../workspace.js';

const READ_FAILURES: Readonly<Record<string, string>> = { ENOENT: 'it does not exist', EISDIR: 'it is a folder' };

export interface ApplyPlanFlags extends PlanSettings, DiffChoice {
  readonly format: 'pretty' | 'json';
  readonly verbose?: boolean;
}

export function runApplyPlan(files: readonly string[], flags: ApplyPlanFlags): Promise<ExitCode> {
  return answeringFailures(flags.format, async () => {
    if (files.length === 0) throw new UserError('Name a plan, as in `bmad-lint apply-plan plan.yaml`.');
    return exitCodeOf(await applyAndReport(files.map(readPlan), flags), flags);
  });
}

/** Applies parsed plans to the project in the current folder, asks what it must, and prints the outcome. */
export async function applyAndReport(plans: readonly ParsedPlan[], flags: ApplyPlanFlags): Promise<ApplyResult> {
  const { root, config } = await openWorkspace(flags);
  const display = displayFor(flags);
  const person = process.stdin.isTTY && process.stderr.isTTY ? (await import('../prompts.js')).PERSON : undefined;
  const named = plans.map((parsed) => ({ ...parsed, file: recordedName(root, parsed.file) }));
  const result = await applyIn(root, config, named, flags, {
    person: person && {
      ...person,
      confirmationText: (request) => confirmationText(request, display),
      stopText: (stop, review) => stopText(stop, review, display),
    },
    progress: progressLine(),
    onWait: lockOptions(flags).onWait,
  });
  if (result.status === 'applied') for (const warning of result.transaction.warnings) say(`Warning: ${warning}`);
  if (flags.format === 'json') writeAnswer(planAnswer(result, flags));
  else show(prettyOutcome(result, flags.diff, display));
  return result;
}

function readPlan(file: string): ParsedPlan {
  if (file === '-') return parsePlan(readFileSync(0), 'stdin');
  try {
    checkPlanSize(statSync(file).size, file);
    return parsePlan(readFileSync(file), file);
  } catch (error) {
    if (error instanceof UserError) throw error;
    const cause = READ_FAILURES[systemCodeOf(error) ?? ''] ?? messageOf(error);
    throw new UserError(`Cannot read the plan ${file}: ${cause}.`, 'Check the path and its permissions.');
  }
}

/** The plan's name for the audit record, which is committed and so must reveal no private path. */
function recordedName(root: string, file: string): string {
  const path = existsSync(file) ? projectPath(root, realpathSync(file)) : undefined;
  if (path && isGitRoot(root) && ignoreRulesFor(root, [path]).size > 0) return 'an ignored file';
  return isAbsolute(file) || file.startsWith('..') ? (projectPath(root, resolve(file)) ?? baseName(file)) : file;
}

export function exitCodeOf({ status, review }: ApplyResult, { forceSave }: ApplyPlanFlags): ExitCode {
  if (status === 'needs-answers' || status === 'stopped') return ExitCode.needsPerson;
  return addsErrors(review) && !forceSave ? ExitCode.findings : ExitCode.ok;
}
