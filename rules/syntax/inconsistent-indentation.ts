import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { type Span, walkData } from '../../src/syntax/index.js';
import { plural } from '../../src/util/index.js';
import { lines, TRIP_MODULE } from '../examples.js';
import { parsedYamlBlocks, searchOfBlocks } from './data-blocks.js';

const indentationOf = searchOfBlocks(({ document, language, root }) => {
  const columnOf = ({ start }: Span): number => start - document.text.lastIndexOf('\n', start - 1);
  const steps: { span: Span; width: number }[] = [];
  walkData(language === 'YAML' ? root : undefined, (node) => {
    if (node.type !== 'map') return;
    for (const { keySpan, value } of node.entries) {
      // An alias's node lies before its key.
      if (value.type !== 'map' || value.flow || value.start < keySpan.end) continue;
      const span = value.entries[0]?.keySpan ?? value;
      steps.push({ span, width: columnOf(span) - columnOf(keySpan) });
    }
  });
  const usual = steps[0]?.width;
  return { usual, odd: steps.find(({ width }) => width !== usual) };
});

export const inconsistentIndentation: Rule = defineComponentRule({
  id: 'SYN-009',
  name: 'inconsistent-indentation',
  kind: 'validation',
  severity: 'note',
  strict: 'warning',
  summary: 'The maps in one YAML file are indented by different amounts.',
  explanation:
    "Indentation is YAML's structure, so uneven indentation often means that a key sits under the wrong parent. " +
    "Indent each level by the same amount. BMAD's own files use two spaces.",
  examples: {
    shared: TRIP_MODULE,
    failing: { 'src/settings.yaml': lines('rail:', '  class: second', 'air:', '     class: economy') },
    passing: { 'src/settings.yaml': lines('rail:', '  class: second', 'air:', '  class: economy') },
  },

  subjects: parsedYamlBlocks,
  *check(block) {
    const { usual, odd } = indentationOf(block);
    if (!odd) return;
    const message = `This is indented by ${plural(odd.width, 'space')}, and the file starts with steps of ${usual}.`;
    yield { file: block.document.path, span: odd.span, message };
  },
});
