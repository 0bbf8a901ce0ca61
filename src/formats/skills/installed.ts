import { itemsAt, stringAt, toPlain } from '../../syntax/index.js';
import { baseName, folderOf, groupBy, isWithin, joinPath, relativePath, unique } from '../../util/index.js';
import { INSTALL_FOLDER_NAMES } from '../conventions.js';
import type { ModuleSearch } from '../format.js';
import type { Copy, Install, ModuleLocation } from '../model.js';
import { OFFICIAL_MODULES } from '../official.js';
import { manifestRows } from './install-record.js';

const NOT_MODULES = /^(?:_.*|custom|scripts|render|memory|docs)$/;
const LAUNCHER = /^\.[^/]+\/(?:commands?|prompts|rules|workflows|agents?|chatmodes)\/.*bmad.*\.(?:md|mdc|toml)$/;
const OVERRIDE = /(?:^|\/)_bmad\/custom\/[^/]+\.toml$/;

interface InstalledSkill {
  readonly name: string;
  readonly module: string | undefined;
  /** Where the manifest says that it is. Since 6.3 the installer deletes it there. */
  readonly file?: string;
}

/** Modules as BMAD 6's installer leaves them: configuration in `_bmad/<code>/`, and skills in each tool's folder. */
export function findInstalledModules(search: ModuleSearch): ModuleLocation[] {
  return findInstalls(search).flatMap((install) => modulesOf(install, search));
}

/** Many teams commit their overrides and nothing else of an install. */
export function findLoneOverrides({ candidates }: ModuleSearch, found: readonly ModuleLocation[]): ModuleLocation[] {
  return unique(candidates.paths.filter((path) => path.endsWith('.toml') && OVERRIDE.test(path)).map(folderOf))
    .filter((root) => !found.some((other) => other.install?.folder === folderOf(root) || other.root === root))
    .map((root) => {
      const folder = folderOf(root);
      const install = { projectRoot: folderOf(folder), folder, configFolder: `${folder}/_config`, isPartial: true };
      const name = 'overrides';
      return {
        name,
        root,
        layout: 'skills',
        installed: true,
        manifest: undefined,
        outsidePaths: [],
        copies: [],
        install,
      };
    });
}

function findInstalls({ candidates }: ModuleSearch): Install[] {
  const configFolders = [...candidates.named('manifest.yaml'), ...candidates.named('skill-manifest.csv')]
    .map(folderOf)
    .filter((folder) => /\/_(?:config|cfg)$/.test(folder));
  // Some projects commit the modules and leave the generated manifests out.
  const withoutManifest = candidates
    .named('config.yaml')
    .map((file) => folderOf(folderOf(file)))
    .filter((folder) => INSTALL_FOLDER_NAMES.has(baseName(folder)));
  return unique([...configFolders.map(folderOf), ...withoutManifest]).map((folder) => ({
    projectRoot: folderOf(folder),
    folder,
    configFolder: configFolders.find((config) => folderOf(config) === folder) ?? `${folder}/_config`,
  }));
}

function modulesOf(found: Install, search: ModuleSearch): ModuleLocation[] {
  const { candidates } = search;
  const names = moduleNames(found, search);
  const mainName = names.includes('core') ? 'core' : names[0];
  const toolFolders = candidates.children(found.projectRoot).filter((path) => baseName(path).startsWith('.'));
  const inTools = groupBy(
    toolFolders.flatMap((tool) => candidates.children(`${tool}/skills`)),
    baseName,
  );
  const listed = manifestRows(search.documents, found, 'skill', ['canonicalId', 'module', 'path']).map(
    ([name = '', module, path = '']): InstalledSkill => ({ name, module, file: joinPath(found.projectRoot, path) }),
  );
  const hasSkills = listed.length > 0 ? listed.some(({ name }) => inTools.has(name)) : inTools.has('bmad-help');
  const install = hasSkills ? found : { ...found, isPartial: true };
  // The team's own skills, and whatever an upgrade left behind, are linted with the module that has the shared files.
  const unlisted = [...inTools]
    .filter(([name]) => !listed.some((skill) => skill.name === name))
    .filter(([, folders]) => folders.some((folder) => candidates.isFile(`${folder}/SKILL.md`)))
    .map(([name]): InstalledSkill => ({ name, module: catalogueOwner(name, names, found, search) ?? mainName }));
  const skillsByModule = groupBy([...listed, ...unlisted], ({ module }) => module);
  const shared = groupBy(sharedFiles(install, names, toolFolders, search), (path) => ownerOf(path, names) ?? mainName);
  return names.map((name) => {
    const root = `${install.folder}/${name}`;
    const skills = placeSkills(root, skillsByModule.get(name) ?? [], inTools, search);
    const isClassic = candidates.isFolder(`${root}/agents`) || candidates.isFolder(`${root}/workflows`);
    const layout = listed.length > 0 && !isClassic ? 'skills' : 'classic';
    const outsidePaths = [...skills.outsidePaths, ...(shared.get(name) ?? [])];
    return { name, root, layout, installed: true, manifest: undefined, outsidePaths, copies: skills.copies, install };
  });
}

/**
 * A folder with its own `module.yaml` was put there by hand, and is left to `findDeclaredModules`. Some early installers
 * copied that file along with BMAD's own modules.
 */
function moduleNames(install: Install, { candidates, documents }: ModuleSearch): string[] {
  const manifest = documents.get(`${install.configFolder}/manifest.yaml`)?.data;
  const listed = itemsAt(manifest, 'modules').map((item) => stringAt(item, 'name') ?? toPlain(item));
  const isOfficial = (name: string): boolean =>
    listed.includes(name) && OFFICIAL_MODULES.some(({ code }) => code === name);
  return candidates
    .children(install.folder)
    .filter((folder) => candidates.isFolder(folder))
    .filter((folder) => !candidates.isFile(`${folder}/module.yaml`) || isOfficial(baseName(folder)))
    .filter((folder) => {
      if (listed.includes(baseName(folder))) return true;
      return !NOT_MODULES.test(baseName(folder)) && candidates.isFile(`${folder}/config.yaml`);
    })
    .map(baseName);
}

/** Where the manifests are not committed, each module's help catalogue still names its skills. */
function catalogueOwner(
  skill: string,
  names: readonly string[],
  { folder, configFolder }: Install,
  { candidates, documents }: ModuleSearch,
): string | undefined {
  if (candidates.isFolder(configFolder)) return undefined;
  return names.find((name) => documents.get(`${folder}/${name}/module-help.csv`)?.text.includes(`,${skill},`));
}

function placeSkills(
  root: string,
  skills: readonly InstalledSkill[],
  inTools: ReadonlyMap<string, readonly string[]>,
  { candidates }: ModuleSearch,
): { outsidePaths: string[]; copies: Copy[] } {
  // Before 6.3 the installer also kept each skill in the module's own folder.
  const kept = candidates.named('SKILL.md').filter((file) => isWithin(file, root));
  const outsidePaths: string[] = [];
  const copies: Copy[] = [];
  for (const { name, file } of new Map(skills.map((skill) => [skill.name, skill])).values()) {
    const folders = (inTools.get(name) ?? []).filter((path) => candidates.isFolder(path));
    const entry = kept.find((each) => each === file) ?? kept.find((each) => baseName(folderOf(each)) === name);
    const original = entry === undefined ? folders[0] : folderOf(entry);
    if (original === undefined) continue;
    if (!isWithin(original, root)) outsidePaths.push(original);
    copies.push(...folders.filter((path) => path !== original).map((path) => ({ path, original })));
  }
  return { outsidePaths, copies };
}

/** Manifests, overrides, sidecars and launchers lie outside every module's folder. */
function sharedFiles(
  install: Install,
  names: readonly string[],
  toolFolders: readonly string[],
  { candidates }: ModuleSearch,
): string[] {
  const { folder, configFolder, projectRoot } = install;
  // A v4 install beside this one has hidden folders too, and launchers that are named after its agents and tasks.
  const packs = toolFolders.filter((tool) => baseName(tool).startsWith('.bmad-'));
  const isOfPack = (path: string): boolean =>
    packs.some((pack) =>
      ['agents', 'tasks'].some((kind) => candidates.isFile(`${pack}/${kind}/${baseName(path).split('.')[0]}.md`)),
    ) && ownerOf(path, names) === undefined;
  const launchers = toolFolders
    .filter((tool) => tool !== folder && !packs.includes(tool))
    .flatMap((tool) => candidates.below(tool))
    .filter((path) => LAUNCHER.test(relativePath(projectRoot, path)) && !isOfPack(path));
  return [
    ...[configFolder, `${folder}/_memory`].flatMap((path) => candidates.below(path)),
    ...['config.toml', 'config.user.toml', 'scripts', 'custom'].map((name) => joinPath(folder, name)),
    ...launchers,
  ].filter((path) => candidates.exists(path));
}

function ownerOf(path: string, names: readonly string[]): string | undefined {
  return names.find((name) => ['bmad-agent-', 'bmad-', 'bmad/', 'agents/'].some((lead) => hasWord(path, lead + name)));
}

function hasWord(path: string, word: string): boolean {
  return path.includes(`/${word}-`) || path.includes(`/${word}/`);
}
