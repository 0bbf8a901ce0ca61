import type { Rule } from '../../src/lint/rule.js';

export const CYCLE_RULES: readonly Rule[] = [];
