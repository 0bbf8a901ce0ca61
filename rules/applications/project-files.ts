// The application's own files, as BMAD's settings name them.
import { lookUp } from '../../src/formats/index.js';
import type { Problem } from '../../src/lint/index.js';
import type { Project } from '../../src/project/index.js';
import type { Span } from '../../src/syntax/index.js';
import { baseName, folderOf, guess, type Hint, leavesRoot, suggest } from '../../src/util/index.js';

export function nearMissHint({ files }: Project, missing: string): Hint | undefined {
  // Listing the top folder would make the result depend on every file of the project.
  if (folderOf(missing) === '') return undefined;
  return guess(baseName(missing), files.children(folderOf(missing)).map(baseName));
}

/** It is only a note when the folder is absent too, since git may ignore that, or a later phase may write it. */
export function* missingProjectFile(project: Project, file: string, span: Span, target: string): Iterable<Problem> {
  if (/[{}*?<>]/.test(target) || leavesRoot(target)) return;
  const resolution = lookUp(project, target.normalize('NFC'));
  const otherCase = resolution.status === 'found' && resolution.flaw ? resolution.target : undefined;
  if (resolution.status !== 'missing' && otherCase === undefined) return;
  const hasFolder = otherCase !== undefined || project.files.isFolder(folderOf(target));
  yield {
    file,
    span,
    message: `${target} does not exist, so the agent works without it.`,
    hint: otherCase === undefined ? nearMissHint(project, target) : suggest(otherCase),
    basis: hasFolder ? undefined : 'no-folder',
  };
}
