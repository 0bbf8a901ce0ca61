import type { Rule } from '../../src/lint/rule.js';

export const ELICITATION_RULES: readonly Rule[] = [];
