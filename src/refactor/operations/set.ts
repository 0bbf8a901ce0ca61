import {
  AGENT_FIELDS,
  agentEditingOf,
  definitionFence,
  isAgentYaml,
  placesInCompiled,
  type TextPlace,
} from '../../formats/index.js';
import { labelOf, type Target, targetAt } from '../../project/index.js';
import { type Document, entriesAt, isRecord, type KeyPath, nodeAt } from '../../syntax/index.js';
import { closest, didYouMean, UserError } from '../../util/index.js';
import { changeMenu } from '../agent-menu.js';
import { type AgentTarget, changeField, fieldCalled } from '../agent-values.js';
import { contentRisk } from '../content-risk.js';
import type { Draft } from '../draft.js';
import { defineTextOperation } from '../each-target.js';
import { changeData } from '../editing/checked.js';
import { type DataSource, dataOf, keyPathText } from '../editing/data.js';
import { depthReached, resolveKeyPath, splitKeyPath } from '../editing/key-path.js';
import { KEY_PATH } from '../fields.js';
import { NothingThere, type Outcome, type PlanContext } from '../operation.js';
import { definingFiles } from '../target-files.js';
import { versionOf } from '../versions.js';

export const set = defineTextOperation({
  op: 'set',
  description:
    'Sets one value in YAML, frontmatter, TOML or JSON. An agent of any format has persona.name, .title, .icon, .role, .identity, .communication_style and .principles, and menu[CODE].description. A path that ends in [] appends.',
  examples: [
    { target: 'agent:guide', path: 'persona.role', value: 'Planner of slow journeys' },
    { target: 'agent:guide', path: 'menu[]', value: 'pack-bags' },
  ],
  fields: {
    path: KEY_PATH,
    value: {},
    append: { type: 'boolean' },
    create: { type: 'boolean', description: 'Adds the key although it looks like a typo for another.' },
  },
  required: ['path', 'value'],
  risk: 'low',
  change: 'changed',
  topic: 'content',
  apply({ path, value, append, create = false }, target, context) {
    const parts = splitKeyPath(path);
    return change(context, target, append ? [...parts, '+'] : parts, value, create);
  },
});

export const unset = defineTextOperation({
  op: 'unset',
  description: 'Removes one value, or an item of a list or a menu.',
  examples: [{ target: 'agent:guide', path: 'menu[PT]' }],
  fields: { path: KEY_PATH },
  required: ['path'],
  risk: 'low',
  change: 'changed',
  topic: 'content',
  apply({ path }, target, context) {
    return change(context, target, splitKeyPath(path), undefined, false);
  },
});

function change(
  context: PlanContext,
  target: Target,
  parts: readonly string[],
  value: unknown,
  create: boolean,
): Outcome {
  const { module } = target;
  const released = !create && changeVersion(context.draft, target, parts, value);
  if (released) return released;
  const agent = target.kind === 'file' ? undefined : module?.allAgents.find(({ file }) => file === target.file);
  const done = agent && module && changeAgent(context, { module, agent }, parts, value);
  if (done) return done;
  const menuPath = agent && parts[0] === 'menu' ? agentEditingOf(agent).menuPath : undefined;
  const outcome = changeAsWritten(
    context.draft,
    target,
    menuPath ? [...menuPath.map(String), ...parts.slice(1)] : parts,
    value,
    create,
  );
  if (agent && module && parts.at(-1) === 'persona') changeFields(context, { module, agent }, value);
  return outcome;
}

/**
 * If the manifest has no such key, the version is set in the file where the module does keep it, and in each copy of
 * it.
 */
function changeVersion(draft: Draft, target: Target, parts: readonly string[], value: unknown): Outcome | undefined {
  const key = parts.join('.');
  if (target.kind !== 'module' || !/^(?:module_)?version$/.test(key) || typeof value !== 'string') return undefined;
  const [place] = versionOf(draft.project, target.module)?.places ?? [];
  if (!place || nodeAt(draft.readable(target.module.manifest ?? '')?.data, key)) return undefined;
  changeData(draft, dataOf(draft.document(place.file)), place.path, value);
  return { description: `set the version to ${value}` };
}

/** Undefined for a path that is not one of those which every agent has. */
function changeAgent(
  context: PlanContext,
  target: AgentTarget,
  written: readonly string[],
  value: unknown,
): Pick<Outcome, 'description'> | undefined {
  const { draft } = context;
  const { agent } = target;
  const parts = written[0] === 'agent' ? written.slice(1) : written;
  if (parts[0] === 'menu') return changeMenu(draft, target, parts.slice(1), value);
  if (parts.join() === 'persona' && isRecord(value) && Object.keys(value).every(fieldCalled)) {
    const documents = definingFiles(targetAt(draft.outline, agent.file), draft).map((file) => draft.document(file));
    return locateValues(documents, written)[0]?.missing === 0 ? undefined : changeFields(context, target, value);
  }
  const [key, item, ...rest] = parts[0] === 'persona' || parts[0] === 'metadata' ? parts.slice(1) : parts;
  const field = fieldCalled(key);
  // A bare `name` means the frontmatter's key, if there is frontmatter. For a skill that key must be the folder's name,
  // so any other value is taken for the persona's name.
  const hasOwnName =
    draft.document(agent.file).frontmatter !== undefined &&
    (!agent.skill || value === undefined || value === agent.name);
  if (!field || rest.length > 0 || (written.join() === 'name' && hasOwnName)) return undefined;
  return changeField(context, target, field, item, value);
}

function changeFields(
  context: PlanContext,
  target: AgentTarget,
  persona: unknown,
): Pick<Outcome, 'description' | 'unsure'> {
  const changes = Object.entries(isRecord(persona) ? persona : {}).flatMap(([key, value]) => {
    const field = fieldCalled(key);
    return field ? [changeField(context, target, field, undefined, value)] : [];
  });
  return { description: 'set persona', unsure: changes.flatMap(({ unsure = [] }) => unsure) };
}

function changeAsWritten(
  draft: Draft,
  target: Target,
  parts: readonly string[],
  value: unknown,
  create: boolean,
): Outcome {
  const documents = definingFiles(target, draft).map((file) => draft.document(file));
  const absent = (hint?: string): NothingThere =>
    new NothingThere(`${labelOf(target)} has no ${keyPathText(parts)}.`, hint);
  const inXml = placeInXml(documents[0] as Document, parts);
  const places = inXml ? [] : locateValues(documents, parts);
  const [place] = places;
  const isNew = inXml ? inXml.value === undefined : place?.missing !== 0;
  if (isNew && value !== undefined && !create) refuseTypo(target, parts, places, inXml !== undefined);
  if (inXml) {
    if (value === undefined && isNew) throw absent();
    draft.edit(inXml.file, [inXml.edit(value === undefined ? value : [value].flat().join(' '))]);
    return { description: describe(parts, value, true) };
  }
  if (!place) throw absent('An item of a list is named by its index, its id or key=value. Append with [].');
  const { source, path } = place;
  if (value === undefined && isNew) throw absent(didYouMean(...newKeyIn(place)));
  changeData(draft, source, path, value);
  return { description: describe(path, value, !isNew), ...contentRisk(source.document, draft) };
}

/** A mistyped key would be written beside the real one, and nothing would read it. */
function refuseTypo(target: Target, parts: readonly string[], places: readonly ValuePlace[], isInXml: boolean): void {
  const isAgent = target.kind !== 'file' && !!target.module?.allAgents.some(({ file }) => file === target.file);
  const candidates = places.filter(({ missing }) => missing <= (places[0]?.missing ?? 0)).map(newKeyIn);
  const isPersona = isAgent && ['persona', 'metadata'].includes(parts[0] as string);
  if (isAgent) candidates.push([parts[isPersona ? 1 : 0] ?? '', [...AGENT_FIELDS, 'persona', 'menu']]);
  const way = 'To add the key all the same, say `create: true`.';
  for (const [key, known] of candidates) {
    const meant = known.find((each) => isTypoFor(key, each));
    if (meant !== undefined)
      throw new UserError(`${labelOf(target)} has no ${key}, and has ${meant}.`, `Did you mean ${meant}? ${way}`);
  }
  const [place] = places;
  const opensFrontmatter =
    place?.source.document.language === 'markdown' && !place.source.fence && place.missing === parts.length;
  if (isAgent && parts[0] === 'persona' && !isInXml && opensFrontmatter)
    throw new UserError(
      `${labelOf(target)} has no place for ${keyPathText(parts)}.`,
      `A persona has ${AGENT_FIELDS.join(', ')}. ${way}`,
    );
}

/**
 * Whether a key is a typo for a known one. Related keys, such as `min_size` and `max_size`, or `step1` and `step2`, are
 * not.
 */
function isTypoFor(key: string, known: string): boolean {
  const wordsOf = (text: string): string[] =>
    text.split(/[-_ ]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
  const [own, other] = [wordsOf(key), wordsOf(known)];
  if (key === known || own.join('') === other.join('')) return key !== known;
  const differing = own.flatMap((word, index) => (word === other[index] ? [] : [[word, other[index] ?? ''] as const]));
  const [[word, meant] = ['', ''], another] = differing;
  if (another || own.length !== other.length || /\d/.test(word + meant) || meant.length < 4) return false;
  const letters = (text: string): string => [...text].sort().join('');
  if (letters(word) === letters(meant)) return closest(word, [meant], 2) !== undefined;
  // In a short word, one different letter often makes another real word, such as `mode` and `code`.
  return (
    (meant.length > 5 || word.length !== meant.length) && closest(word, [meant], meant.length > 8 ? 2 : 1) !== undefined
  );
}

function describe(path: KeyPath, value: unknown, exists: boolean): string {
  if (value === undefined) return `unset ${keyPathText(path)}`;
  return !exists && typeof path.at(-1) === 'number'
    ? `appended to ${keyPathText(path.slice(0, -1))}`
    : `set ${keyPathText(path)}`;
}

/** Where a plan's `path` leads. The value need not exist. */
interface ValuePlace {
  readonly source: DataSource;
  readonly path: KeyPath;
  /** How many keys at the end of the path do not exist. */
  readonly missing: number;
}

/**
 * A key may be given without the tables above it, so `capabilities` also finds `agent.metadata.capabilities`.
 * The readings that match most of the path come first.
 */
function locateValues(documents: readonly Document[], parts: readonly string[]): ValuePlace[] {
  const places = documents.flatMap(sourcesIn).flatMap((source) =>
    spellings(source, parts).flatMap((spelling) => {
      const path = resolveKeyPath(source.root, spelling);
      return path ? [{ source, path, missing: path.length - depthReached(source.root, path) }] : [];
    }),
  );
  return places.toSorted((a, b) => a.missing - b.missing);
}

function sourcesIn(document: Document, index: number): DataSource[] {
  const { language, path, frontmatter } = document;
  if (language === 'yaml' || language === 'toml' || language === 'json') return [dataOf(document)];
  if (language !== 'markdown') {
    if (index > 0) return [];
    throw new UserError(`${path} is not YAML, TOML, JSON or Markdown, so it has no values to set.`, 'Use `replace`.');
  }
  const fence = definitionFence(document);
  const block = fence && /^agent:/m.test(document.slice(fence.content)) ? [dataOf(document, fence)] : [];
  return frontmatter || (block.length === 0 && index === 0) ? [dataOf(document), ...block] : block;
}

function spellings({ document, root }: DataSource, parts: readonly string[]): (readonly string[])[] {
  const table = ['agent', 'workflow'].find((key) => nodeAt(root, key)?.type === 'map');
  if (table === undefined || nodeAt(root, parts[0] as string)) return [parts];
  const inside = parts[0] === 'agent' ? parts.slice(1) : parts;
  if (document.language === 'toml') {
    const isGrouped = inside.length > 1 && (inside[0] === 'persona' || inside[0] === 'metadata');
    return [[table, ...inside.slice(isGrouped ? 1 : 0)]];
  }
  const existing = [[table, 'metadata'], [table, 'persona'], [table]].filter((holder) =>
    nodeAt(root, ...holder, parts[0] as string),
  );
  return [...existing.map((holder) => [...holder, ...parts]), isAgentYaml(document.path) ? [table, ...parts] : parts];
}

/** The first key of the path that does not exist, and the keys that stand where it would. */
function newKeyIn({ source, path, missing }: ValuePlace): [string, readonly string[]] {
  const depth = path.length - missing;
  return [String(path[depth]), entriesAt(source.root, ...path.slice(0, depth)).map(({ key }) => key)];
}

/** Undefined for any file but a compiled agent, and for a key of its frontmatter. */
function placeInXml(document: Document, path: readonly string[]): TextPlace | undefined {
  if (document.language !== 'markdown' || path.length < 2 || !/^[ \t]*<agent\s/m.test(document.text)) return undefined;
  const [group, key = '', ...rest] = path[0] === 'agent' ? path.slice(1) : path;
  const isField = (group === 'persona' || group === 'metadata') && /^[\w-]+$/.test(key) && rest.length === 0;
  const [place] = isField ? placesInCompiled(document, group, key) : [];
  if (place || !['persona', 'menu', 'critical_actions'].includes(group as string)) return place;
  throw new UserError(
    `${document.path} is compiled to XML, where only a whole persona or metadata field can be set.`,
    'Change the rest with `replace`.',
  );
}
