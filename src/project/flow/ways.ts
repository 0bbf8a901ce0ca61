// The graph of a run: each way by which one file passes control to another. Loops, context cost, lost checkpoints,
// diagrams and the edits of steps all follow these ways.
import { RESUMES } from '../../facts/index.js';
import { formatOf } from '../../formats/index.js';
import { baseName } from '../../util/index.js';
import { graphOf } from '../graph.js';
import { destinationOf, hasNextKey } from '../kinds.js';
import type { Project } from '../project.js';
import { isFlow, type Reference, targetOf } from '../reference.js';

export interface Way {
  readonly file: string;
  /** Where it leads, or was meant to. */
  readonly to: string;
  readonly isFound: boolean;
  readonly isUnconditional: boolean;
  readonly hasNextKey: boolean;
  /** It leads to a step that resumes an earlier run. */
  readonly isResume: boolean;
  /** Absent where a skill has a renderer print the file, which the agent follows although the skill need not name it. */
  readonly reference: Reference | undefined;
}

/**
 * The ways on from a file, in the order of its text.
 * @param entries Those of the file's workflow. Naming a later entry passes control to it, however that is worded.
 */
export function waysFrom(project: Project, file: string, entries: readonly string[] = []): Way[] {
  const later = entries.includes(file) ? entries.slice(entries.indexOf(file) + 1) : [];
  const written = graphOf(project)
    .from(file)
    .filter((each) => isFlow(each) || (each.notation !== 'anchor' && later.includes(targetOf(each) ?? '')))
    .map(
      (reference): Way => ({
        file,
        to: destinationOf(reference) ?? '',
        isFound: targetOf(reference) !== undefined,
        isUnconditional: reference.kind !== 'conditional',
        hasNextKey: hasNextKey(reference),
        isResume: resumesRun(reference.field ?? '') || resumesRun(reference.text),
        reference,
      }),
    );
  const to = file === entries[0] ? later.find((entry) => isRendered(project, entry)) : undefined;
  if (to === undefined) return written;
  const always = { isFound: true, isUnconditional: true, hasNextKey: false, isResume: false };
  return [{ file, to, ...always, reference: undefined }, ...written];
}

/** A step or a key with such a name resumes a run that has already passed the earlier steps. */
export function resumesRun(name: string): boolean {
  const words = baseName(name).replace(/(?<=[a-z])(?=[A-Z])/g, '-');
  return RESUMES.test(words);
}

function isRendered(project: Project, file: string): boolean {
  const [module, document] = [project.moduleOf(file), project.documents.get(file)];
  return Boolean(module && document && formatOf(module).references.templatingOf?.(project, module, document));
}
