export type Successors<Node> = (node: Node) => readonly Node[];

/**
 * The groups of nodes that can all reach each other, leaving out a lone node with no edge to itself.
 * This is Tarjan's algorithm with its own stack, since a chain of steps can be deeper than the call stack.
 */
export function cyclicGroups<Node>(nodes: readonly Node[], successors: Successors<Node>): Node[][] {
  const order = new Map<Node, number>();
  const open: Node[] = [];
  const closed = new Set<Node>();
  const groups: Node[][] = [];
  const enter = (node: Node): { node: Node; low: number; depth: number; pending: Node[] } => {
    order.set(node, order.size);
    return { node, low: order.size - 1, depth: open.push(node) - 1, pending: [...successors(node)] };
  };
  for (const root of nodes) {
    const frames = order.has(root) ? [] : [enter(root)];
    for (let frame = frames.at(-1); frame; frame = frames.at(-1)) {
      const next = frame.pending.pop();
      if (next !== undefined) {
        const seen = order.get(next);
        if (seen === undefined) frames.push(enter(next));
        else if (!closed.has(next)) frame.low = Math.min(frame.low, seen);
        continue;
      }
      frames.pop();
      const parent = frames.at(-1);
      if (parent) parent.low = Math.min(parent.low, frame.low);
      if (frame.low !== order.get(frame.node)) continue;
      const group = open.splice(frame.depth);
      for (const node of group) closed.add(node);
      if (group.length > 1 || successors(frame.node).includes(frame.node)) groups.push(group);
    }
  }
  return groups;
}

/** The nodes of a shortest way from `from` to `to`, with both ends. Empty when there is none. */
export function shortestPath<Node>(from: Node, to: Node, successors: Successors<Node>): Node[] {
  const cameFrom = new Map<Node, Node | undefined>([[from, undefined]]);
  for (const node of cameFrom.keys()) {
    if (node === to) break;
    for (const next of successors(node)) if (!cameFrom.has(next)) cameFrom.set(next, node);
  }
  const path: Node[] = [];
  for (let node = cameFrom.has(to) ? to : undefined; node !== undefined; node = cameFrom.get(node)) path.push(node);
  return path.reverse();
}
