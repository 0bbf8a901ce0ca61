import { DENIES } from '../../src/facts/index.js';
import { v4Sources } from '../../src/formats/v4/index.js';
import { defineModuleRule, type ModuleScope, type Rule } from '../../src/lint/index.js';
import { lineAround } from '../../src/syntax/index.js';
import type { Files } from '../../src/tree/index.js';
import { baseName, folderOf, groupBy, stemOf } from '../../src/util/index.js';
import { lines } from '../examples.js';
import { documentsOf } from '../subjects.js';
import { V4_CORE } from './examples.js';

const TASKS = ['advanced-elicitation', 'create-doc'];
const NUMBERING = /(?<![\w[.-])(?:0-8(?: ?\+ ?9)?|0-9|1-9)(?![\w\]-])/g;

const citing = (numbering: string): Files => ({
  'bmad-core/tasks/review-route.md': lines(
    '# Review the route',
    '',
    `Show the ${numbering} menu of advanced-elicitation.`,
  ),
});

export const contradictoryMenuFormat: Rule = defineModuleRule({
  id: 'ELI-008',
  name: 'contradictory-menu-format',
  kind: 'validation',
  severity: 'warning',
  summary: 'A file cites a menu numbering that the elicitation task it names does not use.',
  explanation:
    'BMAD has two menu numberings. In one the options start at 0 and Proceed is 9, and in the other Proceed is 1. ' +
    'An agent that is given both may show either, so the same number can choose a method in one place and give ' +
    'approval in another.',
  examples: {
    shared: { ...V4_CORE, 'bmad-core/tasks/advanced-elicitation.md': lines('# Elicitation', '', 'Offer options 1-9.') },
    failing: citing('0-8 + 9'),
    passing: citing('1-9'),
  },
  subjects: (scope) => [menuTasksOf(scope)].filter((tasks) => tasks.length > 0),
  *check(tasks, scope) {
    const prompts = scope.module.sources.filter(
      (file) => scope.module.roleOf(file) === 'prompt' && !TASKS.includes(stemOf(file)),
    );
    for (const { path: file, text } of documentsOf(scope, prompts)) {
      const namedInFile = tasks.find(({ name }) => text.includes(name));
      if (!namedInFile) continue;
      for (const { 0: cited, index } of text.matchAll(NUMBERING)) {
        const { start, end } = lineAround(text, index);
        const line = text.slice(start, end);
        if (!/menu|format|elicit/i.test(line) || DENIES.test(line)) continue;
        // A line that names no task may mean either, and v4's own two differ.
        const meant = TASKS.filter((name) => line.includes(name));
        const candidates = (meant.length > 0 ? meant : TASKS).map((name) => tasks.find((task) => task.name === name));
        if (candidates.some((task) => !task || task.numbering[0] === cited[0])) continue;
        const { name, numbering } = candidates[0] ?? namedInFile;
        yield {
          file,
          span: { start: index, end: index + cited.length },
          message: `The menu of ${name} is numbered ${numbering}, not ${cited}.`,
        };
      }
    }
  },
});

/** The module's menu tasks, each with the numbering that it cites most. */
function menuTasksOf(scope: ModuleScope): { name: string; numbering: string }[] {
  const files = v4Sources(scope.module).filter(
    (file) => TASKS.includes(stemOf(file)) && baseName(folderOf(file)) === 'tasks',
  );
  return documentsOf(scope, files).flatMap(({ path, text }) => {
    const [commonest] = [...groupBy(text.match(NUMBERING) ?? [], (cited) => cited[0]).values()].sort(
      (a, b) => b.length - a.length,
    );
    return commonest?.[0] ? { name: stemOf(path), numbering: commonest[0] } : [];
  });
}
