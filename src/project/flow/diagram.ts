import { groupBy } from '../../util/index.js';

/** An offset in a file. */
export interface Spot {
  readonly file: string;
  readonly start: number;
}

export interface DiagramNode {
  /** A project path, with `#` and more after it for a step inside a file. Unique in the diagram. */
  readonly id: string;
  readonly label: string;
  /** `external` lies outside what is drawn, and `missing` does not exist. */
  readonly kind: 'entry' | 'step' | 'file' | 'agent' | 'workflow' | 'module' | 'external' | 'missing';
  /** A run stops there for a person. */
  readonly checkpoint: boolean;
  /** Where it is defined or, if it is not in the project, where it is first named. */
  readonly at: Spot | undefined;
}

/** Of several references between the same two nodes, the edge shows the first in this list. */
const EDGE_KINDS = ['next', 'conditional', 'call', 'dependency', 'use'] as const;

export interface DiagramEdge {
  readonly from: string;
  readonly to: string;
  readonly kind: (typeof EDGE_KINDS)[number];
  readonly label?: string | undefined;
  /** It goes back, and closes a loop. */
  readonly loop: boolean;
  readonly broken: boolean;
}

export interface Diagram {
  readonly scope: 'workflow' | 'module' | 'project';
  readonly title: string;
  readonly nodes: readonly DiagramNode[];
  readonly edges: readonly DiagramEdge[];
}

type Link = Pick<DiagramEdge, 'from' | 'to' | 'kind' | 'label'>;

/** Builds a diagram. Add nodes in the order that they run, since that decides which edge of a loop goes back. */
export class Sketch {
  private readonly nodes = new Map<string, DiagramNode>();
  private readonly links = new Map<string, Link>();

  /** Adds a node unless it exists already, and returns its id. */
  node(id: string, label: string, kind: DiagramNode['kind'], checkpoint: boolean = false, at?: Spot): string {
    if (!this.nodes.has(id))
      this.nodes.set(id, { id, label, kind, checkpoint, at: at && { file: at.file, start: at.start } });
    return id;
  }

  missing(expected: string, label: string, at?: Spot): string {
    return this.node(`missing:${expected}`, label, 'missing', false, at);
  }

  link(from: string, to: string, kind: DiagramEdge['kind'], label?: string): void {
    const known = this.links.get(`${from}\0${to}`);
    if (known && EDGE_KINDS.indexOf(known.kind) <= EDGE_KINDS.indexOf(kind)) return;
    this.links.set(`${from}\0${to}`, { from, to, kind, label });
  }

  finish(scope: Diagram['scope'], title: string): Diagram {
    const links = [...this.links.values()];
    const loops = linksBack([...this.nodes.keys()], links);
    const edges = links.map((link) => ({
      ...link,
      loop: loops.has(link),
      broken: this.nodes.get(link.to)?.kind === 'missing',
    }));
    return { scope, title, nodes: [...this.nodes.values()], edges };
  }
}

/** The back edges of a depth-first search that follows each node's earliest successor first. */
function linksBack(ids: readonly string[], links: readonly Link[]): Set<Link> {
  const order = new Map(ids.map((id, index) => [id, index]));
  // Reading a file passes no control to it, so it makes no loop.
  const latestFirst = links
    .filter(({ kind }) => kind !== 'use')
    .sort((a, b) => (order.get(b.to) ?? 0) - (order.get(a.to) ?? 0));
  const untried = groupBy(latestFirst, ({ from }) => from);
  const [seen, left, back] = [new Set<string>(), new Set<string>(), new Set<Link>()];
  for (const start of ids) {
    const way = [start];
    for (let here = way.at(-1); here !== undefined; here = way.at(-1)) {
      seen.add(here);
      const link = untried.get(here)?.pop();
      if (!link) {
        left.add(here);
        way.pop();
      } else if (!seen.has(link.to)) way.push(link.to);
      else if (!left.has(link.to)) back.add(link);
    }
  }
  return back;
}
