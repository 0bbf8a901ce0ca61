// Keeps the copies of a module's manifest and of its help catalogue in step, so that no operation has to.
import { isDeepStrictEqual } from 'node:util';
import { catalogueCopiesOf, manifestCopiesOf } from '../formats/index.js';
import type { Project } from '../project/index.js';
import { Documents, isRecord, type KeyPath, toPlain } from '../syntax/index.js';
import { sameBytes } from '../tree/index.js';
import { joinPath, memoizeWeak } from '../util/index.js';
import type { Draft } from './draft.js';
import { applyChange } from './editing/checked.js';
import { keyPathText } from './editing/data.js';
import { parseSelector } from './find-targets.js';
import type { Plan } from './plan.js';

const groupsIn = memoizeWeak((project: Project) =>
  project.modules
    .flatMap((module) => [manifestCopiesOf(project, module), catalogueCopiesOf(project, module)])
    .filter(({ length }) => length > 1),
);

/**
 * Gives the current step's changes to each copy that it left alone, unless the plan edits that copy by its path.
 * @returns A note for each change that a copy could not take.
 */
export function followInManifestCopies(draft: Draft, { operations }: Plan): string[] {
  const isTarget = (file: string): boolean =>
    operations.some(({ target }) => joinPath('', parseSelector(target).name) === file);
  return groupsIn(draft.base).flatMap((group) => {
    const files = group.map((file) => draft.pathNow(file));
    const changes = draft.stepChanges().filter(({ path }) => files.includes(path));
    const { path, before, after } = changes[0] ?? {};
    if (path === undefined || !before || !after) return [];
    const others = files.filter((file) => !changes.some((each) => each.path === file) && !isTarget(file));
    return others.flatMap((copy) => {
      if (sameBytes(draft.bytes(copy), before)) draft.write(copy, after);
      else if (path.endsWith('.yaml')) return followValues(draft, path, before, copy);
      return [];
    });
  });
}

function followValues(draft: Draft, file: string, before: Uint8Array, copy: string): string[] {
  const documents = [
    new Documents({ paths: [file], read: () => before }).get(file),
    draft.readable(file),
    draft.readable(copy),
  ];
  if (!documents.every((document) => document?.isSound))
    return [`${copy} is a copy of ${file}, and did not get this change.`];
  const notes: string[] = [];
  function follow(path: KeyPath, old: unknown, now: unknown, theirs: unknown): void {
    if (isDeepStrictEqual(old, now) || isDeepStrictEqual(now, theirs)) return;
    if (isRecord(old) && isRecord(now) && isRecord(theirs)) {
      for (const key of Object.keys({ ...old, ...now })) follow([...path, key], old[key], now[key], theirs[key]);
    } else if (Array.isArray(now) && Array.isArray(theirs))
      followItems(path, Array.isArray(old) ? old : [], now, theirs);
    else applyChange(draft, { file: copy, path, value: now });
  }
  function followItems(path: KeyPath, old: unknown[], now: unknown[], theirs: unknown[]): void {
    if (isDeepStrictEqual(old, now.slice(0, old.length))) {
      const lacking = now.slice(old.length).filter((item) => !theirs.some((each) => isDeepStrictEqual(each, item)));
      for (const value of lacking) applyChange(draft, { file: copy, path, value, append: true });
    } else if (!isDeepStrictEqual(old, theirs))
      notes.push(`${copy} has other ${keyPathText(path)} than ${file}, and did not get this change.`);
    else if (old.length !== now.length) applyChange(draft, { file: copy, path, value: now });
    else for (const [index, item] of now.entries()) follow([...path, index], old[index], item, theirs[index]);
  }
  const [old, now, theirs] = documents.map((document) => toPlain(document?.data));
  follow([], old, now, theirs);
  return notes;
}
