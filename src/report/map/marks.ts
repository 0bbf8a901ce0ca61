// Lays an earlier map over a later one, to mark what a change adds, removes, edits and breaks.
import type { ProjectChange } from '../../project/index.js';
import type { Chart, Item, MapEdge, MapNode, ModuleMap } from './model.js';

type Files = Pick<ProjectChange, 'changed' | 'renames'>;

const NOTHING: Chart = { nodes: [], edges: [] };

export function withMarks(now: ModuleMap, before: ModuleMap, files: Files, base: string): ModuleMap {
  const earlier = new Map(before.nodes.map((item) => [idNow(item, files), item]));
  const { nodes, edges } = marked(now, before, files);
  const items = nodes.map((item): Item => {
    if (!item.steps) return item;
    const steps = marked(item.mark === 'removed' ? NOTHING : item.steps, earlier.get(item.id)?.steps ?? NOTHING, files);
    const differs = [...steps.nodes, ...steps.edges].some(({ mark }) => mark);
    return {
      ...item,
      steps,
      mark: item.mark ?? (differs ? 'edited' : undefined),
      lostCheckpoint: steps.nodes.some(({ lostCheckpoint }) => lostCheckpoint),
    };
  });
  return { title: now.title, base, nodes: items, edges };
}

function marked<Node extends MapNode>(now: Chart<Node>, before: Chart<Node>, files: Files): Chart<Node> {
  const ids = new Map(before.nodes.map((node) => [node.id, idNow(node, files)]));
  const oldNodes = new Map(before.nodes.map((node) => [idNow(node, files), node]));
  const oldEdges = new Map(
    before.edges
      .map((edge) => ({ ...edge, from: ids.get(edge.from) ?? '', to: ids.get(edge.to) ?? '' }))
      .map((edge) => [keyOf(edge), edge]),
  );
  const nodes = now.nodes.map((node): Node => {
    const old = oldNodes.get(node.id);
    const isEdited = node.kind !== 'external' && files.changed.includes(node.id);
    const mark = old ? (isEdited ? 'edited' : undefined) : 'added';
    return { ...node, mark, lostCheckpoint: Boolean(old?.checkpoint) && !node.checkpoint };
  });
  const edges = now.edges.map((edge): MapEdge => ({ ...edge, mark: oldEdges.has(keyOf(edge)) ? undefined : 'added' }));
  for (const { id } of now.nodes) oldNodes.delete(id);
  for (const edge of now.edges) oldEdges.delete(keyOf(edge));
  return {
    nodes: [...nodes, ...[...oldNodes].map(([id, node]): Node => ({ ...node, id, place: undefined, mark: 'removed' }))],
    edges: [...edges, ...[...oldEdges.values()].map((edge): MapEdge => ({ ...edge, mark: 'removed' }))],
  };
}

/** The id of a file, or of a step inside one, starts with the file's path. */
function idNow({ id, place }: MapNode, { renames }: Files): string {
  const file = place?.file ?? id;
  return id.startsWith(file) ? (renames.get(file) ?? file) + id.slice(file.length) : id;
}

function keyOf({ from, to }: MapEdge): string {
  return `${from}\0${to}`;
}
