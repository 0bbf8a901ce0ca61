// Helps to write an edit plan in any editor: what its schema allows at a place, and the targets that the project has.
import { labelOf, type Project } from '../../project/index.js';
import {
  COMMON_FIELDS,
  type Field,
  type Fields,
  namedTargets,
  OPERATIONS,
  type OperationDefinition,
  PLAN_FIELDS,
  parseSelector,
} from '../../refactor/index.js';
import { surfacesOf } from '../../surface/index.js';
import {
  type DataNode,
  type Document,
  entriesAt,
  type KeyPath,
  lineAround,
  nodeAt,
  parseYaml,
  type Span,
  spliceText,
  stringAt,
  walkData,
} from '../../syntax/index.js';
import { unique } from '../../util/index.js';
import type { Completion, Offer } from './completions.js';

/** An entry of one of a plan's maps. */
interface Entry {
  readonly root: DataNode | undefined;
  /** Of the map. */
  readonly path: KeyPath;
  readonly key: string;
  readonly span: Span;
  readonly isKey: boolean;
}

const DEFINITIONS: readonly OperationDefinition[] = Object.values(OPERATIONS);
const VALUE_SO_FAR = /[\w"]: +["']?([^\s"',{}]*)$/;
const KEY_SO_FAR = /^[ -]*([\w-]*)$/;

/** It may not parse while it is typed, so its keys are looked for in the text. */
export function isPlan({ path, language, text }: Document): boolean {
  if (language !== 'yaml' && language !== 'json') return false;
  const hasKey = (key: string): boolean => new RegExp(`[\\s{,]"?${key}"?:`).test(text);
  const operations = language === 'yaml' ? /^operations:/m : /"operations":/;
  return /\.plan\.\w+$/.test(path) || (operations.test(text) && hasKey('op') && hasKey('target'));
}

export function planCompletionsAt(project: Project, { text, language }: Document, offset: number): Completion[] {
  const line = lineAround(text, offset);
  const before = text.slice(line.start, offset);
  const value = VALUE_SO_FAR.exec(before)?.[1];
  const typed = value ?? KEY_SO_FAR.exec(before)?.[1];
  if (typed === undefined) return [];
  const word = { start: offset - typed.length, end: offset };
  // The entry is read as it would be with a word in it, and with its colon or its closing quote.
  const fillers = value === undefined ? [offset === line.end ? 'x: x' : 'x'] : ['x', 'x"', "x'"];
  const entry = fillers
    .map((filler) => entryAt(spliceText(text, [{ ...word, text: filler }]), word.start))
    .find((found) => found?.isKey === (value === undefined));
  if (!entry) return [];
  if (entry.key === 'target' && isOperation(entry.path))
    return targetsFor(project, typed).map((offer) => ({ ...offer, ...word }));
  // Editors have their own support for a JSON file's schema.
  if (language === 'json') return [];
  return (entry.isKey ? keysFor(entry) : valuesFor(project, entry)).map((offer) => ({ ...offer, ...word }));
}

/** What the schema says about the key, or the name of an operation, at a place. */
export function aboutPlanAt({ text }: Document, offset: number): (Span & { readonly about: string }) | undefined {
  const entry = entryAt(text, offset);
  if (!entry) return undefined;
  const { root, path, key, span, isKey } = entry;
  const isOp = key === 'op' && isOperation(path);
  const about = isOp ? definitionOf(nodeAt(root, ...path))?.description : isKey && fieldsOf(entry)[key]?.description;
  return typeof about === 'string' ? { ...span, about } : undefined;
}

function entryAt(text: string, offset: number): Entry | undefined {
  const { root, error } = parseYaml(text);
  const holds = ({ start, end }: Span): boolean => start <= offset && offset <= end;
  let found: Entry | undefined;
  walkData(error ? undefined : root, (node, path) => {
    for (const { key, keySpan, value } of entriesAt(node)) {
      const span = [keySpan, ...(value.type === 'scalar' ? [value] : [])].find(holds);
      if (span) found = { root, path: [...path], key, span, isKey: span === keySpan };
    }
  });
  return found;
}

const isOperation = (path: KeyPath): boolean => path.length === 2 && path[0] === 'operations';

/** One that has no `kinds` takes the targets that no other of its name does. */
function definitionOf(operation: DataNode | undefined): OperationDefinition | undefined {
  const { kind = '' } = parseSelector(stringAt(operation, 'target') ?? '');
  const named = DEFINITIONS.filter(({ op }) => op === stringAt(operation, 'op'));
  return named.find(({ kinds }) => kinds?.includes(kind)) ?? named.find(({ kinds }) => !kinds);
}

function fieldsOf({ root, path }: Entry): Fields {
  const isInOperation = isOperation(path.slice(0, 2));
  const properties: Fields = isInOperation
    ? { op: {}, ...COMMON_FIELDS, ...definitionOf(nodeAt(root, ...path.slice(0, 2)))?.fields }
    : { version: { enum: ['1'] }, ...PLAN_FIELDS, operations: {} };
  const inside = (field: Field | undefined, key: string | number): Field | undefined =>
    typeof key === 'number' ? field?.items : field?.properties?.[key];
  return path.slice(isInOperation ? 2 : 0).reduce(inside, { properties })?.properties ?? {};
}

function keysFor(entry: Entry): Offer[] {
  const written = entriesAt(entry.root, ...entry.path).map(({ key }) => key);
  return Object.entries(fieldsOf(entry))
    .filter(([key]) => !written.includes(key))
    .map(([text, { description }]) => ({ text, kind: 'key', detail: description as string | undefined }));
}

function valuesFor(project: Project, entry: Entry): Offer[] {
  const field = fieldsOf(entry)[entry.key];
  const offer = (text: string, detail?: string): Offer => ({ text, kind: 'name', detail });
  if (!field) return [];
  if (entry.key === 'module') return project.modules.map(({ name, root }) => offer(name, root));
  if (entry.key === 'op')
    return unique(DEFINITIONS.map(({ op }) => op)).map((op) =>
      offer(op, DEFINITIONS.findLast((each) => each.op === op)?.description),
    );
  return (field.enum ?? (field.type === 'boolean' ? ['true', 'false'] : [])).map((text) => offer(text));
}

/** Everything that has a name, and what lies in the folder that is typed so far. */
function targetsFor(project: Project, typed: string): Offer[] {
  const named = new Map(namedTargets(project).map((target) => [labelOf(target), target.file ?? target.path]));
  const folder = typed.slice(0, Math.max(0, typed.lastIndexOf('/')));
  return [
    ...[...named].map(([text, detail]): Offer => ({ text, kind: 'name', detail })),
    ...valueTargets(project).map((text): Offer => ({ text, kind: 'setting' })),
    ...project.files
      .children(folder)
      .map(
        (path): Offer =>
          project.files.isFolder(path) ? { text: `${path}/`, kind: 'folder' } : { text: path, kind: 'file' },
      ),
  ];
}

function valueTargets(project: Project): string[] {
  const all = surfacesOf(project).flatMap(({ settings = [], commands }) => [
    ...settings.map(({ name }) => `setting:${name}`),
    ...commands.flatMap(({ name: skill, keys = [] }) =>
      keys.filter(({ type }) => type !== 'table').map(({ name }) => `key:${skill}/${name}`),
    ),
  ]);
  return unique(all);
}
