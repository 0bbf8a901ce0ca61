// What a file's path says about the kind of file that it is. It counts only for a file that no prompt loads.
import { baseName } from '../util/index.js';

/**
 * - `changelog`: tells how the project changed.
 * - `archive`: lies in a folder of things that were set aside.
 * - `report`: was written by a past run, or plans a future one.
 * - `manual`: is written for people.
 * - `template`: is copied or imitated.
 */
export type FileKind = 'changelog' | 'archive' | 'report' | 'manual' | 'template';

const KINDS: readonly (readonly [FileKind, RegExp])[] = [
  ['changelog', /(?:^|\/)(?:(?:changelogs?|release-notes)(?:\.md|\.txt)?$|(?:changelogs?|history|releases)\/)/i],
  ['changelog', /(?:^|\/)(?:CHANGES|HISTORY|RELEASES)(?:\.md|\.txt)?$/],
  ['archive', /(?:^|\/)(?:(?:[\w.-]*[-_.])?archived?|[_.]?(?:deprecated|retired|backups?))\//i],
  ['report', /(?:^|\/)(?:todo|roadmap|(?:im)?ported-from|workflow-plan[^/]*|validation-report[^/]*|[^/]+\.spec)\.md$/i],
  ['report', /(?:^|\/)(?:(?:_?reports?|_bmad-output)\/|removals\.txt$)|\d{4}-?[01]\d-?[0-3]\d/],
  ['manual', /(?:^|\/)readme[^/]*$/i],
  ['manual', /(?:^|\/)(?:USAGE|INSTALL|INSTALLATION|CONTRIBUTING|QUICK[-_]?START|GETTING[-_]STARTED)\.md$/],
  ['template', /(?:^|[/-])_?(?:templates?|examples?|samples?)\/|(?:^|\/)(?:example|sample)[^/]*$/i],
  ['template', /(?:^|[-/._])(?:template|tmpl|examples?|samples?)\.\w+$/i],
];

/** @param path From the folder of the skill, workflow or module that holds it, since that one's name says nothing. */
export function kindOfFile(path: string): FileKind | undefined {
  return KINDS.find(([, pattern]) => pattern.test(path))?.[0];
}

/** Whether a file describes the past, so that an old name or path in it is correct. */
export function isHistorical(path: string): boolean {
  return ['changelog', 'archive', 'report'].includes(kindOfFile(path) ?? '');
}

/** By its name alone. */
export function isChangelog(file: string): boolean {
  return kindOfFile(baseName(file)) === 'changelog';
}

/** Whether a file is a step's template, or in a workflow among examples or data. A builder reads it, and nothing runs it. */
export function isModelForBuilder(file: string): boolean {
  return /(?:^|\/)(?:reference|examples?|samples?|data)\/workflows\/|(?:^|\/)templates\/step-[^/]*template\.md$/.test(
    file,
  );
}
