import { mayHoldCheckpoint } from '../../src/checkpoints/index.js';
import { CHILD_KEYS, templateSections } from '../../src/facts/index.js';
import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { entriesAt } from '../../src/syntax/index.js';
import { blocksOwnedBy, onlyValuesAreFaulty, parseProblems } from '../syntax/data-blocks.js';
import { ROUTE_SECTION, templateWith, V4_CORE } from './examples.js';
import { templatesIn } from './shared.js';

export const unreadableTemplate: Rule = defineComponentRule({
  id: 'ELI-001',
  name: 'unreadable-template',
  kind: 'validation',
  severity: 'warning',
  strict: 'error',
  summary: 'A v4 template is not valid YAML, or its `sections` is not a list of maps.',
  explanation:
    'The agent builds the document from these sections and finds its checkpoints in them. If they cannot be read, it improvises both. ' +
    'A value that only lacks quotes is a note. So are invalid YAML in a template without `sections` or `elicit: true`, and a list of titles below a section.',
  examples: {
    shared: V4_CORE,
    failing: templateWith(...ROUTE_SECTION, '    title: Route: day by day'),
    passing: templateWith(...ROUTE_SECTION, '    title: "Route: day by day"'),
  },

  subjects: templatesIn,
  *check(document, scope) {
    const { path: file } = document;
    const { root, error } = document.parsed();
    if (error) {
      const basis = mayHoldCheckpoint(document) && /^sections:/m.test(document.text) ? undefined : 'no-checkpoint';
      for (const block of blocksOwnedBy('template')(scope))
        if (block.document === document)
          for (const problem of parseProblems(block))
            yield { ...problem, basis: onlyValuesAreFaulty(block) ? 'lacks-quotes' : basis };
      return;
    }
    for (const holder of [root, ...templateSections(document).map(({ node }) => node)]) {
      for (const { key, keySpan, value } of entriesAt(holder).filter((entry) => CHILD_KEYS.includes(entry.key))) {
        // An empty key below a section only means that it has no children.
        if (holder !== root && value.type === 'scalar' && value.value === null) continue;
        const stray = value.type === 'list' ? value.items.find((item) => item.type !== 'map') : keySpan;
        if (stray)
          yield {
            file,
            span: stray,
            message: `${key} must be a list of maps.`,
            hint: 'Start each section with `- id:`.',
            basis: holder !== root && value.type === 'list' ? 'inner-list' : undefined,
          };
      }
    }
  },
});
