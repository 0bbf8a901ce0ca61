import {
  entryFor,
  filterOf,
  loopsOf,
  type MachineStep,
  type MachineWorkflow,
  numberOf,
  type Package,
} from '../../formats/index.js';
import { baseName } from '../../util/index.js';
import type { Project } from '../project.js';
import { type Diagram, Sketch } from './diagram.js';
import { stagesIn } from './stages.js';

export function machineName({ file }: MachineWorkflow): string {
  return baseName(file).replace(/\.workflow\.js$/, '');
}

export function machineDiagram(project: Project, owner: Package, workflow: MachineWorkflow): Diagram {
  const sketch = new Sketch();
  const ids = new Map<MachineStep, string>();
  const stages = stagesIn(project, workflow.file);
  let previous = sketch.node(workflow.file, machineName(workflow), 'entry', false, { file: workflow.file, start: 0 });
  for (const step of workflow.steps.filter(({ kind }) => kind !== 'separator')) {
    const label = step.id ?? 'worked out at run time';
    const place = `${workflow.file}#${ids.size + 1}-${label}`;
    const { complete } = step.kind === 'module' ? owner.modules : owner.agents;
    const isMissing = step.id !== undefined && complete && !entryFor(project, owner, step);
    const waits = stages[ids.size]?.checkpoints.length === 1;
    const at = { file: workflow.file, start: step.value.start };
    const id = isMissing ? sketch.missing(place, label, at) : sketch.node(place, label, 'step', waits, at);
    sketch.link(previous, id, filterOf(step) === '' ? 'next' : 'conditional');
    ids.set(step, id);
    previous = id;
  }
  for (const { step, window, cap } of loopsOf(project, owner)) {
    const [from, to] = [ids.get(step), window?.[0] && ids.get(window[0])];
    const most = cap && numberOf(cap.value);
    if (from && to) sketch.link(from, to, 'conditional', most ? `at most ${most}` : undefined);
  }
  return sketch.finish('workflow', machineName(workflow));
}
