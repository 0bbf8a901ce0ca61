// The steps that a change leaves without a checkpoint, or deletes along with one.
import { type Checkpoint, COMMON_WORD, checkpointsIn, MAKES_OPTIONAL, mayAskPerson } from '../../facts/index.js';
import type { Workflow } from '../../formats/index.js';
import {
  componentAt,
  graphOf,
  isFlow,
  linesOf,
  nameOf,
  type Project,
  type ProjectChange,
  resumesRun,
  type Stage,
  type Succession,
  stagesIn,
  targetOf,
  workflowDiagram,
  workflowsAt,
} from '../../project/index.js';
import { lineAround, type Span } from '../../syntax/index.js';
import { baseName, groupBy, memoize, memoizeWeak, oneLine } from '../../util/index.js';
import { type LostCheckpoint, listed } from './loss.js';

const MAX_QUOTE_LENGTH = 60;

export function removals(change: ProjectChange, { before, after, successors }: Succession): LostCheckpoint[] {
  const { project } = change;
  const predecessors = groupBy(successors.keys(), (stage) => successors.get(stage));
  const neighbours = groupBy(after, ({ document }) => homeOf(project, document.path));
  const gainsIn = memoize((home: string) =>
    (neighbours.get(home) ?? []).filter((stage) => asks(stage) > asks(predecessors.get(stage)?.[0])),
  );
  // Whether the checkpoint moved to a new step, or out from under its heading. One that appears in another existing
  // step does not count, since it guards something else.
  const isSplitOff = (now: Stage): boolean =>
    gainsIn(homeOf(project, now.document.path)).some(
      (stage) => stage !== now && (!predecessors.has(stage) || stage.id === now.document.path),
    );
  const emptied = [...successors].flatMap(([old, now]) => {
    const loss = lossIn(old, now);
    return loss && !isSplitOff(now) && !isReworded(project, old, now) && !endedRun(project, old, now) ? [loss] : [];
  });
  // A step that resumes a run is often folded into the first one, and no new run passed its checkpoint.
  const gone = before.filter(
    (stage) => stage.checkpoints.length > 0 && !successors.has(stage) && !resumesRun(stage.id),
  );
  const deleted = [...groupBy(gone, ({ document }) => survivingEntry(change, document.path))].flatMap(
    ([entry, stages]) => {
      if (entry === undefined || gainsIn(homeOf(project, entry)).length > 0) return [];
      return isHandedOver(change, entry) || adoptsCheckpoint(change, entry) ? [] : deletionOf(change, stages);
    },
  );
  return [...emptied, ...deleted];
}

function lossIn(old: Stage, now: Stage): LostCheckpoint | undefined {
  const lost = mainCheckpoint(old);
  if (!lost || now.checkpoints.some(({ conditional }) => lost.conditional || !conditional)) return undefined;
  // Rewriting the same conditions in another notation does not make a checkpoint optional.
  const conditionsIn = ({ text }: Stage): number => text.split('\n').filter((line) => MAKES_OPTIONAL.test(line)).length;
  const isRestated =
    now.checkpoints.length >= old.checkpoints.length ||
    now.checkpoints.some((checkpoint) => !linesOf(old).has(now.document.slice(checkpoint).trim()));
  if (isRestated && conditionsIn(now) <= conditionsIn(old)) return undefined;
  const id = nameOf(now);
  const place = { file: now.document.path, oldFile: old.document.path, span: placeIn(now, old, lost), id };
  return now.checkpoints.length === 0
    ? { ...place, change: 'removed', description: `removes the last checkpoint of ${id} ${quote(old)}` }
    : {
        ...place,
        change: 'optional',
        description: `leaves only conditional checkpoints in ${id}, which always stopped ${quote(old)}`,
      };
}

/** Whether the step only waited on its last line, and nothing follows it. The turn then ends there anyway. */
function endedRun(project: Project, old: Stage, now: Stage): boolean {
  const { path } = now.document;
  const isLastLine = ({ kind, end }: Checkpoint): boolean =>
    kind === 'halt' && old.document.text.slice(end).trim() === '';
  // A task outside any workflow returns to its caller.
  const workflows = workflowsAt(project, path);
  const isFollowed =
    workflows.length === 0 || workflows.some(({ steps }) => steps.slice(0, -1).some(({ file }) => file === path));
  const hasGrown = linesOf(now).size > linesOf(old).size;
  return old.checkpoints.every(isLastLine) && !isFollowed && !hasGrown && !graphOf(project).from(path).some(isFlow);
}

/** Reports one loss for all the steps that were deleted from a workflow. */
function deletionOf({ project, renames }: ProjectChange, stages: readonly Stage[]): LostCheckpoint[] {
  const fileOf = ({ document }: Stage): string => renames.get(document.path) ?? document.path;
  // If a file still exists but has no step in it, then either it cannot be read or it is no longer linted.
  const isUnknown = (file: string): boolean => project.files.isFile(file) && stagesIn(project, file).length === 0;
  const lost = stages.filter((stage) => !isUnknown(fileOf(stage)));
  const [first] = lost;
  if (!first) return [];
  const description = `removes ${listed(lost.map(nameOf))}, which stopped for a person ${quote(first)}`;
  const place = { file: fileOf(first), oldFile: first.document.path, span: undefined, id: nameOf(first) };
  return [{ ...place, change: 'removed', description }];
}

/** A menu or a question shows best what the person was to decide. */
function mainCheckpoint({ checkpoints }: Stage): Checkpoint | undefined {
  const certain = checkpoints.filter(({ conditional }) => !conditional);
  return certain.find(({ kind }) => kind !== 'halt') ?? certain[0] ?? checkpoints[0];
}

/** How many of a step's lines involve a person. */
function asks(stage: Stage | undefined): number {
  return stage ? stage.checkpoints.length + [...linesOf(stage)].filter(mayAskPerson).length : 0;
}

/** Whether new text replaces the checkpoint, by involving a person or loading a file that does. */
function isReworded(project: Project, old: Stage, now: Stage): boolean {
  const { document } = now;
  const conditional = new Set(now.checkpoints.map((checkpoint) => document.slice(checkpoint).trim()));
  // Renumbering a list rewrites none of its items.
  const wordsOf = (line: string): string => line.replace(/\P{L}+/gu, '');
  const known = new Set([...linesOf(old)].map(wordsOf));
  const isNew = (line: string): boolean => !known.has(wordsOf(line)) && !conditional.has(line);
  const added = [...linesOf(now)].filter(isNew);
  if (added.some(mayAskPerson)) return true;
  // New text in another language cannot be checked.
  const isForeign = added.some(isForeignLine) || (added.length > 0 && !isEnglish(now));
  if (isForeign && now.text.length > old.text.length / 2) return true;
  return graphOf(project)
    .from(document.path)
    .filter((reference) => !isFlow(reference) && reference.start >= now.start && reference.start < now.end)
    .some((reference) => {
      const loaded = project.documents.get(targetOf(reference) ?? document.path);
      const isNewLoad = loaded && loaded !== document && !old.document.text.includes(baseName(reference.text));
      return isNewLoad && checkpointsIn(loaded).length > 0;
    });
}

/** One line is too short for a share of common words to tell, so it must also have a letter that English lacks. */
function isForeignLine(line: string): boolean {
  return /(?![a-z])\p{L}{2}/iu.test(line) && !(line.match(/\p{L}+/gu) ?? []).some((word) => COMMON_WORD.test(word));
}

/** Whether a step is in English, judged by its share of common words. */
function isEnglish(stage: Stage): boolean {
  const words = stage.text.match(/\p{L}{2,8}/gu) ?? [];
  const common = words.filter((word) => COMMON_WORD.test(word));
  return words.length < 20 || common.length * 40 > words.length;
}

/** The folder of the workflow that holds a file, or outside any the file itself. */
function homeOf(project: Project, file: string): string {
  return project.moduleOf(file)?.componentFolderOf(file) ?? file;
}

/**
 * The entry of the workflow that used to reach this file. Undefined if none did, or if the whole workflow was deleted.
 */
function survivingEntry({ project, base, renames }: ProjectChange, oldFile: string): string | undefined {
  const workflows = workflowsAt(base, oldFile);
  const users = workflows.filter(
    // Of the workflows that share a folder, each has only the steps that it reaches.
    (workflow) =>
      namedIn(base)(workflow).has(oldFile) && (workflows.length === 1 || drawnIn(base)(workflow).has(oldFile)),
  );
  const entries = workflows.length === 0 ? [oldFile] : users.flatMap((workflow) => workflow.entries);
  return entries.map((path) => renames.get(path) ?? path).find((path) => project.files.isFile(path));
}

/** Whether the workflow now uses a file with a checkpoint that was already in its folder but unused. */
function adoptsCheckpoint({ project, base }: ProjectChange, entry: string): boolean {
  const [workflow] = workflowsAt(project, entry);
  return [...(workflow ? namedIn(project)(workflow) : [])].some(
    (file) =>
      homeOf(project, file) === workflow?.folder &&
      workflowsAt(base, file).some((old) => !namedIn(base)(old).has(file)) &&
      stagesIn(base, file).some(({ checkpoints }) => checkpoints.length > 0),
  );
}

/** Whether all that is left is an entry with no steps, which sends the agent to another skill or workflow. */
function isHandedOver({ project }: ProjectChange, entry: string): boolean {
  const hasSteps =
    workflowsAt(project, entry).some(({ steps }) => steps.length > 0) ||
    stagesIn(project, entry).some(({ title }) => title !== undefined);
  const calls = graphOf(project)
    .from(entry)
    .some(({ kind, notation }) => kind === 'call' || notation === 'name');
  return calls && !hasSteps;
}

const drawnIn = memoizeWeak((project: Project) =>
  memoizeWeak((workflow: Workflow) => {
    const module = project.moduleOf(workflow.file);
    return new Set(module && workflowDiagram(project, module, workflow).nodes.map(({ id }) => id));
  }),
);

/** A workflow's entries, and the files that another of its files names. */
const namedIn = memoizeWeak((project: Project) =>
  memoizeWeak(({ file, entries }: Workflow) => {
    const module = project.moduleOf(file);
    const references = module ? graphOf(project).inComponent(componentAt(module, file)) : [];
    return new Set([
      ...entries,
      ...references.filter((each) => targetOf(each) !== each.file).flatMap((each) => targetOf(each) ?? []),
    ]);
  }),
);

/** The last line before the checkpoint that the step still has. */
function placeIn(now: Stage, old: Stage, lost: Checkpoint): Span {
  const { text } = now.document;
  const above = old.document.text.slice(old.start, lost.start).split('\n');
  const anchor = above.map((line) => line.trim()).findLast((line) => line.length > 8 && linesOf(now).has(line));
  return lineAround(text, anchor === undefined ? now.start : text.indexOf(anchor, now.start));
}

function quote(stage: Stage): string {
  const line = oneLine(stage.document.slice(mainCheckpoint(stage) ?? stage)).replace(/^[-*>\d. ]+|\*\*/g, '');
  return `("${line.length > MAX_QUOTE_LENGTH ? `${line.slice(0, MAX_QUOTE_LENGTH)}…` : line}")`;
}
