// Reads the record that BMAD 6's installer keeps of an install.
import { cellOf, contentSpan, type Documents, nodeAt } from '../../syntax/index.js';
import {
  baseName,
  folderOf,
  groupBy,
  isWithin,
  joinPath,
  memoize,
  memoizeWeak,
  nearest,
  relativePath,
} from '../../util/index.js';
import type { Install, Module, ProjectView } from '../model.js';
import { OFFICIAL_MODULES, OFFICIAL_SKILLS } from '../official.js';
import { hasHash, type InstallRecord, type Provenance } from '../provenance.js';

/** The paths below are relative to the install folder. */
const OWNERS_PLACE = /^(?:custom|_?memory)\/|\.customize\.yaml$/;
const GENERATED_PLACE = /^(?:_config|_cfg|render)\//;
const ANSWERS = /^(?:[^/]+\/config\.yaml|config(?:\.user)?\.toml)$/;
const LAUNCHER_INDEX = /\/rules\/bmad\/index\.mdc$/;
const IN_TOOL_SKILLS = /^\.[^/]+\/skills\/(([^/]+)\/.*)/;
const HOUR_MS = 3_600_000;

export const INSTALL_RECORD: InstallRecord = {
  fileOf: ({ files }, { install, root }) =>
    [`${install?.configFolder}/files-manifest.csv`, `${root}/config.yaml`].find((file) => files.isFile(file)),
  provenanceOf(project, module, file) {
    const { install } = module;
    if (!install) return 'own';
    return (isWithin(file, install.folder) ? inInstallFolder : inToolFolder)(project, module, install, file);
  },
};

/** The rows of one of the installer's tables, as the cells of the given columns. */
export function manifestRows(documents: Documents, install: Install, name: string, columns: string[]): string[][] {
  const table = documents.get(`${install.configFolder}/${name}-manifest.csv`)?.csv();
  return table?.rows.map((row) => columns.map((column) => cellOf(table, row, column)?.value ?? '')) ?? [];
}

/** The files in a module's folder that the record has no row for. No file is read to find them. */
export function unlistedFiles(project: ProjectView, { install, root }: Module): string[] {
  const isListed = (file: string): boolean =>
    install !== undefined &&
    (hashesByName(project)(install).get(baseName(file)) ?? []).some(({ path }) => `/${file}`.endsWith(`/${path}`));
  return project.files.below(root).filter((file) => !isListed(file));
}

function inInstallFolder(project: ProjectView, module: Module, install: Install, file: string): Provenance {
  const inside = relativePath(install.folder, file);
  if (OWNERS_PLACE.test(inside)) return 'own';
  if (!project.files.isFile(`${install.configFolder}/files-manifest.csv`)) return presumed(project, module);
  if (GENERATED_PLACE.test(inside)) {
    // The installer writes only text there, so a file that cannot be read was damaged afterwards.
    const unreadable = project.documents.unreadable(file);
    return unreadable && !unreadable.tooLarge ? 'own' : 'generated';
  }
  // The early alphas put the install folder in front.
  const spellings = [inside, `${baseName(install.folder)}/${inside}`];
  const provenance = byHash(project, install, file, (path) => spellings.includes(path));
  // An update keeps the owner's answers, so a change to those is not lost.
  if (provenance) return provenance === 'edited' && ANSWERS.test(inside) ? 'own' : provenance;
  const isCompiledAgent = /^[^/]+\/agents\/.*\.md$/.test(inside) && namesComponent(project, install, file);
  if (isCompiledAgent || ANSWERS.test(inside) || isImplied(project, install, inside)) return 'generated';
  return updatedModules(project)(install).has(inside.split('/')[0] ?? '') ? 'leftover' : 'own';
}

/**
 * Some alphas record only the entry of each agent, workflow and task. In one of BMAD's modules that stands for the
 * rest of a recorded workflow, and for the files that belong to no agent or workflow.
 */
function isImplied(project: ProjectView, install: Install, inside: string): boolean {
  const folders = entryFolders(project)(install);
  const [code, kind = ''] = inside.split('/');
  if (folders.size === 0 || !OFFICIAL_MODULES.some((official) => official.code === code)) return false;
  if (kind !== 'workflows') return !['agents', 'tasks'].includes(kind);
  return nearest(`${baseName(install.folder)}/${inside}`, (folder) => folders.has(folder) || undefined) ?? false;
}

function inToolFolder(project: ProjectView, module: Module, install: Install, file: string): Provenance {
  const [, inSkills, skill] = IN_TOOL_SKILLS.exec(relativePath(install.projectRoot, file)) ?? [];
  const hasRecord = project.files.isFile(`${install.configFolder}/files-manifest.csv`);
  if (skill === undefined)
    return hasRecord && (LAUNCHER_INDEX.test(file) || namesComponent(project, install, file)) ? 'generated' : 'own';
  // The setup skill that BMAD's builder writes deletes the record.
  if (!hasRecord && OFFICIAL_SKILLS.has(skill) && presumed(project, module) === 'generated') return 'generated';
  // The record lists a skill under the path that it had before the installer moved it to the tool's folder.
  const folder = listedSkills(project)(install).get(skill);
  const moved = folder === undefined ? undefined : `${baseName(folder)}${inSkills?.slice(skill.length)}`;
  const provenance = byHash(project, install, file, (path) => path.endsWith(`/${moved ?? inSkills}`));
  // After an update, the installer may have copied a leftover in place of the skill that it recorded.
  const source = joinPath(install.projectRoot, `${folder}${inSkills?.slice(skill.length)}`);
  if (provenance === 'edited' && isSameText(project, file, source) && isWithin(source, install.folder))
    return inInstallFolder(project, module, install, source) === 'leftover' ? 'generated' : provenance;
  if (folder !== undefined)
    return provenance ?? (isRecorded(project, install, folder) ? 'own' : presumed(project, module));
  if (provenance === 'recorded') return provenance;
  const isLauncher = hasRecord && skill.startsWith('bmad') && namesComponent(project, install, skill);
  return isLauncher ? 'generated' : 'own';
}

function byHash(
  project: ProjectView,
  install: Install,
  file: string,
  isItsRow: (path: string) => boolean,
): Provenance | undefined {
  const rows = hashesByName(project)(install).get(baseName(file)) ?? [];
  const hashes = rows.flatMap(({ path, hash }) => (isItsRow(path) ? hash : []));
  if (hashes.length === 0) return undefined;
  return hasHash(project.documents.get(file), hashes) ? 'recorded' : 'edited';
}

function isSameText({ files, documents }: ProjectView, file: string, other: string): boolean {
  return files.isFile(other) && documents.get(file)?.text === documents.get(other)?.text;
}

function isRecorded(project: ProjectView, install: Install, skillFolder: string): boolean {
  const entries = hashesByName(project)(install).get('SKILL.md') ?? [];
  return entries.some(({ path }) => baseName(folderOf(path)) === baseName(skillFolder));
}

/**
 * Guesses for a project that does not commit the hashes. The header of a module's settings shows whether an installer
 * wrote it.
 */
function presumed(project: ProjectView, module: Module): Provenance {
  return hasGeneratedSettings(project, module) ? 'generated' : 'own';
}

export function hasGeneratedSettings({ documents }: ProjectView, { root }: Module): boolean {
  return /^# Generated by BMAD/im.test(documents.get(joinPath(root, 'config.yaml'))?.text ?? '');
}

/** A launcher is named after the agent, workflow or task that it starts, behind a prefix that depends on the tool. */
function namesComponent(project: ProjectView, install: Install, path: string): boolean {
  const words = baseName(path).replace(/\..*/, '').split('-');
  return words.some((_, first) => launched(project)(install).has(words.slice(first).join('-')));
}

function perInstall<Value>(read: (documents: Documents, install: Install) => Value) {
  return memoizeWeak(({ documents }: ProjectView) => memoize((install: Install) => read(documents, install)));
}

const hashesByName = perInstall((documents, install) =>
  groupBy(
    manifestRows(documents, install, 'files', ['path', 'hash']).flatMap(([path = '', hash]) =>
      hash ? [{ path: path.replaceAll('\\', '/').normalize('NFC'), hash }] : [],
    ),
    ({ path }) => baseName(path),
  ),
);

/**
 * The modules whose prompts are in the record. It is empty unless the installer has run again since the first install.
 */
const updatedModules = perInstall((documents, install) => {
  const manifest = documents.get(`${install.configFolder}/manifest.yaml`);
  const [first = 0, last = 0] = ['installDate', 'lastUpdated'].map((key) => {
    const node = nodeAt(manifest?.data, 'installation', key);
    return Date.parse(node?.type === 'scalar' ? (manifest?.slice(contentSpan(node)) ?? '') : '');
  });
  const rows = last - first > HOUR_MS ? manifestRows(documents, install, 'files', ['module', 'path']) : [];
  return new Set(rows.flatMap(([module = '', path = '']) => (path.endsWith('.md') ? module : [])));
});

/** The folders of the recorded workflows. It is empty unless the record lists entries and nothing else. */
const entryFolders = perInstall((documents, install) => {
  const rows = manifestRows(documents, install, 'files', ['type', 'path']);
  const hasOnlyEntries = rows.every(([type = '']) => ['agent', 'workflow', 'task', 'tool'].includes(type));
  return new Set(rows.flatMap(([type, path = '']) => (hasOnlyEntries && type === 'workflow' ? folderOf(path) : [])));
});

const launched = perInstall((documents, install) => {
  const names = ['agent', 'workflow', 'task', 'tool'].flatMap((kind) =>
    manifestRows(documents, install, kind, ['name']),
  );
  return new Set(names.flat().map((name) => name.toLowerCase().replaceAll(' ', '-')));
});

/** The skills that the installer installed, each with the folder that it came from. */
export const listedSkills: (project: ProjectView) => (install: Install) => ReadonlyMap<string, string> = perInstall(
  (documents, install) =>
    new Map(
      manifestRows(documents, install, 'skill', ['canonicalId', 'path']).map(([name = '', path = '']) => [
        name,
        folderOf(path) || name,
      ]),
    ),
);
