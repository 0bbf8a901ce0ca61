import { type DataNode, MAX_DEPTH, type MapEntry } from './data.js';

const TOKEN = /[{}[\]"]|[^\s{}[\]",:]+/g;

/** The tree of a text that is known to be valid JSON. Undefined if it is nested too deeply. */
export function buildJsonTree(text: string): DataNode | undefined {
  const tokens = new RegExp(TOKEN);
  const next = (): string => tokens.exec(text)?.[0] ?? '';
  const isEnd = (token: string): boolean => token === '}' || token === ']' || token === '';

  function read(token: string, depth: number): DataNode {
    const start = tokens.lastIndex - token.length;
    if (token === '"') {
      tokens.lastIndex = endOfString(text, start);
      const value: string = JSON.parse(text.slice(start, tokens.lastIndex));
      return { type: 'scalar', value, style: 'double', start, end: tokens.lastIndex };
    }
    if (token !== '{' && token !== '[')
      return { type: 'scalar', value: JSON.parse(token), style: 'plain', start, end: tokens.lastIndex };
    if (depth >= MAX_DEPTH) throw new RangeError();
    const [items, entries]: [DataNode[], MapEntry[]] = [[], []];
    for (let inner = next(); !isEnd(inner); inner = next()) {
      const first = read(inner, depth + 1);
      if (token === '[') items.push(first);
      else if (first.type === 'scalar')
        entries.push({ key: String(first.value), keySpan: first, value: read(next(), depth + 1) });
    }
    const end = tokens.lastIndex;
    // A copy has no spare room, which for a short list is most of its size.
    return token === '['
      ? { type: 'list', items: items.slice(), flow: true, start, end }
      : { type: 'map', entries: entries.slice(), flow: true, start, end };
  }

  try {
    return read(next(), 0);
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function endOfString(text: string, start: number): number {
  let at = start + 1;
  while (text[at] !== '"') at += text[at] === '\\' ? 2 : 1;
  return at + 1;
}
