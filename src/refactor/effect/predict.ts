// What users would get of one part of a module, according to the predicted install and the module's surface.
import {
  CUSTOMIZE_FILE,
  destinationIn,
  formatOf,
  type InstallUnit,
  installSourceOf,
  isShim,
  listedUnits,
  loadedSkills,
  type Module,
  parentOf,
  SKILLS_FOLDER,
  type Skill,
} from '../../formats/index.js';
import type { Project } from '../../project/index.js';
import { cellOf, itemsAt, nodeAt, stringAt } from '../../syntax/index.js';
import { baseName, folderOf, joinPath, memoizeWeak } from '../../util/index.js';

/** Something that a module's users know by name. */
export interface Part {
  readonly kind: 'module' | 'skill' | 'setting' | 'key';
  /** For a key, such as `plan-trip/workflow.pace`. */
  readonly name: string;
  /** The name of its module. */
  readonly module: string;
}

/** The ways in which a part reaches users. Only a skill has those after the first. */
export const CHANNELS = ['install', 'plugin', 'help', 'roster'] as const;
export type Channel = (typeof CHANNELS)[number];

export interface Prediction {
  readonly isThere: boolean;
  /** A clause that says what decides it. */
  readonly because: string;
}

export function modulesOf({ modules }: Project, { module }: Part): Module[] {
  return modules.filter(({ name }) => name === module);
}

export function predict(project: Project, module: Module, { kind, name }: Part, channel: Channel): Prediction {
  const { surface } = formatOf(module);
  const [unit] = listedUnits(project, module);
  // Without its manifest a module is still installed, under its plugin's name and with a made-up help.
  if (kind === 'module' && unit && unit.manifest === undefined) {
    const place = parentOf(unit.folders) || 'the root';
    return {
      isThere: false,
      because: `BMAD's installer looks for module.yaml and module-help.csv together in ${place}, or in a setup skill's assets`,
    };
  }
  if (kind === 'module') {
    const code = surface.codeOf(project, module);
    return { isThere: code === name, because: `BMAD's installer takes the code ${code} from ${unit?.manifest}` };
  }
  if (kind === 'setting') {
    if (unit && unit.settingsFrom === undefined)
      return { isThere: false, because: "BMAD's installer finds no module.yaml beside the skills" };
    const isThere = !!surface.settingsOf(project, module)?.some((setting) => setting.name === name);
    return { isThere, because: `BMAD's installer takes the questions from ${unit?.settingsFrom ?? module.manifest}` };
  }
  const skill = module.skills.find((each) => each.name === (kind === 'key' ? folderOf(name) : name));
  if (kind === 'skill' && channel !== 'install') return listing(project, module, unit, name, channel);
  if (!skill) return { isThere: false, because: `it is no skill of ${module.name}` };
  if (kind === 'skill') return installing(project, module, skill);
  const file = joinPath(skill.folder, CUSTOMIZE_FILE);
  const isThere = nodeAt(project.documents.get(file)?.data, ...baseName(name).split('.')) !== undefined;
  return { isThere, because: `the keys that can be overridden are those of ${file}` };
}

function installing(project: Project, module: Module, { folder, file }: Skill): Prediction {
  const source = listedUnits(project, module).length > 0 ? installSourceOf(project, module) : undefined;
  if (!source || isShim(project.documents, folder)) return { isThere: true, because: `it is in ${folder}` };
  const { path, reason = "the name or the description in its SKILL.md does not suit BMAD's installer" } = destinationIn(
    project,
    source,
    file,
  );
  return { isThere: !!path?.startsWith(SKILLS_FOLDER), because: reason };
}

function listing(
  project: Project,
  module: Module,
  unit: InstallUnit | undefined,
  name: string,
  channel: Channel,
): Prediction {
  if (channel === 'plugin') {
    const lists = (module.plugins ?? []).flatMap(({ declaredIn }) => declaredIn.map(({ file }) => file));
    return { isThere: loadedBy(project)(module).has(name), because: `Claude Code goes by ${lists[0]}` };
  }
  const file = channel === 'help' ? unit?.catalogue : unit?.rosterFrom;
  const document = project.documents.get(file ?? '');
  const table = channel === 'help' ? document?.csv() : undefined;
  const names = table
    ? table.rows.map((row) => cellOf(table, row, 'skill')?.value.trim())
    : itemsAt(document?.data, 'agents').map((agent) => stringAt(agent, 'code'));
  return {
    isThere: names.includes(name),
    because: `BMAD's installer takes that from ${file ?? 'no file of the module'}`,
  };
}

const loadedBy = memoizeWeak((project: Project) =>
  memoizeWeak(
    ({ plugins = [] }: Module) => new Set(plugins.flatMap((plugin) => loadedSkills(project, plugin)).map(baseName)),
  ),
);
