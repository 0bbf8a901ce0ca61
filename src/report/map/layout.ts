// Dagre puts the boxes in rows and says on which side each arrow passes them. The rows are then slid sideways to
// straighten the main path. An arrow bends only in the gaps between rows, and crosses a row in a free lane, so it never
// passes behind a box.
import { groupBy, loadDagre } from '../../util/index.js';
import type { Box } from './boxes.js';
import type { MapEdge } from './model.js';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Arrow {
  readonly edge: MapEdge;
  /** A straight run, a bend, a straight run and so on. */
  readonly points: readonly Point[];
}

export interface Scene extends Size {
  readonly isSideways: boolean;
  /** Each has the place of its top left corner. */
  readonly boxes: readonly (Box & Point)[];
  readonly arrows: readonly Arrow[];
  /** How many arrows and notes are left out until they are asked for. */
  readonly folded: number;
}

export interface Wishes {
  readonly isSideways?: boolean;
  /** The boxes that are to stand in a straight line. */
  readonly mainPath?: readonly string[];
  /** Pairs of boxes of which the first is to come earlier, although no arrow says so. */
  readonly order?: readonly (readonly [string, string])[];
  readonly goesBack?: (edge: MapEdge) => boolean;
}

/** A box as seen with the rows running across the page. */
interface Cell extends Size {
  readonly box: Box;
  readonly row: number;
  readonly x: number;
}

const GAP = { least: 20, most: 64, perSlant: 0.16 };
const CORNER = 14;
const LANE = 12;

export function arrange(boxes: readonly Box[], edges: readonly MapEdge[], wishes: Wishes = {}): Omit<Scene, 'folded'> {
  const { isSideways = false } = wishes;
  const { cells, sides } = inRows(boxes, edges, wishes);
  const cellOf = (id: string): Cell => cells.get(id) as Cell;
  const rows = groupBy(cells.values(), ({ row }) => row);
  const crossed = edges.map(({ from, to }) => rowsBetween(cellOf(from).row, cellOf(to).row));
  const lanes = lanesFor(crossed, sides, rows);
  const routes = edges.map((edge, index) => routeOf(cellOf(edge.from), cellOf(edge.to), lanes[index] ?? [], edge));
  const slants = groupBy(
    routes.flatMap(({ first, xs }) =>
      xs.slice(1).map((x, at) => ({ row: first + at, by: Math.abs(x - (xs[at] ?? 0)) })),
    ),
    ({ row }) => row,
  );
  const bands: { top: number; bottom: number }[] = [];
  for (let row = 0, top = 0; row < rows.size; row += 1) {
    const bottom = top + Math.max(...(rows.get(row) ?? []).map(({ height }) => height));
    const slant = Math.max(0, ...(slants.get(row) ?? []).map(({ by }) => by));
    bands.push({ top, bottom });
    top = bottom + Math.min(GAP.most, GAP.least + slant * GAP.perSlant);
  }

  const reach = [
    ...[...cells.values()].flatMap(({ x, width }) => [x - width / 2, x + width / 2]),
    ...routes.flatMap(({ xs }) => xs),
  ];
  const [left, right] = [reach.reduce((a, b) => Math.min(a, b)), reach.reduce((a, b) => Math.max(a, b))];
  const point = (x: number, y: number): Point => (isSideways ? { x: y, y: x - left } : { x: x - left, y });
  const arrows = routes.map(({ edge, first, xs, upper, isUpward }): Arrow => {
    const points = xs.flatMap((x, at) => {
      const { top = 0, bottom = 0 } = bands[first + at] ?? {};
      return [point(x, at === 0 ? top + upper.height : top), point(x, at === xs.length - 1 ? top : bottom)];
    });
    return { edge, points: isUpward ? points.reverse() : points };
  });
  const { x: width, y: height } = point(right, bands.at(-1)?.bottom ?? 0);
  const placed = [...cells.values()].map(({ box, x, width, row }) => ({
    ...box,
    ...point(x - width / 2, bands[row]?.top ?? 0),
  }));
  return { isSideways, boxes: placed, arrows, width, height };
}

function rowsBetween(a: number, b: number): number[] {
  return Array.from({ length: Math.max(0, Math.abs(a - b) - 1) }, (_, index) => Math.min(a, b) + 1 + index);
}

/** Each arrow gets one straight lane, as near to the main path as there is room. The shortest arrows choose first. */
function lanesFor(
  crossed: readonly number[][],
  sides: readonly number[],
  rows: ReadonlyMap<number, Cell[]>,
): number[][] {
  const taken = new Map([...rows].map(([row, cells]) => [row, cells.map(({ x, width }) => ({ x, width }))]));
  const lanes: number[][] = [];
  for (const [index, own] of [...crossed.entries()].sort(([, a], [, b]) => a.length - b.length)) {
    const obstacles = own.flatMap((row) => taken.get(row) ?? []);
    const isBlocked = (at: number): boolean => obstacles.some(({ x, width }) => Math.abs(at - x) < width / 2 + LANE);
    let x = 0;
    while (isBlocked(x)) x += (sides[index] ?? 1) * LANE;
    for (const row of own) taken.get(row)?.push({ x, width: 0 });
    lanes[index] = own.map(() => x);
  }
  return lanes;
}

/** Gives each box its row and its place in it, and each arrow its side of the main path, as -1 or 1. */
function inRows(
  boxes: readonly Box[],
  edges: readonly MapEdge[],
  { isSideways, mainPath = [], order = [], goesBack = ({ loop }) => loop }: Wishes,
): { cells: Map<string, Cell>; sides: number[] } {
  const { Graph, layout } = loadDagre();
  const graph = new Graph({ multigraph: true });
  graph.setGraph({ nodesep: isSideways ? 6 : 18, edgesep: 10, ranksep: GAP.least });
  // Dagre keeps nodes in plain objects, where a name such as `constructor` would do harm.
  const names = new Map(boxes.map(({ id }, index) => [id, `n${index}`]));
  const nameOf = (id: string): string => names.get(id) ?? '';
  const sizeOf = ({ width, height }: Size): Size => (isSideways ? { width: height, height: width } : { width, height });
  const isMain = new Set(mainPath);
  for (const box of boxes) graph.setNode(nameOf(box.id), sizeOf(box));
  for (const [from, to] of order) graph.setEdge(nameOf(from), nameOf(to), {}, 'order');
  const keys = edges.map((edge, index) => {
    const [from, to] = goesBack(edge) ? [edge.to, edge.from] : [edge.from, edge.to];
    const key = { v: nameOf(from), w: nameOf(to), name: String(index) };
    graph.setEdge(key, { weight: isMain.has(from) && isMain.has(to) ? 4 : 1 });
    return key;
  });
  // A tree has no crossings to mend, and keeps the order of its menu.
  layout(graph, { disableOptimalOrderHeuristic: isSideways });

  const centreOf = (id: string): Point => graph.node(nameOf(id));
  const levels = [...new Set(boxes.map(({ id }) => centreOf(id).y))].sort((a, b) => a - b);
  const rowAt = new Map(levels.map((y, row) => [y, row]));
  const anchors = new Map(mainPath.map(centreOf).map(({ x, y }) => [y, x]));
  // A row that the main path skips moves with the row above it.
  const slides: number[] = [];
  for (const y of levels) slides.push(anchors.get(y) ?? slides.at(-1) ?? 0);
  // Mending crossings tends to leave each row in reverse order.
  const slid = ({ x, y }: Point): number => (x - (slides[rowAt.get(y) ?? 0] ?? 0)) * (isSideways ? 1 : -1);
  const cells = boxes.map((box): [string, Cell] => {
    const centre = centreOf(box.id);
    return [box.id, { box, ...sizeOf(box), row: rowAt.get(centre.y) ?? 0, x: slid(centre) }];
  });
  const sides = keys.map((key) => {
    const passing = (graph.edge(key).points as Point[]).slice(1, -1).filter(({ y }) => rowAt.has(y));
    return passing.reduce((sum, point) => sum + slid(point), 0) < 0 ? -1 : 1;
  });
  return { cells: new Map(cells), sides };
}

interface Route {
  readonly edge: MapEdge;
  readonly upper: Cell;
  readonly isUpward: boolean;
  readonly first: number;
  /** Its place in each row from `first` on. */
  readonly xs: readonly number[];
}

function routeOf(from: Cell, to: Cell, lane: readonly number[], edge: MapEdge): Route {
  const isUpward = from.row > to.row;
  const [upper, lower] = isUpward ? [to, from] : [from, to];
  // An arrow back to the box just above would otherwise cover the arrow that came from there.
  const aside = isUpward && lane.length === 0 ? 2 * CORNER : 0;
  const portOf = ({ x, width }: Cell, toward: number): number => {
    const room = Math.max(0, width / 2 - CORNER);
    return x + Math.max(-room, Math.min(room, (toward - x) * (lane.length > 0 ? 0.6 : 0.3) + aside));
  };
  const xs = [portOf(upper, lane[0] ?? lower.x), ...lane, portOf(lower, lane.at(-1) ?? upper.x)];
  return { edge, upper, isUpward, first: upper.row, xs };
}
