import type { Rule } from '../../src/lint/rule.js';

export const AGENT_RULES: readonly Rule[] = [];
