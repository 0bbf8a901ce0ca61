import { isInstalledByBmad } from '../../src/formats/index.js';
import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { type DataNode, isUnquotedPlaceholder, quoteYaml, walkData } from '../../src/syntax/index.js';
import { lines, TRIP_MODULE } from '../examples.js';
import { parsedYamlBlocks, searchOfBlocks } from './data-blocks.js';

const REQUIRED_FIELD = /^(?:workflow\.)?(?:name|description|code|version)$|^(?:agent|persona)\./;
const ANSWER = /^[\w-]+\.(?:default|result)$/;

/** The dotted path of each. They are keyed by the node, because an alias makes the walk meet it again. */
const placeholdersIn = searchOfBlocks(({ language, root }) => {
  const paths = new Map<DataNode, string>();
  walkData(language === 'YAML' ? root : undefined, (node, path) => {
    if (isUnquotedPlaceholder(node) && !paths.has(node)) paths.set(node, path.join('.'));
  });
  return paths;
});

export const unquotedPlaceholder: Rule = defineComponentRule({
  id: 'SYN-006',
  name: 'unquoted-placeholder',
  kind: 'validation',
  severity: 'note',
  strict: 'warning',
  summary: 'An unquoted `{placeholder}` is read by YAML as a map.',
  explanation:
    '`key: {name}` parses, but its value is a map with the key `name`, not text. `--fix` adds the quotes. It is ' +
    'an error in a field that BMAD requires, such as a name, a description or a setting’s default. ' +
    'Templates for future documents are ' +
    'not checked.',
  examples: {
    shared: TRIP_MODULE,
    failing: { 'src/settings.yaml': lines('traveller: {user_name}') },
    passing: { 'src/settings.yaml': lines('traveller: "{user_name}"') },
  },

  subjects: (scope) => parsedYamlBlocks(scope).filter(({ isSkeleton }) => !isSkeleton),
  *check(block, { project, module }) {
    const { document, owner } = block;
    const file = document.path;
    for (const [node, path] of placeholdersIn(block)) {
      const written = document.slice(node);
      const isDefinition = owner !== 'other' || module.workflows.some(({ entries }) => entries.includes(file));
      // The installer writes such an answer as `[object Object]`.
      const isAnswer = file === module.manifest && ANSWER.test(path) && isInstalledByBmad(project, module);
      yield {
        file,
        span: node,
        message: `YAML reads ${written} as a map, not as text.`,
        hint: `Write ${quoteYaml(written)}.`,
        basis: isAnswer || (isDefinition && REQUIRED_FIELD.test(path)) ? 'required-field' : undefined,
        fix: {
          description: 'Quote the placeholder',
          edits: [{ start: node.start, end: node.end, text: quoteYaml(written) }],
        },
      };
    }
  },
});
