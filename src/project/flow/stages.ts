// The steps of a run, however a format writes them: a file, a `<step>` tag, a numbered heading or an item of a list.
import { type Checkpoint, checkpointsIn, checkpointsWithin, STEP_HEADING } from '../../facts/index.js';
import {
  fieldOf,
  filterOf,
  formatOf,
  type MachineStep,
  type Module,
  packageOf,
  type Workflow,
} from '../../formats/index.js';
import { type Document, type Span, sectionOf, spanAt, spliceText } from '../../syntax/index.js';
import { baseName, groupBy, memoize, memoizeWeak, stemOf } from '../../util/index.js';
import type { Project } from '../project.js';
import { innerStepsOf } from './inner-steps.js';

export interface Stage extends Span {
  /** The id of its node in the workflow's diagram, if it has one. */
  readonly id: string;
  readonly document: Document;
  /** Absent for a whole file. */
  readonly title: string | undefined;
  /** For a whole file, this leaves out the text of the steps within it. */
  readonly text: string;
  readonly checkpoints: readonly Checkpoint[];
}

/** The workflows that a file is a part of. Several may share a folder. */
export function workflowsAt(project: Project, file: string): readonly Workflow[] {
  const module = project.moduleOf(file);
  return (module && workflowsByPlace(module).get(module.componentFolderOf(file) ?? file)) ?? [];
}

const workflowsByPlace = memoizeWeak((module: Module) =>
  groupBy(module.workflows, ({ folder, file }) => folder ?? file),
);
const agentFilesOf = memoizeWeak(({ agents }: Module) => new Set(agents.map(({ file }) => file)));
const stepFilesOf = memoizeWeak(({ steps }: Workflow) => new Set(steps.map(({ file }) => file)));

/** The steps in a file. There are none in a file that no run follows, or in an agent, whose menu is not a step. */
export function stagesIn(project: Project, file: string): readonly Stage[] {
  return stagesByFile(project)(file);
}

const stagesByFile = memoizeWeak((project: Project) => memoize((file: string) => findStages(project, file)));

function findStages(project: Project, file: string): Stage[] {
  const module = project.files.isFile(file) ? project.moduleOf(file) : undefined;
  if (!module || agentFilesOf(module).has(file)) return [];
  const machine = packageOf(project, module)?.workflows.find((workflow) => workflow.file === file);
  const document = machine || module.roleOf(file) === 'prompt' ? project.documents.get(file) : undefined;
  if (!document) return [];
  if (machine) return machine.steps.filter(({ kind }) => kind !== 'separator').map(machineStage(document));

  const workflows = workflowsAt(project, file);
  const { branches = [], comments = [] } = formatOf(module).references.templatingOf?.(project, module, document) ?? {};
  // A block with an `else` may stop on both of its sides.
  const optional = branches.filter((branch) => !/\{%[-+]?\s*else\b/.test(document.slice(branch)));
  const asRendered = (checkpoints: readonly Checkpoint[]): Checkpoint[] =>
    checkpoints
      .filter(({ start, end }) => !spanAt(comments, start) || !spanAt(comments, end - 1))
      .map((each) =>
        optional.some(({ start, end }) => start < each.end && each.start < end) ? { ...each, conditional: true } : each,
      );
  const isStep = workflows.some((workflow) => stepFilesOf(workflow).has(file));
  const tagged = isStep ? [] : innerStepsOf(document).flat();
  const parts = isStep || tagged.length > 0 ? tagged : headedSteps(document);
  const inner = parts.map(({ id, label, isOptional, start, end }): Stage => {
    const checkpoints = asRendered(checkpointsWithin(document, { start, end }));
    const graded = checkpoints.map((each) => ({ ...each, conditional: each.conditional || isOptional }));
    return { id, document, title: label, start, end, text: document.slice({ start, end }), checkpoints: graded };
  });
  if (!['markdown', 'xml'].includes(document.language) || tagged.length > 0) return inner;
  // What an entry says about waiting is a rule for its steps, and not a checkpoint of its own.
  const hasSteps = workflows.some(({ entries, steps }) => entries.includes(file) && steps.length > 0);
  const taken = new Set(inner.flatMap(({ checkpoints }) => checkpoints.map(({ start }) => start)));
  const checkpoints = asRendered(checkpointsIn(document)).filter(
    ({ kind, start }) => !taken.has(start) && !(hasSteps && kind === 'halt'),
  );
  const text = spliceText(
    document.text,
    inner.map(({ start, end }) => ({ start, end, text: '' })),
  );
  return [{ id: file, document, title: undefined, start: 0, end: document.text.length, text, checkpoints }, ...inner];
}

export function nameOf({ document, title }: Stage): string {
  if (title !== undefined) return /^\d/.test(title) ? `step ${title}` : title;
  // Every skill has a SKILL.md, so only the folder tells them apart.
  return /^step/i.test(baseName(document.path)) ? stemOf(document.path) : document.path.split('/').slice(-2).join('/');
}

/** A step that is `interactive` waits for a person. */
function machineStage(document: Document): (step: MachineStep, index: number) => Stage {
  return (step, index) => {
    const title = step.id ?? 'worked out at run time';
    const { start, end } = step.value;
    const flag = fieldOf(step.options, 'interactive');
    const waits = flag?.type === 'scalar' && flag.value === true;
    const checkpoints = waits ? [{ kind: 'halt' as const, conditional: filterOf(step) !== '', start, end }] : [];
    return {
      id: `${document.path}#${index + 1}-${title}`,
      document,
      title,
      start,
      end,
      text: document.slice(step.value),
      checkpoints,
    };
  };
}

/** A skill in one file often numbers its steps in headings. */
function headedSteps(document: Document): (Span & { id: string; label: string; isOptional: boolean })[] {
  const { headings } = document.outline();
  let covered = 0;
  return headings.flatMap(({ text, start }, index) => {
    if (start < covered || !STEP_HEADING.test(text)) return [];
    const span = sectionOf(headings, index, document.text.length);
    covered = span.end;
    return { ...span, id: `${document.path}#${text}`, label: text, isOptional: false };
  });
}
