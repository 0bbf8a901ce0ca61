// A module at a glance. Each agent is a small tree of what it offers and what that calls, and the trees are packed to
// the shape of the window. A skill that several agents offer is drawn in each tree, so no arrow crosses the page.
import { groupBy, memoizeWeak } from '../../util/index.js';
import { type Box, boxOf } from './boxes.js';
import { arrange, type Point, type Scene, type Size } from './layout.js';
import type { Chart, Item, MapEdge } from './model.js';
import { LEAST_SCALE, mustShow, type Viewing } from './steps.js';

/** A skill that more skills than this call is a helper, and the arrows to it are folded. */
const MAX_CALLERS = 2;
/** An agent that offers more is drawn more than once, so that no tree is taller than a window. */
const MAX_BRANCHES = 16;
const BOXES_IN_LIST = 8;
const SPACE = { x: 32, y: 18, betweenBoxes: 6 };

/** An overview that would be smaller than this when seen whole is fitted to the window's width, and scrolls down. */
export const LEAST_WHOLE_SCALE = 0.5;

type Part = Omit<Scene, 'folded'>;

/** @param roots The agents and skills to draw, with what they lead to. */
export function overviewScene(map: Chart<Item>, roots: readonly Item[], viewing: Viewing): Scene {
  const items = new Map(map.nodes.map((item) => [item.id, item]));
  const itemOf = (id: string): Item => items.get(id) as Item;
  const isOffer = ({ from }: MapEdge): boolean => itemOf(from).kind === 'agent';
  const isRoot = new Set(roots.map(({ id }) => id));
  // A skill's box counts its dead paths, and its steps show them.
  const edges = map.edges.filter((edge) => !edge.broken || isOffer(edge) || edge.kind === 'call');
  const callers = groupBy(
    edges.filter((edge) => !isOffer(edge)),
    ({ to }) => to,
  );
  const isFolded = (edge: MapEdge): boolean =>
    !viewing.isUnfolded && !mustShow(edge) && !isOffer(edge) && (callers.get(edge.to)?.length ?? 0) > MAX_CALLERS;
  const outbound = groupBy(
    edges.filter((edge) => !isFolded(edge)),
    ({ from }) => from,
  );
  const dead = groupBy(
    map.edges.filter(({ broken, mark }) => broken && mark !== 'removed'),
    ({ from }) => from,
  );
  const boxFor = memoizeWeak((item: Item): Box => {
    const loops = item.steps?.edges.some(({ loop, mark }) => loop && mark !== 'removed') ?? false;
    return boxOf(item, { loops, broken: dead.get(item.id)?.length ?? 0, ...(item.steps && { look: 'plain' }) });
  });

  const named = new Set([...outbound.values()].flat().map(({ to }) => to));
  const rank = ({ kind, id }: Item): number => (kind === 'agent' ? 0 : named.has(id) ? 2 : 1);
  const [drawn, expanded] = [new Set<string>(), new Set<string>()];
  const expand = (id: string): MapEdge[] => (expanded.has(id) ? [] : expanded.add(id) && (outbound.get(id) ?? []));
  const trees: Part[] = [];
  for (const root of roots.toSorted((a, b) => rank(a) - rank(b))) {
    const branches = expand(root.id);
    for (let at = 0; at < branches.length; at += MAX_BRANCHES) {
      const first = branches.slice(at, at + MAX_BRANCHES);
      const second = first.filter(({ to }) => itemOf(to).kind !== 'agent').flatMap(({ to }) => expand(to));
      trees.push(treeOf(root.id, first, second, (id) => boxFor(itemOf(id))));
      for (const { from, to } of [...first, ...second]) drawn.add(from).add(to);
    }
  }
  const alone = roots.filter(({ id }) => !drawn.has(id)).map(boxFor);
  const lists = [...groupBy(alone.entries(), ([index]) => Math.floor(index / BOXES_IN_LIST)).values()].map((list) =>
    listOf(list.map(([, box]) => box)),
  );
  const folded = edges.filter((edge) => isFolded(edge) && (isRoot.has(edge.from) || expanded.has(edge.from))).length;
  return { ...packed([...trees, ...lists], viewing), folded };
}

/** Boxes that no arrow touches, one below the other. */
function listOf(boxes: readonly Box[]): Part {
  const width = Math.max(...boxes.map((box) => box.width));
  let y = 0;
  const placed = boxes.map((box) => {
    y += box.height + SPACE.betweenBoxes;
    return { ...box, width, x: 0, y: y - box.height - SPACE.betweenBoxes };
  });
  return { isSideways: true, width, height: y - SPACE.betweenBoxes, boxes: placed, arrows: [] };
}

/** Each arrow gets a box of its own at its tip, so that none has to cross another. */
function treeOf(
  root: string,
  first: readonly MapEdge[],
  second: readonly MapEdge[],
  boxFor: (id: string) => Box,
): Part {
  const all = [...first, ...second];
  const real = new Map([['root', root], ...all.map(({ to }, index) => [String(index), to] as const)]);
  const links = all.map((edge, index) => ({
    ...edge,
    loop: false,
    from: index < first.length ? 'root' : String(first.findIndex(({ to }) => to === edge.from)),
    to: String(index),
  }));
  const widest = (edges: readonly MapEdge[]): number => Math.max(...edges.map(({ to }) => boxFor(to).width));
  const boxes = [...real].map(([key, id], index): Box => {
    const box = boxFor(id);
    return { ...box, id: key, width: index === 0 ? box.width : widest(index <= first.length ? first : second) };
  });
  const part = arrange(boxes, links, { isSideways: true });
  return {
    ...part,
    boxes: part.boxes.map((box) => ({ ...box, id: real.get(box.id) ?? '' })),
    arrows: part.arrows.map((arrow, index) => ({ ...arrow, edge: { ...(all[index] as MapEdge), loop: false } })),
  };
}

/** Tries columns of several heights, and takes those that fill the window best. */
function packed(parts: readonly Part[], window: Size): Part {
  const total = parts.reduce((sum, part) => sum + part.height + SPACE.y, 0);
  const scaleOf = ({ width, height }: Size): number => Math.min(1, window.width / width, window.height / height);
  let whole = inColumns(parts, total);
  let readable = whole;
  const widest = Math.max(whole.width, window.width / LEAST_SCALE);
  for (let height = total; height > 100; height *= 0.95) {
    const tried = inColumns(parts, height);
    if (scaleOf(tried) > scaleOf(whole)) whole = tried;
    if (tried.width <= widest && tried.height < readable.height) readable = tried;
  }
  const best = scaleOf(whole) < LEAST_WHOLE_SCALE ? readable : whole;
  const moved = <Thing extends Point>(thing: Thing, index: number): Thing => {
    const { x = 0, y = 0 } = best.corners[index] ?? {};
    return { ...thing, x: thing.x + x, y: thing.y + y };
  };
  return {
    isSideways: true,
    width: best.width,
    height: best.height,
    boxes: parts.flatMap(({ boxes }, index) => boxes.map((box) => moved(box, index))),
    arrows: parts.flatMap(({ arrows }, index) =>
      arrows.map(({ edge, points }) => ({ edge, points: points.map((point) => moved(point, index)) })),
    ),
  };
}

/** Puts each part at the first place where it fits: below another, beside another, or at the top of a new column. */
function inColumns(parts: readonly Part[], most: number): Size & { corners: Point[] } {
  const taken: { left: number; top: number; right: number; bottom: number }[] = [];
  const free: Point[] = [{ x: 0, y: 0 }];
  const size = { width: 0, height: 0 };
  const corners = parts.map((part): Point => {
    const [width, height] = [part.width + SPACE.x, part.height + SPACE.y];
    const fits = ({ x, y }: Point): boolean =>
      (y === 0 || y + part.height <= most) &&
      !taken.some(({ left, top, right, bottom }) => x < right && left < x + width && y < bottom && top < y + height);
    const at = free.findIndex(fits);
    const { x, y } = (at < 0 ? undefined : free.splice(at, 1)[0]) ?? { x: size.width + SPACE.x, y: 0 };
    taken.push({ left: x, top: y, right: x + width, bottom: y + height });
    free.push({ x, y: y + height }, { x: x + width, y });
    free.sort((a, b) => a.x - b.x || a.y - b.y);
    size.width = Math.max(size.width, x + part.width);
    size.height = Math.max(size.height, y + part.height);
    return { x, y };
  });
  return { ...size, corners };
}
