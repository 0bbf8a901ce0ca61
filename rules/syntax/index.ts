import type { Rule } from '../../src/lint/rule.js';

export const SYNTAX_RULES: readonly Rule[] = [];
