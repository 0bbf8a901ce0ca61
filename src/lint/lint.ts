import type { Module } from '../layouts/model.js';
import { Project } from '../layouts/project.js';
import type { Tree } from '../tree/tree.js';
import { counted, type Progress } from '../util/progress.js';
import { type Config, DEFAULT_CONFIG } from './config.js';
import { compareFindings } from './finding.js';
import { lintModule } from './lint-module.js';
import { type LintResult, summarise } from './result.js';

export interface LintOptions {
  /** Lints only the modules that hold these project paths or lie below them. */
  readonly paths?: readonly string[];
}

/** Lints a tree. Pure: it touches no disk, git, clock or console except through `tree`. */
export function lint(tree: Tree, config: Config = DEFAULT_CONFIG, { paths }: LintOptions = {}): LintResult {
  const project = new Project(tree, config, { requested: paths });
  return lintProject(project, config, paths && project.modulesAt(paths));
}

export function lintProject(
  project: Project,
  config: Config,
  chosen: readonly Module[] = project.modules,
  progress?: Progress,
): LintResult {
  const modules = Array.from(counted(chosen, 'Linting module', progress), (module) =>
    lintModule({ project, module, config }),
  );
  const findings = modules.flatMap((module) => module.findings).sort(compareFindings);
  return { findings, modules, summary: summarise(findings, modules) };
}
