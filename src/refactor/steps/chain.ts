// Reads the order of a workflow's steps and the links between them.

import { isChangelog } from '../../facts/index.js';
import { looksLikeStep, type Step, type Workflow } from '../../formats/index.js';
import {
  graphOf,
  hasNextKey,
  isFlow,
  type PathReference,
  type Project,
  resumesRun,
  targetOf,
  waysFrom,
} from '../../project/index.js';
import { folderOf, unique } from '../../util/index.js';

export type NumberedStep = Step & { readonly number: number };

/** A file that led to one step and is to lead to another. Undefined is the end of the workflow. */
export interface Link {
  readonly file: string;
  readonly from: string | undefined;
  readonly to: string | undefined;
}

export function foldersOf({ steps }: Workflow): string[] {
  return [...new Set(steps.map(({ file }) => folderOf(file)))];
}

/** The numbered steps of one folder, branches included, in order. */
export function numberedIn({ steps }: Workflow, folder: string): NumberedStep[] {
  return steps
    .filter((step): step is NumberedStep => step.number !== undefined && folderOf(step.file) === folder)
    .sort((a, b) => a.number - b.number);
}

/** The same without the branch and resume steps. */
export function mainLine(workflow: Workflow, folder: string): NumberedStep[] {
  return numberedIn(workflow, folder).filter(({ branch }) => branch === '');
}

export const isResume = ({ branch, name }: Step): boolean => branch !== '' && resumesRun(name);

/** A file's paths that lead to a file or folder of the project. */
export function pathsFrom(project: Project, file: string): PathReference[] {
  return graphOf(project)
    .from(file)
    .filter((reference): reference is PathReference => reference.notation === 'path' && !!targetOf(reference));
}

export function pathsBetween(project: Project, from: string, to: string): PathReference[] {
  return pathsFrom(project, from).filter((reference) => targetOf(reference) === to);
}

/** The step that follows: the one that it hands over to, or else the next by number. */
export function stepAfter(project: Project, workflow: Workflow, { file, number }: Step): string | undefined {
  const handOff = waysFrom(project, file).find(({ isFound, isUnconditional }) => isFound && isUnconditional);
  const later = mainLine(workflow, folderOf(file)).find((step) => number !== undefined && step.number > number);
  return handOff?.to ?? later?.file;
}

/** How steps hand over to one another. Undefined where they do not, and only a list in the entry gives their order. */
export function linkStyle(project: Project, steps: readonly Step[]): { nextKey: string | undefined } | undefined {
  const links = steps
    .flatMap(({ file }) => pathsFrom(project, file))
    .filter((reference) => hasNextKey(reference) || (isFlow(reference) && looksLikeStep(targetOf(reference) ?? '')));
  if (links.length === 0 && steps.length > 1) return undefined;
  return { nextKey: links.find(hasNextKey)?.field };
}

/** The Markdown, YAML and XML files in which a workflow speaks of its own steps. */
export function ownFiles(project: Project, { folder, entries }: Workflow): readonly string[] {
  const files = folder === undefined ? entries : project.files.below(folder);
  return files.filter((file) => /\.(?:md|ya?ml|xml)$/.test(file) && !isChangelog(file));
}

/** The file that hands over from a step to the next: the step itself, or else the last of its branches that does. */
export function exitOf(project: Project, workflow: Workflow, step: Step, next: string | undefined): Step {
  const leadsOn = ({ file }: Step): boolean => next !== undefined && pathsBetween(project, file, next).length > 0;
  const branches = numberedIn(workflow, folderOf(step.file)).filter(({ number }) => number === step.number);
  const isLinked = branches.some(({ file }) => file !== step.file && pathsBetween(project, step.file, file).length > 0);
  return leadsOn(step) || !isLinked ? step : (branches.findLast(leadsOn) ?? step);
}

/** The workflow's entries, and those of others in its folder, which may start at the same steps. */
export function entriesOf(project: Project, workflow: Workflow): string[] {
  const sharing = project
    .moduleOf(workflow.file)
    ?.workflows.filter(({ folder }) => folder !== undefined && folder === workflow.folder);
  return unique([workflow, ...(sharing ?? [])].flatMap(({ entries }) => entries));
}

/** The entries that are to start at another step. */
export function linksIntoFirst(project: Project, workflow: Workflow, from: string | undefined, to: string): Link[] {
  if (from === undefined) return [{ file: workflow.file, from, to }];
  return entriesOf(project, workflow)
    .filter((file) => from !== to && pathsBetween(project, file, from).length > 0)
    .map((file) => ({ file, from, to }));
}
