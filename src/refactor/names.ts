// What a component or a file may be called.

import type { Module, ProjectView } from '../formats/index.js';
import type { Project } from '../project/index.js';
import type { ChangeSet, FileIndex } from '../tree/index.js';
import {
  baseName,
  caseClash,
  clashMessage,
  extensionOf,
  folderOf,
  groupBy,
  isWithin,
  joinPath,
  memoize,
  memoizeWeak,
  sameInAnyCase,
  UserError,
  whyNotPortable,
} from '../util/index.js';
import { projectPath } from './project-path.js';
import type { Unit } from './restructure/unit.js';

/** The fewest skills that make a prefix a convention. Two or three names may start alike by chance. */
const FEWEST_FOR_CONVENTION = 4;
const NAME = /^[\p{L}\d](?:[\p{L}\p{M}\d_-]{0,99})$/u;
const SKILL_NAME = /^(?=.{1,64}$)[a-z\d]+(?:-[a-z\d]+)*$/;
/** Windows cannot check out a file with one of these names. */
const DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)$/i;
/** A name becomes a file's name and a word in other files, so it is refused unless it is safe as both. */
export function checkName(name: string, isSkill: boolean = false): void {
  if (DEVICE.test(name)) throw new UserError(`${name} cannot name a file on Windows.`, 'Choose another name.');
  if ((isSkill ? SKILL_NAME : NAME).test(name)) return;
  throw new UserError(
    `${JSON.stringify(name)} cannot be a name.`,
    isSkill
      ? `A skill's name is up to 64 lower-case letters, digits and hyphens, such as ${slugOf(name)}.`
      : `Use up to 100 letters, digits and hyphens, such as ${slugOf(name)}. Free text goes in \`title\`.`,
  );
}

/** Skills share one namespace across modules. Letter case does not tell names apart on every disk. */
export function refuseTakenName(
  project: ProjectView,
  module: Module,
  kind: 'agent' | 'workflow' | 'skill',
  name: string,
  isSkill: boolean,
  ownFile?: string,
): void {
  const skills = project.modules
    .filter(({ install }) => isSkill && install?.folder === module.install?.folder)
    .flatMap((each) => each.skills);
  const holder = [...module[`${kind}s`], ...skills].find(
    (each) => each.file !== ownFile && each.name.toLowerCase() === name.toLowerCase(),
  );
  if (holder) throw new UserError(`The name ${name} is taken by ${holder.file}.`, 'Choose another name.');
}

export function refuseTakenPath({ files }: ProjectView, path: string): void {
  const wanted = baseName(path).toLowerCase();
  const holder = files.children(folderOf(path)).find((each) => baseName(each).toLowerCase() === wanted);
  if (holder !== undefined) throw new UserError(`${holder} already exists.`, 'Choose another name.');
}

/** Lower-case ASCII words joined by hyphens. Accents are dropped. */
export function kebab(text: string): string {
  return text
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '-')
    .replace(/^-|-$/g, '');
}

/** In the kebab case of BMAD's triggers, which is ASCII only. */
export function slugOf(text: string): string {
  return (
    kebab(text)
      .match(/[a-z\d]{1,20}/g)
      ?.slice(0, 5)
      .join('-') ?? 'item'
  );
}

const COMPONENT_NAME = /^[\p{L}\d][\p{L}\p{M}\d_-]*(?:\.[\p{L}\d][\p{L}\p{M}\d_-]*)*$/u;
/** What YAML would not read back as the same string. */
const NOT_A_STRING = /^(?:true|false|null|[\d._]+(?:e-?\d+)?|0[xo][\da-f]+)$/i;
/** These would end a path, or the quotes, link or cell around it, or Windows has no such file. */
const UNFIT_FOR_FILE = /[<>:"|?*'`#,;&$%{}()[\]]|^[\s-]|[\s.]$|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;
const EXTENSION = /(?:\.agent)?\.(?:md|ya?ml|xml)$/;

/** The last segment of `to`. A whole path is accepted if it stays in the same folder. */
export function newFileName(to: string, path: string): string {
  const written = projectPath(to);
  if (written.includes('/') && folderOf(written) !== folderOf(path)) {
    throw new UserError(
      `${to} is in another folder, and a name is needed here.`,
      'Use `move` to put it in another folder.',
    );
  }
  const name = baseName(written);
  refuseUnfit(name, to);
  return name;
}

export function refuseUnfit(name: string, written: string = name): void {
  if (name !== '' && !UNFIT_FOR_FILE.test(name)) return;
  throw new UserError(`"${written}" cannot be the name of a file or folder.`, 'Use letters, digits, dots and hyphens.');
}

/** Checks the names of the folders on this path that do not exist yet. */
export function refuseUnfitFolders({ files }: Project, folder: string): void {
  for (let rest = folder; rest !== '' && !files.exists(rest); rest = folderOf(rest)) refuseUnfit(baseName(rest));
}

/** Where a file is after a rename, whose new name may leave the extension out. */
export function renamedFile(to: string, file: string): string {
  const name = newFileName(to, file);
  const hasExtension = /\.[a-z][a-z\d]{0,9}$/i.test(name) && !/\.v\d+$/i.test(name);
  return joinPath(folderOf(file), hasExtension ? name : name + file.slice(file.length - extensionOf(file).length));
}

export function newComponentName(to: string, path: string): string {
  const name = newFileName(to, path).replace(EXTENSION, '');
  if (COMPONENT_NAME.test(name) && !NOT_A_STRING.test(name)) return name;
  throw new UserError(`"${to}" cannot be a name.`, 'Use words joined by hyphens, such as plan-trip.');
}

export function refuseNewName(
  project: Project,
  { kind, entries, module }: Unit,
  name: string,
  home: Module = module,
): void {
  if (kind !== 'task') refuseTakenName(project, home, kind, name, kind === 'skill', entries[0]);
}

/** The leading words, such as `gds-` or `gds-agent-`, that at least three in four of the names have. */
function prefixOf(names: readonly string[]): string {
  const starts = names.flatMap((name) => [...name.matchAll(/-/g)].map(({ index }) => name.slice(0, index + 1)));
  const shared = [...groupBy(starts, (start) => start)].filter(
    ([, all]) => all.length >= Math.max(2, names.length * 0.75),
  );
  return shared.map(([start]) => start).reduce((a, b) => (b.length > a.length ? b : a), '');
}

/** What the names of a module's agent skills, or of its other skills, start with. */
const prefixesOf = memoizeWeak(({ skills, agents }: Module): { any: string; agent: string } => {
  const any = /^[^-]*-/.exec(prefixOf(skills.map(({ name }) => name)))?.[0] ?? '';
  const ofAgents = prefixOf(agents.flatMap(({ skill }) => skill?.name ?? []));
  return { any, agent: /^[^-]*-agent-/.exec(ofAgents)?.[0] ?? any };
});

/** A new skill's name as its peers would have it. One that has the module's prefix, or BMAD's, is left alone. */
export function withPrefix(module: Module, kind: 'agent' | 'workflow', name: string): string {
  const { any, agent } = prefixesOf(module);
  const isConvention = module.skills.filter((skill) => skill.name.startsWith(any)).length >= FEWEST_FOR_CONVENTION;
  if (!isConvention || name.startsWith(any) || name.startsWith('bmad-')) return name;
  return (kind === 'agent' && !name.startsWith('agent-') ? agent : any) + name;
}

export function withoutPrefix(module: Module, name: string): string {
  const { any, agent } = prefixesOf(module);
  return name.slice([agent, any, 'bmad-'].find((prefix) => prefix !== '' && name.startsWith(prefix))?.length);
}

/** The first new path that Windows or macOS cannot hold. A name that a moved or copied file had before is not new. */
export function findUnportablePath(
  changes: ChangeSet,
  before: FileIndex,
  after: FileIndex,
): { readonly path: string; readonly message: string } | undefined {
  const childrenOf = memoize((folder: string) => after.children(folder));
  const clashAt = memoize((place: string) => caseClash(place, (each) => each === place, childrenOf));
  for (const { path, origin } of changes.filter((change) => change.after)) {
    const names = path.split('/');
    for (const [index, name] of names.entries()) {
      const place = names.slice(0, index + 1).join('/');
      if (before.exists(place)) continue;
      const cause = origin?.split('/').includes(name) ? undefined : whyNotPortable(name);
      if (cause) return { path, message: `"${name}" cannot be the name of a file or folder: ${cause}.` };
      const clash = clashAt(place);
      if (clash && !clashedBefore([place, clash.twin], changes)) return { path, message: clashMessage(clash) };
    }
  }
  return undefined;
}

function clashedBefore(places: readonly [string, string], changes: ChangeSet): boolean {
  const [one, other] = places.map((place) => {
    const moved = changes.find(({ path, origin }) => origin !== undefined && isWithin(path, place));
    return moved?.origin?.slice(0, moved.origin.length - (moved.path.length - place.length));
  });
  return one !== undefined && other !== undefined && one !== other && sameInAnyCase(one, other);
}
