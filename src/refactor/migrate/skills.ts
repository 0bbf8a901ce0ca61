// Which skills a classic module becomes, and what each is made from.
import {
  type Agent,
  formatOf,
  HELP_CATALOGUE,
  hasFields,
  INSTRUCTION_FILES,
  isReadme,
  looksLikeStep,
  type Module,
  WORKFLOW_FILE,
  type Workflow,
} from '../../formats/index.js';
import { graphOf, type Project, targetOf } from '../../project/index.js';
import { nodeAt, scanTags, stringAt } from '../../syntax/index.js';
import { baseName, folderOf, groupBy, isWithin, joinPath, stemOf, titleOf, unique } from '../../util/index.js';
import { kebab } from '../names.js';
import { declaredDescription, descriptionFromText } from './describe.js';

const MAX_NAME_LENGTH = 64;

export interface NewSkill {
  readonly name: string;
  readonly folder: string;
  readonly kind: 'agent' | 'workflow' | 'task';
  readonly oldName: string;
  readonly title: string;
  readonly description: string;
  /** The files by which it was entered. The first is where it starts now, and an agent is made from that alone. */
  readonly entries: readonly string[];
  /** A workflow's old folder, whose files keep their places in the skill. */
  readonly home: string | undefined;
  /** Absent for an agent that is kept as text. */
  readonly agent?: Agent;
  /** A `workflow.yaml`, and the instructions that are merged with it. */
  readonly merged?: { readonly config: string; readonly instructions: string | undefined };
}

export function findNewSkills(project: Project, module: Module, prefix: string): NewSkill[] {
  const taken = new Set(project.modules.flatMap(({ skills }) => skills.map(({ name }) => name)));
  const named = (
    kind: NewSkill['kind'],
    oldName: string,
  ): Pick<NewSkill, 'name' | 'folder' | 'kind' | 'oldName' | 'title'> => {
    const words = `${kind === 'agent' ? agentWords(oldName, prefix) : kebab(oldName)}-`.replace(
      new RegExp(`^(?:bmad-)?${prefix}-`),
      '',
    );
    const start = kind === 'agent' ? `${prefix.replace(/-agents?$/, '')}-agent` : prefix;
    const isNamesake = kind === 'agent' && kebab(oldName) === start;
    const wanted = kebab(`${start}-${isNamesake ? '' : words}`.slice(0, MAX_NAME_LENGTH - 3));
    let name = wanted;
    for (let count = 2; taken.has(name) || project.files.exists(joinPath(module.root, name)); count++)
      name = `${wanted}-${count}`;
    taken.add(name);
    return { name, folder: joinPath(module.root, name), kind, oldName, title: titleOf(oldName) };
  };
  const fielded = [...module.agents, ...misnamedAgents(project, module)];
  const runnable = unique([...module.allAgents, ...fielded]).filter(
    (agent) => !agent.skill && (fielded.includes(agent) || runsAlone(project, module, agent)),
  );
  // An agent in free Markdown has no fields to convert, so it is run as it was written.
  const isConvertible = (agent: Agent): boolean => {
    const document = project.documents.get(agent.file);
    return document !== undefined && fielded.includes(agent) && hasFields(agent, document);
  };
  const agents = formsOfEach(runnable, prefix).map((forms): NewSkill => {
    const agent = forms.find(isConvertible) ?? forms[0];
    const twins = forms.filter((other) => other !== agent);
    const document = project.documents.get(agent.file);
    const isConverted = isConvertible(agent);
    return {
      ...named('agent', agent.name),
      description: isConverted ? '' : declaredDescription(document) || descriptionFromText(document),
      entries: [agent, ...twins].map(({ file }) => file),
      home: undefined,
      ...(isConverted && { agent }),
    };
  });
  const workflows = module.workflows
    .filter((workflow) => !workflow.skill && !isDraft(module, workflow))
    .map((workflow): NewSkill => {
      const entries = entriesOf(project, workflow);
      const config = entries.find((entry) => /\.ya?ml$/.test(entry));
      // If the name is a title or a placeholder, use the file's or folder's name, which is the one that people know.
      const name = /^[\w-]+$/.test(workflow.name)
        ? workflow.name
        : stemOf(workflow.file).replace(/^workflow-?/, '') || baseName(workflow.folder ?? '');
      const instructions = config === undefined ? undefined : instructionsOf(project, config);
      const documents = [...entries, instructions ?? []].flat().map((file) => project.documents.get(file));
      return {
        ...named('workflow', name),
        ...(name === workflow.name ? {} : { title: workflow.name }),
        description: [...documents.map(declaredDescription), ...documents.map(descriptionFromText)].find(Boolean) ?? '',
        entries,
        home: workflow.folder,
        ...(config === undefined ? {} : { merged: { config, instructions } }),
      };
    });
  const tasks = module.files
    .filter((file) => isCommand(project, module, file))
    .map(
      (file): NewSkill => ({
        ...named('task', stemOf(file)),
        description:
          declaredDescription(project.documents.get(file)) || descriptionFromText(project.documents.get(file)),
        entries: [file],
        home: undefined,
      }),
    );
  return [...agents, ...workflows, ...tasks];
}

/** An agent in `agents/x.yaml` lacks only the `.agent` in its file's name. */
function misnamedAgents({ documents }: Project, module: Module): Agent[] {
  return (formatOf(module).agentsFolder?.findUnloadable(module, documents) ?? [])
    .filter((file) => /\.ya?ml$/.test(file) && !module.agents.some(({ name }) => name === stemOf(file)))
    .map((file) => ({ kind: 'agent', name: stemOf(file), file, form: 'yaml', sidecar: undefined, skill: undefined }));
}

/** An agent's name without the words that its skill's name has anyway. */
function agentWords(name: string, prefix: string): string {
  const own = new RegExp(`^(?:(?:bmad|agent|${prefix})-)+|-agent$`, 'g');
  return kebab(name).replace(own, '');
}

/** A module may hold an agent's source beside the file that was compiled from it. The source comes first. */
function formsOfEach(agents: readonly Agent[], prefix: string): [Agent, ...Agent[]][] {
  const forms: readonly Agent['form'][] = ['yaml', 'compiled', 'markdown'];
  const sourceOf = (agent: Agent): Agent =>
    forms
      .slice(0, Math.max(0, forms.indexOf(agent.form)))
      .flatMap((form) => agents.filter((other) => other.form === form))
      .find((other) => agentWords(other.name, prefix) === agentWords(agent.name, prefix)) ?? agent;
  return [...groupBy(agents, sourceOf)].map(([source, group]) => [
    source,
    ...group.filter((agent) => agent !== source),
  ]);
}

/** A prompt in `agents/` that a workflow loads is a part of that workflow, and goes to its skill. */
function runsAlone(project: Project, module: Module, { file }: Agent): boolean {
  const hasPersona = formatOf(module).agentsFolder?.findUnloadable(module, project.documents).includes(file);
  const isLoaded = graphOf(project)
    .to(file)
    .some((use) => module.componentFolderOf(use.file) !== undefined);
  return hasPersona || file.endsWith('.agent.md') || !isLoaded;
}

/** A plan or an earlier version beside a workflow has the same frontmatter, and so looks like a second entry. */
function isDraft({ workflows }: Module, { file, name, folder }: Workflow): boolean {
  const isMain = (entry: string): boolean => stemOf(entry) === 'workflow';
  return (
    !isMain(file) &&
    workflows.some(
      (main) =>
        isMain(main.file) && main.folder === folder && (main.name === name || /^workflow-plan\b/.test(stemOf(file))),
    )
  );
}

/** Where there are several ways in, the one that menus and the catalogue used comes first. */
function entriesOf(project: Project, { entries, folder = '' }: Workflow): string[] {
  const uses = (entry: string): number =>
    graphOf(project)
      .to(entry)
      .filter(({ file }) => !isWithin(file, folder)).length;
  return entries.length === 1 ? [...entries] : entries.toSorted((a, b) => uses(b) - uses(a));
}

function instructionsOf(project: Project, config: string): string | undefined {
  const node = nodeAt(project.documents.get(config)?.data, 'instructions');
  const reference =
    node?.type === 'scalar'
      ? graphOf(project)
          .from(config)
          .find(({ text }) => text === node.value)
      : undefined;
  const beside = INSTRUCTION_FILES.map((name) => joinPath(folderOf(config), name));
  const isNamed = (file: string): boolean => stringAt(node) === `installed_path/${baseName(file)}`;
  const found = node ? [(reference && targetOf(reference)) ?? '', ...beside.filter(isNamed)] : beside;
  // Instructions in `workflow.md` are an entry of their own, and stay one. A first step stays with the other steps.
  return found.find(
    (file) =>
      project.files.isFile(file) &&
      project.documents.get(file) &&
      baseName(file) !== WORKFLOW_FILE &&
      !looksLikeStep(file),
  );
}

/** A task that the user could start directly. The others only go to the skills that use them. */
function isCommand(project: Project, module: Module, file: string): boolean {
  const document = folderOf(file) === joinPath(module.root, 'tasks') && !isReadme(file) && project.documents.get(file);
  if (!document) return false;
  const flag = (name: string): string =>
    scanTags(document.text, 'task')[0]?.attributes.get(name)?.value ??
    String(/^\w+$/.exec(document.slice(nodeAt(document.data, name) ?? { start: 0, end: 0 })));
  const uses = graphOf(project).to(file);
  if (flag('standalone') === 'true' || uses.some((use) => baseName(use.file) === HELP_CATALOGUE)) return true;
  return (
    uses.length === 0 &&
    declaredDescription(document) !== '' &&
    flag('internal') !== 'true' &&
    flag('standalone') !== 'false'
  );
}
