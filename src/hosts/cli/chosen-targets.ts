import { existsSync } from 'node:fs';
import { flowsOf, type Project, type Target, targetAt } from '../../project/index.js';
import { findTargets, modulesCalled } from '../../refactor/index.js';
import { UserError } from '../../util/index.js';
import { inFlags } from './command-line.js';
import { loadProject, openWorkspace, type Workspace, type WorkspaceFlags } from './workspace.js';

export interface TargetFlags extends WorkspaceFlags {
  readonly module?: string;
}

/** A target as a plan would write it. For convenience it may also be a path from the current folder. */
export async function openTargets(
  written: string | undefined,
  flags: TargetFlags,
): Promise<{ workspace: Workspace; project: Project; targets: Target[] }> {
  const workspace = await openWorkspace(flags, written !== undefined && existsSync(written) ? [written] : []);
  const project = loadProject(workspace);
  const [path] = workspace.paths;
  if (path !== undefined) return { workspace, project, targets: [targetAt(project, path)] };
  const selector = written ?? (flags.module === undefined ? undefined : 'module');
  if (selector === undefined) return { workspace, project, targets: [] };
  try {
    return { workspace, project, targets: findTargets(project, selector, flags.module) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const scripts = scriptedWorkflows(project, selector, flags.module);
    if (scripts.length > 0) return { workspace, project, targets: scripts };
    throw new UserError(error.message, error.hint && inFlags(error.hint));
  }
}

/** Finds workflows that are scripts, as in CodeMachine. A plan cannot edit them, but they can be shown. */
function scriptedWorkflows(project: Project, written: string, module: string | undefined): Target[] {
  return modulesCalled(project, module)
    .filter(({ workflows }) => workflows.length === 0)
    .flatMap((each) => flowsOf(project, each))
    .filter(({ name }) => name === written.replace(/^workflow:/, ''))
    .map(({ file }) => targetAt(project, file));
}
