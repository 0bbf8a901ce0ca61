import { compareStates, type Finding, isFixable } from '../../lint/index.js';
import type { Project } from '../../project/index.js';
import type { Document, TextEdit } from '../../syntax/index.js';
import type { ChangeSet } from '../../tree/index.js';
import { groupBy } from '../../util/index.js';
import { followInCopies } from '../copies.js';
import { Draft } from '../draft.js';

/** One fix can uncover the next, as when a file that did not parse is read for the first time. */
const MAX_PASSES = 10;

export interface PlannedFixes {
  readonly changes: ChangeSet;
  /** In the order in which they were made. */
  readonly fixed: readonly Finding[];
  /** The findings afterwards. */
  readonly left: readonly Finding[];
  readonly notes: readonly string[];
}

/**
 * Applies the fixes that findings carry, until none is left. Pure.
 * @param findingsIn Lints one state of the project.
 * @param wanted Limits the work to these findings, which may come from another state, and to what mending them uncovers.
 */
export function planFixes(
  project: Project,
  findingsIn: (project: Project) => readonly Finding[],
  wanted?: readonly Finding[],
): PlannedFixes {
  const draft = new Draft(project);
  const fixed: Finding[] = [];
  const notes: string[] = [];
  let findings = findingsIn(project);
  const unwanted = wanted ? compareStates(wanted, findings).introduced : [];
  for (let pass = 0; pass < MAX_PASSES; pass += 1) {
    const fixable = compareStates(unwanted, findings).introduced.filter(isFixable);
    if (fixable.length === 0) break;
    for (const [file, inFile] of groupBy(fixable, (finding) => finding.file)) fixed.push(...mend(draft, file, inFile));
    notes.push(...followInCopies(draft));
    draft.endStep();
    findings = findingsIn(draft.project);
  }
  return { changes: draft.changes(), fixed, left: findings, notes };
}

/** Gives the findings that it mended. A fix that touches the text of an earlier one waits for the next pass. */
function mend(draft: Draft, file: string, findings: readonly Finding[]): Finding[] {
  const moving = findings.find(({ fix }) => fix?.moveTo !== undefined);
  if (moving?.fix?.moveTo !== undefined) {
    draft.move(file, moving.fix.moveTo);
    return [moving];
  }
  const document = draft.document(file);
  const taken: TextEdit[] = [];
  const mended = findings.filter((finding) => {
    const edits = editsOfFix(finding, document);
    const isClear = edits.every(({ start, end }) => taken.every((other) => other.end < start || end < other.start));
    if (isClear) taken.push(...edits);
    return isClear;
  });
  draft.edit(file, taken);
  return mended;
}

export function editsOfFix({ fix }: Finding, document: Document): TextEdit[] {
  const lines = document.lines();
  return (fix?.edits ?? []).map(({ line, column, endLine, endColumn, text }) => ({
    start: lines.offsetOf({ line, column }),
    end: lines.offsetOf({ line: endLine, column: endColumn }),
    text,
  }));
}
