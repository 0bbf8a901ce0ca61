// A new agent, workflow or skill. Its format writes the files.
import {
  type Agent,
  agentEditingOf,
  editingOf,
  installTableOf,
  isSkillFileName,
  type Module,
  type NewComponent,
  type NewWorkflow,
  NUMBERED_STEP,
  type Peer,
  type Persona,
  pathOnceInstalled,
  type Skill,
} from '../../formats/index.js';
import type { Project } from '../../project/index.js';
import {
  baseName,
  commonFolder,
  folderOf,
  groupBy,
  isWithin,
  joinPath,
  oneLine,
  relativePath,
  titleOf,
  UserError,
} from '../../util/index.js';
import type { Draft } from '../draft.js';
import { createFile } from '../editing/checked.js';
import { theComponent } from '../find-targets.js';
import { checkName, refuseTakenName, refuseTakenPath, slugOf, withoutPrefix, withPrefix } from '../names.js';
import { projectPath } from '../project-path.js';
import type { AgentFields, WorkflowFields } from './fields.js';
import { toolSkillFolders } from './launchers.js';
import { addToMenu, BUILT_IN_CODES, codesIn, freeCode, menuDocument, menuOf, menuTargets } from './menu.js';
import { helpCodes, register } from './register.js';

export interface Added {
  /** With the module's prefix, where it got one. */
  readonly name: string;
  readonly file: string;
  readonly notes: readonly string[];
}

export function createAgent(draft: Draft, module: Module, name: string, fields: AgentFields): Added {
  const { ending, files } = agentEditingOf({ form: editingOf(module).agentForm(module) });
  const placed = place(draft.project, module, 'agent', name, ending, fields);
  const description = oneLine(fields.description ?? `${placed.title}. Use when the user asks for this agent.`);
  const advice = { description: 'Get advice', action: 'Ask what the user needs, and advise them.' };
  const menu = menuOf(draft.project, module, fields.menu ?? [advice]);
  const agent = { ...placed, description, menu, persona: personaOf(fields, placed.title, description) };
  for (const [path, text] of Object.entries(files(agent))) createFile(draft, path, text);
  return { name: agent.name, file: agent.file, notes: register(draft, agent) };
}

export function createWorkflow(
  draft: Draft,
  module: Module,
  asSkill: boolean,
  written: string,
  fields: WorkflowFields,
): Added {
  const { project } = draft;
  if (asSkill) checkTakesSkills(project, module);
  const editing = editingOf(module, asSkill);
  const isListedInMenus = editing.workflowShape !== 'file';
  const agentCalled = (name: string | undefined): Agent | undefined =>
    name === undefined ? undefined : theComponent(project, 'agent', name, module.root).agent;
  const agent = agentCalled(fields.agent);
  const placed = place(
    project,
    module,
    'workflow',
    written,
    editing.workflowEnding,
    fields,
    agent && menuTargets(project, agent),
  );
  const { name, file, isSkill, title } = placed;
  const { content, phase } = fields;
  const description = oneLine(fields.description ?? `${title}. Use when the user asks for it.`);
  const steps = stepsOf(fields.steps ?? []).map((step) =>
    isListedInMenus ? step : { ...step, agent: agentCalled(step.agent)?.name },
  );
  const trigger = slugOf(withoutPrefix(module, name));
  // The menu and the help catalogue show the same code.
  const taken = [
    ...helpCodes(draft, module),
    ...(agent ? [...codesIn(menuDocument(draft, agent)), ...BUILT_IN_CODES] : []),
  ];
  const code = fields.code ?? freeCode(trigger, taken);
  const workflow = { ...placed, description, content, code, phase, steps, agent: agent?.name };
  for (const [path, text] of Object.entries(editing.workflowFiles(workflow))) createFile(draft, path, text);
  if (agent && isListedInMenus) {
    const runs = { name, file, isSkill, installed: pathOnceInstalled(project, module, file) };
    addToMenu(draft, agent, { code, trigger, description: title, runs });
  }
  return { name, file, notes: register(draft, workflow) };
}

/**
 * Chooses the name and the main file, and refuses those that are taken.
 * @param related The main files of the workflows that it belongs with.
 */
function place(
  project: Project,
  module: Module,
  kind: NewComponent['kind'],
  written: string,
  ending: string,
  fields: WorkflowFields,
  related: readonly string[] = [],
): NewComponent & { title: string } {
  const isSkill = isSkillFileName(baseName(ending));
  checkName(written, isSkill);
  const name = isSkill && fields.prefix !== false ? withPrefix(module, kind, written) : written;
  checkName(name, isSkill);
  refuseTakenName(project, module, kind, name, isSkill);
  const peers = module[`${kind}s`].filter(({ skill }) => (skill !== undefined) === isSkill);
  const homeOf = ({ file }: Peer): string => (ending.startsWith('/') ? folderOf(folderOf(file)) : folderOf(file));
  const groups = peers.map(homeOf).filter((folder) => isWithin(folder, module.root));
  const group =
    groups.find((folder) => baseName(folder) === (fields.folder ?? fields.phase)) ??
    (fields.folder === undefined
      ? commonest(
          peers
            .filter(({ file }) => related.includes(file))
            .map(homeOf)
            .filter((folder) => groups.includes(folder)),
        )
      : undefined);
  const folder =
    group ??
    (isSkill
      ? folderForSkill(
          project,
          module,
          peers.flatMap(({ skill }) => skill ?? []),
          fields.folder,
        )
      : folderFor(module, `${kind}s`, fields.folder));
  const file = joinPath(folder, name + ending);
  refuseTakenPath(project, ending.startsWith('/') ? folderOf(file) : file);
  const title = oneLine(fields.title ?? titleOf(isSkill ? withoutPrefix(module, name) : name));
  return { project, module, kind, name, file, isSkill, title, teams: fields.teams };
}

function commonest(words: readonly string[]): string | undefined {
  return [...groupBy(words, (word) => word)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}

function checkTakesSkills({ files }: Project, module: Module): void {
  const { takes, workflowShape } = editingOf(module);
  const loadsSkills = module.install ? files.isFile(installTableOf(module.install, 'skill')) : takes.includes('skill');
  if (loadsSkills || workflowShape === 'skill') return;
  throw new UserError(
    `${module.name} is in the ${module.layout} format, which has no skills.`,
    'Add a `workflow:` instead.',
  );
}

function stepsOf(written: NonNullable<WorkflowFields['steps']>): NewWorkflow['steps'] {
  const steps = written.map((each, index) => {
    const step = typeof each === 'string' ? { name: each } : each;
    const given = step.name.normalize('NFC').replace(/\.md$/, '');
    const words = NUMBERED_STEP.exec(given)?.[4]?.slice(1) ?? given;
    checkName(words);
    return { ...step, words, number: index + 1, name: `step-${String(index + 1).padStart(2, '0')}-${words}` };
  });
  return steps.map((step, index) => ({ ...step, next: steps[index + 1] && `./${steps[index + 1]?.name}.md` }));
}

function personaOf(fields: AgentFields, title: string, description: string): Persona {
  const given = { ...fields.persona, ...fields };
  return {
    name: oneLine(given.name ?? title),
    icon: oneLine(given.icon ?? '🤖'),
    role: oneLine(given.role ?? title),
    identity: oneLine(given.identity ?? description),
    communication_style: oneLine(given.communication_style ?? 'Clear and brief, with one question at a time.'),
    principles: [given.principles ?? 'Ask before assuming.'].flat().map(oneLine),
  };
}

/** The folder for a new agent or workflow. `written` is a group in it, or a path from the module or the project. */
function folderFor(module: Module, usual: string, written: string | undefined): string {
  const home = joinPath(module.root, usual);
  if (written === undefined) return home;
  const path = projectPath(written);
  return [path, joinPath(module.root, path)].find((each) => isWithin(each, home)) ?? joinPath(home, path);
}

/** The folder that a new skill goes into: the one that holds its peers, or most of them. */
export function folderForSkill(
  project: Project,
  module: Module,
  peers: readonly Skill[],
  written: string | undefined,
): string {
  const beside = editingOf(module).membership?.folderOf(module);
  if (beside !== undefined && written === undefined) return beside;
  if (beside !== undefined)
    throw new UserError(`A skill of ${module.name} goes straight into ${beside}.`, 'Leave `folder` out.');
  const neighbours = peers.length > 0 ? peers : module.skills;
  const parents = neighbours.map(({ folder }) => folderOf(folder));
  const [inTool] = module.install ? toolSkillFolders(project, module) : [];
  if (inTool !== undefined && !parents.some((parent) => isWithin(parent, module.root))) {
    if (written === undefined) return parents[0] ?? inTool;
    throw new UserError(`An installed skill goes straight into ${inTool}.`, 'Leave `folder` out.');
  }
  if (written !== undefined) return folderFor(module, '', written);
  // `agents/`, `workflows/` and `skills/` suit any new skill, but a folder that is named after a phase does not.
  const homes = parents.filter((parent) =>
    /^(?:agents|workflows|skills)(?:\/|$)/.test(relativePath(module.root, parent)),
  );
  const top = commonest(homes.map((home) => relativePath(module.root, home).replace(/\/.*/, '')));
  const most = top === undefined ? [] : parents.filter((parent) => isWithin(parent, joinPath(module.root, top)));
  return parents.length > 0 ? (most.length * 2 > parents.length ? most : parents).reduce(commonFolder) : module.root;
}
