import { existsSync } from 'node:fs';
import { ExitCode, UserError } from '../../errors.js';
import type { Severity } from '../../lint/finding.js';
import { lintProject } from '../../lint/lint.js';
import type { LintResult } from '../../lint/result.js';
import { jsonReport } from '../../report/json.js';
import { prettyReport } from '../../report/pretty.js';
import { NO_COLORS } from '../../report/terminal.js';
import { plural } from '../../util/words.js';
import { colorsFor, say, writeResult } from '../output.js';
import { loadProject, noModuleFound, openWorkspace, type WorkspaceFlags } from '../workspace.js';

export interface LintFlags extends WorkspaceFlags {
  readonly format: 'pretty' | 'json';
  readonly output?: string;
  readonly maxWarnings?: number;
  readonly quiet?: boolean;
  readonly notes?: boolean;
}

export async function runLint(given: readonly string[], flags: LintFlags): Promise<ExitCode> {
  const absent = given.find((path) => !existsSync(path));
  if (absent !== undefined)
    throw new UserError(`${absent} is neither a path nor a command.`, 'See `bmad-lint --help`.');
  const workspace = await openWorkspace(flags, given);
  const project = loadProject(workspace);
  const { paths, config } = workspace;
  const modules = paths.length > 0 ? project.modulesAt(paths) : project.modules;
  // A hook passes whatever files were touched, but a folder is named because the user expects a module in it.
  if (modules.length === 0 && paths.every((path) => !project.files.isFile(path))) throw noModuleFound(given.join(', '));
  const result = lintProject(project, config, modules);
  const colors = flags.output === undefined ? colorsFor(process.stdout) : NO_COLORS;
  const report =
    flags.format === 'json'
      ? jsonReport(result)
      : prettyReport(result, { documents: project.documents, colors, listed: listedSeverities(flags) });
  writeResult(report, flags.output);
  return exitCodeFor(result, flags.maxWarnings);
}

function listedSeverities({ quiet, notes }: LintFlags): Severity[] {
  if (quiet) return ['error'];
  return notes ? ['error', 'warning', 'note'] : ['error', 'warning'];
}

function exitCodeFor({ summary }: LintResult, maxWarnings: number = Number.POSITIVE_INFINITY): ExitCode {
  const tooMany = summary.warnings > maxWarnings;
  if (tooMany) say(`Found ${plural(summary.warnings, 'warning')}, and --max-warnings allows ${maxWarnings}.`);
  return summary.errors > 0 || tooMany ? ExitCode.findings : ExitCode.ok;
}
