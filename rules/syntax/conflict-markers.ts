import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { spanAt } from '../../src/syntax/index.js';
import { lines, skillFile, TRIP_MODULE } from '../examples.js';
import { textsAndScripts } from './texts.js';

/** The row of equals signs between the two is left out, since it is also a heading's underline. */
const MARKER = /^(?:<{7}|>{7})(?: .*)?$/gm;
const marker = (character: string, label: string): string => `${character.repeat(7)} ${label}`.trim();

export const conflictMarkers: Rule = defineComponentRule({
  id: 'SYN-010',
  name: 'conflict-markers',
  kind: 'validation',
  severity: 'error',
  explainsItsLines: true,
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
    const markers = [...text.matchAll(MARKER)];
    for (const [index, { 0: line, index: start }] of markers.entries()) {
      // A closing marker alone is what a hasty repair leaves.
      const opens = line.startsWith('<');
      if (!line.includes(' ') || (!opens && markers[index - 1]?.[0].startsWith('<'))) continue;
      const next = markers[index + 1];
      const end = opens && next?.[0].startsWith('>') ? next.index + next[0].length : start + line.length;
      yield {
        file,
        span: { start, end },
        message: 'This marker of a merge conflict was left in the file.',
        hint: 'Keep one side of the conflict, and delete the markers.',
        basis: fenceAt(start) ? 'in-fence' : undefined,
      };
    }
  },
});
