import { hasTooManyPaths, MAX_PATHS_IN_FILE } from '../../src/facts/index.js';
import { defineComponentRule, type Problem, type Rule } from '../../src/lint/index.js';
import { excuseByPath } from '../../src/project/index.js';
import { lines, TRIP_MODULE } from '../examples.js';
import { isGenerated, wholeComponent } from '../subjects.js';
import { dataBlocks } from './data-blocks.js';

export const oversizedFile: Rule = defineComponentRule({
  id: 'SYN-008',
  name: 'oversized-file',
  kind: 'validation',
  severity: 'note',
  strict: 'warning',
  summary: 'A file is over 100 KB, or past a hard limit.',
  explanation:
    "A large file crowds out the rest of an agent's context. Split it, or raise `maxFileKilobytes` in the " +
    'configuration. ' +
    'It is an error, and the file is not read, when it is over 10 MB, has more than 50,000 paths, or is YAML that nests deeper' +
    ' than 100 levels or whose aliases expand without bound.',
  examples: {
    shared: TRIP_MODULE,
    failing: { 'src/data/sights.md': lines('See the old town.').repeat(6000) },
    passing: { 'src/data/sights.md': lines('See the old town.') },
  },

  subjects: wholeComponent,
  *check({ module, sources }, scope) {
    const { project, config } = scope;
    const limit = config.maxFileKilobytes * 1024;
    for (const file of sources) {
      const unreadable = project.documents.unreadable(file);
      if (unreadable?.tooLarge) yield pastLimit(file, unreadable.cause);
      const document = project.documents.get(file);
      if (document && hasTooManyPaths(document))
        yield pastLimit(file, `it has more than ${MAX_PATHS_IN_FILE / 1000},000 paths`);
      if (
        !document ||
        document.bytes.length <= limit ||
        isGenerated(module, file) ||
        excuseByPath(module, file) === 'record'
      )
        continue;
      const size = Buffer.byteLength(document.text);
      if (size <= limit) continue;
      const message = `The file is ${Math.ceil(size / 1024)} KB, and the limit is ${config.maxFileKilobytes} KB.`;
      const basis = ['markdown', 'xml'].includes(document.language) ? undefined : 'data';
      yield { file, message, hint: 'Split it, or raise maxFileKilobytes.', subject: 'size', basis };
    }
    for (const { document, error } of dataBlocks(scope)) {
      if (error?.pastLimit) yield pastLimit(document.path, error.message);
    }
  },
});

function pastLimit(file: string, cause: string): Problem {
  const hint = 'Make it smaller, or list it under `ignore` in .bmad-lint.yaml.';
  return { file, message: `The file is not read: ${cause}.`, hint, basis: 'hard-limit', subject: 'hard limit' };
}
