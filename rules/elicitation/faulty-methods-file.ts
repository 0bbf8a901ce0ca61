import { isMethodsFile, readMethods } from '../../src/checkpoints/index.js';
import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import type { Files } from '../../src/tree/index.js';
import { groupBy } from '../../src/util/index.js';
import { lines } from '../examples.js';
import { documentsOf } from '../subjects.js';
import { csvProblems } from '../syntax/ragged-csv.js';
import { V4_CORE } from './examples.js';

const ANGLES = ['cost', 'time', 'weather', 'visas', 'luggage', 'health', 'language', 'safety'];

const methodsFile = (count: number): Files => ({
  'bmad-core/data/elicitation-methods.md': lines(
    '# Methods',
    ...ANGLES.slice(0, count).flatMap((angle) => ['', `**Check ${angle}**`]),
  ),
});

export const faultyMethodsFile: Rule = defineComponentRule({
  id: 'ELI-017',
  name: 'faulty-methods-file',
  kind: 'validation',
  severity: 'warning',
  summary: 'A methods file has too few methods to fill a menu, repeats a name, or has a ragged row.',
  explanation:
    "A menu offers eight methods from `elicitation-methods.md`, or five from BMAD 6's `methods.csv`. With fewer, the agent makes some up. In a row of the wrong width, the text lands under the wrong column.",
  examples: { shared: V4_CORE, failing: methodsFile(3), passing: methodsFile(8) },
  subjects: (scope) => documentsOf(scope, scope.component.sources.filter(isMethodsFile)),
  *check(document) {
    const file = document.path;
    if (document.language === 'csv') {
      yield* csvProblems(document);
      const { error, separator } = document.csv();
      if (error || separator !== ',') return;
    }
    const methods = readMethods(document);
    const needed = document.language === 'csv' ? 5 : 8;
    if (methods.length < needed) {
      yield { file, message: `A menu needs ${needed} methods, and this file has ${methods.length}.`, subject: 'count' };
    }
    for (const [, ...repeats] of groupBy(methods, ({ name }) => name.toLowerCase()).values()) {
      for (const { name, span } of repeats) yield { file, span, message: `The method ${name} is listed twice.` };
    }
  },
});
