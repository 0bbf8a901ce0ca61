import { existsSync } from 'node:fs';
import { UserError } from '../errors.js';
import type { Project } from '../layouts/project.js';
import { findTargets, parseSelector } from '../plan/find-targets.js';
import { componentTargets, type Target, targetAt } from '../plan/target.js';
import { unique } from '../util/collections.js';
import { loadProject, openWorkspace, type WorkspaceFlags } from './workspace.js';

export interface TargetFlags extends WorkspaceFlags {
  readonly module?: string;
}

/** A target as a plan would write it. For convenience it may also be a path from the current folder, or a bare name. */
export async function openTargets(
  written: string | undefined,
  flags: TargetFlags,
): Promise<{ project: Project; targets: Target[] }> {
  const workspace = await openWorkspace(flags, written !== undefined && existsSync(written) ? [written] : []);
  const project = loadProject(workspace);
  const [path] = workspace.paths;
  if (path !== undefined) return { project, targets: [targetAt(project, path)] };
  const selector = written ?? (flags.module === undefined ? undefined : 'module');
  if (selector === undefined) return { project, targets: [] };
  try {
    return { project, targets: findTargets(project, withKind(project, selector), flags.module) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(error.message, error.hint?.replace('`module:`', '--module'));
  }
}

function withKind(project: Project, written: string): string {
  const { kind, name } = parseSelector(written);
  if (kind !== undefined || project.files.exists(name)) return written;
  const kinds = unique(
    project.modules.flatMap((module) => [
      ...(module.name === name ? ['module'] : []),
      ...(['agent', 'workflow', 'step'] as const).filter((each) =>
        componentTargets(module, each).some((target) => target.name === name),
      ),
    ]),
  ).map((each) => `${each}:${name}`);
  if (kinds.length > 1) throw new UserError(`${written} is ambiguous.`, `Write ${kinds.join(' or ')}.`);
  return kinds[0] ?? written;
}
