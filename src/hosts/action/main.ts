import { realpathSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { sarifReport } from '../../report/index.js';
import { findProjectRoot } from '../../tree/index.js';
import { ExitCode, messageOf, printable, UserError } from '../../util/index.js';
import { writeResult } from '../cli/output.js';
import { gitLogin } from './api.js';
import { baseOf } from './base.js';
import { readEvent } from './event.js';
import { postExtras } from './extras.js';
import { readInputs } from './inputs.js';
import { log, logReview } from './log.js';
import { placedOnHead } from './on-head.js';
import { type Review, reviewCheckout } from './review.js';
import { summaryOf } from './summary/index.js';
import { annotateError, debug, setOutput, summary } from './toolkit.js';

/** GitHub drops a larger job summary whole. */
const JOB_SUMMARY_ROOM = 1024 * 1024;

/**
 * Returns an exit code and does not call `setFailed`, whose annotation would use up one of the ten that GitHub shows.
 */
export function runAction(): Promise<ExitCode> {
  return run().catch(explainFailure);
}

async function run(): Promise<ExitCode> {
  const inputs = readInputs();
  const event = readEvent();
  const root = findProjectRoot(realpathSync(process.cwd()));
  const login = gitLogin(inputs.token);
  const review = await reviewCheckout(root, baseOf(root, event, inputs.base, login), inputs);
  const annotated = placedOnHead(root, review, event, login);

  const { errors, warnings, notes, existing = 0 } = review.result.summary;
  logReview(review, annotated);
  if (warnings > inputs.maxWarnings) log(`That is too many warnings: max-warnings allows ${inputs.maxWarnings}.`);

  for (const [name, count] of Object.entries({ errors, warnings, notes, existing })) setOutput(name, count);
  await summary.addRaw(summaryOf(review, { room: JOB_SUMMARY_ROOM, filesUrl: event.filesUrl })).write();
  if (inputs.sarifFile !== undefined) writeSarif(review, resolve(inputs.sarifFile));
  await postExtras(review, annotated, event, inputs);
  return review.passed ? ExitCode.ok : ExitCode.findings;
}

function writeSarif({ fullScan, project, config }: Review, file: string): void {
  // A pull request can put a link in the file's place, and the write must not follow it.
  rmSync(file, { force: true });
  writeResult(sarifReport(fullScan, project.documents, config), file);
  setOutput('sarif-file', file);
}

function explainFailure(error: unknown): ExitCode {
  const advice = error instanceof UserError ? error.hint : undefined;
  const lines = [...messageOf(error).split('\n'), ...(advice ? [advice] : [])];
  annotateError(lines.map(printable).join('\n'), { title: 'bmad-lint could not run' });
  if (error instanceof Error) debug(printable(error.stack ?? ''));
  return ExitCode.cannotRun;
}
