// The fields of `add`, for each kind of target.
import { ANY_TEXT, NOT_BLANK, type ValuesOf } from '../fields.js';

const MENU_CODE = { type: 'string', pattern: '^[A-Z]{1,3}$', title: 'one to three capital letters' } as const;
const COUNT = { type: 'integer', minimum: 1, maximum: 1_000_000 } as const;
const NAMES = { type: 'array', items: NOT_BLANK } as const;
const DESCRIBED = { title: NOT_BLANK, description: NOT_BLANK, content: ANY_TEXT } as const;

const PLACED = {
  folder: NOT_BLANK,
  prefix: { type: 'boolean', description: "With false, a skill's name does not get its peers' prefix." },
  teams: NAMES,
} as const;

const PERSONA_FIELDS = {
  role: NOT_BLANK,
  identity: NOT_BLANK,
  communication_style: NOT_BLANK,
  principles: { type: ['string', 'array'], pattern: '\\S', title: NOT_BLANK.title, minItems: 1, items: NOT_BLANK },
} as const;

const MENU_FIELDS = {
  code: MENU_CODE,
  description: NOT_BLANK,
  workflow: NOT_BLANK,
  skill: NOT_BLANK,
  action: NOT_BLANK,
} as const;

export const AGENT_FIELDS = {
  name: NOT_BLANK,
  title: NOT_BLANK,
  icon: NOT_BLANK,
  description: NOT_BLANK,
  ...PERSONA_FIELDS,
  persona: { type: 'object', additionalProperties: false, properties: PERSONA_FIELDS },
  menu: {
    type: 'array',
    minItems: 1,
    maxItems: 100,
    items: { type: ['string', 'object'], minLength: 1, additionalProperties: false, properties: MENU_FIELDS },
  },
  ...PLACED,
} as const;

const LISTED_STEP_FIELDS = { name: NOT_BLANK, ...DESCRIBED, agent: NOT_BLANK } as const;

export const WORKFLOW_FIELDS = {
  ...DESCRIBED,
  steps: {
    type: 'array',
    items: {
      type: ['string', 'object'],
      additionalProperties: false,
      required: ['name'],
      properties: LISTED_STEP_FIELDS,
    },
  },
  agent: NOT_BLANK,
  code: MENU_CODE,
  phase: NOT_BLANK,
  ...PLACED,
} as const;

export const STEP_FIELDS = { after: NOT_BLANK, before: NOT_BLANK, ...DESCRIBED } as const;

export const LOOP_FIELDS = {
  workflow: NOT_BLANK,
  after: NOT_BLANK,
  steps: COUNT,
  back_to: NOT_BLANK,
  max_iterations: COUNT,
  skip: NAMES,
  trigger: NOT_BLANK,
  ...DESCRIBED,
} as const;

export type PersonaFields = ValuesOf<typeof PERSONA_FIELDS>;
export type MenuFields = ValuesOf<typeof MENU_FIELDS>;
export type AgentFields = ValuesOf<typeof AGENT_FIELDS>;
export type ListedStep = ValuesOf<typeof LISTED_STEP_FIELDS, 'name'>;
export type WorkflowFields = ValuesOf<typeof WORKFLOW_FIELDS>;
export type StepFields = ValuesOf<typeof STEP_FIELDS>;
export type LoopFields = ValuesOf<typeof LOOP_FIELDS>;
