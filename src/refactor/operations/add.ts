import { editingOf, isSkillFileName, type Module } from '../../formats/index.js';
import { labelOf, type Project } from '../../project/index.js';
import { baseName, folderOf, stemOf, UserError } from '../../util/index.js';
import { type Added, createAgent, createWorkflow } from '../create/component.js';
import { AGENT_FIELDS, LOOP_FIELDS, STEP_FIELDS, WORKFLOW_FIELDS } from '../create/fields.js';
import { createLoop } from '../create/loop.js';
import { putOnMenu } from '../create/menu.js';
import { addingTo } from '../create/module.js';
import { type Effect, gains } from '../effect/declare.js';
import { modulesCalled, parseSelector, theComponent, theModule } from '../find-targets.js';
import { defineOperation, type PlanContext, type TargetOutcome } from '../operation.js';
import type { AnyOperation } from '../plan.js';
import { ownerOfSteps } from '../steps/insert.js';
import { createStep } from '../steps/new-step.js';

export const ADDITION = { op: 'add', risk: 'low', change: 'added', topic: 'addition' } as const;

export const addAgent = defineOperation({
  ...ADDITION,
  kinds: ['agent'],
  description: 'Makes an agent and registers it. Its menu lists workflows or skills by name.',
  examples: [{ target: 'agent:clerk', name: 'Noor', role: 'Booking clerk', menu: ['pack-bags'] }],
  fields: AGENT_FIELDS,
  run(operation, context) {
    const { name, owner, prefix } = newComponent(operation, context);
    const module = homeOf('agent', owner, context);
    const { draft } = context;
    const { project } = draft;
    const added = addingTo(draft, module, (home) => createAgent(draft, home, name, { prefix, ...operation }));
    return [{ ...outcomeOf('agent', name, module, added), effects: effectsOf(project, module, 'agent', added) }];
  },
});

export const addWorkflow = defineOperation({
  ...ADDITION,
  kinds: ['workflow', 'skill'],
  description:
    "Makes a workflow or a skill and registers it. With agent, it goes on that agent's menu under code. A step is a name, or a map of name, title, description and content.",
  examples: [
    { target: 'workflow:book-trip', description: 'Books fares and beds.', steps: ['fares', 'beds'], agent: 'guide' },
  ],
  fields: WORKFLOW_FIELDS,
  run(operation, context) {
    const { draft } = context;
    const { kind, name, owner, prefix } = newComponent(operation, context);
    const { agent, steps, content, folder, code, title, description } = operation;
    const host = agent === undefined ? undefined : theComponent(draft.project, 'agent', agent, owner);
    const module = homeOf(kind, owner ?? host?.module.root, context);
    const exists = module.workflows.some((workflow) => workflow.name === name);
    if (host && exists && (steps ?? content ?? folder) === undefined) {
      const item = putOnMenu(draft, module, host.agent, { workflow: name, code, description: title ?? description });
      const about = { label: labelOf(host), name: host.name, module: host.module };
      return [{ ...about, description: `added ${name} to the menu as ${item.code}` }];
    }
    const { project } = draft;
    const fields = { prefix, ...operation };
    const added = addingTo(draft, module, (home) => createWorkflow(draft, home, kind === 'skill', name, fields));
    return [{ ...outcomeOf(kind, name, module, added), effects: effectsOf(project, module, 'workflow', added) }];
  },
});

export const addStep = defineOperation({
  ...ADDITION,
  kinds: ['step'],
  description: 'Makes a step, at the end by default, and renumbers and relinks the others. Give its name no number.',
  examples: [{ target: 'step:plan-trip/visas', after: 'step-02-route', content: 'List the visas.' }],
  fields: STEP_FIELDS,
  run(operation, context) {
    const written = newName(operation);
    if (!written.includes('/'))
      throw new UserError(`step:${written} does not name one workflow.`, 'Write step:WORKFLOW/NAME.');
    const owner = ownerOfSteps(context.draft.project, folderOf(written), context.module);
    const { file, unsure, reworded } = createStep(context, owner.workflow, baseName(written), operation);
    const [name, { module }] = [stemOf(file), owner];
    return [{ label: `step:${owner.name}/${name}`, name, module, description: 'added', unsure, reworded }];
  },
});

export const addLoop = defineOperation({
  ...ADDITION,
  kinds: ['loop'],
  description: 'Adds a bounded loop to a CodeMachine workflow.',
  examples: [{ target: 'loop:fare-check', back_to: 'draft', max_iterations: 2 }],
  fields: LOOP_FIELDS,
  run(operation, context) {
    const { name, owner } = newComponent(operation, context);
    const module = homeOf('loop', owner, context);
    return [outcomeOf('loop', name, module, { name, notes: createLoop(context.draft, module, name, operation) })];
  },
});

/** The target without its kind. */
export function newName({ target, expect }: AnyOperation): string {
  if (expect !== undefined)
    throw new UserError('Something new has no content to compare with `expect`.', 'Leave it out.');
  return parseSelector(target).name;
}

interface NewComponent {
  readonly kind: string;
  readonly name: string;
  /** The module, where the target or the plan names one. */
  readonly owner: string | undefined;
  /** Whether the name may get the prefix of the module's other skills. */
  readonly prefix: boolean;
}

function newComponent(operation: AnyOperation, { plan, module }: PlanContext): NewComponent {
  const written = newName(operation);
  const [, owner = module, name = written] = /^([^/.][^/]*)\/([^/]+)$/.exec(written) ?? [];
  // If another operation uses the new folder's path, the name has to stay as it is written.
  const isInPath = plan.operations.some((other) => other !== operation && `${other.target}/`.includes(`/${name}/`));
  return { kind: parseSelector(operation.target).kind as string, name, owner, prefix: !isInPath };
}

function outcomeOf(kind: string, asked: string, module: Module, { name, notes }: Omit<Added, 'file'>): TargetOutcome {
  const why = `It is called ${name}, like the module's other skills. \`prefix: false\` keeps a name as it is written.`;
  return {
    label: `${kind}:${name}`,
    name,
    module,
    description: 'added',
    notes: name === asked ? notes : [why, ...notes],
  };
}

function effectsOf(before: Project, module: Module, kind: 'agent' | 'workflow', { name, file }: Added): Effect[] {
  const peers = module[`${kind}s`].flatMap(({ skill }) => skill?.name ?? []);
  return isSkillFileName(baseName(file)) ? gains(before, { kind: 'skill', name, module: module.name }, peers) : [];
}

/** Only a CodeMachine package takes a loop, and it takes nothing else, which often settles the choice. */
function homeOf(kind: string, written: string | undefined, { draft: { project } }: PlanContext): Module {
  const takesLoops = (module: Module): boolean => editingOf(module).takes.includes('loop');
  const fitting = modulesCalled(project, written).filter((each) => takesLoops(each) === (kind === 'loop'));
  const module = fitting.length === 1 ? (fitting[0] as Module) : theModule(project, written);
  if (!takesLoops(module) || kind === 'loop') return module;
  throw new UserError(`${module.name} is a CodeMachine package, to which only a \`loop:\` can be added.`);
}
