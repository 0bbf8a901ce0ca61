import { loadYaml } from '../util/index.js';
import type { DataNode, ScalarNode } from './data.js';
import { indented } from './lines.js';

type Style = ScalarNode['style'];

/** A value as YAML: `head` follows the colon or dash, and `body` is the lines below it, not yet indented. */
export interface WrittenYaml {
  readonly head: string;
  readonly body?: string;
}

// Older parsers read `yes` and dates as other types, so those are quoted too.
const OPTIONS = { lineWidth: 0, compat: 'yaml-1.1' } as const;
const PLAINLY_SAFE = /^[A-Za-z][\w ./-]{4,}\w$/;
/** A block cannot hold control characters, and needs more marks for a leading space or trailing blank lines. */
const FITS_BLOCK = /^(?!\s)(?:[^\p{Cc}\u2028\u2029]|[\n\t])*$/u;

/** Writes a value as YAML, in the quoting style of the node `like` if that style can hold the value. */
export function writeYaml(value: unknown, like?: DataNode, folded: boolean = false): WrittenYaml {
  const style = styleOf(like);
  if (typeof value === 'string') {
    const wantsBlock = style === 'block' || (value.includes('\n') && style !== 'double');
    if (!wantsBlock || !FITS_BLOCK.test(value) || value.endsWith('\n\n') || value === '')
      return { head: inline(value, like) };
    const body = value.replace(/\n$/, '');
    return { head: (folded && !body.includes('\n') ? '>' : '|') + (body === value ? '-' : ''), body };
  }
  const isEmpty = typeof value !== 'object' || value === null || Object.keys(value).length === 0;
  if (isEmpty || (like && like.type !== 'scalar' && like.flow && like.end - like.start > 2))
    return { head: inline(value, like) };
  const first = like?.type === 'list' && like.items[0]?.type === 'scalar' ? like.items[0] : undefined;
  const lines = Array.isArray(value)
    ? value.map((item) => `-${afterDash(writeYaml(item, first), '')}`)
    : Object.entries(value).map(([key, each]) => pairText(key, writeYaml(each), ''));
  return { head: '', body: lines.join('\n') };
}

/** A whole document, with no final line end. Keys whose value is undefined are left out. */
export function yamlText(data: object): string {
  return writeYaml(JSON.parse(JSON.stringify(data))).body ?? '';
}

/** Writes a value on one line. With `inFlow` it is between brackets, where commas and brackets need quotes too. */
export function inline(value: unknown, like?: DataNode, inFlow: boolean = false): string {
  const style = styleOf(like);
  if (typeof value === 'object' && value !== null) {
    const item = (each: unknown): string => inline(each, like?.type === 'list' ? like.items[0] : undefined, true);
    if (Array.isArray(value)) return `[${value.map(item).join(', ')}]`;
    const pairs = Object.entries(value).map(([key, each]) => `${inline(key, undefined, true)}: ${item(each)}`);
    return pairs.length === 0 ? '{}' : `{ ${pairs.join(', ')} }`;
  }
  if (typeof value !== 'string') return loadYaml().stringify(value).trimEnd();
  if (style === 'double' || /[\p{Cc}\u2028\u2029]/u.test(value)) return JSON.stringify(value);
  if (style === 'single') return `'${value.replaceAll("'", "''")}'`;
  const isPlain = PLAINLY_SAFE.test(value) || loadYaml().stringify(value, OPTIONS) === `${value}\n`;
  return isPlain && !(inFlow && /[,[\]{}]/.test(value)) ? value : JSON.stringify(value);
}

function styleOf(node: DataNode | undefined): Style | undefined {
  if (node?.type === 'list') return styleOf(node.items[0]);
  return node?.type === 'scalar' ? node.style : undefined;
}

/** `key: value`, for a key that starts at `indent`. */
export function pairText(key: string, written: WrittenYaml, indent: string): string {
  return `${inline(key)}:${written.head && ` ${written.head}`}${bodyOf(written, `${indent}  `)}`;
}

export function bodyOf({ body }: WrittenYaml, indent: string): string {
  return body === undefined ? '' : `\n${indented(body, indent)}`;
}

/** The text after a list item's dash. A map or a list starts on the same line as the dash. */
export function afterDash(written: WrittenYaml, indent: string): string {
  const body = bodyOf(written, `${indent}  `);
  return written.head === '' ? ` ${body.trimStart()}` : ` ${written.head}${body}`;
}
