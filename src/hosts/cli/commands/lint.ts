import { existsSync } from 'node:fs';
import type { LintResult } from '../../../lint/index.js';
import { mostImportantFirst } from '../../../report/index.js';
import { didYouMean, ExitCode, plural, printable, UserError } from '../../../util/index.js';
import { type LintedProject, type LintSettings, lintAt } from '../../lint-project.js';
import { say, show } from '../output.js';
import { progressLine } from '../progress.js';
import { type ReportFlags, writeReports } from '../report.js';
import { wayOn } from '../way-on.js';
import { locateProject } from '../workspace.js';

export interface LintFlags extends LintSettings, ReportFlags {
  readonly maxWarnings?: number;
  readonly dryRun?: boolean;
}

export interface Linted extends LintedProject {
  /** After `--staged --fix`. */
  readonly toStage?: ToStage;
}

export interface ToStage {
  /** The files whose fixes are in the working tree but not in the index. */
  readonly files: readonly string[];
  /** The result without the findings that those fixes mend. */
  readonly rest: LintResult;
}

/** @param commands The names of the other commands, since a mistyped one arrives here as a path. */
export async function runLint(
  given: readonly string[],
  flags: LintFlags,
  commands: readonly string[],
): Promise<ExitCode> {
  const isOfChange = flags.staged || flags.changed;
  const absent = isOfChange ? undefined : given.find((path) => !existsSync(path));
  if (absent !== undefined) {
    const guess = didYouMean(absent, commands);
    throw new UserError(`${absent} is neither a path nor a command.`, guess ?? 'See `bmad-lint --help`.');
  }
  const lint = (): Promise<Linted> => lintAt(locateProject(given, flags), flags, { say, progress: progressLine() });
  if (flags.watch) return (await import('./watch.js')).runWatch(given, flags, await lint());
  const { result, project, config, toStage } = await (flags.fix
    ? (await import('./fix.js')).runFix(given, flags, lint)
    : lint());
  // Machine formats report what is in the index, and the pretty format only what is left to fix by hand. The exit code
  // follows the index, so the commit is stopped in either case.
  writeReports(result, { documents: project.documents, config }, flags, toStage?.rest);
  if (toStage?.files.length) {
    const files = toStage.files.map((file) => `  ${printable(file)}`);
    say(
      ['The mends are in the working tree, and need staging. Stage these with `git add`, then commit:', ...files].join(
        '\n',
      ),
    );
  }
  const exitCode = exitCodeFor(result, flags.maxWarnings);
  const [first] = mostImportantFirst((toStage?.rest ?? result).findings);
  const isStopped = flags.staged && exitCode !== ExitCode.ok && first && first.severity !== 'note';
  if (isStopped && flags.format === 'pretty' && flags.output === undefined) show(`\n${wayOn(first)}\n`);
  return exitCode;
}

function exitCodeFor({ summary }: LintResult, maxWarnings: number = Number.POSITIVE_INFINITY): ExitCode {
  const tooMany = summary.warnings > maxWarnings;
  if (tooMany) say(`Found ${plural(summary.warnings, 'warning')}, and --max-warnings allows ${maxWarnings}.`);
  return summary.errors > 0 || tooMany ? ExitCode.findings : ExitCode.ok;
}
