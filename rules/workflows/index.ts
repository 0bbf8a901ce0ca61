import type { Rule } from '../../src/lint/rule.js';

export const WORKFLOW_RULES: readonly Rule[] = [];
