import type { Agent } from '../../formats/index.js';
import type { Diagram } from '../../project/index.js';
import { type Flow, flowsOf, labelOf, type Project, type Target } from '../../project/index.js';
import { isWithin, UserError } from '../../util/index.js';
import { moduleDiagram } from './module.js';
import { projectDiagram } from './project.js';

/** The diagram that shows a target best, or with none the whole project. */
export function diagramFor(project: Project, target: Target | undefined): Diagram {
  if (!target || (target.path === '' && target.kind === 'folder')) {
    const [first, second] = project.modules;
    return first && !second ? moduleDiagram(project, first) : projectDiagram(project);
  }
  if (target.kind === 'module') return moduleDiagram(project, target.module);
  if (target.kind === 'agent') return moduleDiagram(project, target.module, target.file);
  const flow = flowHolding(project, target);
  if (flow) return flow.draw();
  if (target.kind === 'skill') return moduleDiagram(project, target.module, target.file);
  throw new UserError(
    `${labelOf(target)} is not a workflow, an agent or a module, so there is nothing to draw.`,
    '`bmad-lint refs` lists what refers to it.',
  );
}

/** The id of the agent or skill on the map that a target is, or is a part of. */
export function choiceFor(project: Project, target: Target): string | undefined {
  const holds = ({ file, skill }: Agent): boolean =>
    file === target.file || isWithin(target.path, skill?.folder ?? file);
  return target.kind === 'module'
    ? undefined
    : (flowHolding(project, target) ?? target.module?.allAgents.find(holds))?.file;
}

function flowHolding(project: Project, target: Target): Flow | undefined {
  const flows = target.module ? flowsOf(project, target.module) : [];
  const main = target.kind === 'step' ? target.workflow.file : target.file;
  return (
    flows.find(({ file }) => file === main) ??
    flows.findLast(({ folder }) => folder !== undefined && isWithin(target.path, folder))
  );
}
