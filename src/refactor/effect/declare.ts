// How an operation says what it should change for a module's users. Each function takes the project as it was before.
import { centralSettingsIn, type Module } from '../../formats/index.js';
import type { Project, Target } from '../../project/index.js';
import { CHANNELS, type Channel, modulesOf, type Part, predict } from './predict.js';

/** One thing that should be true of the install afterwards. */
export interface Effect {
  readonly part: Part;
  readonly channel: Channel;
  readonly isThere: boolean;
}

/** Undefined for a step, a file or a classic component, which lint alone judges. */
export function partOf(target: Target): Part | undefined {
  if (target.kind === 'module') return codeOf(target.name);
  const skill =
    target.kind === 'file' || target.kind === 'folder' || target.kind === 'step'
      ? undefined
      : target.module?.skills.find(({ file }) => file === target.file);
  return skill && target.module && { kind: 'skill', name: skill.name, module: target.module.name };
}

export const codeOf = (code: string): Part => ({ kind: 'module', name: code, module: code });

/** A new part reaches users in each way that most of its peers do. */
export function gains(before: Project, part: Part, peers: readonly string[] = []): Effect[] {
  const channels = CHANNELS.filter((channel) => channel === 'install' || isUsual(before, part, peers, channel));
  return [...channels.map((channel) => ({ part, channel, isThere: true })), ...keepsCode(before, part)];
}

export function loses(before: Project, part: Part | undefined): Effect[] {
  if (!part) return [];
  return [
    ...channelsOf(before, part).map((channel) => ({ part, channel, isThere: false })),
    ...keepsCode(before, part),
  ];
}

/** Under another name or in another place, a part reaches users as it did before. */
export function becomes(before: Project, from: Part | undefined, change: Partial<Part>): Effect[] {
  if (!from) return [];
  const part = from.kind === 'module' ? codeOf(change.name ?? from.name) : { ...from, ...change };
  return [...copies(before, from, part), ...(part.name === from.name ? [] : loses(before, from))];
}

/** The same, where the original stays. */
export function copies(before: Project, from: Part | undefined, change: Partial<Part>): Effect[] {
  if (!from) return [];
  const part = { ...from, ...change };
  // Another module may have no plugin, no catalogue or no roster to take it.
  const home = from.kind === 'skill' && part.module !== from.module ? modulesOf(before, part)[0] : undefined;
  const fits = (channel: Channel): boolean => !home || isUsual(before, part, namesOfSkills(home), channel);
  const channels = channelsOf(before, from).filter(fits);
  return [...channels.map((channel) => ({ part, channel, isThere: true })), ...keepsCode(before, part)];
}

/** The module's users get its code and its skills as they did before. */
export function keepsAll(before: Project, module: Module): Effect[] {
  const skills = namesOfSkills(module).map((name): Part => ({ kind: 'skill', name, module: module.name }));
  return [codeOf(module.name), ...skills].flatMap((part) =>
    channelsOf(before, part).map((channel) => ({ part, channel, isThere: true })),
  );
}

/** What an edit of a module's manifest means: its users get the code and the questions that the file now has. */
export function followsManifest(before: Project, after: Project, { name, manifest }: Module): Effect[] {
  const [old, now] = [before, after].map((project) => {
    const module = project.modules.find((each) => each.manifest === manifest && !each.installed);
    const asked = module ? centralSettingsIn(project.documents.get(manifest ?? '')?.data) : [];
    return { code: module?.name, settings: asked.map(({ key }) => key) };
  });
  if (old?.code === undefined || now?.code === undefined) return [];
  const setting = (key: string): Part => ({ kind: 'setting', name: key, module: now.code ?? name });
  return [
    ...(old.code === now.code ? [] : becomes(before, codeOf(name), { name: now.code })),
    ...now.settings.filter((key) => !old.settings.includes(key)).flatMap((key) => gains(before, setting(key))),
    ...old.settings.filter((key) => !now.settings.includes(key)).flatMap((key) => loses(before, setting(key))),
  ];
}

const namesOfSkills = ({ skills }: Module): string[] => skills.map(({ name }) => name);

export function isThere(project: Project, part: Part, channel: Channel): boolean {
  return modulesOf(project, part).some((module) => predict(project, module, part, channel).isThere);
}

function channelsOf(project: Project, part: Part): Channel[] {
  return CHANNELS.filter(
    (channel) => (part.kind === 'skill' || channel === 'install') && isThere(project, part, channel),
  );
}

function isUsual(project: Project, part: Part, peers: readonly string[], channel: Channel): boolean {
  return peers.filter((name) => isThere(project, { ...part, name }, channel)).length * 2 > peers.length;
}

/** The installer looks for the manifest in the folder that the skills share, which any skill can change. */
function keepsCode(before: Project, { kind, module }: Part): Effect[] {
  const part = codeOf(module);
  return kind === 'skill' && isThere(before, part, 'install') ? [{ part, channel: 'install', isThere: true }] : [];
}
