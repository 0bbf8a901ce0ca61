// Finds what each path and command in an old file refers to, before the new locations are known.

import { isBinding, isHistorical, pathCandidatesIn } from '../../facts/index.js';
import {
  editingOf,
  INSTALLED_PATH,
  installerSpans,
  isEngine,
  isProjectFile,
  isReadme,
  isRetiredManifest,
  MODULE_SETTINGS,
  type Module,
  OWN_FOLDER_LINE,
  officialSkillAt,
  type Remark,
  remarkAt,
  sourcePath,
} from '../../formats/index.js';
import { definitionOf, graphOf, type Origin, type Project, type Reference, sourceAt } from '../../project/index.js';
import { type Document, entriesAt, type Span, stringAt } from '../../syntax/index.js';
import { baseName, folderOf, isWithin, joinPath, memoize, nearest, relativePath, unique } from '../../util/index.js';
import { declaredCode } from './code.js';
import type { NewSkill } from './skills.js';

export type Link = Span & { readonly text: string } & (
    | { readonly to: 'file'; readonly target: string; readonly origin?: Origin | undefined }
    | { readonly to: 'memory'; readonly owner: NewSkill }
    | { readonly to: 'skill' | 'command'; readonly name: string }
    | { readonly to: 'engine' }
    | { readonly to: 'settings'; readonly code?: string }
    | { readonly to: 'project' }
  );

export interface FileLinks {
  readonly links: readonly Link[];
  readonly remarks: readonly Remark[];
}

const SETTINGS_FILE = /^config(?:\.user)?\.(?:ya?ml|toml)$/;
const FROM_VARIABLE = /\{([\w-]+)\}((?:\/[\w.-]*\w)*)/g;
const ROOTED_PATH = /(?<![\w./:}-])(?:\{project-root\}|~)?(?:\/[\w.-]*\w){3,}/g;
/** A menu item's target that is a bare name, or a path from the module's folder. */
const BARE_TARGET = /(?<=^[ \t-]*(?:workflow|exec|task): *["']?)\w[\w./-]*(?=["']?[ \t]*$)/gm;

export function linkFinder(project: Project, module: Module, skills: readonly NewSkill[]): (file: string) => FileLinks {
  const commands = new Map(
    skills.flatMap(({ kind, oldName, name }) =>
      editingOf(module)
        .commands(kind, oldName, module.name)
        .map((command) => [command, name]),
    ),
  );
  const sidecars = new Map(
    skills.flatMap((skill) => (skill.agent?.sidecar ? [[baseName(skill.agent.sidecar), skill]] : [])),
  );
  const roots = rootVariables(project, module, skills);
  const settings = new Map([...roots.map((name) => [name, module.root] as const), ...folderSettings(project, module)]);
  const inModule = (path: string): string | undefined => sourceOf(project, path);

  return memoize((file: string): FileLinks => {
    const document = project.documents.get(file);
    if (!document) return { links: [], remarks: [] };
    const { text } = document;
    const links: Link[] = [];
    const remarks: Remark[] = [];
    const claimed: Span[] = installerSpans(document);
    const claim = (span: Span): boolean =>
      !claimed.some(({ start, end }) => start < span.end && span.start < end) && claimed.push(span) > 0;
    const add = (link: Link): unknown => claim(link) && links.push(link);
    const tell = (span: Span, message: string): unknown =>
      claim(span) && remarks.push({ ...remarkAt(document, span, message), quote: document.slice(span) });
    const references = graphOf(project)
      .from(file)
      .filter(({ notation }) => notation === 'path');
    const isDead = ({ resolution }: Reference): boolean => resolution.status === 'missing';

    for (const match of sidecars.size > 0
      ? text.matchAll(/(?<![\w{}./-])([\w{}./-]*\/)?([\w-]+-sidecar)(?![\w-])/g)
      : []) {
      const owner = sidecars.get(match[2] ?? '');
      const span = spanOf(match);
      if (owner && (match[1] || text[span.end] === '/')) add({ ...span, to: 'memory', owner });
    }
    for (const match of text.matchAll(INSTALLED_PATH)) {
      const span = spanOf(match);
      const [code = '', inside] = [match[1], match[2]?.slice(1) ?? ''];
      const name = officialSkillAt(code, inside);
      // Early releases were installed in another folder than `_bmad`.
      if (inside === MODULE_SETTINGS && !span.text.includes('_bmad/'))
        add({ ...span, to: 'settings', ...(code !== module.name && { code }) });
      if (isOwnPath(project, module, match)) continue;
      if (isEngine(code, inside)) add({ ...span, to: 'engine' });
      else if (name !== undefined && text[span.end] !== '/') add({ ...span, to: 'skill', name });
      else if (isRetiredManifest(code, inside))
        tell(
          span,
          `${span.text} is no longer written. Agents are listed in _bmad/config.toml, and skills in _bmad/_config/skill-manifest.csv.`,
        );
      else if (/^(?:workflows|tasks|agents|data|templates)\//.test(inside) && !code.startsWith('_'))
        tell(
          span,
          `${span.text} is in another module, which now installs only skills. Call one of them by name, or copy the file.`,
        );
    }
    const home = module.componentFolderOf(file);
    // A model reads the variable without its braces too.
    for (const match of home === undefined ? [] : text.matchAll(/(?<![\w{./-])installed_path((?:\/[\w.-]*\w)+)/g)) {
      const target = inModule(joinPath(home ?? '', match[1] ?? ''));
      if (target !== undefined) add({ ...spanOf(match), to: 'file', target });
    }
    for (const reference of references) {
      const { start, end, text, resolution } = reference;
      const origin = reference.notation === 'path' ? reference.origin : undefined;
      // Even a path that nothing read is listed if it leads into the old install, since it is left in a skill.
      const isLeftOver =
        origin?.base === 'install' && reference.excuses.every((excuse) => excuse === 'not-run' || excuse === 'unused');
      if (isDead(reference) && (isLeftOver || (isBinding(reference) && reference.excuses.length === 0)))
        tell(reference, `${text} led nowhere before the migration, and is left as it was.`);
      if (/^[./]+$/.test(text) && reference.field === undefined) continue;
      if (resolution.status !== 'found' || !isWithin(resolution.target, module.root)) continue;
      const isSettings = [module.manifest, joinPath(module.root, MODULE_SETTINGS)].includes(resolution.target);
      // A bare `README.md` or `package.json` in a prompt is the user's, though the module has one too.
      const isCommon = isDocumentation(resolution.target) || (origin?.base === 'module' && isProjectFile(text));
      const isNamesake = isCommon && !text.includes('/') && folderOf(file) !== folderOf(resolution.target);
      // A skill that was there already is called, since a copy of its SKILL.md would lack its other files.
      const called = module.skills.find((skill) => skill.file === resolution.target && !isWithin(file, skill.folder));
      if (isNamesake || (isSettings && project.moduleOf(file) === module)) claim(reference);
      else if (called && !document.text.endsWith('](', start))
        add({ start, end, text, to: 'skill', name: called.name });
      else add({ start, end, text, to: 'file', target: resolution.target, origin });
    }
    // The linter passes over paths with a placeholder, and those that start at a setting.
    const rest = [
      ...[...text.matchAll(INSTALLED_PATH)].flatMap((match) =>
        isOwnPath(project, module, match) ? [{ match, base: module.root, inside: match[2] ?? '' }] : [],
      ),
      ...[...text.matchAll(FROM_VARIABLE)].flatMap((match) => {
        const base = settings.get(match[1] ?? '');
        return base === undefined ? [] : [{ match, base, inside: match[2] ?? '' }];
      }),
    ];
    for (const { match, base, inside } of rest) {
      const span = spanOf(match);
      if (inside === `/${MODULE_SETTINGS}` && roots.includes(match[1] ?? '')) add({ ...span, to: 'settings' });
      if (SETTINGS_FILE.test(inside.slice(1)) || references.some((one) => isDead(one) && one.start === span.start))
        continue;
      const wanted = joinPath(base, inside);
      const isOpen = /^[/.-]?[{[<*$]/.test(text.slice(span.end, span.end + 2));
      const target = isOpen ? nearest(wanted, inModule) : inModule(wanted);
      if (target === undefined || (target === module.root && inside !== ''))
        tell(span, `${span.text} is not in the module, and is left as it was.`);
      else add({ ...span, end: span.end - (isOpen ? wanted.length - target.length : 0), to: 'file', target });
    }
    // Whatever folder the module's own installer chose, `installed_path` is the workflow's.
    for (const match of text.matchAll(OWN_FOLDER_LINE)) {
      const [[start, end], path] = [match.indices?.[1] ?? [0, 0], match[1] ?? ''];
      if (home !== undefined && path.endsWith(`/${relativePath(module.root, home)}`))
        add({ start, end, text: path, to: 'file', target: home });
    }
    // The module's own installer put its settings in a folder beside `_bmad`.
    for (const match of text.matchAll(/\{project-root\}\/[._]([\w-]+)\/config\.yaml\b/g))
      if (match[1] === module.name) add({ ...spanOf(match), to: 'settings' });
    for (const match of skills.some(({ agent }) => agent?.file === file) ? text.matchAll(BARE_TARGET) : []) {
      const target = [match[0], `workflows/${match[0]}`, `tasks/${match[0]}.md`, `tasks/${match[0]}.xml`]
        .map((path) => joinPath(module.root, path))
        .find((path) => project.files.isFile(path) || skills.some((skill) => skill.home === path));
      if (target !== undefined) add({ ...spanOf(match), to: 'file', target });
    }
    // A command was run from the user's project. In a skill, `scripts/` would be the skill's own folder.
    for (const path of module.roleOf(file) === 'prompt' ? pathCandidatesIn(document) : []) {
      const { start, end, holder } = path;
      if (holder !== 'command' || !/^(?:\.\/)?scripts\//.test(path.text)) continue;
      const isOwn = [folderOf(file), home ?? module.root].some((base) => inModule(joinPath(base, path.text)));
      if (isOwn || !add({ start, end, text: path.text, to: 'project' })) continue;
      const message = `${path.text} is not in the module, so it now starts at {project-root}. If you ship it, move it into the skill.`;
      remarks.push({ ...remarkAt(document, path, message), quote: baseName(path.text) });
    }
    // A path into a copy of the module. Any file there but an entry may be the user's own, and only the author knows.
    for (const match of text.matchAll(ROOTED_PATH)) {
      const names = match[0].split('/');
      const at = names.findLastIndex((name) => name.endsWith(module.name));
      const target = joinPath(module.root, names.slice(at + 1).join('/'));
      if (at < 0 || at > names.length - 3 || !project.files.isFile(target)) continue;
      const message = `${match[0]} is left as it was. If it means ${target}, put that file in the skill and name it from {skill-root}.`;
      if (skills.some(({ entries }) => entries.includes(target))) add({ ...spanOf(match), to: 'file', target });
      else tell(spanOf(match), message);
    }
    for (const match of text.matchAll(/(?<![\w:.-])bmad[-:][\w:-]*\w/g)) {
      const name = commands.get(match[0]);
      if (name !== undefined) add({ ...spanOf(match), to: 'command', name });
    }
    return { links, remarks };
  });
}

function sourceOf({ files }: Project, path: string): string | undefined {
  return [path, sourcePath(path)].find((each) => files.exists(each));
}

/** A module with no code is copied by hand, often into another module's folder, which its own paths then name. */
function isOwnPath(project: Project, module: Module, [, code = '', inside = '']: RegExpExecArray): boolean {
  if (code === module.name) return true;
  if (declaredCode(project, module) !== undefined || /^(?:_|core$)/.test(code)) return false;
  return inside.lastIndexOf('/') > 0 && sourceOf(project, joinPath(module.root, inside)) !== undefined;
}

/** The other modules in whose folders the module's paths placed its own files. */
export function borrowedCodes(project: Project, module: Module): string[] {
  const codes = module.sources.flatMap((file) =>
    [...(project.documents.get(file)?.text ?? '').matchAll(INSTALLED_PATH)].flatMap((match) =>
      isOwnPath(project, module, match) ? [match[1] ?? ''] : [],
    ),
  );
  return unique(codes).filter((code) => code !== module.name);
}

export function isDocumentation(file: string): boolean {
  return isReadme(file) || isHistorical(baseName(file));
}

function spanOf(match: RegExpExecArray): Span & { text: string } {
  return { start: match.index, end: match.index + match[0].length, text: match[0] };
}

/** A module with an installer of its own has its own variable for its folder. The paths to its entries show which. */
export function rootVariables(project: Project, module: Module, skills: readonly NewSkill[]): string[] {
  const entries = new Set(skills.flatMap(({ entries }) => entries.map((file) => relativePath(module.root, file))));
  const names = module.sources.flatMap((file) =>
    [...(project.documents.get(file)?.text ?? '').matchAll(FROM_VARIABLE)].flatMap(([, name = '', path = '']) =>
      path.lastIndexOf('/') > 0 && entries.has(path.slice(1)) && !isDefined(project, file, name) ? [name] : [],
    ),
  );
  return unique(names).filter((name) => !/^project[-_]root$/.test(name));
}

function isDefined(project: Project, file: string, name: string): boolean {
  const source = sourceAt(project, file);
  return source !== undefined && definitionOf(source, name) !== undefined;
}

/** The settings whose value is a folder or a file of the module itself. */
function folderSettings(project: Project, module: Module): Map<string, string> {
  const documents = [joinPath(module.root, MODULE_SETTINGS), module.manifest ?? ''].filter((file) =>
    project.files.isFile(file),
  );
  const entries = documents.flatMap((file) => entriesAt((project.documents.get(file) as Document | undefined)?.data));
  return new Map(
    entries.flatMap(({ key, value }) => {
      const written =
        stringAt(value) ??
        (stringAt(value, 'result') ?? '{value}').replace('{value}', stringAt(value, 'default') ?? '');
      const inside = written.split(`bmad/${module.name}/`)[1];
      const path = joinPath(module.root, inside ?? '');
      return inside && project.files.exists(path) ? [[key, path]] : [];
    }),
  );
}
