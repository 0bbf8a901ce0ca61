import { CommanderError } from 'commander';
import { ExitCode, messageOf, systemCodeOf, UserError } from '../../util/index.js';
import { say } from './output.js';
import { createProgram } from './program.js';

function explainFailure(error: unknown): ExitCode {
  // Commander has already printed its help, the version or the usage error.
  if (error instanceof CommanderError) return error.exitCode === 0 ? ExitCode.ok : ExitCode.cannotRun;
  say(`bmad-lint: ${messageOf(error)}`);
  if (error instanceof UserError) {
    if (error.hint) say(error.hint);
  } else if (process.env.BMAD_LINT_DEBUG && error instanceof Error) {
    say(error.stack ?? '');
  } else if (systemCodeOf(error) === undefined) {
    say('This is a bug in bmad-lint. Set BMAD_LINT_DEBUG=1 to get the details for a report.');
  }
  return ExitCode.cannotRun;
}

/** Exits at once. Node would otherwise wait for V8 to finish optimising and collecting, which costs 5% of a hook. */
function exitIfAllIsWritten(): void {
  const streams = [process.stdout, process.stderr];
  if (streams.every(({ writableLength, errored }) => writableLength === 0 && !errored)) process.exit();
}

export function runCommandLine(): void {
  // A reader such as `head` may close the pipe early, which is no failure.
  process.stdout.on('error', (error) => {
    if (systemCodeOf(error) !== 'EPIPE') process.exitCode = explainFailure(error);
  });
  createProgram()
    .parseAsync()
    .then(exitIfAllIsWritten, (error: unknown) => {
      process.exitCode = explainFailure(error);
    });
}
