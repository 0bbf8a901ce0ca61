// One run of the linter, for the command and the library alike.
import { RULES } from '../../rules/index.js';
import { type Config, type LintResult, lintProject, summarise } from '../lint/index.js';
import { Project, type ProjectChange } from '../project/index.js';
import { withSuccessors } from '../refactor/index.js';
import { readHead } from '../tree/index.js';
import { lazy, type Progress, UserError } from '../util/index.js';
import { readCache, writeCache } from './cache.js';
import { lintChange } from './lint-change.js';
import { type ConfigChoice, loadConfig } from './load-config.js';
import { type Location, loadProject, noModuleFound } from './workspace.js';

export interface LintSettings extends ConfigChoice {
  readonly staged?: boolean;
  readonly changed?: boolean;
  readonly base?: string;
  readonly all?: boolean;
  readonly cache?: boolean;
  readonly fix?: boolean;
  readonly watch?: boolean;
}

export interface LintedProject {
  readonly result: LintResult;
  readonly project: Project;
  readonly config: Config;
  /** With `--staged` or `--changed`. */
  readonly change?: Pick<ProjectChange, 'base' | 'renames'>;
  /** Without them: the project at HEAD, which is read on first use. */
  readonly head?: () => Project | undefined;
}

interface Listener {
  say(text: string): void;
  readonly progress?: Progress;
}

export function lintAt(location: Location, settings: LintSettings, listener: Listener): Promise<LintedProject> {
  return (settings.staged || settings.changed ? lintTheChange : lintWorkingTree)(location, settings, listener);
}

async function lintWorkingTree(
  { root, paths }: Location,
  settings: LintSettings,
  { say, progress }: Listener,
): Promise<LintedProject> {
  const config = await loadConfig(root, settings);
  const cacheKey = settings.cache ? [root, 'working tree', ...paths] : undefined;
  const isLast = !(settings.cache || settings.fix || settings.watch);
  const project = loadProject({ root, paths, config }, { stored: cacheKey && readCache(cacheKey), isLast });
  const modules = paths.length > 0 ? project.modulesAt(paths) : project.modules;
  // Files outside any module are accepted, since a hook passes every changed file. A named folder should hold one.
  if (modules.length === 0 && paths.every((path) => !project.files.isFile(path))) throw noModuleFound(paths.join(', '));
  if (modules.length === 0) say(`No module holds ${paths.join(' or ')}, so nothing was linted.`);
  const result = lintProject(RULES, project, config, modules, progress);
  if (cacheKey) writeCache(cacheKey, project);
  // Until an upgrade is committed, HEAD has the old install, which may show what became of a lost name.
  const head = lazy(() => {
    const parent = readHead(root, project.tree);
    return parent && new Project(parent.tree, config, { similar: project });
  });
  const findings = withSuccessors(result.findings, project, head);
  return { result: { ...result, findings, summary: summarise(findings, result.modules) }, project, config, head };
}

async function lintTheChange(
  { root, paths }: Location,
  settings: LintSettings,
  { say, progress }: Listener,
): Promise<LintedProject> {
  const { staged, base, preset, upstream, all, cache } = settings;
  const mode = staged ? ({ kind: 'staged' } as const) : ({ kind: 'changed', base } as const);
  const options = { config: settings.config, preset, upstream, all, paths, cache, progress };
  const { result, config, before, after, renames, caveat } = await lintChange(root, mode, options);
  // The base may have mended since then what this branch still has, and a branch must not be stopped for that.
  if (caveat && result.summary.errors > 0)
    throw new UserError('There are errors, and it cannot be told whether this branch brought them.', caveat);
  if (caveat) say(caveat);
  return { result, project: after, config, change: { base: before, renames } };
}
