import type { Rule } from '../../src/lint/rule.js';

export const LOOP_RULES: readonly Rule[] = [];
