import { existsSync } from 'node:fs';
import { RULES } from '../../../../rules/index.js';
import { type Config, type LintResult, lintProject } from '../../../lint/index.js';
import type { Project, ProjectChange } from '../../../project/index.js';
import { didYouMean, ExitCode, plural, printable, UserError } from '../../../util/index.js';
import { readCache, writeCache } from '../../cache.js';
import { lintChange } from '../../lint-change.js';
import { say } from '../output.js';
import { progressLine } from '../progress.js';
import { type ReportFlags, writeReports } from '../report.js';
import { loadProject, locateProject, noModuleFound, openWorkspace, type WorkspaceFlags } from '../workspace.js';

export interface LintFlags extends WorkspaceFlags, ReportFlags {
  readonly staged?: boolean;
  readonly changed?: boolean;
  readonly base?: string;
  readonly all?: boolean;
  readonly maxWarnings?: number;
  readonly fix?: boolean;
  readonly dryRun?: boolean;
  readonly cache?: boolean;
  readonly watch?: boolean;
}

export interface Linted {
  readonly result: LintResult;
  readonly project: Project;
  readonly config: Config;
  /** With `--staged` or `--changed`. */
  readonly change?: Pick<ProjectChange, 'base' | 'renames'>;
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
  const lint = (): Promise<Linted> => (isOfChange ? lintTheChange : lintWorkingTree)(given, flags);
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
  return exitCodeFor(result, flags.maxWarnings);
}

async function lintWorkingTree(given: readonly string[], flags: LintFlags): Promise<Linted> {
  const workspace = await openWorkspace(flags, given);
  const { root, paths, config } = workspace;
  const cacheKey = flags.cache ? [root, 'working tree', ...paths] : undefined;
  const isLast = !(flags.cache || flags.fix || flags.watch);
  const project = loadProject(workspace, { stored: cacheKey && readCache(cacheKey), isLast });
  const modules = paths.length > 0 ? project.modulesAt(paths) : project.modules;
  // Files outside any module are accepted, since a hook passes every changed file. A named folder should hold one.
  if (modules.length === 0 && paths.every((path) => !project.files.isFile(path))) throw noModuleFound(given.join(', '));
  if (modules.length === 0) say(`No module holds ${given.join(' or ')}, so nothing was linted.`);
  const result = lintProject(RULES, project, config, modules, progressLine());
  if (cacheKey) writeCache(cacheKey, project.results);
  return { result, project, config };
}

async function lintTheChange(given: readonly string[], flags: LintFlags): Promise<Linted> {
  const { root, paths } = locateProject(given, flags);
  const { staged, base, preset, upstream, all } = flags;
  const mode = staged ? ({ kind: 'staged' } as const) : ({ kind: 'changed', base } as const);
  const { result, config, before, after, renames, caveat } = await lintChange(root, mode, {
    config: flags.config,
    preset,
    upstream,
    all,
    paths,
    cache: flags.cache,
    progress: progressLine(),
  });
  if (caveat) say(caveat);
  return { result, project: after, config, change: { base: before, renames } };
}

function exitCodeFor({ summary }: LintResult, maxWarnings: number = Number.POSITIVE_INFINITY): ExitCode {
  const tooMany = summary.warnings > maxWarnings;
  if (tooMany) say(`Found ${plural(summary.warnings, 'warning')}, and --max-warnings allows ${maxWarnings}.`);
  return summary.errors > 0 || tooMany ? ExitCode.findings : ExitCode.ok;
}
