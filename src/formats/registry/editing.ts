import { newPlaceInMarkdown, placesInMarkdown } from '../agent-fields.js';
import { manifestEntry } from '../classic/editing.js';
import type { AgentEditing, Editing } from '../editing.js';
import {
  addToMenuSection,
  blocks,
  frontmatter,
  link,
  markdownItem,
  markdownWorkflow,
  personaSection,
  prose,
  stepTitle,
} from '../new-text.js';
export const REGISTRY_EDITING: Partial<Editing> = {
  takes: ['agent', 'workflow'],
  questions: undefined,
  agentForm: () => 'markdown',
  workflowFiles(workflow) {
    const list = workflow.steps.map((step) => `${step.number}. ${link(stepTitle(step), `steps/${step.name}.md`)}`);
    return markdownWorkflow(workflow, { isNamed: false, start: list.join('\n') });
  },
  registrations: manifestEntry,
  isFixedCode: (code) => code === 'bmad-core',
};

export const MARKDOWN_AGENT_EDITING: AgentEditing = {
  ending: '.md',
  files: ({ name, file, title, description, persona, menu }) => ({
    [file]: blocks(
      frontmatter({ name, description }),
      `# ${prose(title)}`,
      ...personaSection(persona),
      '## Capabilities',
      menu.map((item) => markdownItem(item, file)).join('\n'),
    ),
  }),
  addToMenu: addToMenuSection,
  placesOf(field, main) {
    const places = placesInMarkdown(main, field);
    return places.length > 0 ? places : [newPlaceInMarkdown(main, field)];
  },
};
