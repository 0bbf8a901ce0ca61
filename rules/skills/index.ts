import type { Rule } from '../../src/lint/rule.js';

export const SKILL_RULES: readonly Rule[] = [];
