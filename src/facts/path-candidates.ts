import { type Document, type Fence, spanAt } from '../syntax/index.js';
import { memoizeWeak, partitionPoint } from '../util/index.js';
import { blocksOf, leadBefore } from './blocks.js';
import { type Field, placeAt, structureOf } from './fields.js';
import { ENDS_IN_EXTENSION, isSpacedPath, type PathToken, scanPathTokens, widenToQuotes } from './path-tokens.js';
import { EXAMPLE_TITLE, IF_PRESENT, OUTPUT_TITLE, OWNER_AFTER } from './vocabulary.js';
import { isInCodeSpan, type Reading, readingOf, type Wording, wordingAround } from './wording.js';

/** A path in its context, before anything is looked up. */
export interface PathCandidate extends PathToken {
  /**
   * How it is written. A `value` is the whole of a field or an attribute, a `command` is a shell command that runs it,
   * and a `token` is a directive that a renderer replaces.
   */
  readonly holder: 'value' | 'link' | 'command' | 'token' | 'text';
  /** The key, attribute or column whose value it is. */
  readonly field: string | undefined;
  readonly reading: Reading;
  /** An id that is shared by the cells of one column, or by the items of one list. */
  readonly series: string | undefined;
}

/** Keys whose values are written by a run. */
const OUTPUT_KEY =
  /output(?!.*(?:template|standard|format|schema))|(?:^|\.)(?:creates|updates|filename|workflow-install|result|directories)(?:\.|$)/i;
/** Keys whose values belong to the user's project. */
const USERS_KEY =
  /glob(?!al)|exclude|ignore|(?:^|\.)(?:requires|validates|inputs?|input_file_patterns|default)(?:\.|$)/i;
/** Keys whose values only look like paths. */
const SPECIMEN_KEY = /example|(?:^|\.)(?:circular_reference|\$schema|id|files\.path|description|notes?)(?:\.|$)/i;
const JSON_MEMBER = /^\s*"[^"]+": *"[^"]*$/;
const IN_TAG = /<[a-z][\w:-]*\s(?:[^<>"]|"[^"]*")*$/i;
const SHELL = /^(?:bash|sh|shell|zsh|console|powershell|)$/;
const INTERPRETER =
  /(?:\b(?:python3?|bash|sh|node|bun|tsx|pwsh|source|(?:uv|deno) run)|\$\{?[A-Z_]+\}?)(?: +-[\w-]+)* +["']?$/;
const STARTS_ITEM = /^[ \t>]*(?:[-*+]|\d+[.)]) +(?:[^\w]{0,4}|.{0,60}\]\(|[^.]{0,60}[:—–-][\s*`]{1,6})$/;

/** A file with more is reported as past a limit, and none of its paths is looked at. */
export const MAX_PATHS_IN_FILE = 50_000;

export function hasTooManyPaths({ text }: Document): boolean {
  // The shortest path and the space after it take four characters.
  return text.length > MAX_PATHS_IN_FILE * 4 && scanPathTokens(text).length > MAX_PATHS_IN_FILE;
}

/** A path with what can be told of it without reading the words around it. */
export interface WrittenPath extends PathToken {
  readonly isLink: boolean;
  /** The key, attribute or column whose value it is. */
  readonly field: string | undefined;
}

export const writtenPathsIn: (document: Document) => readonly WrittenPath[] = memoizeWeak((document: Document) => {
  const { text } = document;
  const paths: WrittenPath[] = [];
  for (const narrow of hasTooManyPaths(document) ? [] : scanPathTokens(text)) {
    if (narrow.start < (paths.at(-1)?.end ?? 0)) continue;
    const field = spanAt(structureOf(document).fields, narrow.start);
    const token = widenToField(text, narrow, field) ?? widenToQuotes(text, narrow) ?? narrow;
    const { start, end } = token;
    const isLink = text.endsWith('](', start) || text.endsWith('](<', start);
    const key = field && fillsField(text, token, field) ? field.key : keyBefore(text, token);
    paths.push({ start, end, text: token.text, isLink, field: key });
  }
  return paths;
});

export const pathCandidatesIn: (document: Document) => readonly PathCandidate[] = memoizeWeak((document: Document) =>
  writtenPathsIn(document).map((path) => inContext(document, path)),
);

export function inContext(document: Document, token: WrittenPath): PathCandidate {
  const { text } = document;
  const { start, end, isLink, field: key } = token;
  const field = spanAt(structureOf(document).fields, start);
  const as = (holder: PathCandidate['holder'], reading: Reading, series?: string): PathCandidate => ({
    start,
    end,
    text: token.text,
    holder,
    field: key,
    reading,
    series,
  });
  if (text.endsWith('[[bmad-snapshot:', start)) return as('token', 'order');
  const holder = isLink ? 'link' : key === undefined ? 'text' : 'value';
  const place = placeAt(document, start);
  if (place === 'comment') return as(holder, 'specimen');
  const byKey = readingOfKey(field?.keyPath ?? key);
  if (byKey) return as(holder, byKey);
  if (isPlaceToFill(document, token, key)) return as(holder, 'output');
  // A CSV file only lists files, which the agent may or may not open.
  if (field && key !== undefined) return as('value', document.language === 'csv' ? 'mention' : 'order', field.keyPath);
  const wording = wordingAround(text, token);
  const { before } = wording;
  const fence = place === 'fence' ? spanAt(document.outline().fences, start) : undefined;
  if (fence) {
    const startsLine = /^[\s$"]*$/.test(before) && (fence.language !== '' || token.text.startsWith('./'));
    const isCommand =
      SHELL.test(fence.language) && (startsLine || INTERPRETER.test(before)) && token.text.includes('scripts/');
    return isCommand ? as('command', readingOfCommand(document, fence, token)) : as(holder, 'specimen');
  }
  // A link's label only repeats its target.
  if (/^[`*]*\]\(/.test(wording.after) && !isLink) return as(holder, 'specimen');
  // A link in data or in XML is a piece of some other document.
  if (isLink && document.language !== 'markdown') return as(holder, 'specimen');
  // A picture is shown to a reader, and no agent loads it.
  if (isLink && /!\[[^\]]*\]\(<?$/.test(before)) return as(holder, 'specimen');
  if (/^(?:\w|\.\/)/.test(token.text) && OWNER_AFTER.test(wording.after)) return as(holder, 'other-owner');
  const isQuoted = holder !== 'text' && isInCodeSpan(isLink ? before : before.slice(0, -1));
  if (isQuoted || (!field && JSON_MEMBER.test(before))) return as(holder, 'specimen');
  const { reading, series } = readingInBlock(document, token, wording);
  const isCommand = isInCodeSpan(before) && INTERPRETER.test(before);
  const isUsed = reading === 'mention' && (holder !== 'text' || isCommand);
  // A link is never an output, even after a verb of writing, as in "Write it as [the guide](guide.md) says".
  return as(isCommand ? 'command' : holder, isUsed || (isLink && reading === 'output') ? 'order' : reading, series);
}

function readingOfKey(keyPath: string | undefined): Reading | undefined {
  if (keyPath === undefined) return undefined;
  if (OUTPUT_KEY.test(keyPath)) return 'output';
  if (USERS_KEY.test(keyPath)) return 'other-owner';
  return SPECIMEN_KEY.test(keyPath) ? 'specimen' : undefined;
}

/** A copy's destination, or a folder that a setting names, is made when it is first needed. */
function isPlaceToFill({ path }: Document, { text }: PathToken, key: string | undefined): boolean {
  if (key === 'dest' || key === 'destination') return true;
  if (key === undefined || ENDS_IN_EXTENSION.test(text)) return false;
  return key === 'target' || /(?:^|\/)config\.ya?ml$/.test(path);
}

function readingOfCommand({ text }: Document, fence: Fence, token: PathToken): Reading {
  const earlier = text.slice(Math.max(fence.start, token.start - 1000), token.start);
  if (/^[\w.]/.test(token.text) && /\bcd /.test(earlier)) return 'other-owner';
  const reading = readingOf({ before: leadBefore(text, fence.start), after: '' });
  return reading === 'mention' || reading === 'output' ? 'order' : reading;
}

/**
 * If a path's own sentence does not say how it is used, its column's title, its list's introduction or its heading may.
 */
function readingInBlock(
  document: Document,
  { start }: PathToken,
  wording: Wording,
): Pick<PathCandidate, 'reading' | 'series'> {
  const block = spanAt(blocksOf(document), start);
  const cells = block?.columns ? wording.before.split('|') : [];
  const isItem =
    block && (block.columns ? isAloneInCell(cells.at(-1) ?? '', wording.after) : STARTS_ITEM.test(wording.before));
  const series = isItem ? `${block.start}:${cells.length}` : undefined;
  const reading = readingOf({ ...wording, before: cells.at(-1) ?? wording.before });
  if (reading !== 'mention') return { reading, series };
  const { headings } = document.outline();
  const heading = headings[partitionPoint(headings, (other) => other.start < start) - 1];
  const titles = [
    block?.columns?.[cells.length - 1] ?? '',
    cells.length > 2 ? (cells[1] ?? '') : '',
    heading && heading.level > 1 ? heading.text : '',
  ];
  if (titles.some((title) => EXAMPLE_TITLE.test(title))) return { reading: 'specimen', series };
  if (block && titles.some((title) => OUTPUT_TITLE.test(title))) return { reading: 'output', series };
  if (!isItem || block.columns) return { reading, series };
  return { reading: IF_PRESENT.test(block.lead) ? 'optional' : readingOf({ before: block.lead, after: '' }), series };
}

function isAloneInCell(before: string, after: string): boolean {
  return /^\W*$|\]\($/.test(before) && /^[\s`*)]*(?:\||$)/.test(after);
}

function fillsField(text: string, token: PathToken, field: Field): boolean {
  const isAlone = /^(?:\s*|file:)$/.test(text.slice(field.start, Math.min(token.start, field.start + 40)));
  return isAlone && field.end - token.end < 200 && /^(?:#\S*)?\s*$/.test(text.slice(token.end, field.end));
}

function widenToField(text: string, token: PathToken, field: Field | undefined): PathToken | undefined {
  if (!field || token.start !== field.start || !isSpacedPath(field.value)) return undefined;
  return { start: field.start, end: field.end, text: text.slice(field.start, field.end) };
}

/** The key whose value is the token, in an XML attribute or in a line such as `` - `name` = `value` ``. */
function keyBefore(text: string, { start, end }: PathToken): string | undefined {
  if (text[end] !== text[start - 1] || (text[start - 2] !== '=' && text[start - 3] !== '=')) return undefined;
  const [, attribute, variable] =
    /([\w-]+)=["']$|`([\w-]+)` = `$/.exec(text.slice(Math.max(0, start - 60), start)) ?? [];
  // Outside a tag, `name="value"` is an argument of a command or a function.
  const isInTag = attribute !== undefined && IN_TAG.test(text.slice(Math.max(0, start - 1000), start - 1));
  return isInTag ? attribute : variable;
}
