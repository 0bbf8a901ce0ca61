import { isPluginEntry } from '../../src/formats/index.js';
import { defineComponentRule, type Rule, type Scope } from '../../src/lint/index.js';
import { parseYaml } from '../../src/syntax/index.js';
import { lines, TRIP_MODULE } from '../examples.js';
import { basisForSkill, isForClaudeOnly } from '../skills/skill-files.js';
import { basisOfBlock, blocksOwnedBy, type DataBlock, parseProblems } from './data-blocks.js';

export const invalidYaml: Rule = defineComponentRule({
  id: 'SYN-001',
  name: 'invalid-yaml',
  kind: 'validation',
  severity: 'error',
  summary: 'A YAML file or a block of frontmatter does not parse.',
  explanation:
    "BMAD's installer skips or rejects what it cannot parse. `--fix` mends the faults that only need quotes. " +
    'Missing quotes are a warning in a skill with no `module.yaml`, since Claude Code supplies them and other ' +
    'hosts do not, and a note in a plugin for Claude Code alone. What only a model reads gets a note, such as a ' +
    "step's frontmatter or a loose YAML file that is no configuration. A v4 team or data file gets a warning. The " +
    'definition of an agent, a workflow or a module is reported as AGT-002, WFL-201 or MOD-101, and a v4 template ' +
    'as ELI-001.',
  examples: {
    shared: TRIP_MODULE,
    failing: {
      'src/plan/SKILL.md': lines(
        '---',
        'name: plan',
        'description: Use when travelling: plans a trip',
        '---',
        'Ask where to.',
      ),
    },
    passing: {
      'src/plan/SKILL.md': lines(
        '---',
        'name: plan',
        'description: "Use when travelling: plans a trip"',
        '---',
        'Ask where to.',
      ),
    },
  },

  subjects: (scope) => blocksOwnedBy('other')(scope).filter(({ language }) => language === 'YAML'),
  *check(block, scope) {
    for (const problem of parseProblems(block)) {
      const lacksQuotes = problem.fix !== undefined || parsesOnceQuoted(block);
      yield {
        ...problem,
        basis: (lacksQuotes ? basisIfUnquoted(block, scope) : undefined) ?? basisOfBlock(block, scope),
      };
    }
  },
});

/** Claude Code supplies missing quotes. Other hosts skip such a skill. */
function basisIfUnquoted({ document: { path } }: DataBlock, scope: Scope): string | undefined {
  if (isPluginEntry(scope.module, path)) return 'quoted-by-host';
  if (!scope.component.skills.some(({ file }) => file === path)) return undefined;
  return isForClaudeOnly(scope, path) ? 'quoted-by-host' : basisForSkill(scope);
}

/** Claude Code tries again with each unquoted value in quotes, so that `argument-hint: [from] [to]` loads. */
function parsesOnceQuoted({ document, region }: DataBlock): boolean {
  const quote = (_: string, key: string, value: string): string => key + JSON.stringify(value);
  return !parseYaml(document.slice(region).replace(/^([\w-]+: +)([^\s"'|>].*)$/gm, quote)).error;
}
