import { NUMBERED_STEP, type Step, stepAt } from '../../formats/index.js';
import { targetOf } from '../../project/index.js';
import { type Document, lineAround, type TextEdit } from '../../syntax/index.js';
import { baseName, folderOf, isWithin, joinPath, stemOf } from '../../util/index.js';
import type { SearchContext } from '../operation.js';
import type { Move } from '../restructure/moves.js';
import { followFileLists, followMoves, listMentions, renameOwnField, startMoves } from '../restructure/relocate.js';
import type { Followed, Rewrite } from '../restructure/rewrite.js';
import { ownLabels, resumeConditions, stepLabels, whole } from './labels.js';

/** The step's path with another number, written with as many digits. */
export function withNumber(file: string, number: number): string {
  const name = stemOf(file).replace(NUMBERED_STEP, (_, prefix, digits, branch = '', rest = '') =>
    [prefix, String(number).padStart(digits.length, '0'), branch, rest].join(''),
  );
  return joinPath(folderOf(file), `${name}.md`);
}

/**
 * Renames step files, with their own names and numbers and every reference to them.
 * @param numbered Files whose step numbers are right already, so that only their paths and names change.
 */
export function renameSteps(context: SearchContext, pairs: readonly Move[], numbered?: ReadonlySet<string>): Followed {
  return findStepEdits(context, pairs, numbered).finish();
}

export function findStepEdits(
  context: SearchContext,
  pairs: readonly Move[],
  numbered: ReadonlySet<string> = new Set(),
): Rewrite {
  const moves = pairs.filter(([from, to]) => from !== to);
  const renumbered = moves.filter(
    ([from, to]) => stepAt(from).number !== undefined && shortName(from) !== shortName(to),
  );
  const labels = renumbered.flatMap(([from]) => [shortName(from), `step ${labelOf(stepAt(from))}`]);
  const rewrite = startMoves(context, moves, labels);
  for (const [from, to] of moves) renameOwnField(rewrite, from, [stemOf(from), stemOf(to)]);
  followMoves(rewrite);
  for (const move of moves) followStem(rewrite, move);
  for (const move of renumbered) followNumber(rewrite, move, numbered);
  followFileLists(rewrite);
  return rewrite;
}

/** `step-03b`, which is how prose often calls a step. */
function shortName(file: string): string {
  return stemOf(file).replace(NUMBERED_STEP, '$1$2$3');
}

const labelOf = ({ number, branch }: Step): string => `${number}${branch}`;

/**
 * The files in which a name can only mean this step. They are its workflow's files, or only those in its own folder if
 * another folder has a step of that name.
 */
function readersOf({ project, documents }: Rewrite, file: string, nameOf: (file: string) => string): Document[] {
  const module = project.moduleOf(file);
  const home = module?.componentFolderOf(file) ?? folderOf(file);
  const namesakes = project.files.below(home).filter((other) => other !== file && nameOf(other) === nameOf(file));
  if (namesakes.some((other) => folderOf(other) === folderOf(file))) return [];
  return documents.filter(({ path }) =>
    namesakes.length > 0 ? folderOf(path) === folderOf(file) : isWithin(path, home),
  );
}

function followStem(rewrite: Rewrite, [from, to]: Move): void {
  // A step called `init` shares its name with an ordinary word.
  const isDistinct = stepAt(from).number !== undefined || /^step-/i.test(baseName(from));
  const readers = isDistinct ? readersOf(rewrite, from, stemOf) : [];
  for (const document of readers) rewrite.replaceWord(document, [stemOf(from), stemOf(to)]);
  listMentions(rewrite, from, isDistinct ? stemOf(from) : baseName(from));
}

function followNumber(rewrite: Rewrite, [from, to]: Move, numbered: ReadonlySet<string>): void {
  const [old, renamed] = [stepAt(from), stepAt(to)];
  if (old.number === undefined || renamed.number === undefined) return;
  const claim = (document: Document, edits: readonly TextEdit[]): void => {
    for (const edit of edits) rewrite.replace(document, edit, edit.text);
  };
  const isOpen = ({ path }: Document): boolean => !numbered.has(path);
  const own = rewrite.open(from);
  if (own && isOpen(own)) for (const span of ownLabels(own)) claim(own, stepLabels(own, span, old, renamed));
  for (const document of rewrite.documents.filter(isOpen)) {
    for (const reference of rewrite.referencesIn(document).filter((each) => targetOf(each) === from)) {
      const line = lineAround(document.text, reference.start);
      claim(document, resumeConditions(document, line, old.number, renamed.number));
      claim(document, stepLabels(document, line, old, renamed));
    }
  }
  for (const document of readersOf(rewrite, from, shortName).filter(isOpen)) {
    rewrite.replaceWord(document, [shortName(from), shortName(to)]);
    // "Step 3" in prose is as often a section of the same file.
    for (const label of stepLabels(document, whole(document), old, renamed)) rewrite.list(document, label);
  }
}
