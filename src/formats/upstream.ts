// Tells upstream's files from the owner's. The owner of an application cannot mend what an installer put there, since
// an update replaces it.
import { nodeAt } from '../syntax/index.js';
import { folderOf, isWithin, joinPath, memoize, memoizeWeak } from '../util/index.js';
import { formatOf } from './formats.js';
import type { Module, ProjectView } from './model.js';
import { OFFICIAL_MODULES, OFFICIAL_PACKS, OFFICIAL_SKILLS } from './official.js';
import { applicationOf, originalOf, type Provenance } from './provenance.js';
import { hasGeneratedSettings, listedSkills } from './skills/install-record.js';
import { summaryOfModule } from './summaries.js';

/** A sample keeps the hook from reading the whole install. */
const SAMPLE_SIZE = 48;
/** With fewer edited files than this, a person may well have edited each. */
const MIN_REFORMATTED = 10;
const IN_TOOL_SKILLS = /^((?:.*\/)?\.[^/]+\/skills)\/([^/]+)\//;

export function provenanceOf(project: ProjectView, file: string): Provenance {
  return provenances(project)(file);
}

/** Each finding asks about its file, and the answer may need the file's hash. */
const provenances = memoizeWeak((project: ProjectView) => memoize((file: string) => findProvenance(project, file)));

function findProvenance(project: ProjectView, file: string): Provenance {
  const module = originalOf(project, file)?.module ?? project.moduleOf(file);
  const provenance = module?.installed ? byRecord(project, module, file) : 'own';
  if (provenance === 'own' && isLocked(project, file)) return 'generated';
  if (!module?.installed)
    return isOfficialCopy(project, file) || (module && isCopiedInstall(project, module)) ? 'generated' : 'own';
  return provenance === 'edited' && isReformatted(project, module) ? 'generated' : provenance;
}

export function isUpstream(project: ProjectView, file: string): boolean {
  return ['recorded', 'generated', 'leftover'].includes(provenanceOf(project, file));
}

/**
 * Whether a formatter rewrote the install, judging by a third or more of its Markdown no longer matching its hash. The
 * hashes then cannot show which files were edited by hand.
 */
export function isReformatted(project: ProjectView, module: Module): boolean {
  const first = installedWith(project, module)[0];
  return first !== undefined && reformattedAround(project, first);
}

const installedWith = ({ modules }: ProjectView, module: Module): Module[] =>
  modules.filter((other) => other.installed && applicationOf(other) === applicationOf(module));

const reformattedAround = summaryOfModule('reformatted', (project: ProjectView, first) => {
  const files = installedWith(project, first).flatMap((module) =>
    module.files.filter((file) => file.endsWith('.md')).map((file) => ({ module, file })),
  );
  const step = Math.ceil(files.length / SAMPLE_SIZE);
  const chosen = files.filter((_, at) => at % step === 0);
  project.documents.prefetch(chosen.map(({ file }) => file));
  const sample = chosen.map(({ module, file }) => byRecord(project, module, file));
  const count = (wanted: Provenance): number => sample.filter((provenance) => provenance === wanted).length;
  return count('edited') >= Math.max(MIN_REFORMATTED, count('recorded') / 2);
});

/** The files that change when an installer writes or removes the module. */
export function recordsOf(project: ProjectView, module: Module): string[] {
  if (!module.installed) return isCopiedInstall(project, module) ? [joinPath(module.root, 'config.yaml')] : [];
  const manifest = module.install && `${module.install.configFolder}/manifest.yaml`;
  return [formatOf(module).installRecord?.fileOf(project, module) ?? [], manifest ?? []].flat();
}

/** Whether a file lies where an installer writes, and not among the overrides or the team's own skills. */
export function isInInstallersPlace(project: ProjectView, file: string): boolean {
  const module = originalOf(project, file)?.module ?? project.moduleOf(file);
  if (!module?.installed) return false;
  const { install } = module;
  if (!install) return true;
  const skill = IN_TOOL_SKILLS.exec(file)?.[2];
  if (skill !== undefined) return OFFICIAL_SKILLS.has(skill) || listedSkills(project)(install).has(skill);
  return !isWithin(file, `${install.folder}/custom`) && !file.endsWith('.customize.yaml');
}

/** Whether a module has the code of one of BMAD's own, and some of that one's agents or skills. */
export function isBmadsOwn({ name, agents, skills }: Module): boolean {
  if (OFFICIAL_PACKS.includes(name)) return true;
  const official = OFFICIAL_MODULES.find(({ code }) => code === name);
  const names = official ? [...official.agents, ...official.skills] : [];
  return official !== undefined && [...agents, ...skills].some((part) => names.includes(part.name));
}

/** Whether one of BMAD's modules lies somewhere else than its own repositories keep it, as below `vendor/`. */
export function isVendoredCopy(module: Module): boolean {
  const isAtHome = /^(?:src|skills|bmad-core|expansion-packs|)(?:\/|$)/.test(module.root);
  return !module.installed && !isAtHome && isBmadsOwn(module);
}

/** One of BMAD's modules that was copied out of an install. It keeps the settings that the installer wrote. */
function isCopiedInstall(project: ProjectView, module: Module): boolean {
  const isOfficial = OFFICIAL_MODULES.some(({ code }) => code === module.name);
  return isOfficial && module.manifest === undefined && hasGeneratedSettings(project, module);
}

/** Some teams commit the tool's skills and not `_bmad/`. Every install has `bmad-help`. */
function isOfficialCopy({ files }: ProjectView, file: string): boolean {
  const [, folder, name = ''] = IN_TOOL_SKILLS.exec(file) ?? [];
  const isOfficial = folder !== undefined && OFFICIAL_MODULES.some(({ skills }) => skills.includes(name));
  return isOfficial && files.isFile(`${folder}/bmad-help/SKILL.md`);
}

/**
 * Whether a file belongs to a skill that the `skills` command fetched from someone else's repository. The command lists
 * those in `skills-lock.json`, and derives each folder's name from the skill's name.
 */
function isLocked({ files, documents }: ProjectView, file: string): boolean {
  const [, folder, name] = IN_TOOL_SKILLS.exec(file) ?? [];
  if (folder === undefined) return false;
  const lock = joinPath(folderOf(folderOf(folder)), 'skills-lock.json');
  const skills = files.isFile(lock) ? nodeAt(documents.get(lock)?.data, 'skills') : undefined;
  return (
    skills?.type === 'map' && skills.entries.some(({ key }) => key.toLowerCase().replace(/[^\w.]+/g, '-') === name)
  );
}

function byRecord(project: ProjectView, module: Module, file: string): Provenance {
  return formatOf(module).installRecord?.provenanceOf(project, module, file) ?? 'own';
}
