// The keys that a file in `_bmad/custom/` can override. It may not parse while it is typed, so it is read by lines.
import { CENTRAL_SETTINGS, centralSettingsOf, overridesOf } from '../../formats/index.js';
import type { Project } from '../../project/index.js';
import { type DataNode, type Document, lineAround, nodeAt, type Span } from '../../syntax/index.js';
import { unique } from '../../util/index.js';
import { keysOf, type Variable } from './variables.js';

const HEADER = /^[ \t]*\[\[?[ \t]*([\w.-]+)[ \t]*\]/gm;
const KEY = /^[ \t]*([\w.-]+)[ \t]*=/gm;

/** What can be written at a place where a key or a table's name stands. Undefined anywhere else. */
export function overrideKeysAt(project: Project, document: Document, offset: number): Variable[] | undefined {
  const defaults = defaultsFor(project, document);
  if (!defaults) return undefined;
  const line = lineAround(document.text, offset);
  const typed = document.text.slice(line.start, offset).trimStart();
  if (/^\[\[?[\w.-]*$/.test(typed))
    return tablesIn(defaults, defaults.data, '').filter(({ value }) => isList(value) === typed.startsWith('[['));
  if (!/^[\w-]*$/.test(typed)) return undefined;
  const table = tableAround(document, line.start);
  const written = [...document.slice(table).matchAll(KEY)]
    .filter(({ index }) => table.start + index !== line.start)
    .map(([, key]) => key);
  return keysIn(defaults, table.path).filter(({ name, value }) => value?.type !== 'map' && !written.includes(name));
}

/** The default that the key or the table's name at a place overrides. */
export function overriddenKeyAt(
  project: Project,
  document: Document,
  offset: number,
): (Span & { readonly variable: Variable }) | undefined {
  const defaults = defaultsFor(project, document);
  if (!defaults) return undefined;
  const line = lineAround(document.text, offset);
  const [[key], [header]] = [document.slice(line).matchAll(KEY), document.slice(line).matchAll(HEADER)];
  const [whole = '', name] = key ?? header ?? [];
  if (!name) return undefined;
  const start = line.start + whole.indexOf(name);
  const path = [...(key ? tableAround(document, line.start).path : []), ...name.split('.')];
  const found = keysIn(defaults, path.slice(0, -1)).find((each) => each.name === path.at(-1));
  if (!found || offset > start + name.length) return undefined;
  const isInItem = isList(nodeAt(defaults.data, ...path.slice(0, -1)));
  const notes = [commentAbove(defaults, found.place?.start ?? 0), isInItem ? undefined : effectOn(found.value)];
  // One item's value says nothing about another's, and a table's is too long to read.
  const value = isInItem || header ? undefined : found.value;
  return { start, end: start + name.length, variable: { ...found, value, notes } };
}

/** How BMAD merges an override into this default. */
function effectOn(value: DataNode): string {
  if (value.type === 'scalar') return 'Your value replaces this one.';
  if (value.type === 'map') return 'Your keys are merged into this table.';
  const key = ['code', 'id'].find((name) => value.items.length > 0 && value.items.every((item) => nodeAt(item, name)));
  return key
    ? `An item replaces the whole one that has the same ${key}. Other items are added.`
    : 'Your items are added to these, and none can be removed.';
}

/** Authors explain a key in the comment above it, often with a blank line between. */
function commentAbove({ text }: Document, offset: number): string {
  const lines = text.slice(0, lineAround(text, offset).start).trimEnd().split('\n');
  const comment = lines.slice(lines.findLastIndex((line) => !line.startsWith('#')) + 1);
  return comment.map((line) => line.replace(/^#+ */, '')).join(' ');
}

function defaultsFor(project: Project, document: Document): Document | undefined {
  if (document.language !== 'toml') return undefined;
  const override = unique(project.modules.flatMap(({ install }) => install ?? []))
    .flatMap((install) => overridesOf(project, install))
    .find((each) => each.document.path === document.path);
  if (override?.name !== CENTRAL_SETTINGS) return override?.defaults;
  return project.documents.get(centralSettingsOf(override.install));
}

function tableAround({ text }: Document, offset: number): Span & { readonly path: readonly string[] } {
  const headers = [...text.matchAll(HEADER)];
  const own = headers.findLast(({ index }) => index < offset);
  const end = headers.find(({ index }) => index > offset)?.index ?? text.length;
  return { start: own?.index ?? 0, end, path: own?.[1]?.split('.') ?? [] };
}

/** A list of tables takes the keys of any of its items. */
function keysIn(defaults: Document, path: readonly string[]): (Variable & { readonly value: DataNode })[] {
  const node = nodeAt(defaults.data, ...path);
  return (node?.type === 'list' ? node.items : [node]).flatMap((table) => keysOf(defaults, table));
}

function tablesIn(defaults: Document, node: DataNode | undefined, prefix: string): (Variable & { value: DataNode })[] {
  return keysOf(defaults, node)
    .filter(({ value }) => value.type === 'map' || (value.type === 'list' && value.items[0]?.type === 'map'))
    .flatMap(({ name, value }) => [{ name: prefix + name, value }, ...tablesIn(defaults, value, `${prefix}${name}.`)]);
}

const isList = (node: DataNode | undefined): boolean => node?.type === 'list';
