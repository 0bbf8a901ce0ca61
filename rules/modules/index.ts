import type { Rule } from '../../src/lint/rule.js';

export const MODULE_RULES: readonly Rule[] = [];
