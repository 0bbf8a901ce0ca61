import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { spanAt } from '../../src/syntax/index.js';
import { lines, skillFile, TRIP_MODULE } from '../examples.js';
import { textsAndScripts } from './texts.js';

const MARKER = /^(?:(?:<{7}|>{7})(?: .*)?|={7})$/gm;
const marker = (character: string, label: string): string => `${character.repeat(7)} ${label}`.trim();

export const conflictMarkers: Rule = defineComponentRule({
  id: 'SYN-010',
  name: 'conflict-markers',
  kind: 'validation',
  severity: 'error',
  summary: 'A file still has the markers of a merge conflict.',
  explanation:
    'The agent reads both sides of the conflict as its instructions, and a script does not start. Keep one side ' +
    'and delete the markers. In a code fence it is only a note, since a prompt about git may show a conflict.',
  examples: {
    shared: TRIP_MODULE,
    failing: {
      'src/plan/SKILL.md':
        skillFile('plan', marker('<', 'HEAD')) +
        lines('Go by rail.', marker('=', ''), 'Go by air.', marker('>', 'air')),
    },
    passing: { 'src/plan/SKILL.md': skillFile('plan', 'Go by rail.') },
  },
  subjects: textsAndScripts,
  *check(document) {
    const { text, path: file } = document;
    if (!text.includes('<<<<<<<') && !text.includes('>>>>>>>')) return;
    const fenceAt = (index: number) => spanAt(document.outline().fences, index);
    let isOpen = false;
    for (const { 0: line, index: start } of text.matchAll(MARKER)) {
      // A row of equals signs is also a heading's underline. A closing marker alone is what a hasty repair leaves.
      const isFirst = line.startsWith('<') || (line.startsWith('>') && !isOpen);
      if (!line.startsWith('=')) isOpen = line.startsWith('<');
      if (!isFirst || !line.includes(' ')) continue;
      yield {
        file,
        span: { start, end: start + line.length },
        message: 'This marker of a merge conflict was left in the file.',
        hint: 'Keep one side of the conflict, and delete the markers.',
        basis: fenceAt(start) ? 'in-fence' : undefined,
      };
    }
  },
});
