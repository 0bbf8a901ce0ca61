import {
  boolCoreTag,
  COLLECTION_STYLE,
  EVENT_ID,
  type Event,
  floatCoreTag,
  getScalarValue,
  intCoreTag,
  type MappingEvent,
  NOT_RESOLVED,
  nullCoreTag,
  SCALAR_STYLE,
  type ScalarEvent,
  type SequenceEvent,
} from 'js-yaml';
import { type DataNode, MAX_DEPTH, type MapEntry, type ScalarNode, type ScalarValue, TOO_DEEP } from './data.js';

const MAX_ALIASED_NODES = 100_000;
const CORE_TAGS = [nullCoreTag, boolCoreTag, intCoreTag, floatCoreTag];
const MAY_NOT_BE_STRING = /^(?:[-+.\d~]|(?:null|true|false)$|$)/i;

export class YamlLimitExceeded extends Error {}

/** Builds the first document of js-yaml's event stream. An alias shares its anchor's node. */
export function buildYamlTree(events: readonly Event[], source: string, offset: number): DataNode | undefined {
  const anchors = new Map<string, { node: DataNode; size: number; height: number }>();
  let next = 1;
  let nodes = 0;
  let aliasedNodes = 0;
  let depth = 0;
  /** The greatest depth within the node being read, counting what its aliases stand for. */
  let deepest = 0;
  /** Where the last token ended. js-yaml gives no place for an empty value or for the end of a collection. */
  let cursor = 0;

  function readNode(): DataNode {
    const event = events[next++];
    if (event?.type === EVENT_ID.ALIAS) return readAlias(event.anchorStart, event.anchorEnd);
    if (event === undefined || !('style' in event)) return emptyValue();
    const nodesBefore = nodes++;
    const deepestBefore = deepest;
    deepest = depth;
    const node = event.type === EVENT_ID.SCALAR ? readScalar(event) : readCollection(event);
    if (event.anchorStart >= 0) {
      const anchor = { node, size: nodes - nodesBefore, height: deepest - depth };
      anchors.set(source.slice(event.anchorStart, event.anchorEnd), anchor);
    }
    deepest = Math.max(deepest, deepestBefore);
    return node;
  }

  function readAlias(start: number, end: number): DataNode {
    const anchor = anchors.get(source.slice(start, end));
    cursor = end;
    if (!anchor) throw new UnknownAlias(source.slice(start, end), start - 1);
    nodes += anchor.size;
    aliasedNodes += anchor.size;
    if (aliasedNodes > MAX_ALIASED_NODES) throw new YamlLimitExceeded('its aliases expand without bound');
    deepest = Math.max(deepest, depth + anchor.height);
    if (deepest > MAX_DEPTH) throw new YamlLimitExceeded(TOO_DEEP);
    return anchor.node;
  }

  function emptyValue(): ScalarNode {
    if (source[cursor] === ':') cursor += 1;
    return { type: 'scalar', value: null, style: 'plain', start: offset + cursor, end: offset + cursor };
  }

  function readScalar(event: ScalarEvent): ScalarNode {
    if (event.valueStart < 0) return emptyValue();
    const style = styleOf(event);
    const quote = style === 'single' || style === 'double' ? 1 : 0;
    const text = getScalarValue(source, event);
    const value = style === 'plain' && event.tagStart < 0 ? resolvePlain(text) : text;
    cursor = event.valueEnd + quote;
    while (style === 'block' && cursor > event.valueStart && source[cursor - 1] === '\n') cursor -= 1;
    return { type: 'scalar', value, style, start: offset + event.valueStart - quote, end: offset + cursor };
  }

  function readCollection(event: MappingEvent | SequenceEvent): DataNode {
    const flow = event.style === COLLECTION_STYLE.FLOW;
    const items: DataNode[] = [];
    cursor = event.start;
    depth += 1;
    while (next < events.length && events[next]?.type !== EVENT_ID.POP) items.push(readNode());
    depth -= 1;
    next += 1;
    // `[a: b]` holds a flow map that has no braces of its own.
    if (flow && /[[{]/.test(source[event.start] ?? '')) cursor = afterClosingBracket(source, cursor);
    const span = { start: offset + event.start, end: offset + cursor };
    if (event.type === EVENT_ID.SEQUENCE) return { type: 'list', items, flow, ...span };
    return { type: 'map', entries: pairUp(items), flow, ...span };
  }

  function pairUp(items: readonly DataNode[]): MapEntry[] {
    const entries: MapEntry[] = [];
    for (let index = 0; index + 1 < items.length; index += 2) {
      const keyNode = items[index] as DataNode;
      const key =
        keyNode.type === 'scalar' ? String(keyNode.value) : source.slice(keyNode.start - offset, keyNode.end - offset);
      entries.push({ key, keySpan: keyNode, value: items[index + 1] as DataNode });
    }
    return entries;
  }

  const root = events.length > 2 ? readNode() : undefined;
  return root?.type === 'scalar' && root.value === null ? undefined : root;
}

/** A value that starts with `*`, as in `- *help`, is an alias to YAML. */
export class UnknownAlias extends Error {
  constructor(
    name: string,
    readonly position: number,
  ) {
    super(`*${name} is read as an alias, and no anchor has that name`);
  }
}

function styleOf(event: ScalarEvent): ScalarNode['style'] {
  if (event.style === SCALAR_STYLE.PLAIN) return 'plain';
  if (event.style === SCALAR_STYLE.SINGLE_QUOTED) return 'single';
  return event.style === SCALAR_STYLE.DOUBLE_QUOTED ? 'double' : 'block';
}

function resolvePlain(text: string): ScalarValue {
  if (!MAY_NOT_BE_STRING.test(text)) return text;
  for (const tag of CORE_TAGS) {
    const value = tag.resolve(text, false, tag.tagName);
    if (value !== NOT_RESOLVED) return value;
  }
  return text;
}

function afterClosingBracket(source: string, from: number): number {
  const token = /#[^\n]*|[\]}]/g;
  token.lastIndex = from;
  let match = token.exec(source);
  while (match?.[0].startsWith('#')) match = token.exec(source);
  return match ? token.lastIndex : from;
}
