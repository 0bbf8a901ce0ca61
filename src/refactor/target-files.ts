import { DEFINING_FILES } from '../formats/index.js';
import { labelOf, type Target } from '../project/index.js';
import { isWithin, joinPath, UserError } from '../util/index.js';
import type { Draft } from './draft.js';

/** The file that a text operation on the target means. */
export function mainFile(target: Target, draft: Draft): string {
  if (target.file === undefined) {
    throw new UserError(`${labelOf(target)} has no main file to edit.`, 'Give the path of a file in it as the target.');
  }
  return originalOf(target.file, draft);
}

/** The main file, then the others that define a component with it. An operation takes the first that has its text. */
export function definingFiles(target: Target, draft: Draft): string[] {
  const main = mainFile(target, draft);
  if (target.kind !== 'agent' && target.kind !== 'workflow' && target.kind !== 'skill') return [main];
  const entries = target.kind === 'workflow' ? target.workflow.entries : [];
  const companions = DEFINING_FILES.map((name) => joinPath(target.path, name));
  return [...new Set([main, ...entries, ...companions])].filter((file) => draft.isFile(file));
}

/** An edit to a copy in a tool's folder is redirected to its original, from which all the copies are then updated. */
function originalOf(file: string, draft: Draft): string {
  const copy = draft.lastBuilt.modules.flatMap((module) => module.copies).find(({ path }) => isWithin(file, path));
  const original = copy && copy.original + file.slice(copy.path.length);
  const isSame =
    original !== undefined &&
    draft.isFile(original) &&
    draft.isFile(file) &&
    draft.document(original).text === draft.document(file).text;
  return isSame ? original : file;
}
