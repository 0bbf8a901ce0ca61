import { type DataNode, type Document, itemsAt, nodeAt, stringAt, yamlText } from '../../syntax/index.js';
import { baseName, folderOf, joinPath, oneLine, relativePath, unique } from '../../util/index.js';
import type { AgentField } from '../agent-fields.js';
import { PERSONA_FIELDS } from '../agent-profile.js';
import type { AgentEditing, Editing } from '../editing.js';
import type { ProjectView } from '../model.js';
import type { MenuItem, NewAgent, NewFiles } from '../new-component.js';
import { blocks, stepTitle, WAIT_FOR_CHOICE } from '../new-text.js';
import { definitionFence } from './agent.js';
export const V4_EDITING: Partial<Editing> = {
  takes: ['agent', 'workflow'],
  questions: undefined,
  agentForm: () => 'v4',
  workflowShape: 'file',
  workflowEnding: '.yaml',
  // A workflow is a sequence of turns, each taken by an agent.
  workflowFiles({ name, file, title, description, content, steps, agent }) {
    const turns = steps.map((step) => ({
      step: step.words,
      agent: step.agent ?? agent,
      action: oneLine(step.description ?? stepTitle(step)),
      notes: step.content,
    }));
    const sequence = turns.length > 0 ? turns : [{ step: name, agent, action: description }];
    return { [file]: blocks(yamlText({ workflow: { id: name, name: title, description, notes: content, sequence } })) };
  },
  registrations: () => [],
  manifestEntry: undefined,
  versionPlaces: (_, { manifest }) => (manifest === undefined ? [] : [{ file: manifest, path: ['version'] }]),
  beforeCode: /(?:^|\W)\.$/,
  commands: () => [],
  copiesInModules: copiesInPacks,
};

const OWN_KEYS: Partial<Record<AgentField, string>> = { communication_style: 'style', principles: 'core_principles' };

export const V4_AGENT_EDITING: AgentEditing = {
  ending: '.md',
  files: v4Agent,
  addToMenu(document, item) {
    const place = { file: document.path, isInFence: true, append: true } as const;
    const known = itemsAt(definitionOf(document), 'dependencies', 'workflows').map((each) => stringAt(each));
    const needed = workflowsIn([item]).filter((file) => !known.includes(file));
    return [
      { ...place, path: ['commands'], value: commandOf(item) },
      ...needed.map((value) => ({ ...place, path: ['dependencies', 'workflows'], value })),
    ];
  },
  menuPath: ['commands'],
  placesOf(field, main) {
    const key = OWN_KEYS[field] ?? field;
    const usual = [PERSONA_FIELDS.includes(field) ? 'persona' : 'agent', key];
    // Some agents keep their principles beside the persona, and not in it.
    const path = [usual, [key], ['persona', field]].find((each) => nodeAt(definitionOf(main), ...each)) ?? usual;
    return [{ file: main.path, path, isInFence: true }];
  },
};

function definitionOf(document: Document): DataNode | undefined {
  const fence = definitionFence(document);
  return fence && document.yamlIn(fence).root;
}

function commandOf({ trigger, description, runs }: MenuItem): Record<string, string> {
  const order = typeof runs === 'string' ? runs : `run workflow ${baseName(runs.file)}`;
  return { [trigger]: order === description ? order : `${description} (${order})` };
}

function workflowsIn(menu: readonly MenuItem[]): string[] {
  return unique(menu.flatMap(({ runs }) => (typeof runs === 'string' ? [] : baseName(runs.file))));
}

/** The copies of a core file in expansion packs. The installer gives each pack the core files that it needs. */
function copiesInPacks(project: ProjectView, path: string): string[] {
  const core = project.moduleOf(path);
  if (!core?.installed || core.name !== 'bmad-core' || !project.files.isFile(path)) return [];
  const neutral = (file: string): string | undefined =>
    project.documents.get(file)?.text.replace(/\.bmad-[\w-]+|\{root\}/g, '');
  return project.modules
    .filter((pack) => pack !== core && pack.installed && folderOf(pack.root) === folderOf(core.root))
    .map((pack) => joinPath(pack.root, relativePath(core.root, path)))
    .filter((copy) => project.files.isFile(copy) && neutral(copy) === neutral(path));
}

function v4Agent({ name, file, title, description, persona, menu }: NewAgent): NewFiles {
  const own = menu.map(commandOf);
  const workflows = workflowsIn(menu);
  const builtIn = (command: string, text: string): object[] =>
    own.some((each) => command in each) ? [] : [{ [command]: text }];
  const definition = {
    'activation-instructions': ['Take on the persona below, and keep it until you are told to exit.', WAIT_FOR_CHOICE],
    agent: { name: persona.name, id: name, title, icon: persona.icon, whenToUse: description },
    persona: {
      role: persona.role,
      style: persona.communication_style,
      identity: persona.identity,
      core_principles: persona.principles,
    },
    commands: [
      ...builtIn('help', 'Show the commands as a numbered list'),
      ...own,
      ...builtIn('exit', 'Say goodbye and leave the persona'),
    ],
    dependencies: workflows.length > 0 ? { workflows } : {},
  };
  return {
    [file]: blocks(
      `# ${name}`,
      'The block below is your whole definition.',
      `\`\`\`yaml\n${yamlText(definition)}\n\`\`\``,
    ),
  };
}
