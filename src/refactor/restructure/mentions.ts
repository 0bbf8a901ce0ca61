// Follows the mentions of a component's old name that are not resolved references.

import { isHistorical, TELLS_HISTORY } from '../../facts/index.js';
import { agentProfile, isFileList, MARKETPLACE, type Module, PLUGIN_MANIFEST } from '../../formats/index.js';
import { isCredit, type Project, skillNamesOf } from '../../project/index.js';
import {
  type Document,
  itemsAt,
  lineAround,
  nodeAt,
  type Span,
  spanAt,
  stringAt,
  walkData,
} from '../../syntax/index.js';
import { baseName, isWithin, joinPath } from '../../util/index.js';
import { withoutPrefix } from '../names.js';
import { followAnchors, mustNotChange } from './follow-paths.js';
import { stringSpan } from './relocate.js';
import { canReferTo, pathInside, type Rewrite } from './rewrite.js';
import { documentsWith, escaped, inAnyCase, isDistinctive, wordSpans } from './search.js';
import type { Unit } from './unit.js';

const DOCUMENTATION = /\.(?:mdx?|txt|html|rst|adoc)$/;
/**
 * An extension after a name, which makes it a file's name. `.user.toml` is excepted, since a skill's personal override
 * is always renamed with the skill.
 */
const EXTENSION = /^\.(?!user\.toml\b)\w/;
const KIND = /^(?:agent|workflow|skill|task)s?$/;
const NAMING_KEY = /^(?:name|id|code)$/;

/** Rewrites each use that can only mean the unit, and lists the others. */
export function followMentions(rewrite: Rewrite, unit: Unit, name: string, onlyLists: boolean): void {
  const { project } = rewrite;
  const { module } = unit;
  const components = project.modules.flatMap((each) =>
    [...each.allAgents, ...each.workflows]
      .filter(({ file }) => !unit.entries.includes(file))
      .map(({ name }) => ({ name, module: each })),
  );
  const namesakes = components.filter(
    (other) => other.name === unit.name && canReferTo(project, other.module.root, module),
  );
  const isShared = (reader: Module | undefined): boolean =>
    namesakes.some((other) => reader !== module || other.module === module);
  // Outputs are never named like an agent, so a folder with its name, such as its memory, is named after it.
  const isAgent = module.allAgents.some(({ file }) => file === unit.entries[0]);
  const foldersFollow = isAgent && !namesOtherFolder(rewrite, unit);
  const isProjectName = namesProject(project, unit);
  const isReference =
    !onlyLists &&
    unit.kind !== 'task' &&
    isDistinctive(unit.name) &&
    !isProjectName &&
    (isAgent || !namesOtherFile(rewrite, unit));
  // A link to a file that only shares the unit's name still works, but list it in case that file should be renamed too.
  const listsKeptPaths = isDistinctive(unit.name) && namesakes.length === 0;
  for (const document of rewrite.documents.filter(({ path }) => canReferTo(project, path, module))) {
    const reader = project.moduleOf(document.path);
    const isOpen = isOpenToRewriting(project, document, unit) && !isShared(reader);
    if (isOpen && reader)
      for (const span of namingFields(document, unit, isAgent)) rewrite.replace(document, span, name);
    if (!isProjectName) for (const span of entryNames(rewrite, document, unit)) rewrite.replace(document, span, name);
    // A trigger is what users type, and has a name of its own.
    const agent = reader?.agents.find(({ file }) => file === document.path);
    const triggers =
      (agent && agentProfile(agent, project.documents)?.menu?.triggers.filter(({ text }) => text === unit.name)) ?? [];
    for (const span of wordSpans(document.text, unit.name)) {
      const follows = isOpen && isReference && !spanAt(triggers, span.start);
      if (follows && standsAlone(project, document, span, unit, foldersFollow)) rewrite.replace(document, span, name);
      else rewrite.list(document, span, listsKeptPaths && /^\.\w/.test(document.text.slice(span.end, span.end + 2)));
    }
  }
  followAnchors(rewrite, [unit.name, name]);
  listOtherSpellings(rewrite, unit);
  if (isDistinctive(unit.name)) listLongerWords(rewrite, unit, name, new Set(components.map((other) => other.name)));
}

/** Whether the name is also the project's or a module's, as is common in a repository with one skill. */
function namesProject({ documents, modules }: Project, { name }: Unit): boolean {
  const lists = ['package.json', PLUGIN_MANIFEST, MARKETPLACE].map((file) => documents.get(file)?.data);
  const named = lists.flatMap((data) => [data, ...itemsAt(data, 'plugins')]);
  return modules.some((module) => module.name === name) || named.some((node) => stringAt(node, 'name') === name);
}

/**
 * Whether another file has the unit's name. If the workflow `sprint-status` writes `sprint-status.yaml`, the word in
 * prose may mean either. A name with the module's prefix can only mean the unit.
 */
function namesOtherFile(rewrite: Rewrite, { name, module }: Unit): boolean {
  const staysAsFile = (document: Document, { start, end }: Span): boolean =>
    EXTENSION.test(document.text.slice(end, end + 12)) && !rewrite.isClaimed(document, { start, end });
  const own = rewrite.documents.filter(({ path }) => rewrite.project.moduleOf(path) === module);
  return (
    withoutPrefix(module, name) === name &&
    own.some((document) => wordSpans(document.text, name).some((span) => staysAsFile(document, span)))
  );
}

function namesOtherFolder({ project, moves }: Rewrite, { name }: Unit): boolean {
  return project.files.paths.some((path) => `/${path}`.includes(`/${name}/`) && !moves.isMoved(path));
}

/** The module's own files and the documentation of its repository. An application's documents are its owner's. */
export function isOpenToRewriting(
  project: Project,
  { path, language }: Document,
  { module }: Pick<Unit, 'module'>,
): boolean {
  const reader = project.moduleOf(path);
  const inside = pathInside(project, path);
  if (mustNotChange(project, path, reader !== undefined) || isHistorical(inside) || isFileList(path)) return false;
  if (!reader) return !module.installed && DOCUMENTATION.test(path);
  return language !== 'json' || reader.componentFolderOf(path) !== undefined;
}

/**
 * The values of fields that are named for the unit's kind, as in `skill: NAME` or a list of `agents`. These mean the
 * unit even if its name is an ordinary word.
 */
function namingFields(document: Document, { kind, name, module }: Unit, isAgent: boolean): Span[] {
  const kinds = kind === 'skill' ? [kind, isAgent ? 'agent' : 'workflow'] : [kind];
  const spans: Span[] = [];
  walkData(document.isSound ? document.data : undefined, (node, path) => {
    const keys = path.filter((key) => typeof key === 'string');
    const key = NAMING_KEY.test(keys.at(-1) ?? '') && typeof path.at(-2) === 'number' ? keys.at(-2) : keys.at(-1);
    const isListed = keys.includes('menu') || document.path === module.manifest;
    if (isListed && stringAt(node) === name && kinds.includes(key?.replace(/s$/, '') ?? ''))
      spans.push(...stringSpan(node));
  });
  return spans;
}

/** The names in catalogue entries whose `path` was rewritten. Such an entry is the unit's, so its `id` changes too. */
function entryNames(rewrite: Rewrite, document: Document, { name }: Unit): Span[] {
  const spans: Span[] = [];
  walkData(document.isSound ? document.data : undefined, (node, path) => {
    if (node.type !== 'map' || typeof path.at(-1) !== 'number') return;
    const place = nodeAt(node, 'path');
    if (!place || rewrite.textAfter(document, place) === document.slice(place)) return;
    for (const { key, value } of node.entries)
      if (NAMING_KEY.test(key) && stringAt(value) === name) spans.push(...stringSpan(value));
  });
  return spans;
}

/**
 * Whether a mention means the unit. It does not in a file's name, a URL, or a path that leads elsewhere.
 * @param foldersFollow Whether a folder with this name is one that a run creates for the unit, and so is renamed too.
 */
function standsAlone(
  project: Project,
  document: Document,
  { start, end }: Span,
  { parts, module }: Unit,
  foldersFollow: boolean,
): boolean {
  const line = lineAround(document.text, start);
  const lead =
    /[^\s`'"(<[|,*]*$/.exec(document.slice({ start: Math.max(line.start, start - 300), end: start }))?.[0] ?? '';
  const after = document.slice({ start: end, end: line.end });
  if (TELLS_HISTORY.test(document.slice(line)) || /:\/\/|\w\.$/.test(lead) || EXTENSION.test(after)) return false;
  if (isCredit(document, start)) return false;
  // `other:name` is a skill of another plugin.
  const [, owner] = /^\/?([a-z][\w-]*):$/.exec(lead) ?? [];
  if (owner && !KIND.test(owner) && owner !== module.name && !skillNamesOf(project, module).isOwnPlugin(owner))
    return false;
  // `*name` is a trigger, as users type it.
  if (/(?<!\*)\*$/.test(document.slice({ start: line.start, end: start })) && !after.includes('*')) return false;
  // An anchor follows its heading.
  if (lead.endsWith('#') && document.text[start - lead.length - 1] === '(') return false;
  if (foldersFollow && after.startsWith('/') && !/\b(?:agents|skills)\/$/.test(lead)) return true;
  const inside = /^\/([\w./-]*\w)/.exec(after)?.[1];
  if (inside !== undefined) return !lead.includes('}') && project.files.exists(joinPath(parts[0], inside));
  // `name/` on its own is the unit's folder in a directory listing, and `/name` on its own is a command.
  if (after.startsWith('/'))
    return (
      !lead.includes('/') &&
      !/^\/\S*[{*<]/.test(after.replace(/^\/\*\*\s/, '')) &&
      baseName(parts[0]) === document.slice({ start, end })
    );
  return !/[^\s:]\/$/.test(lead);
}

/** The name in other letter case, and in the unit's title as separate words. An everyday word counts only in its own files. */
function listOtherSpellings(rewrite: Rewrite, { name, module, parts, entries }: Unit): void {
  const isRare = isDistinctive(name) || name !== name.toLowerCase();
  for (const document of rewrite.documents.filter(({ path }) => canReferTo(rewrite.project, path, module))) {
    if (!isRare && !parts.some((part) => isWithin(document.path, part))) continue;
    for (const { 0: word, index } of document.text.matchAll(inAnyCase(name)))
      if (word !== name) rewrite.list(document, { start: index, end: index + word.length });
  }
  const entry = rewrite.open(entries[0]);
  const title = entry?.outline().headings.find(({ level }) => level === 1);
  if (entry && title && inAnyCase(name, ' ').test(title.text)) rewrite.list(entry, title);
}

/** `old-name-report.md` or an older command such as `bmad-old-name` may be meant to follow. */
function listLongerWords(
  rewrite: Rewrite,
  { name, module }: Unit,
  newName: string,
  otherNames: ReadonlySet<string>,
): void {
  const pattern = new RegExp(`(?<![\\w-])(?:\\w+-+)*-*${escaped(name)}(?:-[\\w-]*)?(?![\\w-])`, 'g');
  for (const document of documentsWith(rewrite.context, [name], { inLongerWords: true })) {
    if (!canReferTo(rewrite.project, document.path, module)) continue;
    for (const { 0: word, index } of document.text.matchAll(pattern)) {
      const hasNewName = newName.includes(name) && `-${word}-`.includes(`-${newName}-`);
      if (!otherNames.has(word) && !hasNewName) rewrite.list(document, { start: index, end: index + word.length });
    }
  }
}
