import type { ErrorObject, ValidateFunction } from 'ajv';
import { type Guess, guess, type Hint, hintText, LocatedError } from '../util/index.js';
import { type DataNode, entryOf, nodeAt, toPlain } from './data.js';
import { duplicateKeys } from './duplicate-keys.js';
import { LineMap, type Span } from './text.js';
import { parseYaml, secondDocumentAt } from './yaml.js';
import { yamlCause } from './yaml-causes.js';

export interface SchemaProblem extends Span {
  /** Dotted, such as `agent.menu[2].trigger`. */
  readonly path: string;
  readonly keyword: string;
  readonly message: string;
  readonly hint: Hint | undefined;
}

/** Something wrong at one place in a file of our own. */
export interface Mistake extends Span {
  readonly message: string;
  readonly hint?: Hint | undefined;
}

/** These only say that a branch failed; the branch's own errors say why. */
const WRAPPER_KEYWORDS = new Set(['if', 'propertyNames']);
const UNQUOTE = 'Write it without quotes.';
const TYPE_NAMES: Readonly<Record<string, string>> = {
  object: 'a map',
  array: 'a list',
  string: 'text',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  null: 'empty',
};

/** Checks data against a compiled schema, and gives each problem in plain words at its place in the text. */
export function schemaProblems(validate: ValidateFunction, root: DataNode | undefined): SchemaProblem[] {
  if (validate(toPlain(root) ?? {})) return [];
  const errors = (validate.errors ?? []).filter((error) => !WRAPPER_KEYWORDS.has(error.keyword));
  return errors.map((error) => describe(error, root));
}

/** Reads a YAML file of our own, such as the configuration, and finds all that is wrong with it. */
export function checkYaml(
  text: string,
  validate: ValidateFunction,
): { root: DataNode | undefined; problems: Mistake[] } {
  const { root, error } = parseYaml(text);
  const problems = error
    ? [{ ...error, message: `Invalid YAML: ${error.message}.`, hint: yamlCause(text, error)?.hint }]
    : [
        ...ignoredDocuments(text),
        ...duplicateKeys(root).map(({ repeat }) => ({ ...repeat.keySpan, message: `${repeat.key} is given twice.` })),
        ...schemaProblems(validate, root),
      ];
  return { root, problems };
}

/** Throws with every problem at its line and column. */
export function readCheckedYaml(file: string, text: string, validate: ValidateFunction): DataNode | undefined {
  const { root, problems } = checkYaml(text, validate);
  if (problems.length > 0) throw mistakesError(file, text, problems);
  return root;
}

export function mistakeAt({ start, end }: Span, message: string, hint?: string): Mistake {
  return { start, end, message, hint };
}

export function mistakesError(file: string, text: string, mistakes: readonly Mistake[]): LocatedError {
  const lines = new LineMap(text);
  const placed = mistakes.map(({ start, message, hint }) => {
    const { line, column } = lines.positionOf(start);
    return { place: `${file}:${line}:${column}`, message, hint: hintText(hint) };
  });
  const described = placed.map(({ place, message, hint }) => `${place}: ${message}${hint ? ` ${hint}` : ''}`);
  return new LocatedError(placed, described.join('\n'));
}

function ignoredDocuments(text: string): Mistake[] {
  const start = secondDocumentAt(text);
  const message = 'This is in a second YAML document, and only one is read.';
  return start === undefined ? [] : [{ start, end: start, message, hint: 'Join the two, or give each its own file.' }];
}

function describe(error: ErrorObject, root: DataNode | undefined): SchemaProblem {
  const keys = error.instancePath
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  const path = keys.map((key, index) => (/^\d+$/.test(key) ? `[${key}]` : `${index > 0 ? '.' : ''}${key}`)).join('');
  const node = nodeAt(root, ...keys);
  const offendingKey = entryOf(node, String(error.params.additionalProperty ?? error.params.tag))?.keySpan;
  const ownKey = entryOf(nodeAt(root, ...keys.slice(0, -1)), keys.at(-1) ?? '')?.keySpan;
  const firstKey = node?.type === 'map' ? node.entries[0]?.keySpan : undefined;
  const place = offendingKey ?? (node?.type === 'scalar' ? node : (ownKey ?? firstKey ?? node));
  const [message, hint] = wording(error, path || 'The top level');
  return {
    start: place?.start ?? 0,
    end: place?.end ?? 0,
    path,
    keyword: error.keyword,
    message,
    hint: meantBy(error) ?? hint,
  };
}

/** A key that is already there is not the one that was meant. */
function meantBy({ keyword, params, parentSchema, data }: ErrorObject): Guess | undefined {
  if (keyword === 'enum') return guess(String(data), params.allowedValues.map(String));
  if (keyword !== 'additionalProperties') return undefined;
  const absent = Object.keys(parentSchema?.properties ?? {}).filter((key) => !Object.hasOwn(data as object, key));
  return guess(params.additionalProperty, absent);
}

function isQuotedForm(data: unknown, types: readonly string[]): boolean {
  if (typeof data !== 'string') return false;
  if (data === 'true' || data === 'false') return types.includes('boolean');
  return /^\d+$/.test(data) && (types.includes('integer') || types.includes('number'));
}

function wording(error: ErrorObject, subject: string): [message: string, hint?: string | undefined] {
  const { keyword, params, parentSchema, data } = error;
  switch (keyword) {
    case 'required':
      return [`${subject} lacks the key ${params.missingProperty}.`];
    case 'additionalProperties': {
      const known = Object.keys(parentSchema?.properties ?? {});
      return [
        `${subject} has the unknown key ${params.additionalProperty}.`,
        `The known keys are ${known.join(', ')}.`,
      ];
    }
    case 'enum':
      return [`${subject} must be one of ${params.allowedValues.join(', ')}.`];
    case 'const':
      return [
        `${subject} must be ${params.allowedValue}.`,
        data === String(params.allowedValue) ? UNQUOTE : parentSchema?.description,
      ];
    case 'type':
      return [
        `${subject} must be ${[params.type]
          .flat()
          .map((type: string) => TYPE_NAMES[type])
          .join(' or ')}.`,
        isQuotedForm(data, [params.type].flat()) ? UNQUOTE : undefined,
      ];
    case 'minItems':
    case 'minProperties':
    case 'minLength':
      return [params.limit === 1 ? `${subject} must not be empty.` : `${subject} ${error.message}.`];
    case 'pattern':
      return [`${subject} must be ${parentSchema?.title ?? `of the form ${params.pattern}`}.`];
    case 'not':
      return [`${subject} ${parentSchema?.title ? `must ${parentSchema.title}` : error.message}.`];
    default:
      return [`${subject} ${error.message}.`];
  }
}
