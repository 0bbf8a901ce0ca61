import { POINTS_ON, readingOf, wordingAround } from '../../facts/index.js';
import type { Diagram, DiagramEdge } from '../../project/index.js';
import {
  linesOf,
  type Project,
  type ProjectChange,
  type Reference,
  resumesRun,
  type Stage,
  type Succession,
  stagesIn,
  waysFrom,
  workflowDiagram,
  workflowsAt,
} from '../../project/index.js';
import { lineAround } from '../../syntax/index.js';
import { baseName, dominatorsOf, groupBy, unique } from '../../util/index.js';
import { type LostCheckpoint, listed } from './loss.js';

interface Bypass {
  readonly edge: DiagramEdge;
  /** The ids that the steps have now, in the order that they run. */
  readonly skipped: readonly string[];
}

const END = '';

export function bypasses({ project, base, renames }: ProjectChange, succession: Succession): LostCheckpoint[] {
  const { before, successors } = succession;
  const moved = new Map([...successors].map(([old, now]) => [old.id, now.id]));
  const gone = new Set(before.filter((stage) => !successors.has(stage)).map(({ id }) => id));
  const idNow = (id: string): string => moved.get(id) ?? (gone.has(id) ? `gone:${id}` : (renames.get(id) ?? id));
  const origins = new Map([...renames].map(([from, to]) => [to, from]));
  const oldPathOf = (file: string): string => origins.get(file) ?? file;
  const rerouted = [...successors].filter(([old, now]) => routeOf(old) !== routeOf(now));
  const workflows = unique(rerouted.flatMap(([, { document }]) => workflowsAt(project, document.path)));
  const sources = new Map(rerouted.map(([old, now]) => [now.id, { old, now }]));
  // Giving a path to an existing "Skip to step 4" does not create a new hand-off.
  const isRespelled = ({ from, to }: DiagramEdge): boolean => {
    const source = sources.get(from);
    const number = /step-0*(\d+)/i.exec(baseName(to))?.[1];
    if (!source || number === undefined) return false;
    const names = new RegExp(`step[- ]0*${number}(?!\\d)`, 'i');
    return [...linesOf(source.old)].some((line) => names.test(line) && !linesOf(source.now).has(line));
  };
  const found = workflows.flatMap((workflow): LostCheckpoint[] => {
    const oldEntry = oldPathOf(workflow.file);
    const [module, oldModule] = [project.moduleOf(workflow.file), base.moduleOf(oldEntry)];
    const old = workflowsAt(base, oldEntry).find(({ file }) => file === oldEntry);
    if (!module || !oldModule || !old) return [];
    const diagram = workflowDiagram(project, module, workflow);
    const labels = new Map(diagram.nodes.map(({ id, label }) => [id, label]));
    const earlier = workflowDiagram(base, oldModule, old);
    const stopped = new Set(alwaysStopping(base, earlier).map(idNow));
    const gates = new Set(alwaysStopping(project, diagram).filter((id) => stopped.has(id)));
    const opened = bypassesOf(earlier, diagram, idNow, gates).filter(({ edge }) => !isRespelled(edge));
    return opened.flatMap(({ edge, skipped }): LostCheckpoint | [] => {
      const file = fileOfNode(project, edge.from);
      const names = skipped.map((id) => labels.get(id) ?? id);
      const around = `checkpoint${names.length > 1 ? 's' : ''} of ${listed(names)}`;
      const ways = waysFrom(project, file).flatMap(({ to, reference }) => (to === edge.to && reference) || []);
      const handOff = ways.find((reference) => isOrder(project, reference));
      if (ways.length > 0 && !handOff) return [];
      const stage = stagesIn(project, file).find(({ id }) => id === edge.from);
      return {
        change: 'bypassed',
        file,
        oldFile: oldPathOf(file),
        span: handOff ?? (stage && lineAround(stage.document.text, stage.start)),
        id: names[0] ?? '',
        description: `opens a path from ${labels.get(edge.from)} to ${labels.get(edge.to)}, around the ${around}`,
      };
    });
  });
  // Workflows that share their steps share the loss.
  return [...new Map(found.map((loss) => [`${loss.file}\0${loss.id}`, loss])).values()];
}

/** The graph also draws a step that a sentence only describes, as in "this is loaded by step 4". */
function isOrder({ documents }: Project, reference: Reference): boolean {
  const wording = wordingAround(documents.get(reference.file)?.text ?? '', reference);
  return reference.field !== undefined || readingOf(wording) === 'order' || POINTS_ON.test(wording.before.slice(-40));
}

/** The nodes that stop for a person under no condition. */
function alwaysStopping(project: Project, { nodes }: Diagram): string[] {
  const ids = new Set(nodes.filter(({ checkpoint }) => checkpoint).map(({ id }) => id));
  return unique([...ids].map((id) => fileOfNode(project, id))).flatMap((file) =>
    stagesIn(project, file)
      .filter(({ checkpoints }) => checkpoints.some(({ conditional }) => !conditional))
      .map(({ id }) => (ids.has(id) ? id : file)),
  );
}

function fileOfNode({ files }: Project, id: string): string {
  return files.isFile(id) ? id : id.slice(0, id.indexOf('#', id.search(/\.\w+#/)));
}

/** The lines of a step that can say where a run goes next. If they are unchanged, its workflow need not be compared. */
function routeOf(stage: Stage): string {
  return [...linesOf(stage)].filter((line) => /\.md\b|<goto\b|\{\w*step/i.test(line)).join('\n');
}

/**
 * A new edge is a bypass if every path to its target used to pass a checkpoint, and a run can now reach that target and
 * finish without it. A checkpoint that merely comes later than before is not bypassed.
 * @param idNow Gives the later id of a node of `before`.
 * @param gates The later ids of the steps that stop every run that reaches them, in both states.
 */
function bypassesOf(
  before: Diagram,
  after: Diagram,
  idNow: (id: string) => string,
  gates: ReadonlySet<string>,
): Bypass[] {
  const [start, oldStart] = [after.nodes[0]?.id, before.nodes[0]?.id];
  if (start === undefined || oldStart === undefined) return [];
  const earlier = handOffs(before).map((edge) => ({ ...edge, from: idNow(edge.from), to: idNow(edge.to) }));
  const later = handOffs(after);
  const known = new Set(earlier.map(({ from, to }) => `${from}\0${to}`));
  const added = later.filter(({ from, to }) => !known.has(`${from}\0${to}`));
  if (added.length === 0) return [];

  const goesOn = new Set(later.filter(({ loop }) => !loop).map(({ from }) => from));
  const exits = after.nodes.filter(({ id }) => !goesOn.has(id)).map(({ id }) => ({ from: id, to: END }));
  const used = dominatorsOf(idNow(oldStart), follow(earlier, 'from', 'to'));
  const now = dominatorsOf(start, follow(later, 'from', 'to'));
  const toEnd = dominatorsOf(END, follow([...later, ...exits], 'to', 'from'));

  const reported = new Set<string>();
  return added.flatMap((edge) => {
    const skipped: string[] = [];
    for (let id = used.above(edge.to); id !== undefined && !now.isBehind(edge.from, id); id = used.above(id)) {
      if (reported.has(id)) break;
      if (gates.has(id) && !toEnd.isBehind(edge.to, id)) skipped.push(id);
    }
    for (const id of skipped) reported.add(id);
    return skipped.length > 0 ? [{ edge, skipped: skipped.reverse() }] : [];
  });
}

function handOffs({ nodes, edges }: Diagram): DiagramEdge[] {
  const own = new Set(nodes.filter(({ kind }) => kind !== 'external' && kind !== 'missing').map(({ id }) => id));
  return edges.filter(
    ({ from, to, kind }) => (kind === 'next' || kind === 'conditional') && own.has(to) && !resumesRun(from),
  );
}

type End = 'from' | 'to';

function follow(edges: readonly Pick<DiagramEdge, End>[], near: End, far: End): (id: string) => string[] {
  const byNode = groupBy(edges, (edge) => edge[near]);
  return (id) => (byNode.get(id) ?? []).map((edge) => edge[far]);
}
