import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { duplicateKeys } from '../../src/syntax/index.js';
import { lines, TRIP_MODULE } from '../examples.js';
import { basisOfBlock, dataBlocks, searchOfBlocks } from './data-blocks.js';

const duplicatesIn = searchOfBlocks(({ document, root }) =>
  duplicateKeys(root).map(({ first, repeat }) => ({
    key: repeat.key,
    first: first.keySpan,
    span: repeat.keySpan,
    isSame: document.slice(first.value) === document.slice(repeat.value),
  })),
);

export const duplicateKey: Rule = defineComponentRule({
  id: 'SYN-002',
  name: 'duplicate-key',
  kind: 'validation',
  severity: 'error',
  summary: 'A map has the same key twice.',
  explanation:
    "BMAD's YAML parser rejects the whole file, and a more lenient one silently keeps the last value. Remove or " +
    'rename one of the two. In frontmatter that only a model reads, such as a step’s, it is a warning if the values differ. ' +
    'A v4 agent, team or workflow gets a warning, or a note if its module has no manifest to build a bundle from.',
  examples: {
    shared: TRIP_MODULE,
    failing: { 'src/settings.yaml': lines('currency: EUR', 'pace: slow', 'currency: USD') },
    passing: { 'src/settings.yaml': lines('currency: EUR', 'pace: slow') },
  },

  subjects: (scope) => dataBlocks(scope).filter(({ error }) => !error),
  *check(block, scope) {
    const { document, isSkeleton } = block;
    for (const { key, first, span, isSame } of duplicatesIn(block)) {
      if (isSkeleton && key.includes('{')) continue;
      const { line } = document.lines().positionOf(first.start);
      const basis = basisOfBlock(block, scope);
      yield {
        file: document.path,
        span,
        message: `The key ${key} is already given on line ${line}.`,
        hint: 'Remove or rename one of the two.',
        subject: key,
        basis: basis === 'part' && isSame ? 'same-value' : basis,
      };
    }
  },
});
