import { baseName, commonFolder, folderOf, groupBy, isWithin, nearest, unique } from '../util/index.js';
import { isAgentYaml, isSkillFileName, isStepsFolderName, MATERIAL_FOLDER } from './conventions.js';
import type { ModuleSearch } from './format.js';
import type { ModuleLocation } from './model.js';
import type { Layout } from './public-types.js';

const IN_HIDDEN_FOLDER = /(?:^|\/)\.[^/]+\//;
const IN_TOOL_FOLDER = /^\.[^/]+\/skills\//;
const UNDER_COMPONENT_FOLDER = /^(?:(.*?)\/)??(?:agents|workflows)\//;
const WORKFLOW_ENTRY = /(?:^|\/)workflow\.(?:md|yaml)$/;
const IN_REGISTRY_FOLDER = /^((?:.*\/)?_bmad(?:-modules)?\/[^/_][^/]*)\/(?:agents|workflows)\//;

/** Finds components that belong to no manifest. A plugin of skills needs none, and a module may have lost its own. */
export function findUndeclaredModules(search: ModuleSearch, found: readonly ModuleLocation[]): ModuleLocation[] {
  const claimed = new Set(
    found.flatMap((location) => [location.root, ...location.outsidePaths, ...location.copies.map(({ path }) => path)]),
  );
  const isClaimed = (path: string): boolean => nearest(path, (folder) => claimed.has(folder) || undefined) ?? false;
  const locations: ModuleLocation[] = [];
  const claim = (roots: readonly string[], layout: Layout): void => {
    for (const root of unique(roots).sort()) {
      // A module at the project's root does not own the skills in a tool's folder.
      if (IN_TOOL_FOLDER.test(`${root}/`) ? claimed.has(root) : isClaimed(root)) continue;
      claimed.add(root);
      const name = baseName(root).replace(/^\./, '') || 'module';
      locations.push({ name, root, layout, installed: false, manifest: undefined, outsidePaths: [], copies: [] });
    }
  };
  const stray = search.candidates.paths.filter((path) => isMarker(path) && !isClaimed(path));
  const visible = stray.filter((path) => !IN_HIDDEN_FOLDER.test(path));
  const skills = stray.filter((path) => isSkillFileName(baseName(path)));
  const isInSkill = (path: string): boolean => skills.some((skill) => isWithin(path, folderOf(skill)));

  claim(
    visible
      .filter(isAgentYaml)
      .filter((path) => !isInSkill(path))
      .map(moduleRootAbove),
    'classic',
  );
  claim(
    visible.flatMap((path) => IN_REGISTRY_FOLDER.exec(path)?.[1] ?? []),
    'registry',
  );
  const entries = visible.filter((path) => WORKFLOW_ENTRY.test(path) && UNDER_COMPONENT_FOLDER.test(path));
  claim(entries.filter((path) => !isInSkill(path)).map(moduleRootAbove), 'classic');
  claim(skillRoots(skills, visible, search, found.length + locations.length === 0), 'skills');
  if (found.length + locations.length === 0) claim(loneWorkflowRoots(visible, search), 'classic');
  const holdsNoModule = (root: string): boolean => ![...claimed].some((other) => isWithin(other, root));
  claim(
    search.configured.filter((root) => search.files.isFolder(root) && holdsNoModule(root)),
    'registry',
  );
  return locations;
}

function isMarker(path: string): boolean {
  return /(?:\.agent\.ya?ml|(?:^|\/)workflow\.(?:md|yaml)|skill\.md)$/i.test(path) || IN_REGISTRY_FOLDER.test(path);
}

/** Many documents are called `workflow.md`. One with a folder of steps beside it is run by giving an agent its path. */
function loneWorkflowRoots(visible: readonly string[], { candidates }: ModuleSearch): string[] {
  return visible
    .filter((path) => baseName(path) === 'workflow.md' && !MATERIAL_FOLDER.test(path))
    .map(folderOf)
    .filter((folder) =>
      candidates.children(folder).some((child) => isStepsFolderName(baseName(child)) && candidates.isFolder(child)),
    );
}

function moduleRootAbove(path: string): string {
  const match = UNDER_COMPONENT_FOLDER.exec(path);
  return match ? (match[1] ?? '') : folderOf(path);
}

/**
 * Chooses one module root for the skills below each top-level folder. Skills in a tool's folder are the user's own.
 * They are linted only if the user asks for them, if there is nothing else, or if the application has overrides.
 */
function skillRoots(
  skills: readonly string[],
  visible: readonly string[],
  search: ModuleSearch,
  isAlone: boolean,
): string[] {
  const isRequested = (file: string): boolean =>
    search.requested.some(
      (given) => /(?:^|\/)\./.test(given) && (isWithin(file, given) || isWithin(given, folderOf(file))),
    );
  const isAllThereIs = (file: string): boolean =>
    isAlone &&
    (baseName(folderOf(file)).startsWith('bmad') ||
      (visible.length === 0 && (IN_TOOL_FOLDER.test(file) || file.startsWith('.skills/'))));
  const isApplication = search.candidates.children('_bmad/custom').some((file) => file.endsWith('.toml'));
  const wanted = skills.filter(
    (file) =>
      visible.includes(file) || (isApplication && IN_TOOL_FOLDER.test(file)) || isRequested(file) || isAllThereIs(file),
  );
  const groups = groupBy(wanted, (file) => file.split('/', 1)[0]);
  return [...groups.values()].map((files) => files.map((file) => folderOf(folderOf(file))).reduce(commonFolder));
}
