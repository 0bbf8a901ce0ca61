// The references into one component, and those out of it.
import { isBinding } from '../facts/index.js';
import { companionFiles } from '../formats/index.js';
import { isWithin } from '../util/index.js';
import { graphOf } from './graph.js';
import { judged } from './loaded.js';
import type { Project } from './project.js';
import { type Reference, targetOf } from './reference.js';
import type { Target } from './target.js';

export interface Usage {
  readonly inbound: readonly Reference[];
  /** It includes the broken ones, and those into a module that the project lacks. */
  readonly outbound: readonly Reference[];
}

export function usageOf(project: Project, target: Target): Usage {
  const isInside = extentOf(project, target);
  const all = project.modules.flatMap(graphOf(project).inModule);
  const leadsIn = (reference: Reference): boolean => {
    const path = targetOf(reference);
    return path !== undefined && isInside(path);
  };
  return {
    inbound: all.filter((reference) => !isInside(reference.file) && leadsIn(reference)),
    outbound: all.filter((reference) => isInside(reference.file) && !leadsIn(reference) && leadsSomewhere(reference)),
  };
}

/**
 * The dead references in the targets that are neither errors nor warnings. With no targets, those in the whole project.
 */
export function unjudgedIn(project: Project, targets: readonly Target[]): Reference[] {
  const extents = targets.map((target) => extentOf(project, target));
  return project.modules
    .flatMap(graphOf(project).inModule)
    .flatMap((reference) => (reference.resolution.status === 'missing' ? judged(project, reference) : []))
    .filter((reference) => !isBinding(reference))
    .filter(({ file }) => extents.length === 0 || extents.some((isInside) => isInside(file)));
}

/** Tells whether a path is a part of the target. */
export function extentOf(project: Project, target: Target): (path: string) => boolean {
  if (target.kind === 'module') return (path) => project.moduleOf(path) === target.module;
  const extras = target.kind === 'agent' ? [target.agent.sidecar ?? [], companionFiles(target.agent)].flat() : [];
  const places = [target.path, ...extras];
  return (path) => places.some((place) => isWithin(path, place));
}

/** False for an example that leads nowhere, and for what only a run can know, such as an output. */
export function leadsSomewhere(reference: Reference): boolean {
  const { resolution } = reference;
  if (resolution.status === 'found') return true;
  return isBinding(reference) && (resolution.status === 'missing' || resolution.reason === 'absent-module');
}
