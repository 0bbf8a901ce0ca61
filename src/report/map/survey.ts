// Gathers the map's data from a project.
import type { Module } from '../../formats/index.js';
import {
  costOf,
  type Diagram,
  type DiagramNode,
  flowsOf,
  type Project,
  resumesRun,
  runnablesOf,
  stagesIn,
  tokensIn,
} from '../../project/index.js';
import { groupBy, unique } from '../../util/index.js';
import { moduleDiagram } from '../diagram/module.js';
import type { Chart, Item, MapEdge, MapNode, ModuleMap } from './model.js';

export function mapOf(project: Project, modules: readonly Module[]): ModuleMap {
  const items = new Map<string, Item>();
  const edges: MapEdge[] = [];
  for (const module of modules) {
    const diagram = moduleDiagram(project, module);
    const nodes = new Map(diagram.nodes.map((node) => [node.id, node]));
    const flows = new Map(flowsOf(project, module).map((flow) => [flow.file, flow]));
    const runnables = new Map(runnablesOf(module).map((runnable) => [runnable.file, runnable]));
    const dead = groupBy(
      diagram.edges.filter(({ broken }) => broken),
      ({ from }) => from,
    );
    for (const node of diagram.nodes) {
      // What lies outside one module may be a part of another.
      if (node.kind === 'external' && items.has(node.id)) continue;
      const [flow, runnable] = [flows.get(node.id), runnables.get(node.id)];
      const missing = dead.get(node.id)?.flatMap(({ to }) => nodes.get(to) ?? []) ?? [];
      items.set(node.id, {
        ...placed(project, node),
        tokens: runnable && costOf(project, runnable).run,
        module: module.name,
        steps: flow && stepsOf(project, flow.draw(), missing),
      });
    }
    edges.push(...diagram.edges);
  }
  return { title: unique(modules.map(({ name }) => name)).join(', '), nodes: [...items.values()], edges };
}

/** @param missing All that the skill names in vain. What a file that is not drawn names is shown at the entry. */
function stepsOf(project: Project, { nodes, edges }: Diagram, missing: readonly DiagramNode[]): Chart {
  const others = missing.filter(({ id }) => !nodes.some((node) => node.id === id));
  const from = nodes[0]?.id ?? '';
  return {
    nodes: [...nodes, ...others].map((node) => ({ ...placed(project, node), tokens: ownTokens(project, node) })),
    edges: [...edges, ...others.map(({ id }): MapEdge => ({ from, to: id, kind: 'use', loop: false, broken: true }))],
  };
}

function placed({ documents }: Project, { at, ...node }: DiagramNode): Omit<MapNode, 'tokens'> {
  const lineOf = (file: string, start: number): number => documents.get(file)?.lines().positionOf(start).line ?? 1;
  const place = at && { file: at.file, line: at.start === 0 ? 1 : lineOf(at.file, at.start) };
  return { ...node, place, resumes: node.kind === 'step' && resumesRun(node.id) };
}

function ownTokens(project: Project, { id, kind, at }: DiagramNode): number | undefined {
  if (!at || kind === 'external' || kind === 'missing') return undefined;
  const text =
    id === at.file ? project.documents.get(id)?.text : stagesIn(project, at.file).find((each) => each.id === id)?.text;
  return text === undefined ? undefined : tokensIn(text);
}
