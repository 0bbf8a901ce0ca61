import type { Rule } from '../../src/lint/rule.js';

export const REFERENCE_RULES: readonly Rule[] = [];
