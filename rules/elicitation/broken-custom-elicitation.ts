import { templateSections, WAY_ON } from '../../src/facts/index.js';
import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { entryOf, itemsAt, nodeAt, stringAt } from '../../src/syntax/index.js';
import { guess } from '../../src/util/index.js';
import { ROUTE_SECTION, templateWith, V4_CORE } from './examples.js';
import { parsedTemplatesIn } from './shared.js';

export const brokenCustomElicitation: Rule = defineComponentRule({
  id: 'ELI-007',
  name: 'broken-custom-elicitation',
  kind: 'validation',
  severity: 'warning',
  summary: 'A section names a custom menu that is not defined, or a custom menu has no way to proceed.',
  explanation:
    'A section selects one of `workflow.custom_elicitation.sections` by its id. Each list of options needs an entry that goes on to the next section.',
  examples: {
    shared: V4_CORE,
    failing: templateWith('workflow:', '  custom_elicitation:', '    options: [Shorten the route]', ...ROUTE_SECTION),
    passing: templateWith(
      'workflow:',
      '  custom_elicitation:',
      '    options: [Shorten the route, Proceed]',
      ...ROUTE_SECTION,
    ),
  },

  subjects: parsedTemplatesIn,
  *check(document) {
    const file = document.path;
    const custom = nodeAt(document.data, 'workflow', 'custom_elicitation');
    const menus = itemsAt(custom, 'sections');
    const ids = menus.flatMap((menu) => stringAt(menu, 'id') ?? []);
    for (const { node } of templateSections(document)) {
      const span = nodeAt(node, 'custom_elicitation');
      const id = stringAt(span);
      if (id !== undefined && !ids.includes(id)) {
        yield {
          file,
          span,
          message: `workflow.custom_elicitation has no menu with the id ${id}.`,
          hint: guess(id, ids),
        };
      }
    }
    for (const menu of [custom, ...menus]) {
      const options = entryOf(menu, 'options');
      if (!options || WAY_ON.test(document.slice(options.value))) continue;
      yield {
        file,
        span: options.keySpan,
        message: 'This menu has no option to proceed.',
        hint: 'Add "Proceed to next section".',
        subject: stringAt(menu, 'id'),
      };
    }
  },
});
