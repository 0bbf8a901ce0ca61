import { formatOf } from '../../src/formats/index.js';
import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { type Document, stringAt } from '../../src/syntax/index.js';
import { REGISTRY_MODULE, WORKFLOW_MD } from '../example-components.js';
import { lines } from '../examples.js';
import { requireText } from '../fields.js';
import { markdownEntries } from './entries.js';

export const noWorkflowPurpose: Rule = defineComponentRule({
  id: 'WFL-102',
  name: 'no-workflow-purpose',
  kind: 'compliance',
  severity: 'note',
  registry: 'error',
  strict: 'error',
  summary: "A workflow's Markdown entry does not say what it is for.",
  explanation:
    "BMAD's installer gives a classic workflow a command only when its frontmatter has a `name` and a " +
    "`description`. In the registry format a sentence of prose will do instead. A skill's description is checked " +
    'by SKL-001. For a workflow that is already installed it is a note.',
  examples: {
    shared: REGISTRY_MODULE,
    failing: { '_bmad/trip/workflows/plan/workflow.md': lines('# Plan a Trip') },
    passing: { '_bmad/trip/workflows/plan/workflow.md': WORKFLOW_MD },
  },

  subjects: (scope) =>
    markdownEntries(scope).filter(({ workflow }) => workflow.entries.every((file) => /\.md$/i.test(file))),
  *check({ workflow, document }, scope) {
    if (formatOf(workflow).workflowEntry?.needsFields.includes('markdown')) {
      const [problem] = ['description', 'name'].flatMap((key) => [...requireText(document, key, 'workflow')]);
      if (problem)
        yield {
          ...problem,
          hint: 'The installer lists a workflow only if its frontmatter has a name and a description.',
          basis: scope.module.installed ? 'installed' : undefined,
        };
    } else if (!stringAt(document.data, 'description')?.trim() && !hasProse(document)) {
      const hint = 'Describe it under the title, or as `description` in the frontmatter.';
      yield { file: document.path, message: 'The workflow does not say what it is for.', hint };
    }
  },
});

/** A list of steps says what is done, but not what for. */
function hasProse(document: Document): boolean {
  const body = document.text.slice(document.bodyStart);
  return (
    /^[ \t>*_]*\p{L}/mu.test(body.replace(/^[ \t]*\* .*/gm, '')) ||
    /^#+ .*(?:purpose|goal|overview).*\n+[^#\n]/im.test(body)
  );
}
