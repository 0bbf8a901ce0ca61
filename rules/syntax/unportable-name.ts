import { defineModuleRule, type Rule } from '../../src/lint/index.js';
import { baseName, clashMessage, folderOf, whyNotPortable } from '../../src/util/index.js';
import { lines, TRIP_MODULE } from '../examples.js';

export const unportableName: Rule = defineModuleRule({
  id: 'SYN-011',
  name: 'unportable-name',
  kind: 'validation',
  severity: 'warning',
  summary: 'Windows or macOS cannot check out a file under its name.',
  explanation:
    'Git for Windows stops the whole checkout at a name that has one of `< > : " | ? * \\`, ends in a dot or a ' +
    'space, or is that of a device such as `aux`. Of two files whose paths differ only in letter case, Windows and ' +
    'macOS keep one.',
  examples: {
    shared: TRIP_MODULE,
    failing: { 'src/data/rail:night.md': lines('# Night trains') },
    passing: { 'src/data/rail-night.md': lines('# Night trains') },
  },
  subjects: ({ module }) => [module],
  *check({ files }) {
    const seen = new Set<string>();
    const byLowerCase = new Map<string, string>();
    for (const file of files) {
      const twin = byLowerCase.get(file.toLowerCase());
      if (twin !== undefined) yield { file, message: clashMessage({ path: file, twin }), basis: 'letter-case' };
      byLowerCase.set(file.toLowerCase(), file);
      for (let path = file; path !== '' && !seen.has(path); path = folderOf(path)) {
        seen.add(path);
        const why = whyNotPortable(baseName(path));
        if (why === undefined) continue;
        yield { file, message: `${baseName(path)} cannot be checked out everywhere: ${why}.`, hint: 'Rename it.' };
      }
    }
  },
});
