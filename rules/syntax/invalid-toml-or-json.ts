import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { lines, skillFile, TRIP_MODULE } from '../examples.js';
import { blocksOwnedBy, parseProblems } from './data-blocks.js';

/** TypeScript's configuration is JSON with comments. */
const ALLOWS_COMMENTS = /(?:^|\/)[jt]sconfig[^/]*\.json$/;

/** What BMAD or a host parses: BMAD's own files are TOML, and a plugin's are JSON. */
const PARSED =
  /(?<!pyproject|Cargo)\.toml$|(?:plugin|marketplace|hooks|settings|mcp|lsp|manifest|config|codemachine)[^/]*\.json$/;

export const invalidTomlOrJson: Rule = defineComponentRule({
  id: 'SYN-004',
  name: 'invalid-toml-or-json',
  kind: 'validation',
  severity: 'error',
  summary: 'A TOML or JSON file does not parse.',
  explanation:
    "BMAD's scripts stop at a `customize.toml` or a configuration that does not parse. TOML is read as version " +
    "1.0, as Python reads it. A template with placeholders is not checked, and an agent's own `customize.toml` is" +
    ' reported as AGT-002. A file that neither BMAD nor a host parses gets a note.',
  examples: {
    shared: { ...TRIP_MODULE, 'src/plan/SKILL.md': skillFile('plan', 'Ask where to.') },
    failing: { 'src/plan/customize.toml': lines('[workflow]', 'pace = slow') },
    passing: { 'src/plan/customize.toml': lines('[workflow]', 'pace = "slow"') },
  },

  subjects: (scope) =>
    blocksOwnedBy('other')(scope).filter(
      ({ language, document }) => language !== 'YAML' && !ALLOWS_COMMENTS.test(document.path),
    ),
  check: (block) =>
    [...parseProblems(block)].map((problem) => ({ ...problem, basis: PARSED.test(problem.file) ? undefined : 'data' })),
});
