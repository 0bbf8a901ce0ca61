import { type Module, NUMBERED_STEP, pluginsIn, type Workflow } from '../formats/index.js';
import {
  type ComponentKind,
  componentTargets,
  labelOf,
  moduleTarget,
  type Project,
  plainTarget,
  type Target,
  targetAt,
} from '../project/index.js';
import { stringAt } from '../syntax/index.js';
import {
  baseName,
  closest,
  didYouMean,
  folderOf,
  joinPath,
  loadPicomatch,
  relativePath,
  stemOf,
  UserError,
  unique,
} from '../util/index.js';
import { withoutPrefix } from './names.js';
import { namedTargets, nearestTargets } from './nearest-targets.js';
import { projectPath } from './project-path.js';

const COMPONENT_KINDS: readonly string[] = ['agent', 'workflow', 'skill', 'step'];

/** A target as written, taken apart. `kind` is whatever stands before the colon, and absent for a path. */
export interface Selector {
  readonly kind: string | undefined;
  readonly name: string;
}

export function parseSelector(written: string): Selector {
  if (written === 'module') return { kind: 'module', name: '' };
  const [, kind, name = written] = /^([a-z][a-z-]+):\s*(.*)$/s.exec(written) ?? [];
  return { kind: kind === 'file' ? undefined : kind, name: name.normalize('NFC') };
}

export function isGlob(name: string): boolean {
  return /[*?]|\{.*,.*\}|\[.+\]/.test(name);
}

/**
 * What a target stands for: one thing, or for a glob one or more, in path order.
 * Refuses a target that is unknown or ambiguous.
 * @param module The plan's `module:`, which narrows a search by name.
 */
export function findTargets(project: Project, written: string, module?: string): Target[] {
  const { kind, name } = parseSelector(written);
  const labelled = kind === undefined && withKind(project, written, module);
  if (labelled) return findTargets(project, labelled, module);
  if (kind === undefined) return findPaths(project, name, module).map((path) => targetAt(project, path));
  const plugin = kind === 'module' ? pluginFolder(project, name) : undefined;
  if (plugin) return [plainTarget(project, plugin, 'folder')];
  if (kind === 'module') return findModules(project, name || module).map((found) => moduleTarget(project, found));
  if (kind === 'setting' || kind === 'key')
    throw new UserError(
      `A ${kind} is a target only of add, rename, remove and refs.`,
      'To change a value in it, `set` that in its module or its skill.',
    );
  if (!COMPONENT_KINDS.includes(kind)) {
    throw new UserError(
      `${kind}: is not a kind of target.`,
      didYouMean(kind, [...COMPONENT_KINDS, 'module', 'setting', 'key']) ??
        'Use agent:, workflow:, skill:, step:, module, or a path.',
    );
  }
  const among = (modules: readonly Module[]): Target[] =>
    modules.flatMap((each) => componentTargets(each, kind as ComponentKind));
  const preferred = matching(among(modulesCalled(project, module)), name);
  // `module:` only chooses between equal names, so a name may still be found in another module. A glob may not.
  const found = preferred.length > 0 || isGlob(name) ? preferred : matching(among(project.modules), name);
  if (found.length === 0) throw unknownTarget(project, written);
  if (found.length > 1 && !isGlob(name)) {
    throw new UserError(
      `${written} is ambiguous: it could be ${found.map((target) => target.file).join(' or ')}.`,
      'Say which with `module:`, or give its path as the target.',
    );
  }
  return found;
}

/** Adds the kind to a bare name, as in `agent:pm`. Undefined if the text is a path, or looks like one. */
function withKind(project: Project, name: string, module: string | undefined): string | undefined {
  if (name.startsWith('file:') || project.files.exists(projectPath(name))) return undefined;
  if (isGlob(name)) return globWithKind(project, name);
  const named = namedTargets(project).filter((target) =>
    [target.name, ownName(target)].includes(name.normalize('NFC')),
  );
  const inModule = named.filter((target) => modulesCalled(project, module).some((each) => each === target.module));
  const found = inModule.length > 0 ? inModule : named;
  // A skill is also an agent or a workflow, which is the more exact kind.
  const exact = found.filter(
    ({ kind, file }) => kind !== 'skill' || !found.some((other) => other.kind !== kind && other.file === file),
  );
  const labels = unique(exact.map(labelOf));
  if (labels.length > 1) throw new UserError(`${name} is ambiguous.`, `Write ${labels.join(' or ')}.`);
  const isPath = /\.\w+$/.test(name) || (name.includes('/') && project.files.isFolder(name.split('/')[0] as string));
  if (labels.length === 0 && !isPath && nearestTargets(project, name, undefined).length > 0)
    throw unknownTarget(project, name);
  return labels[0];
}

/** People call a plugin a module too, though its skills may be linted together with those of others. */
function pluginFolder(project: Project, name: string): string | undefined {
  if (project.modules.some((module) => module.name === name && module.manifest !== undefined)) return undefined;
  return pluginsIn(project).find(({ names, root }) => names.includes(name) && baseName(root) === name)?.root;
}

/** A pattern that fits no file may be one of names, as in `old-*`. */
function globWithKind(project: Project, glob: string): string | undefined {
  const fits = globMatcher(glob);
  if (project.files.paths.some(fits)) return undefined;
  const named = namedTargets(project).filter((target) => target.kind !== 'module' && fits(ownName(target)));
  const others = named.filter(({ file }) => !named.some((other) => other.kind === 'skill' && other.file === file));
  const kinds = unique(
    [...named.filter(({ kind }) => kind === 'skill'), ...others].map(({ kind }) => `${kind}:${glob}`),
  );
  if (kinds.length > 1) throw new UserError(`${glob} is ambiguous.`, `Write ${kinds.join(' or ')}.`);
  return kinds[0];
}

/** The files or the folder that a path or a glob stands for. */
export function findPaths(project: Project, written: string, module?: string): string[] {
  const path = projectPath(written);
  if (project.files.exists(path)) return [path];
  const matches = isGlob(path) ? project.files.paths.filter(globMatcher(path)) : [];
  if (matches.length > 0) return matches;
  const folders = isGlob(path) ? project.files.children(folderOf(path)).filter(globMatcher(path)) : [];
  if (folders.length > 0) return folders;
  const inModule = module === undefined ? [] : modulesCalled(project, module).map(({ root }) => `${root}/${path}`);
  const likely = [...inModule.filter((each) => project.files.exists(each)), ...project.files.named(baseName(path))];
  const guess = closest(path, project.files.paths, 3) ?? likely[0];
  throw new UserError(
    isGlob(path) ? `No file matches ${written}.` : `${written} does not exist.`,
    guess === undefined ? "A path starts at the project's root." : `Did you mean ${guess}?`,
  );
}

function globMatcher(glob: string): (name: string) => boolean {
  const matches = loadPicomatch()(glob, { dot: true });
  return (name) => matches(name);
}

function findModules(project: Project, name: string | undefined): Module[] {
  if (name === undefined || !isGlob(name)) return [theModule(project, name)];
  const matches = globMatcher(name);
  const found = project.modules.filter((module) => matches(module.name));
  if (found.length === 0) throw new UserError(`No module matches ${name}.`, 'Run `bmad-lint modules` to list them.');
  return found;
}

/** A component's own name wins over the other ways to spell it. */
function matching(targets: readonly Target[], name: string): Target[] {
  const fits = isGlob(name) ? globMatcher(name) : (candidate: string) => candidate === name;
  const byName = targets.filter((target) => fits(ownName(target)));
  const byOther = (): Target[] => targets.filter((target) => otherNames(target).some(fits));
  const found =
    [byName, byOther(), isGlob(name) ? [] : targets.filter((target) => shortNames(target).some(fits))].find(
      ({ length }) => length > 0,
    ) ?? [];
  return [...new Map(found.map((target) => [target.file, target])).values()];
}

function ownName(target: Target): string {
  return target.kind === 'step' ? `${target.workflow.name}/${target.name}` : target.name;
}

/** The name without the module's prefix or the step's number. `add` puts these on the name that it was given. */
function shortNames(target: Target): string[] {
  const words = target.kind === 'step' ? NUMBERED_STEP.exec(target.name)?.[4]?.slice(1) : undefined;
  const names = [ownName(target), ...(target.kind === 'step' && words ? [`${target.workflow.name}/${words}`] : [])];
  return names.flatMap((name) => [name, target.module ? withoutPrefix(target.module, name) : name]);
}

function otherNames(target: Target): string[] {
  const inModule = `${target.module?.name}/${ownName(target)}`;
  if (target.kind === 'workflow') return [inModule, folderName(target.workflow)];
  if (target.kind !== 'step') return [inModule, baseName(target.path)];
  const { workflow, file, name } = target;
  const inside = relativePath(workflow.folder ?? '', file);
  const spellings = [name, baseName(file), inside, inside.replace(/\.md$/, '')];
  return [
    inModule,
    name,
    ...[workflow.name, folderName(workflow)].flatMap((owner) => spellings.map((step) => `${owner}/${step}`)),
  ];
}

function folderName({ folder, file }: Workflow): string {
  return folder === undefined ? stemOf(file) : baseName(folder);
}

function unknownTarget(project: Project, written: string): UserError {
  const { kind, name } = parseSelector(written);
  const guesses = unique(nearestTargets(project, name, kind).map(kind === undefined ? ownName : labelOf));
  return new UserError(
    isGlob(name) ? `Nothing matches ${written}.` : `There is no ${written}.`,
    guesses.length > 0 ? `Did you mean ${guesses.join(' or ')}?` : 'Run `bmad-lint modules` to see what there is.',
  );
}

/** The one agent or workflow of this name. */
export function theComponent<Kind extends 'agent' | 'workflow'>(
  project: Project,
  kind: Kind,
  name: string,
  module?: string,
): Extract<Target, { kind: Kind }> {
  const [target, other] = findTargets(project, `${kind}:${name}`, module);
  if (target?.kind !== kind || other) throw new UserError(`${name} is not one ${kind}.`);
  return target as Extract<Target, { kind: Kind }>;
}

/** The modules with this path, code or name; all of them when none is given. Refuses a word that fits none. */
export function modulesCalled(project: Project, written: string | undefined): readonly Module[] {
  if (written === undefined) return project.modules;
  const path = joinPath('', written.normalize('NFC'));
  const title = ({ manifest }: Module): string | undefined =>
    manifest === undefined ? undefined : stringAt(project.documents.get(manifest)?.data, 'name');
  const tests: ((module: Module) => boolean)[] = [
    (module) => module.name === written,
    (module) => module.root === path,
    (module) => title(module)?.toLowerCase() === written.toLowerCase(),
    (module) => baseName(module.root) === written,
  ];
  const found = tests.map((test) => project.modules.filter(test)).find((modules) => modules.length > 0);
  if (found) return found;
  const names = project.modules.map((module) => module.name);
  throw new UserError(
    `There is no module ${written}.`,
    didYouMean(written, names) ?? `The modules are ${names.join(', ')}.`,
  );
}

/** The one module meant by a code, name or path, or the project's only one. */
export function theModule(project: Project, written: string | undefined): Module {
  const modules = modulesCalled(project, written);
  if (modules.length === 1) return modules[0] as Module;
  throw new UserError(
    `The module is ambiguous: it could be ${modules.map(({ name, root }) => `${name} (${root || '.'})`).join(', ')}.`,
    "Say which with `module:` and the module's code or path.",
  );
}
