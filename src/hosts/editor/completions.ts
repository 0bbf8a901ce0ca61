// What can be written at a place. The text there is half typed, so it is read from the line and not from references.

import { anchorsOf, structureOf } from '../../facts/index.js';
import { compiledPath, formatOf, type Module, modulesAround, type NameKind } from '../../formats/index.js';
import { locatePath, type Project, resolveName, type Source, sourceAt } from '../../project/index.js';
import { Document, lineAround, type Span, spliceText } from '../../syntax/index.js';
import { baseName, folderOf, joinPath, unique } from '../../util/index.js';
import { summaryOf } from './describe.js';
import { overrideKeysAt } from './overrides.js';
import { isPlan, planCompletionsAt } from './plans.js';
import { scopeOf, VARIABLE_OPENING, type Variable, variablesIn } from './variables.js';

/** The span is what it replaces. */
export interface Completion extends Span {
  readonly text: string;
  readonly kind: 'file' | 'folder' | 'name' | 'setting' | 'anchor' | 'key';
  readonly detail?: string | undefined;
}

export type Offer = Omit<Completion, keyof Span>;
/** Undefined when the text before the word is not of its kind. */
type Completer = (source: Source, before: string, word: Span) => readonly Offer[] | undefined;

/** How much of a line is looked at, which keeps the patterns quick on any line. */
const REACH = 400;
const WORD_SO_FAR = /[\p{L}\p{N}_.-]*$/u;
const VARIABLE_SO_FAR = new RegExp(String.raw`${VARIABLE_OPENING}(?<typed>[\w-]*)$`);
const FOLDER_SO_FAR = /(?:[\p{L}\p{N}_.{}$%-]+\/)+$/u;
const INSTALL_FOLDER_ALONE = /^(?:\{project-root\}\/)?_bmad\/$/;

export function completionsAt(project: Project, document: Document, offset: number): Completion[] {
  if (isPlan(document)) return planCompletionsAt(project, document, offset);
  const lineStart = Math.max(lineAround(document.text, offset).start, offset - REACH);
  const line = document.text.slice(lineStart, offset);
  const replacing = (typed: string, offers: readonly Offer[]): Completion[] =>
    // The first of several definitions is the one that holds.
    offers
      .filter(({ text }, at) => offers.findIndex((other) => other.text === text) === at)
      .map((offer) => ({ ...offer, start: offset - typed.length, end: offset }));
  const typed = WORD_SO_FAR.exec(line)?.[0] ?? '';
  const keys = overrideKeysAt(project, document, offset);
  if (keys) return replacing(typed, keys.map(asOffer('key')));
  const source = sourceAt(project, document.path);
  if (!source) return [];
  const variable = VARIABLE_SO_FAR.exec(line)?.groups;
  if (variable) return replacing(variable.typed ?? '', variablesIn(source, scopeOf(variable)).map(asOffer('setting')));
  const before = line.slice(0, line.length - typed.length);
  for (const complete of [anchors, paths, namesInField, namesInProse]) {
    const offers = complete(source, before, { start: offset - typed.length, end: offset });
    if (offers) return replacing(typed, offers);
  }
  return [];
}

function asOffer(kind: Offer['kind']): (variable: Variable) => Offer {
  return (variable) => ({ text: variable.name, kind, detail: summaryOf(variable) });
}

const anchors: Completer = (source, before) => {
  const path = /\]\(([^\s()#]*)#$/.exec(before)?.[1];
  if (path === undefined) return undefined;
  const target = path === '' ? source.document.path : found(source, path, true);
  const document = target === undefined ? undefined : source.project.documents.get(target);
  return document ? anchorsOf(document).map((text) => ({ text, kind: 'anchor' })) : [];
};

const paths: Completer = (source, before) => {
  const { project, module, document } = source;
  const written = FOLDER_SO_FAR.exec(before)?.[0] ?? (before.endsWith('](') ? '' : undefined);
  if (written === undefined) return undefined;
  if (written === '{project-root}/') return [{ text: '_bmad/', kind: 'folder' }];
  if (INSTALL_FOLDER_ALONE.test(written))
    return modulesAround(project, module).map(({ name, root }) => ({ text: `${name}/`, kind: 'folder', detail: root }));
  const isLink = before.endsWith(`](${written}`);
  const folder = found(source, written === '' ? './' : written, isLink);
  // `{root}/` and `.bmad-core/` can stand for several folders that the installer merges.
  const roots = written === '' ? [] : formatOf(module).references.roots(project, module);
  const below = written.replace(/^[^/]*\//, '');
  const folders = unique([folder ?? [], roots.map((root) => joinPath(root, below))].flat());
  return folders
    .flatMap((each) => project.files.children(each))
    .filter((path) => path !== document.path)
    .flatMap((path): Offer[] => {
      const isFolder = project.files.isFolder(path);
      // An agent's source is compiled to Markdown, and that is the file which a run finds.
      const name = written.includes('_bmad/') ? compiledPath(baseName(path)) : baseName(path);
      const text = (isLink ? name.replaceAll(' ', '%20') : name) + (isFolder ? '/' : '');
      const leadsThere = folderOf(path) === folder || found(source, written + text, isLink) === path;
      return leadsThere ? [{ text, kind: isFolder ? 'folder' : 'file' }] : [];
    });
};

/** The field may be empty still, or lack its closing quote, so it is read as it would be with a word in it. */
const namesInField: Completer = (source, _, word) => {
  const { module, document } = source;
  for (const text of ['x', 'x"', "x'"]) {
    const filled = new Document(document.path, spliceText(document.text, [{ ...word, text }]), document.bytes);
    const field = structureOf(filled).fields.find(({ start, end }) => start <= word.start && word.start < end);
    const use = field && formatOf(module).references.nameIn(module, filled, field);
    if (use) return names(source, use.names, field.key);
  }
  return undefined;
};

const namesInProse: Completer = (source, before) => {
  const opensCode = before.endsWith('`') && before.split('`').length % 2 === 0;
  const isCall = opensCode || /(?:\bskill:|(?:^|[\s`(])\/)$/.test(before);
  return isCall && formatOf(source.module).references.hasSkills ? names(source, 'skill', undefined) : undefined;
};

/** Only those that would resolve from here. */
function names(source: Source, kind: NameKind, field: string | undefined): Offer[] {
  const { project, module } = source;
  return unique(modulesAround(project, module).flatMap((each) => namesIn(each, kind))).flatMap((text): Offer[] => {
    const resolution = resolveName(source, { text, names: kind, field });
    return resolution.status === 'found' ? [{ text, kind: 'name', detail: resolution.target }] : [];
  });
}

function namesIn(module: Module, kind: NameKind): string[] {
  if (kind === 'resource') return module.files.map(baseName);
  return module[`${kind}s`].map(({ name }) => name);
}

function found(source: Source, path: string, isLink: boolean): string | undefined {
  const { resolution } = locatePath(source, path, isLink);
  return resolution.status === 'found' && resolution.flaw === undefined ? resolution.target : undefined;
}
