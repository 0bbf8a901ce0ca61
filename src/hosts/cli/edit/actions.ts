// The menus that lead from a module to one operation. Going back gives undefined.
import { AGENT_FIELDS, agentProfile, type Module, type Workflow } from '../../../formats/index.js';
import { componentTargets, labelOf, moduleTarget, type Project, type Target } from '../../../project/index.js';
import { type AgentTarget, agentValue, Draft, type Operation } from '../../../refactor/index.js';
import { groupBy, oneLine, printable, relativePath, titleOf } from '../../../util/index.js';
import { askText, type Choice, choose, show, warn } from '../prompts.js';
import { editInEditor } from './editor.js';
import { type Part, partsOf, rewriting } from './parts.js';

export interface Proposal {
  readonly operation: Operation;
  /** For an edit to a text: opens the editor again on what was typed. */
  readonly again?: () => Proposal | undefined;
}

/** Undefined when it only showed something. */
type Action = () => Promise<Proposal | undefined> | Proposal | undefined;

const BACK = { label: 'Back', value: undefined };

export async function askOperation(module: Module, project: Project): Promise<Proposal | undefined> {
  for (;;) {
    const chosen = await choose<Target | 'add' | undefined>(`Which part of ${module.name}?`, [
      ...componentChoices(module, project),
      { label: 'Add a skill, agent or workflow', value: 'add', group: 'Or' },
      { ...BACK, group: 'Or' },
    ]);
    if (chosen === undefined) return undefined;
    if (chosen === 'add') return { operation: await askAddition(module) };
    const proposal = await askAction(chosen, module, project);
    if (proposal) return proposal;
  }
}

function componentChoices(module: Module, project: Project): Choice<Target>[] {
  const agents = componentTargets(module, 'agent');
  const workflows = componentTargets(module, 'workflow').filter((target) => !isSkill(target));
  const skills = componentTargets(module, 'skill').filter(({ file }) => agents.every((agent) => agent.file !== file));
  const settings = [moduleTarget(project, module)].filter(({ file }) => file !== undefined);
  return Object.entries({ Agents: agents, Workflows: workflows, Skills: skills, Settings: settings }).flatMap(
    ([group, targets]) => targets.map((value) => ({ label: labelOf(value), value, group })),
  );
}

function isSkill(target: Target): boolean {
  return target.kind === 'workflow' && target.workflow.skill !== undefined;
}

async function askAction(target: Target, module: Module, project: Project): Promise<Proposal | undefined> {
  const word = targetWord(target, module);
  const steps = componentTargets(module, 'step').filter(
    (step) => step.kind === 'step' && step.workflow.file === target.file,
  );
  const openStep: Action = async () => {
    const choices = steps.map((value) => ({
      label: relativePath(module.componentFolderOf(value.path) ?? '', value.path),
      value,
    }));
    const step = await choose('Which step?', [...choices, BACK]);
    return step && askAction(step, module, project);
  };
  const actions = [
    ...textActions(partsOf(target, project), ({ document }) => (document.path === target.file ? word : document.path)),
    ...(steps.length > 0 ? [{ label: 'Open a step', value: openStep }] : []),
    ...(target.kind === 'agent' ? agentActions(target, word, project) : []),
    ...(target.kind === 'module' ? [] : componentActions(word)),
  ];
  for (;;) {
    const action = await choose(`What to do with ${labelOf(target)}?`, [...actions, BACK]);
    const proposal = await action?.();
    if (proposal || !action) return proposal;
  }
}

function textActions(parts: readonly Part[], wordFor: (part: Part) => string): Choice<Action>[] {
  const indented = ({ title, depth }: Part): string => '  '.repeat(depth) + title;
  const askPart = (): Promise<Part | undefined> =>
    choose('Which section?', [...parts.map((value) => ({ label: indented(value), value })), BACK]);
  const view = (...shown: readonly Part[]): undefined => {
    for (const part of shown) show(numberedLines(part));
  };
  const outline = (): undefined => {
    const lineOf = ({ document, start }: Part): number => document.lines().positionOf(start).line;
    show(parts.map((part) => numbered(lineOf(part), part.depth > 0 ? indented(part) : part.document.path)).join('\n'));
  };
  return [
    { label: 'View it whole', value: () => view(...parts.filter(({ depth }) => depth === 0)) },
    { label: 'View a section', value: () => askPart().then((part) => part && view(part)) },
    { label: 'View the outline', value: outline },
    { label: 'Edit a section', value: () => askPart().then((part) => part && edit(part, wordFor(part))) },
  ];
}

function edit(part: Part, target: string, text: string = part.document.slice(part)): Proposal | undefined {
  const content = editInEditor(text, part.document.path);
  if (content.trim() !== '')
    return { operation: rewriting(part, content, target), again: () => edit(part, target, content) };
  warn('The text is empty, so the edit is called off.');
  return undefined;
}

function numberedLines(part: Part): string {
  const { document } = part;
  const first = document.lines().positionOf(part.start).line;
  const lines = document.slice(part).trimEnd().split('\n');
  return [printable(document.path), ...lines.map((line, index) => numbered(first + index, line))].join('\n');
}

function numbered(number: number, line: string): string {
  return printable(`${String(number).padStart(4)}  ${line}`);
}

function agentActions({ module, agent }: AgentTarget, target: string, project: Project): Choice<Action>[] {
  const set = (path: string | string[], value: unknown): Proposal => ({
    operation: { op: 'set', target, path, value },
  });
  const changePersona: Action = async () => {
    const fields = AGENT_FIELDS.map((value) => ({ label: titleOf(value), value }));
    const field = await choose('Which part of it?', [...fields, BACK]);
    if (field === undefined) return undefined;
    const now = agentValue(new Draft(project), agent, field) ?? '';
    if (field !== 'principles')
      return set(
        `persona.${field}`,
        await askText(`The new ${titleOf(field).toLowerCase()}`, now ? { fallback: String(now) } : {}),
      );
    if (typeof now === 'string' && now !== '') return set('persona.principles', editInEditor(now, 'principles.md'));
    const items = [now].flat().map((item) => (typeof item === 'string' ? oneLine(item) : JSON.stringify(item)));
    return set(
      'persona.principles',
      editInEditor(`${items.join('\n')}\n`, 'principles.md')
        .split('\n')
        .map(oneLine)
        .filter(Boolean),
    );
  };
  const addItem: Action = async () => {
    const name = await choose('What does it run?', [
      ...module.workflows.map(({ name }) => ({ label: name, value: name })),
      BACK,
    ]);
    return name === undefined ? undefined : set('menu[]', name);
  };
  const triggers = agentProfile(agent, project.documents)?.menu?.triggers ?? [];
  const items = [...groupBy(triggers, ({ start }) => start).values()].map((names) => ({
    label: names.map(({ text }) => text).join(' '),
    value: names[0]?.text,
  }));
  const onItem =
    (propose: (path: string[]) => Promise<Proposal> | Proposal): Action =>
    async () => {
      const code = await choose('Which item?', [...items, BACK]);
      return code === undefined ? undefined : propose(['menu', code]);
    };
  return [
    { label: 'Change the persona', value: changePersona },
    { label: 'Add a menu item', value: addItem },
    {
      label: 'Reword a menu item',
      value: onItem(async (path) => set([...path, 'description'], await askText('Its new description'))),
    },
    { label: 'Take an item off the menu', value: onItem((path) => ({ operation: { op: 'unset', target, path } })) },
  ];
}

function componentActions(target: string): Choice<Action>[] {
  const questions: Record<string, () => Promise<Operation>> = {
    Rename: async () => ({ op: 'rename', target, to: await askText('The new name') }),
    Move: async () => ({
      op: 'move',
      target,
      to: await askText("Where to: a folder from the project's root, or module:CODE"),
    }),
    Duplicate: async () => ({
      op: 'duplicate',
      target,
      to: await askText('The name of the copy'),
      mode: await choose('What kind of copy?', [
        { label: 'Whole', value: 'clone' },
        { label: 'The structure only', value: 'template' },
        { label: 'Whole, and marked as derived from this one', value: 'derive' },
      ] as const),
    }),
    Remove: async () => ({
      op: 'remove',
      target,
      references: await choose('If something refers to it?', [
        { label: 'Stop, and list the references', value: 'refuse' },
        { label: 'Remove the menu items and rows that point at it', value: 'remove' },
        { label: 'Keep the references', value: 'keep' },
      ] as const),
    }),
  };
  return Object.entries(questions).map(([label, ask]) => ({ label, value: async () => ({ operation: await ask() }) }));
}

/** How a plan names something in this module: by its name, or by its path if another component has the same name. */
function targetWord(target: Target, module: Module): string {
  if (target.kind === 'module') return 'module';
  const label = labelOf(target);
  if (target.kind === 'file' || target.kind === 'folder') return label;
  const isShared = componentTargets(module, target.kind).some((other) => other !== target && labelOf(other) === label);
  return isShared ? (target.file ?? target.path) : label;
}

/** Asks for what `add` needs. The rest of a new component is filled in by editing it afterwards. */
async function askAddition(module: Module): Promise<Operation> {
  const stepped = module.workflows.filter(({ steps }) => steps.length > 0);
  const kinds = ['agent', 'workflow', 'skill', ...(stepped.length > 0 ? ['step'] : [])];
  const kind = await choose(
    'What do you want to add?',
    kinds.map((value) => ({ label: value, value })),
  );
  const place = kind === 'step' ? await askPlace(stepped) : undefined;
  const name = await askText(`The name of the new ${kind}`);
  const description = await askText('What it does, in a sentence');
  const target = place ? `step:${place.workflow}/${name}` : `${kind}:${name}`;
  return { op: 'add', target, after: place?.after, description };
}

async function askPlace(workflows: readonly Workflow[]): Promise<{ workflow: string; after: string }> {
  const { name, steps } = await choose(
    'In which workflow?',
    workflows.map((value) => ({ label: value.name, value })),
  );
  const after = await choose(
    'After which step?',
    steps.map(({ name: step }) => ({ label: step, value: step })),
  );
  return { workflow: name, after };
}
