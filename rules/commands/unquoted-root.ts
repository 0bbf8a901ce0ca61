import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { lines, skillFile, TRIP_MODULE } from '../examples.js';
import { skillCommands } from './subjects.js';

const ROOT = /\{(?:project|skill)-root\}|\$\{?CLAUDE_(?:SKILL_DIR|PLUGIN_ROOT|PROJECT_DIR)\}?/;

export const unquotedRoot: Rule = defineComponentRule({
  id: 'CMD-004',
  name: 'unquoted-root',
  kind: 'validation',
  severity: 'note',
  summary: 'A skill’s command has the project’s or the skill’s folder outside quotes.',
  explanation:
    'In a folder whose path has a space, a shell splits the word in two, unless the agent thinks of adding the ' +
    'quotes. Each skill gets one note.',
  examples: {
    shared: { ...TRIP_MODULE, 'src/plan/scripts/fares.py': lines('print(40)') },
    failing: { 'src/plan/SKILL.md': skillFile('plan', 'Run `uv run {skill-root}/scripts/fares.py`.') },
    passing: { 'src/plan/SKILL.md': skillFile('plan', 'Run `uv run "{skill-root}/scripts/fares.py"`.') },
  },

  subjects: (scope) => (scope.module.installed ? [] : [skillCommands(scope)]),
  *check(commands) {
    const [first, ...others] = commands.flatMap(({ file, script, args }) =>
      [script, ...args].filter(({ text, isQuoted }) => !isQuoted && ROOT.test(text)).map((word) => ({ file, word })),
    );
    if (!first) return;
    yield {
      file: first.file,
      span: first.word,
      message: `A shell splits ${first.word.text} if the folder's path has a space.`,
      hint: `Put it in double quotes${others.length > 0 ? `, and ${others.length} more in this skill` : ''}.`,
      subject: 'unquoted',
    };
  },
});
