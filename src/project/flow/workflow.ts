import { isUsed } from '../../facts/index.js';
import type { Module, Workflow } from '../../formats/index.js';
import { languageOf } from '../../syntax/index.js';
import { baseName, groupBy, memoize, relativePath } from '../../util/index.js';
import { graphOf } from '../graph.js';
import type { Project } from '../project.js';
import { type Reference, targetOf } from '../reference.js';
import { leadsSomewhere } from '../usage.js';
import { type Diagram, type DiagramEdge, Sketch } from './diagram.js';
import { drawInnerSteps, type InnerStep, stepHolding } from './inner-steps.js';
import { drawOutside } from './outside.js';
import { stagesIn } from './stages.js';
import { waysFrom } from './ways.js';

/** A workflow's entries, its steps, the instructions that they load, what they call, and whatever is broken. */
export function workflowDiagram(project: Project, module: Module, workflow: Workflow): Diagram {
  const sketch = new Sketch();
  const steps = new Set(workflow.steps.map(({ file }) => file));
  const waysOf = memoize(
    (file: string) => new Map(waysFrom(project, file, workflow.entries).map((way) => [way.reference, way])),
  );
  const kindOf = (reference: Reference): DiagramEdge['kind'] | undefined => {
    if (reference.notation === 'anchor' || !leadsSomewhere(reference)) return undefined;
    const way = waysOf(reference.file).get(reference);
    if (way) return way.isUnconditional ? 'next' : 'conditional';
    return sideKind(reference, module, workflow);
  };
  const edgesFrom = (file: string): Reference[] => graphOf(project).from(file).filter(kindOf);

  // Entries that share a folder each have their own steps in it, which are those that they reach.
  const isShared = module.workflows.some((other) => other !== workflow && other.folder === workflow.folder);
  const reached = new Set([...workflow.entries, ...(isShared ? [] : steps)]);
  for (const file of reached) {
    for (const target of edgesFrom(file).map(targetOf)) {
      if (target !== undefined && (steps.has(target) || isOwnPrompt(target, module, workflow))) reached.add(target);
    }
  }
  const files = [...new Set([...workflow.entries, ...[...steps].filter((step) => reached.has(step)), ...reached])];

  const namesakes = groupBy(files, baseName);
  const inner = new Map<string, InnerStep[]>();
  for (const file of files) {
    const document = project.documents.get(file);
    const isEntry = workflow.entries.includes(file);
    const stages = stagesIn(project, file);
    // Steps that are tags or items of a list get nodes of their own.
    const waits = stages[0]?.id === file && stages.some(({ checkpoints }) => checkpoints.length > 0);
    const name =
      namesakes.get(baseName(file))?.length === 1 ? baseName(file) : relativePath(workflow.folder ?? '', file);
    const label = file === workflow.file ? workflow.name : steps.has(file) ? name.replace(/\.md$/, '') : name;
    const kind = isEntry ? 'entry' : steps.has(file) ? 'step' : 'file';
    sketch.node(file, label, kind, waits, { file, start: 0 });
    inner.set(file, document && !steps.has(file) ? drawInnerSteps(sketch, document) : []);
  }
  const rendered = waysOf(workflow.file).get(undefined);
  if (rendered) sketch.link(workflow.file, rendered.to, 'next');
  for (const file of files) {
    let lastListed = file;
    for (const reference of edgesFrom(file)) {
      const target = targetOf(reference);
      const to = target !== undefined && reached.has(target) ? target : drawOutside(sketch, project, reference);
      if (reference.field === 'steps') {
        sketch.link(lastListed, to, 'next');
        lastListed = to;
      } else {
        sketch.link(stepHolding(inner.get(file) ?? [], reference.start) ?? file, to, kindOf(reference) ?? 'use');
      }
    }
  }
  return sketch.finish('workflow', workflow.name);
}

/** For a reference that is no way on from its file. Undefined for one that the picture leaves out. */
function sideKind(reference: Reference, module: Module, workflow: Workflow): DiagramEdge['kind'] | undefined {
  const { kind, file, field, resolution } = reference;
  const target = targetOf(reference);
  if (target === file) return undefined;
  const isListed = isUsed(reference) && (field === 'instructions' || field === 'steps');
  if (isListed && workflow.entries.includes(file)) return 'next';
  if (kind === 'call') return 'call';
  if (resolution.status === 'missing') return resolution.mayBeElsewhere ? undefined : 'use';
  const isLoaded = kind === 'use' && target !== undefined && !workflow.entries.includes(target);
  return isLoaded && isOwnPrompt(target, module, workflow) ? 'use' : undefined;
}

function isOwnPrompt(file: string, module: Module, { folder }: Workflow): boolean {
  return (
    folder !== undefined &&
    module.componentFolderOf(file) === folder &&
    module.roleOf(file) === 'prompt' &&
    ['markdown', 'xml'].includes(languageOf(file))
  );
}
