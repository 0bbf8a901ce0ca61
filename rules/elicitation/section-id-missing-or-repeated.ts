import { templateSections } from '../../src/facts/index.js';
import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { nodeAt } from '../../src/syntax/index.js';
import { groupBy } from '../../src/util/index.js';
import { ROUTE_SECTION, templateWith, V4_CORE } from './examples.js';
import { parsedTemplatesIn } from './shared.js';

export const sectionIdMissingOrRepeated: Rule = defineComponentRule({
  id: 'ELI-003',
  name: 'section-id-missing-or-repeated',
  kind: 'validation',
  severity: 'warning',
  summary: "A section has no `id` or `name`, or repeats a sibling's.",
  explanation:
    'Agents, recorded answers and audit records all name a section by its id. A missing id is a note in a section without `elicit`.',
  examples: {
    shared: V4_CORE,
    failing: templateWith(...ROUTE_SECTION, '  - id: route'),
    passing: templateWith(...ROUTE_SECTION, '  - id: budget'),
  },

  subjects: parsedTemplatesIn,
  *check(document) {
    const file = document.path;
    for (const siblings of groupBy(templateSections(document), ({ parent }) => parent).values()) {
      const seen = new Set<string>();
      for (const { id, declaredId, title, node } of siblings) {
        const span = nodeAt(node, 'id') ?? nodeAt(node, 'name') ?? node.entries[0]?.keySpan;
        const basis = nodeAt(node, 'elicit') ? undefined : 'no-checkpoint';
        if (declaredId === undefined)
          yield { file, span, message: `The section "${title}" has no id.`, subject: id, basis };
        else if (seen.has(declaredId))
          yield { file, span, message: `A section beside this one already has the id ${declaredId}.`, subject: id };
        else seen.add(declaredId);
      }
    }
  },
});
