import type { Module } from '../../formats/index.js';
import {
  componentTargets,
  type Diagram,
  type DiagramNode,
  drawOutside,
  extentOf,
  flowsOf,
  graphOf,
  leadsSomewhere,
  type Project,
  type Reference,
  Sketch,
  targetOf,
} from '../../project/index.js';
import { groupBy, memoize } from '../../util/index.js';

/**
 * A module's agents and workflows, and which of them start or use which.
 * @param start The main file of one of them, to draw only what that one reaches.
 */
export function moduleDiagram(project: Project, module: Module, start?: string): Diagram {
  const sketch = new Sketch();
  const flows = new Map(flowsOf(project, module).map((flow) => [flow.file, flow]));
  const agents = new Map(module.allAgents.map((agent) => [agent.file, agent]));
  const nodesOf = memoize((file: string) => flows.get(file)?.draw().nodes ?? []);
  const ownerOf = ownersIn(project, module, nodesOf);
  const references = groupBy(graphOf(project).inModule(module).filter(isDrawn), ({ file }) => ownerOf(file));

  const drawn = new Set(start === undefined ? [...agents.keys(), ...flows.keys()] : [start]);
  const links: Parameters<Sketch['link']>[] = [];
  for (const from of drawn) {
    const flow = flows.get(from);
    const at = { file: from, start: 0 };
    const waits = nodesOf(from).some((node) => node.checkpoint);
    sketch.node(from, flow?.name ?? agents.get(from)?.name ?? from, flow ? 'workflow' : 'agent', waits, at);
    for (const reference of references.get(from) ?? []) {
      const target = targetOf(reference);
      const isOwnPart = target !== undefined && !flows.has(target) && isInSameFolder(module, from, target);
      if (isOwnPart) continue;
      const to = target === undefined ? undefined : ownerOf(target);
      const kind = reference.kind === 'use' || reference.kind === 'mention' ? 'use' : 'call';
      if (to !== undefined && to !== from) {
        drawn.add(to);
        links.push([from, to, kind]);
      } else if (to === undefined && (kind === 'call' || reference.resolution.status === 'missing')) {
        links.push([from, drawOutside(sketch, project, reference), kind]);
      }
    }
  }
  for (const link of links) sketch.link(...link);
  return sketch.finish('module', agents.get(start ?? '')?.name ?? module.name);
}

function isInSameFolder(module: Module, a: string, b: string): boolean {
  return module.componentFolderOf(a) !== undefined && module.componentFolderOf(a) === module.componentFolderOf(b);
}

function isDrawn(reference: Reference): boolean {
  const { kind, notation, resolution } = reference;
  return notation !== 'anchor' && leadsSomewhere(reference) && (kind !== 'mention' || resolution.status === 'missing');
}

/** The main file of the innermost agent or workflow that a path is a part of. */
function ownersIn(
  project: Project,
  module: Module,
  nodesOf: (workflow: string) => readonly DiagramNode[],
): (path: string) => string | undefined {
  const components = [...componentTargets(module, 'agent'), ...componentTargets(module, 'workflow')]
    .sort((a, b) => b.path.length - a.path.length)
    .map((target) => ({ file: target.file, holds: extentOf(project, target) }));
  // When several workflows share a folder, a file belongs to the smallest one that reaches it.
  const sharerOf = (path: string): string | undefined =>
    module.workflows
      .filter(({ folder }) => folder !== undefined && folder === module.componentFolderOf(path))
      .map(({ file }) => ({ file, nodes: nodesOf(file) }))
      .filter(({ nodes }) => nodes.some(({ id }) => id === path))
      .sort((a, b) => a.nodes.length - b.nodes.length)[0]?.file;
  return memoize((path: string) => components.find(({ holds }) => holds(path))?.file ?? sharerOf(path));
}
