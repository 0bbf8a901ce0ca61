import { isPluginEntry } from '../../src/formats/index.js';
import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { parseYaml } from '../../src/syntax/index.js';
import { lines, TRIP_MODULE } from '../examples.js';
import { basisForSkill } from '../skills/skill-files.js';
import { basisOfBlock, blocksOwnedBy, type DataBlock, parseProblems } from './data-blocks.js';

export const invalidYaml: Rule = defineComponentRule({
  id: 'SYN-001',
  name: 'invalid-yaml',
  kind: 'validation',
  severity: 'error',
  summary: 'A YAML file or a block of frontmatter does not parse.',
  explanation:
    "BMAD's installer skips or rejects what it cannot parse, and an agent can only guess at it. The usual causes " +
    'get a hint, and `--fix` mends those that only need quotes: a colon in an unquoted value, an unquoted ' +
    "`{variable}` at the start of one, and `\\'` inside single quotes. In frontmatter that only a model reads, such " +
    'as a step’s, it is a warning, and a template with placeholders is not checked. Missing quotes in a skill with no `module.yaml` are ' +
    'a warning too: Codex skips that skill, but Claude Code loads it. A v4 team or data file ' +
    'gets a warning, or a note if its module has no manifest to build a bundle from. The definition of an agent, a ' +
    'workflow or a module is reported as AGT-002, WFL-201 or MOD-101, and a v4 template as ELI-001.',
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
    const isSkill = scope.component.skills.some(({ file }) => file === block.document.path);
    for (const problem of parseProblems(block)) {
      const lacksQuotes = problem.fix !== undefined || parsesOnceQuoted(block);
      // Claude Code supplies missing quotes, and no other program reads a plugin's commands and agents.
      if (lacksQuotes && isPluginEntry(scope.module, problem.file)) yield { ...problem, basis: 'quoted-by-host' };
      else yield { ...problem, basis: isSkill && lacksQuotes ? basisForSkill(scope) : basisOfBlock(block, scope) };
    }
  },
});

/** Claude Code tries again with each unquoted value in quotes, so that `argument-hint: [from] [to]` loads. */
function parsesOnceQuoted({ document, region }: DataBlock): boolean {
  const quote = (_: string, key: string, value: string): string => key + JSON.stringify(value);
  return !parseYaml(document.slice(region).replace(/^([\w-]+: +)([^\s"'|>].*)$/gm, quote)).error;
}
