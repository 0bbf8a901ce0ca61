// What BMAD 6.12's installer picks from a module's source: which skills, which manifest and which help catalogue.
import { type DataNode, duplicateKeys, hasByteOrderMark, itemsAt, stringAt } from '../../syntax/index.js';
import {
  baseName,
  commonFolder,
  folderOf,
  isWithin,
  joinPath,
  leavesRoot,
  memoize,
  memoizeWeak,
} from '../../util/index.js';
import type { Module, ProjectView } from '../model.js';
import { marketplaceOf } from '../plugins/lists.js';
import { summaryOfModule } from '../summaries.js';

/** The folder that a user gives to the installer, and what it finds there. */
export interface InstallSource {
  readonly root: string;
  /** `.claude-plugin/marketplace.json`, whether or not the installer can read it. */
  readonly marketplace: string | undefined;
  /** One of BMAD's own modules, which the installer knows by its code and copies whole. */
  readonly isOfficial: boolean;
  readonly units: readonly InstallUnit[];
}

/** What the installer treats as one module. */
export interface InstallUnit {
  /** Its folder under `_bmad/`. */
  readonly code: string;
  /** The folders that are copied. */
  readonly folders: readonly string[];
  /** The installer takes these two as a pair. Where it finds none, it makes both up. */
  readonly manifest: string | undefined;
  readonly catalogue: string | undefined;
  /** The manifests from which the installer takes the questions and the agents. It searches for each separately. */
  readonly settingsFrom: string | undefined;
  readonly rosterFrom: string | undefined;
  /** Its entry in the plugin list. */
  readonly plugin: DataNode | undefined;
}

const BUILT_IN_CODE = /^(?:core|bmm)$/;
const REGISTERED_CODE = /^(?:bmb|bmgd|cis|tea|gds|wds|automator)$/;

/** Undefined for a module that is not the source of one for BMAD 6's installer. */
export function installSourceOf(project: ProjectView, module: Module): InstallSource | undefined {
  return sourcesIn(project)(module);
}

/** The units that take some of the module's files. */
export function unitsOf(project: ProjectView, module: Module): InstallUnit[] {
  const isOwn = (folder: string): boolean => project.moduleOf(folder) === module || isWithin(module.root, folder);
  return installSourceOf(project, module)?.units.filter(({ folders }) => folders.some(isOwn)) ?? [];
}

/** Finding them looks at every listed skill, and each skill's rules read them. */
const unitsListedFor = summaryOfModule('listed units', (project: ProjectView, module) => {
  const marketplace = marketplaceOf(project, module);
  return marketplace === undefined ? [] : listedUnits(project, marketplace);
});

const sourcesIn = memoizeWeak((project: ProjectView) => {
  const listedIn = memoize((marketplace: string) => {
    const first = project.modules.find((module) => marketplaceOf(project, module) === marketplace);
    return first ? unitsListedFor(project, first) : [];
  });
  return memoize((module: Module): InstallSource | undefined => {
    const { name, root, layout, manifest } = module;
    if (module.installed || (layout !== 'skills' && layout !== 'classic')) return undefined;
    const marketplace = marketplaceOf(project, module);
    // Any module can have the code `core`, so it counts as BMAD's own only if its folder has that name too.
    if (manifest && (REGISTERED_CODE.test(name) || (BUILT_IN_CODE.test(name) && baseName(root).startsWith(name)))) {
      const catalogue = existing(project, joinPath(root, 'module-help.csv'));
      const unit = { code: name, folders: [root], manifest, catalogue, settingsFrom: manifest, rosterFrom: manifest };
      return { root, marketplace, isOfficial: true, units: [{ ...unit, plugin: undefined }] };
    }
    if (marketplace)
      return { root: folderOf(folderOf(marketplace)), marketplace, isOfficial: false, units: listedIn(marketplace) };
    // What lies in a tool's folder was put there by an install.
    if (/(?:^|\/)\./.test(root)) return undefined;
    const given = project.files.isFile(joinPath(root, 'SKILL.md')) ? folderOf(root) : root;
    return { root: given, marketplace, isOfficial: false, units: unlistedUnits(project, given) };
  });
});

function listedUnits(project: ProjectView, marketplace: string): InstallUnit[] {
  const root = folderOf(folderOf(marketplace));
  const list = project.documents.get(marketplace);
  if (!list?.isSound || hasByteOrderMark(list)) return unlistedUnits(project, root);
  return itemsAt(list.data, 'plugins').flatMap((plugin) => {
    // As in the installer, a string in place of the list is read letter by letter, and a non-string item drops the
    // plugin.
    const written = [...(stringAt(plugin, 'skills') ?? itemsAt(plugin, 'skills').map((item) => stringAt(item)))];
    if (written.includes(undefined)) return [];
    const folders = written.flatMap((path) => listedPath(project, root, path ?? '') ?? []);
    return unitsFor(project, root, folders, stringAt(plugin, 'name') ?? '', plugin);
  });
}

/** The installer reads a listed path from the repository's root, whatever the plugin's `source` says. */
export function listedPath({ files }: ProjectView, root: string, written: string): string | undefined {
  const path = joinPath(root, written.normalize('NFC'));
  return !written.startsWith('/') && !leavesRoot(path) && isWithin(path, root) && files.exists(path) ? path : undefined;
}

function unlistedUnits(project: ProjectView, root: string): InstallUnit[] {
  const folders = project.files.children(root).filter((folder) => project.files.isFile(`${folder}/SKILL.md`));
  return unitsFor(project, root, folders, folderName(root), undefined);
}

/** The root's own name depends on where the user cloned it. */
export function folderName(folder: string): string {
  return baseName(folder) || '{repository}';
}

function unitsFor(
  project: ProjectView,
  root: string,
  folders: readonly string[],
  name: string,
  plugin: DataNode | undefined,
): InstallUnit[] {
  const [first] = folders;
  if (first === undefined) return [];
  const dataIn = (place: string): DataNode | undefined => {
    const manifest = existing(project, joinPath(place, 'module.yaml'));
    const document = manifest === undefined ? undefined : project.documents.get(manifest);
    // The installer's parser refuses a key that is given twice.
    const isRead = document?.isSound && duplicateKeys(document.data).length === 0;
    return isRead && existing(project, joinPath(place, 'module-help.csv')) ? document.data : undefined;
  };
  const unit = (place: string | undefined, own: readonly string[], fallback: string): InstallUnit => {
    const code = (place !== undefined && stringAt(dataIn(place), 'code')) || fallback;
    const inPlace = (file: string): string | undefined => (place === undefined ? undefined : joinPath(place, file));
    return {
      code,
      folders: own,
      manifest: inPlace('module.yaml'),
      catalogue: inPlace('module-help.csv'),
      settingsFrom: inPlace('module.yaml') ?? existing(project, joinPath(folderOf(first), 'module.yaml')),
      rosterFrom: findRoster(project, root, code),
      plugin,
    };
  };
  const assetsOf = (folder: string): string => joinPath(folder, 'assets');
  const place = [
    ...(folders.length === 1 && first === root ? [] : [parentOf(folders)]),
    ...folders.filter((folder) => folder.endsWith('-setup') || folders.length === 1).map(assetsOf),
  ].find(dataIn);
  if (place === undefined && folders.map(assetsOf).every(dataIn))
    return folders.map((folder) => unit(assetsOf(folder), [folder], baseName(folder)));
  return [unit(place, folders, name)];
}

/** Where the installer looks first for the manifest of these skills. */
export function parentOf(folders: readonly string[]): string {
  return folders.length === 1 ? folderOf(folders[0] ?? '') : folders.reduce(commonFolder);
}

function findRoster(project: ProjectView, root: string, code: string): string | undefined {
  const inside = (folder: string): string[] => project.files.children(joinPath(root, folder));
  const setups = project.files.named('module.yaml').filter((file) => file.endsWith('-setup/assets/module.yaml'));
  const found = [
    ...['skills', 'src']
      .flatMap((folder) => [joinPath(root, folder), ...inside(folder)])
      .map((folder) => `${folder}/module.yaml`),
    ...['', 'src/skills', 'skills'].flatMap((folder) =>
      setups.filter((file) => folderOf(folderOf(folderOf(file))) === joinPath(root, folder)),
    ),
    joinPath(root, 'module.yaml'),
  ].filter((file) => project.files.isFile(file));
  return found.find((file) => stringAt(project.documents.get(file)?.data, 'code') === code) ?? found[0];
}

function existing({ files }: ProjectView, file: string): string | undefined {
  return files.isFile(file) ? file : undefined;
}
