// Which files an agent reads in one run of a skill, a workflow or an agent.
import { DELEGATES, lastSentence, wordingAround } from '../../facts/index.js';
import { CUSTOMIZE_FILE, companionFiles, isReadme, type Module } from '../../formats/index.js';
import { type Document, languageOf } from '../../syntax/index.js';
import { baseName, folderOf, isWithin, joinPath, memoize, unique } from '../../util/index.js';
import { waysFrom } from '../flow/ways.js';
import { graphOf } from '../graph.js';
import type { Project } from '../project.js';
import { type Reference, targetOf } from '../reference.js';
import { withHeaviestOptions } from './options.js';

/** What a person can start. */
export interface Runnable {
  readonly name: string;
  readonly module: Module;
  readonly file: string;
  readonly entries: readonly string[];
  readonly steps: readonly string[];
  /** Where its own files lie. */
  readonly folder: string | undefined;
  /** A skill's settings, which a script prints when the skill starts. */
  readonly settings: readonly string[];
  readonly isAgent: boolean;
}

/** What reading one file leads to. */
export interface Leads {
  /** A run goes on to one of these. */
  readonly next: readonly string[];
  /** It may read all of these. */
  readonly loads: readonly string[];
}

export interface Loading {
  /** The files that are read before any work begins. */
  readonly opening: readonly string[];
  leadsOf(file: string): Leads;
}

const SETTING_REACH = 400;

/** @param part Some of the module's agents and workflows. */
export function runnablesOf(module: Module, part: Pick<Module, 'agents' | 'workflows'> = module): Runnable[] {
  const agents = part.agents.map((agent): Runnable => {
    const { name, file, skill, sidecar } = agent;
    const settings = companionFiles(agent);
    return {
      name,
      module,
      file,
      entries: [file],
      steps: [],
      folder: skill?.folder ?? sidecar,
      settings,
      isAgent: true,
    };
  });
  const workflows = part.workflows.map((workflow): Runnable => {
    const { name, file, entries, folder, skill } = workflow;
    const settings = skill ? [joinPath(skill.folder, CUSTOMIZE_FILE)] : [];
    const steps = workflow.steps.map((step) => step.file);
    return { name, module, file, entries, steps, folder, settings, isAgent: false };
  });
  return [...agents, ...workflows];
}

export function loadingOf(project: Project, runnable: Runnable): Loading {
  const { module, file: main, entries, steps, folder } = runnable;
  const settings = runnable.settings.filter((file) => project.files.isFile(file));
  const stepFiles = new Set(steps);
  const isOwn = (file: string): boolean =>
    folder !== undefined && isWithin(file, folder) && (runnable.isAgent || module.componentFolderOf(file) === folder);
  // Only a prompt's references are followed. An index or an article names many files, and the agent reads few of them.
  const givesOrders = (file: string): boolean =>
    isOwn(file) && module.roleOf(file) === 'prompt' && !['csv', 'json'].includes(languageOf(file));
  const isFollowed = (file: string): boolean => file === main || givesOrders(file);
  const referencesOf = (file: string): readonly Reference[] => (isFollowed(file) ? graphOf(project).from(file) : []);
  const handsOff = memoize((file: string) => isFollowed(file) && waysFrom(project, file).length > 0);

  const written = memoize((file: string): Leads => {
    const ways = isFollowed(file) ? waysFrom(project, file, entries) : [];
    const passing = new Set(ways.map(({ reference }) => reference));
    const [next, loads]: [string[], Reference[]] = [ways.flatMap(({ to, reference }) => (reference ? [] : to)), []];
    for (const reference of referencesOf(file)) {
      const target = targetOf(reference);
      if (target === undefined || target === file || reference.notation !== 'path') continue;
      if (!isText(project, target) || settings.includes(target)) continue;
      if (entries.includes(target)) {
        if (entries.includes(file) && entries.indexOf(target) > entries.indexOf(file)) next.push(target);
      } else if (reference.field === 'steps') {
        loads.push(reference);
      } else if (passing.has(reference)) {
        if (isOwn(target)) next.push(target);
      } else if (!stepFiles.has(target) && isLoad(project, runnable, reference, target, isOwn(target))) {
        if (handsOff(target)) next.push(target);
        else loads.push(reference);
      }
    }
    return { next: unique(next), loads: withHeaviestOptions(project, loads) };
  });

  // Some workflows name no next step, and are run in the order of their files.
  const named = new Set([...entries, ...steps].flatMap((file) => [...written(file).next, ...written(file).loads]));
  const implied = new Map<string, string>();
  for (const [index, step] of steps.entries()) {
    const previous = steps[index - 1];
    const before = previous === undefined ? entries.at(-1) : folderOf(previous) === folderOf(step) && previous;
    if (before && !named.has(step) && written(before).next.length === 0) implied.set(before, step);
  }

  const opening = [main];
  for (const file of opening) {
    const [later, ...rivals] = written(file).next.filter((target) => entries.includes(target));
    if (later !== undefined && rivals.length === 0) opening.push(later);
  }
  const instructions = opening.flatMap(referencesOf).filter(({ field }) => field === 'instructions');
  return {
    opening: unique([...opening, ...instructions.flatMap((each) => targetOf(each) ?? []), ...settings]),
    leadsOf: memoize((file: string): Leads => {
      const { next, loads } = written(file);
      const step = implied.get(file);
      return { next: step === undefined ? next : [step], loads: file === main ? [...loads, ...settings] : loads };
    }),
  };
}

/** A script is run and not read. */
function isText(project: Project, file: string): boolean {
  return project.files.isFile(file) && (project.moduleOf(file)?.roleOf(file) ?? 'unchecked') !== 'unchecked';
}

function isLoad(
  project: Project,
  { isAgent }: Runnable,
  reference: Reference,
  target: string,
  isOwn: boolean,
): boolean {
  const { kind, field, file } = reference;
  const document = project.documents.get(file);
  if (!document || isReadme(target) || isDelegated(document, reference)) return false;
  // A skill keeps the prompts of its subagents in `agents/`.
  if (!isAgent && baseName(folderOf(target)) === 'agents') return false;
  // A file outside an agent's folder that its menu offers is a separate run.
  if (!isOwn) return kind === 'use' && !isAgent;
  if (languageOf(target) === 'markdown') return true;
  // Data that a setting names is for a script to search.
  return kind !== 'mention' && (field === undefined || document.language !== 'toml');
}

/** A subagent reads the file into a context of its own. */
function isDelegated(document: Document, reference: Reference): boolean {
  const { text, language } = document;
  if (language !== 'toml') return DELEGATES.test(lastSentence(wordingAround(text, reference).before));
  const before = text.slice(Math.max(0, reference.start - SETTING_REACH), reference.start);
  return DELEGATES.test(before.split(/^[\w-]+ *=/m).at(-1) ?? '');
}
