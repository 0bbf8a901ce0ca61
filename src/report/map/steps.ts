// The steps of one skill, from top to bottom. What a step calls or reads is a note in its box, so that arrows show only
// where the run goes.
import { groupBy, postOrder, UserError } from '../../util/index.js';
import { type Box, boxOf, type Link, noteOf, SIGNS } from './boxes.js';
import { arrange, type Scene, type Size } from './layout.js';
import type { Chart, MapEdge, MapNode } from './model.js';

export interface Viewing extends Size {
  readonly isUnfolded: boolean;
}

/** A call that more steps than this make is folded. So are more routes than this from one entry. */
const MAX_REPEATS = 2;
const MAX_NOTES = 3;
/** The time for a layout grows faster than the number of boxes. */
const MAX_BOXES = 400;
/** Text that is shrunk further than this is hard to read. */
export const LEAST_SCALE = 0.8;

export function stepsScene({ nodes, edges }: Chart, { width, isUnfolded }: Viewing): Scene {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const nodeOf = (id: string): MapNode => byId.get(id) as MapNode;
  const [inbound, outbound] = [groupBy(edges, ({ to }) => to), groupBy(edges, ({ from }) => from)];
  const isNote = ({ id, kind }: MapNode): boolean =>
    kind !== 'entry' && kind !== 'step' && !outbound.has(id) && !inbound.get(id)?.some(isHandOff);
  const drawn = nodes.filter((node) => !isNote(node));
  if (drawn.length > MAX_BOXES)
    throw new UserError(
      `${nodes[0]?.label} has more than ${MAX_BOXES} steps, which is too many to draw.`,
      'Use --format dot.',
    );

  const ways = edges.filter(({ from, to }) => from !== to && !isNote(nodeOf(to)));
  const routes = new Set(
    [...groupBy(ways, ({ from }) => from)].flatMap(([id, all]) => routesOf(nodeOf(id), all, inbound)),
  );
  const shown = ways.filter((edge) => isUnfolded || mustShow(edge) || !routes.has(edge));
  let folded = ways.length - shown.length;
  const boxes = drawn.map((node): Box => {
    const own = outbound.get(node.id) ?? [];
    const uses = own.filter(({ to }) => isNote(nodeOf(to)));
    const rare = uses.filter(({ to }) => (inbound.get(to)?.length ?? 0) <= MAX_REPEATS).slice(0, MAX_NOTES);
    const kept = uses.filter((edge) => isUnfolded || mustShow(edge) || rare.includes(edge));
    const hidden = isUnfolded ? 0 : own.filter((edge) => routes.has(edge) && !mustShow(edge)).length;
    folded += uses.length - kept.length;
    const notes = [
      ...(hidden > 0 ? [noteOf(node, `${hidden} resume routes, folded`)] : []),
      ...own.flatMap(({ loop, label }) => (loop && label ? noteOf(node, `${SIGNS.loop} ${label}`) : [])),
      ...kept.map((edge) => noteFor(edge, nodeOf(edge.to))),
    ];
    return boxOf(node, { notes, loops: own.some((edge) => edge.loop && !routes.has(edge)) });
  });

  // Some workflows name no next step, and are run in the order of their files.
  const reached = new Set(shown.filter(({ loop }) => !loop).map(({ to }) => to));
  const order = inTurn(drawn.map(({ id }) => id)).filter(([, id]) => !reached.has(id));
  const onward = shown.filter((edge) => !edge.loop && !edge.broken && !routes.has(edge) && edge.mark !== 'removed');
  const mainPath = longestPath(drawn[0]?.id ?? '', [...order, ...onward.map(({ from, to }): Pair => [from, to])]);
  const scene = arrange(evened(boxes, mainPath), shown, { mainPath, order });
  return { ...(scene.width * LEAST_SCALE <= width ? scene : inOneColumn(boxes, shown)), folded };
}

type Pair = readonly [string, string];

function isHandOff({ kind }: MapEdge): boolean {
  return kind === 'next' || kind === 'conditional';
}

export function mustShow({ broken, mark }: MapEdge): boolean {
  return broken || mark !== undefined;
}

/** The arrows by which a resume step, or an entry that does its job, leads into the middle of the run. */
function routesOf(node: MapNode, ways: readonly MapEdge[], inbound: ReadonlyMap<string, MapEdge[]>): MapEdge[] {
  const routes = ways.filter(({ to }) => inbound.get(to)?.some(({ from, loop }) => from !== node.id && !loop));
  if (node.resumes) return routes.length > 1 ? routes : [];
  return node.kind === 'entry' && routes.length > MAX_REPEATS ? routes : [];
}

function noteFor({ kind, broken, mark }: MapEdge, target: MapNode): Link {
  const verb = kind === 'call' ? 'calls' : 'reads';
  const sign = broken ? SIGNS.broken : target.checkpoint && SIGNS.checkpoint;
  return noteOf(target, `${sign ? `${sign} ` : ''}${verb} ${target.label}`, mark);
}

function inTurn(ids: readonly string[]): Pair[] {
  return ids.slice(1).map((id, index) => [ids[index] as string, id]);
}

function longestPath(start: string, pairs: readonly Pair[]): string[] {
  const onward = groupBy(pairs, ([from]) => from);
  const nextOf = (id: string): string[] => onward.get(id)?.map(([, to]) => to) ?? [];
  const paths = new Map<string, string[]>();
  for (const id of postOrder(start, nextOf)) {
    const rests = nextOf(id).map((next) => paths.get(next) ?? []);
    paths.set(id, [id, ...rests.reduce((a, b) => (b.length > a.length ? b : a), [])]);
  }
  return paths.get(start) ?? [];
}

/** Makes those boxes all as wide, so that they read as one column. */
function evened(boxes: readonly Box[], ids: readonly string[]): Box[] {
  const width = Math.max(...boxes.filter(({ id }) => ids.includes(id)).map((box) => box.width));
  return boxes.map((box) => (ids.includes(box.id) ? { ...box, width } : box));
}

/** For a window that is too narrow for branches side by side. */
function inOneColumn(boxes: readonly Box[], edges: readonly MapEdge[]): Omit<Scene, 'folded'> {
  const ids = boxes.map(({ id }) => id);
  const goesBack = ({ from, to }: MapEdge): boolean => ids.indexOf(to) < ids.indexOf(from);
  const order = inTurn(ids).filter((pair) => !edges.some(({ from, to }) => pair.includes(from) && pair.includes(to)));
  return arrange(evened(boxes, ids), edges, { mainPath: ids, order, goesBack });
}
