import type { Module } from '../formats/index.js';
import { type DataNode, nodeAt, stringAt, toPlain } from '../syntax/index.js';
import { compareText, cyclicGroups, groupBy, memoize, shortestPath, unique } from '../util/index.js';
import { componentsOf } from './components.js';
import { type Way, waysFrom } from './flow/ways.js';
import type { Project } from './project.js';
import type { IntentionalLoop } from './public-types.js';
import type { Reference } from './reference.js';
import { componentSummary, moduleSummary } from './summaries.js';

/** A way on from a step, with no position in it, so that it can be kept in a summary. */
export interface HandOff extends Omit<Way, 'reference'> {
  /** Its place among the ways on from its file. */
  readonly index: number;
}

export interface Loop {
  /** The steps in the order that they run, from the earliest. The last leads back to the first. */
  readonly path: readonly string[];
  /** The hand-off that goes back. */
  readonly closing: HandOff;
  /** Every step that can both reach the loop and be reached from it. */
  readonly group: readonly string[];
  /**
   * - `endless`: every step has a `next*` key that stays in the loop,
   *   or the hand-offs are unconditional and none leads out.
   * - `default`: the prose reads as unconditional, but a choice leads out.
   * - `conditional`: the loop is taken only through a menu, a review or a resume.
   */
  readonly nature: 'endless' | 'default' | 'conditional';
  /** The step whose `circular_reference` allows it. */
  readonly allowedBy: string | undefined;
}

/** Listing more loops than this for one group of steps would help nobody. */
const MAX_LOOPS_PER_GROUP = 20;

export function annotationOf(project: Project, step: string): DataNode | undefined {
  return nodeAt(project.documents.get(step)?.data, 'circular_reference');
}

export function referenceOf(project: Project, { file, index }: HandOff): Reference {
  return waysFrom(project, file)[index]?.reference as Reference;
}

const flowOf = componentSummary('flow', (project, { workflows }) => {
  const steps = unique(workflows.flatMap((workflow) => workflow.steps.map(({ file }) => file)));
  const handOffs = steps.flatMap((file) =>
    waysFrom(project, file).map(({ reference: _, ...way }, index): HandOff => ({ ...way, index })),
  );
  const allowing = steps.filter((step) => toPlain(nodeAt(annotationOf(project, step), 'allowed')) === true);
  return { steps, handOffs, allowing };
});

/** The loops among a module's steps, the unconditional ones first. */
export const loopsIn: (project: Project, module: Module) => readonly Loop[] = moduleSummary('loops', findLoops);

export function intentionalLoopsIn(project: Project, module: Module): IntentionalLoop[] {
  return loopsIn(project, module).flatMap(({ path: steps, allowedBy: file }) => {
    if (file === undefined) return [];
    const annotation = annotationOf(project, file);
    const bound = toPlain(nodeAt(annotation, 'max_iterations'));
    const reason = stringAt(annotation, 'reason') ?? '';
    return [{ file, steps, reason, ...(typeof bound === 'number' && { maxIterations: bound }) }];
  });
}

function findLoops(project: Project, module: Module): Loop[] {
  const flows = componentsOf(module).map((component) => flowOf(project, component));
  const steps = new Set(flows.flatMap((flow) => flow.steps));
  const allowing = new Set(flows.flatMap((flow) => flow.allowing));
  const byStep = groupBy(
    flows.flatMap(({ handOffs }) => handOffs),
    ({ file }) => file,
  );
  const flowFrom = (step: string): HandOff[] => byStep.get(step) ?? [];
  const links = memoize((step: string) => flowFrom(step).filter(({ to, isFound }) => isFound && steps.has(to)));
  const unconditionalLinks = memoize((step: string) =>
    links(step).filter((edge) => edge.isUnconditional || edge.hasNextKey),
  );
  const groupsBy = (edges: (step: string) => HandOff[]): Set<string>[] =>
    cyclicGroups([...steps], (step) => edges(step).map(({ to }) => to)).map(
      (group) => new Set(group.sort(compareText)),
    );
  const allowedIn = (path: readonly string[]): string | undefined => path.find((step) => allowing.has(step));

  const groups = groupsBy(links);
  const groupOf = new Map(groups.flatMap((group) => [...group].map((step) => [step, group])));
  const unconditional = groupsBy(unconditionalLinks).flatMap((members): Loop[] => {
    const [first = ''] = members;
    // Resuming is no exit, since it leads back into the same steps.
    const leadsOut = ({ to, isResume }: HandOff): boolean => !members.has(to) && !isResume;
    const hasExit = [...members].some((step) => flowFrom(step).some(leadsOut));
    const isUnconditional = [...members].every((step) =>
      unconditionalLinks(step).every((edge) => edge.isUnconditional),
    );
    if (hasExit && (members.size === 1 || !isUnconditional)) return [];
    const group = [...(groupOf.get(first) ?? members)];
    const isDeclared = [...members].every((step) => unconditionalLinks(step).some((edge) => edge.hasNextKey));
    const nature = hasExit && !isDeclared ? 'default' : 'endless';
    return shortestLoops(members, unconditionalLinks).map((way) => ({
      ...way,
      group,
      nature,
      allowedBy: allowedIn(way.path),
    }));
  });
  const reported = new Set(unconditional.map(({ closing }) => edgeKey(closing)));
  const conditional = groups.flatMap((group) =>
    shortestLoops(group, links)
      .filter(({ closing }) => !reported.has(edgeKey(closing)))
      .map((way): Loop => ({ ...way, group: [...group], nature: 'conditional', allowedBy: allowedIn(way.path) })),
  );
  return [...unconditional, ...conditional];
}

/**
 * Every loop has a hand-off that goes back, to a step whose path does not sort after its own. This gives the shortest
 * loop through each such hand-off.
 */
function shortestLoops(
  members: ReadonlySet<string>,
  edges: (step: string) => HandOff[],
): Pick<Loop, 'path' | 'closing'>[] {
  const within = (step: string): string[] => edges(step).flatMap(({ to }) => (members.has(to) ? to : []));
  const goesBack = ({ file, to }: HandOff): boolean => members.has(to) && to <= file;
  const backEdges = new Map(
    [...members]
      .flatMap(edges)
      .filter(goesBack)
      .reverse()
      .map((edge) => [edgeKey(edge), edge]),
  );
  const ways = new Map<string, Pick<Loop, 'path' | 'closing'>>();
  for (const closing of [...backEdges.values()].reverse().slice(0, MAX_LOOPS_PER_GROUP)) {
    const path = shortestPath(closing.to, closing.file, within);
    ways.set(path.toSorted(compareText).join('\n'), { path, closing });
  }
  return [...ways.values()];
}

function edgeKey({ file, to }: HandOff): string {
  return `${file}\n${to}`;
}
