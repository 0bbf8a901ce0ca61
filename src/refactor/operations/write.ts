import { contentRisk } from '../content-risk.js';
import { defineTextOperation } from '../each-target.js';
import { ANY_TEXT } from '../fields.js';
import { mainFile } from '../target-files.js';

export const write = defineTextOperation({
  op: 'write',
  description: 'Writes a whole file, new or not.',
  examples: [{ target: 'src/data/fares.md', content: '# Fares\n' }],
  fields: { content: ANY_TEXT },
  required: ['content'],
  risk: 'low',
  change: 'changed',
  topic: 'content',
  mayBeNew: true,
  apply({ content }, target, { draft }) {
    const file = mainFile(target, draft);
    if (!draft.isFile(file)) {
      draft.write(file, content);
      return { description: 'created', change: 'added' };
    }
    // Writing it anew is the way to mend a file that is not UTF-8.
    const before = draft.readable(file);
    draft.write(file, before ? content : Buffer.from(content));
    return { description: 'rewritten', ...(before && contentRisk(before, draft)) };
  },
});
