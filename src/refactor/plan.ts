// A plan as it is written. Each operation declares its own fields, in `operations/`.
import type { Risk } from '../checkpoints/index.js';
import { ANY_TEXT, NOT_EMPTY, type ValuesOf } from './fields.js';

const RISKS: readonly Risk[] = ['low', 'medium', 'high', 'critical'];

/** These apply to each operation that has none of its own. */
const INHERITED_FIELDS = {
  module: { ...NOT_EMPTY, description: "A module's code, name or path, to tell equal names apart." },
  confirm: { ...NOT_EMPTY, description: "CONFIRM, the target's name, or DELETE and its name, as the risk demands." },
  elicitation: {
    description: "A person's answer to the gate, written down beforehand.",
    type: 'object',
    additionalProperties: false,
    required: ['decision'],
    properties: {
      decision: { ...NOT_EMPTY, description: 'Only proceed opens the gate.' },
      method: { type: ['string', 'integer'] },
      response: ANY_TEXT,
      by: ANY_TEXT,
    },
  },
} as const;

export const PLAN_FIELDS = {
  summary: { ...NOT_EMPTY, description: "The commit's subject." },
  mode: { enum: ['interactive', 'batch', 'yolo'], description: 'How the elicitation gate stops.' },
  bump: { enum: ['none', 'patch', 'minor', 'major', 'auto'], description: "How far the module's version rises." },
  ...INHERITED_FIELDS,
} as const;

/** The fields that every operation has. */
export const COMMON_FIELDS = {
  target: {
    ...NOT_EMPTY,
    description:
      'agent:NAME, workflow:NAME, skill:NAME, step:WORKFLOW/NAME, module, module:CODE, setting:NAME, key:SKILL/KEY, or a path. A glob makes a batch.',
  },
  reason: { ...NOT_EMPTY, description: 'Why, for the changelog and the audit record.' },
  change: {
    description: 'The heading under which the changelog lists it.',
    type: 'string',
    title: 'Added, Changed, Deprecated, Removed, Fixed or Security',
    pattern: '^(?:[Aa]dded|[Cc]hanged|[Dd]eprecated|[Rr]emoved|[Ff]ixed|[Ss]ecurity)$',
  },
  expect: {
    description: "If the target's file has another hash, the plan is refused.",
    type: 'string',
    title: 'a SHA-256 of 64 hexadecimal digits',
    pattern: '^(?:sha256:)?[0-9a-fA-F]{64}$',
  },
  elicit: { type: 'boolean', description: 'Stop at the elicitation gate.' },
  ...INHERITED_FIELDS,
} as const;

/** An operation of any name, without its own fields. */
export type AnyOperation = { readonly op: string } & ValuesOf<typeof COMMON_FIELDS, 'target'>;

export type WrittenAnswer = NonNullable<AnyOperation['elicitation']>;

export type WrittenKeyPath = string | readonly (string | number)[];

export interface Plan extends ValuesOf<typeof PLAN_FIELDS> {
  readonly version?: 1;
  readonly operations: readonly AnyOperation[];
}

/** A plan that fits the schema, with where it came from. */
export interface ParsedPlan {
  readonly file: string;
  readonly sha256: string;
  readonly plan: Plan;
  /** `file:line:column` of each operation. */
  readonly places: readonly string[];
}

export function riskReaches(risk: Risk, level: Risk): boolean {
  return RISKS.indexOf(risk) >= RISKS.indexOf(level);
}
