import { type Document, entriesAt, type Span } from '../syntax/index.js';
import { memoizeWeak, unique } from '../util/index.js';
import { structureOf } from './fields.js';
import { GETS_VALUE, GIVES_VALUE, SETS_FILE } from './vocabulary.js';
import { type Wording, wordingAround } from './wording.js';

/** `` - `name` = `value` `` and `- **name**: value`, as workflows list their paths. */
const BULLET =
  /^[ \t]*(?:[-*][ \t]+)?[`*]*\{?([A-Za-z][\w-]{0,80})\}?[`*]*[ \t]*(?:=|:[`*]*)[ \t]*[`"']?([^`"'\n]{0,400})/gm;

const keysOf = memoizeWeak((document: Document) => {
  const entries = [...entriesAt(document.data, 'variables'), ...entriesAt(document.data)];
  return new Map(entries.map(({ key, value }) => [key, value.type === 'scalar' ? String(value.value ?? '') : '']));
});

const bulletsOf = memoizeWeak((document: Document) => {
  const body = document.language === 'markdown' ? document.text.slice(document.bodyStart) : '';
  return new Map([...body.matchAll(BULLET)].reverse().map(([, name = '', value = '']) => [name, value.trim()]));
});

/** The value that a file gives a variable. Empty when it is not a string. */
export function valueIn(document: Document, name: string): string | undefined {
  return keysOf(document).get(name) ?? bulletsOf(document).get(name);
}

/**
 * The variables for which `valueIn` finds a value, each with the span of its name. A bullet whose name is one plain
 * word, with no `=` after it, is taken for prose.
 */
export function definitionsIn(document: Document): (Span & { readonly name: string; readonly value: string })[] {
  const { text, bodyStart, data, language } = document;
  const keys = [...entriesAt(data), ...entriesAt(data, 'variables')].map(({ key, keySpan }) => ({
    ...keySpan,
    name: key,
  }));
  const bullets = [...(language === 'markdown' ? text.slice(bodyStart) : '').matchAll(BULLET)]
    .filter(([whole, name = '']) => /[-_]|.[A-Z][a-z]/.test(name) || /^[^:]*=/.test(whole))
    .map(({ 0: whole, 1: name = '', index }) => {
      const start = bodyStart + index + whole.indexOf(name);
      return { start, end: start + name.length, name };
    });
  return [...keys, ...bullets].map((place) => ({ ...place, value: valueIn(document, place.name) ?? '' }));
}

/** The names that a file defines by a key. */
export function namesDefinedIn(document: Document): string[] {
  return [...keysOf(document).keys()];
}

export const NAMES_A_FILE: RegExp =
  /^[a-z]+(?:[A-Z][a-z\d]*)*(?:File|Workflow|Task|Template|Step|Data|CSV|Checklist)(?:_\w+)?$/;
const OPENS_ROW = /^\s*(?:[-|*+]|\d+\.)?[ `*{]*$/;
const DEFINES_IN_ROW = /^[ `*}]*[|=:\u2014\u2190]/;
const ASSIGNMENT = /^[ \t]*(?:export )?([A-Za-z_]\w{0,80})=|^\|[ `*]*\{([A-Za-z][\w-]{0,80})\}[ `*]*\|/gm;

/** Every name that a file gives a value: by a key at any depth, an item of a list, a row of a table or a shell line. */
export function namesAssignedIn(document: Document): string[] {
  const keys = structureOf(document).fields.flatMap(({ keyPath }) => keyPath.split('.'));
  const assigned = [...document.text.matchAll(ASSIGNMENT)].map(([, inShell, inTable]) => inShell ?? inTable ?? '');
  return unique([...keys, ...[...bulletsOf(document).keys()].filter((name) => /[-_]/.test(name)), ...assigned]);
}

/** Prose can give a variable its value, as in "store it as `story_key`" or "set {story_key} to". */
export function isIntroduced(text: string, name: string): boolean {
  const namesFile = NAMES_A_FILE.test(name);
  for (let start = text.indexOf(name); start >= 0; start = text.indexOf(name, start + 1)) {
    if (introduces(wordingAround(text, { start, end: start + name.length }), namesFile)) return true;
  }
  return false;
}

function introduces({ before, after }: Wording, namesFile: boolean): boolean {
  if (before.endsWith('{') && after.startsWith('}')) {
    // In "Load {rulesFile} to score it", the file is only used.
    if (namesFile) return OPENS_ROW.test(before) ? DEFINES_IN_ROW.test(after) : SETS_FILE.test(`${before}_${after}`);
    if (GETS_VALUE.test(after) || (OPENS_ROW.test(before) && DEFINES_IN_ROW.test(after))) return true;
    return after[1] !== '/' && GIVES_VALUE.test(before.slice(-55));
  }
  // A step's frontmatter applies to that step only, so the same key in another step does not define the variable.
  if (namesFile) return /[`"'*]$/.test(before.slice(-1)) && /^[`"'*]/.test(after);
  return !/[{\w-]/.test(before.slice(-1)) && !/^[\w}-]/.test(after) && !before.includes('# ');
}
