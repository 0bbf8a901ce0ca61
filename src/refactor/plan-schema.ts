// `npm run docs` writes this to rules/schemas/plan.schema.json, which the parser, editors and `--help` read.
import { unique } from '../util/index.js';
import type { OperationDefinition } from './operation.js';
import { OPERATIONS } from './operations/index.js';
import { COMMON_FIELDS, PLAN_FIELDS } from './plan.js';

const MAX_OPERATIONS = 10_000;

export function planSchema(): object {
  const all: [string, OperationDefinition][] = Object.entries(OPERATIONS);
  const definitions = all.map(([, definition]) => definition);
  const operation = {
    type: 'object',
    required: ['op', 'target'],
    properties: { op: { enum: unique(definitions.map(({ op }) => op)) }, ...COMMON_FIELDS },
    allOf: all.map(([name, definition]) => ({
      if: conditionFor(definition, definitions),
      // biome-ignore lint/suspicious/noThenProperty: it is a keyword of JSON Schema
      then: { $ref: `#/definitions/${name}` },
    })),
  };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'bmad-lint edit plan',
    type: 'object',
    additionalProperties: false,
    required: ['operations'],
    properties: {
      $schema: { type: 'string' },
      version: { const: 1, description: 'A higher version needs a newer bmad-lint.' },
      ...PLAN_FIELDS,
      operations: { type: 'array', maxItems: MAX_OPERATIONS, items: { $ref: '#/definitions/operation' } },
    },
    definitions: { operation, ...Object.fromEntries(all.map(([name, definition]) => [name, schemaOf(definition)])) },
  };
}

/** A definition with no `kinds` takes the targets that no other of its name does. */
function conditionFor({ op, kinds }: OperationDefinition, all: readonly OperationDefinition[]): object {
  const ofKinds = (names: readonly string[]): object => ({ type: 'string', pattern: `^(?:${names.join('|')}):` });
  const taken = all.flatMap((other) => (other.op === op && other.kinds) || []);
  const target = kinds ? ofKinds(kinds) : taken.length > 0 ? { not: ofKinds(taken) } : undefined;
  return { required: target ? ['op', 'target'] : ['op'], properties: { op: { const: op }, target } };
}

function schemaOf({ op, description, examples, fields, required }: OperationDefinition): object {
  // `additionalProperties` sees only the keys beside it, so the common ones are named again.
  const common = Object.fromEntries(['op', ...Object.keys(COMMON_FIELDS)].map((key) => [key, true]));
  return {
    description,
    examples: examples.map((example) => ({ op, ...example })),
    additionalProperties: false,
    required,
    properties: { ...fields, ...common, ...fields },
  };
}
