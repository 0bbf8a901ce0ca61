import { ORDER_TO_RUN } from '../../src/facts/index.js';
import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { lineAround, spanAt } from '../../src/syntax/index.js';
import { joinPath } from '../../src/util/index.js';
import { lines, skillFile, TRIP_MODULE } from '../examples.js';
import { markdownPrompts } from '../subjects.js';

/** A path that begins a line or a code span, as a command does. */
const COMMAND =
  /(?<=^[ \t]{0,12}(?:\$ )?|`)"?(?:\.\/|\{skill-root\}\/|\$\{?CLAUDE_SKILL_DIR\}?\/)?((?:scripts|bin)\/[\w./-]+)"?(?=[\s`])/gm;
const SHELL_FENCE = /^(?:|sh|bash|zsh|shell|console)$/;

export const scriptNotExecutable: Rule = defineComponentRule({
  id: 'SKL-010',
  name: 'script-not-executable',
  kind: 'validation',
  severity: 'warning',
  summary: 'A skill runs one of its scripts directly, and the script is not executable.',
  explanation:
    'The shell answers "Permission denied", and the agent has to work around it. Make the script executable with ' +
    '`git add --chmod=+x`, or name its interpreter in the command. Outside a code fence only shell scripts are ' +
    'checked, since an agent that is told to run a Python file gives it to Python.',
  examples: {
    shared: { ...TRIP_MODULE, 'src/plan/scripts/fares.sh': lines('#!/bin/sh', 'echo 40') },
    failing: { 'src/plan/SKILL.md': skillFile('plan', 'Run `scripts/fares.sh Rome Bari`.') },
    passing: { 'src/plan/SKILL.md': skillFile('plan', 'Run `sh scripts/fares.sh Rome Bari`.') },
  },

  subjects: (scope) => (scope.component.skills.length > 0 ? markdownPrompts(scope) : []),
  *check(document, { project: { documents, files }, component }) {
    const { path: file, text } = document;
    const seen = new Set<string>();
    if (!/(?:scripts|bin)\//.test(text) || text.includes('chmod ')) return;
    for (const { 0: written, 1: path = '', index: start } of text.matchAll(COMMAND)) {
      const script = joinPath(component.folder ?? '', path);
      const fence = spanAt(document.outline().fences, start);
      const line = text.slice(lineAround(text, start).start, start);
      const isRun = fence
        ? SHELL_FENCE.test(fence.language) && !line.includes('`') && (fence.language !== '' || written !== path)
        : ORDER_TO_RUN.test(line) && /(?:\.(?:ba)?sh|\/[\w-]+)$/.test(path);
      if (!isRun || seen.has(script) || !files.isFile(script) || !documents.isNotExecutable(script)) continue;
      if (!documents.get(script)?.text.startsWith('#!')) continue;
      seen.add(script);
      const span = { start, end: start + written.length };
      yield {
        file,
        span,
        message: `${path} is run directly, but is not executable.`,
        hint: `Run git add --chmod=+x ${script}.`,
      };
    }
  },
});
