import type { Rule } from '../../src/lint/rule.js';

export const STYLE_RULES: readonly Rule[] = [];
