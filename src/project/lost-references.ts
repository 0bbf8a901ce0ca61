// Finds the occurrences of references that a change broke. That very occurrence resolved before the change, and the
// change took its target away or edited it in place. It is then broken, whatever its language or notation.
import { pathCandidatesIn } from '../facts/index.js';
import { isProjectFile, type Module } from '../formats/index.js';
import { type Span, stringAt } from '../syntax/index.js';
import {
  baseName,
  closest,
  extensionOf,
  fingerprint,
  folderOf,
  groupBy,
  isTypo,
  joinPath,
  partitionPoint,
  stemOf,
} from '../util/index.js';
import type { ProjectChange } from './change.js';
import { componentIn, componentsOf } from './components.js';
import { editsBetween } from './edits.js';
import { graphOf } from './graph.js';
import type { Project } from './project.js';
import { type Reference, targetOf } from './reference.js';
import { componentSummary, moduleSummary } from './summaries.js';

type States = Omit<ProjectChange, 'changed'>;

/**
 * The project after a change, with a record of the references that the change broke. A merge breaks one that resolved in
 * one parent, unless another had it dead already.
 */
export function withLostReferences(parents: readonly [States, ...States[]]): Project {
  const { project } = parents[0];
  const isAt = (one: Reference) => (other: Reference) => other.file === one.file && other.start === one.start;
  const byParent = parents.map(lostReferences);
  const isBroken = (one: Reference): boolean =>
    parents.every((parent, index) => byParent[index]?.some(isAt(one)) || !hadDead(parent, one));
  const lost = parents.length === 1 ? byParent.flat() : byParent.flat().filter(isBroken);
  if (lost.length === 0) return project;
  return project.withLost(groupBy(lost, ({ file }) => file));
}

function hadDead({ base, renames }: States, { file, text }: Reference): boolean {
  const [old = file] = [...renames].find(([, to]) => to === file) ?? [];
  const references = base.files.isFile(old) ? graphOf(base).from(old) : [];
  return references.some((one) => one.text === text && targetOf(one) === undefined);
}

const resolvedIn = componentSummary('resolved', (project, component) => {
  const found = graphOf(project).inComponent(component).filter(targetOf);
  return fingerprint(found.map(({ file, start, text }) => `${file}\0${start}\0${text}\0`).join(''));
});

const resolvedByFolder = moduleSummary('resolved by folder', (project, module) =>
  componentsOf(module).map((component) => ({ folder: component.folder, resolved: resolvedIn(project, component) })),
);

function lostReferences(states: States): Reference[] {
  const { project, base } = states;
  const referencesToRecheck = (module: Module): Reference[] => {
    const successor = project.modules.find(({ root }) => root === module.root);
    const now = new Map(successor && resolvedByFolder(project, successor).map((one) => [one.folder, one.resolved]));
    return resolvedByFolder(base, module)
      .filter(({ folder, resolved }) => now.get(folder) !== resolved)
      .flatMap(({ folder }) => graphOf(base).inComponent(componentIn(module)(folder)).filter(targetOf));
  };
  const byFile = groupBy(base.modules.flatMap(referencesToRecheck), ({ file }) => file);
  return [...byFile].flatMap(([file, resolved]) => lostFrom(file, resolved, states));
}

/** @param resolved The file's references that resolved before the change. */
function lostFrom(oldFile: string, resolved: readonly Reference[], states: States): Reference[] {
  const { project, base, renames } = states;
  const file = renames.get(oldFile) ?? oldFile;
  const later = project.files.isFile(file) ? graphOf(project).from(file) : undefined;
  if (!later) return [];
  const [now, then] = [groupBy(later, ({ text }) => text), groupBy(resolved, ({ text }) => text)];
  const known = new Set(
    graphOf(base)
      .from(oldFile)
      .map(({ text }) => text),
  );
  const hasNewDead = later.some(({ text, resolution }) => resolution.status === 'missing' && !known.has(text));
  const isIntact = ({ text }: Reference): boolean => {
    const same = now.get(text) ?? [];
    return !hasNewDead && same.length === then.get(text)?.length && same.every(targetOf);
  };
  const lost = resolved.flatMap((old): Reference | [] => {
    // Comparing the texts is the costly part, and most edits leave every reference as it was.
    if (isIntact(old)) return [];
    const [before, after] = [base.documents.get(oldFile), project.documents.get(file)];
    const span = before && after && editsBetween(before, after).successor(old);
    if (!span) return [];
    const current = referenceAt(later, span);
    const text = current?.text ?? after.slice(span);
    const isSame = text === old.text;
    const expected = isSame ? targetTakenFrom(old, current, states) : targetOfEdit(old, current, text);
    if (expected === undefined) return [];
    // Some words count as references only while they resolve, as a skill's name in prose does.
    const reference = current ?? { ...old, ...span, file, text, kind: 'mention' };
    return {
      ...reference,
      resolution: { status: 'missing', expected },
      evidence: ['resolved-before', ...reference.evidence],
      ...(!isSame && { replaces: old.text }),
    };
  });
  return [...new Map(lost.map((reference) => [reference.start, reference])).values()];
}

/** The first of a file's references that overlaps a span. */
export function referenceAt(references: readonly Reference[], span: Span): Reference | undefined {
  const next = references[partitionPoint(references, ({ end }) => end <= span.start)];
  return next && next.start < span.end ? next : undefined;
}

/** What an unedited occurrence now lacks, if the change took it away. */
function targetTakenFrom(old: Reference, current: Reference | undefined, states: States): string | undefined {
  const { project, base, renames } = states;
  const target = targetOf(old) as string;
  const resolution = current?.resolution;
  if (resolution?.status === 'found' || isMetByChance(old, states)) return undefined;
  const isGone = !project.files.exists(target);
  const isMoved = renames.has(old.file) && old.notation === 'path';
  if (resolution?.status === 'missing') {
    // From a file that moved, the path may now point into a folder that never existed. What is missing is its target.
    if (isGone) return isMoved ? target : resolution.expected;
    // A heading, a declared name and the place where a path starts can all go while the file stays.
    const isAnchored = old.notation !== 'path' || old.text.includes('/') || old.field !== undefined;
    return isMoved || isAnchored ? resolution.expected : undefined;
  }
  if (!isGone && resolution?.reason === 'absent-module' && hasLeftCode(target, resolution.module, states))
    return `_bmad/${resolution.module}`;
  if (!isGone || resolution?.reason === 'broken-variable') return undefined;
  // A project need not hold what BMAD installs.
  const install = base.moduleOf(target);
  if (install?.installed && !isStillTracked(install, project)) return undefined;
  // A deleted file's path can look like the user's, and a deleted skill's name like an absent module's.
  return old.notation === 'path' && current ? target : old.text;
}

/** Whether the module that holds a file gave up this code for another. One that merely lost it has its own finding. */
function hasLeftCode(file: string, code: string, { project, base }: States): boolean {
  const [before, after] = [base, project].map((state) => {
    const manifest = state.moduleOf(file)?.manifest;
    const document = manifest === undefined ? undefined : state.documents.get(manifest);
    return document?.isSound ? stringAt(document.data, 'code') : undefined;
  });
  return before === code && after !== undefined && after !== code;
}

function isStillTracked({ root, install }: Module, { modules }: Project): boolean {
  return modules.some((module) => module.root === root && module.install?.isPartial === install?.isPartial);
}

/**
 * Whether a bare name in prose never depended on where its file lay. Any project has files of some names, and a mention
 * still names a file that has only moved within its skill or workflow.
 */
function isMetByChance(old: Reference, { project, base, renames }: States): boolean {
  const { notation, text, field, file, kind, start } = old;
  const document = base.documents.get(file);
  // A link leads where its target says, whatever its label reads.
  if (notation === 'path' && /^[`*]*\]\(/.test(document?.text.slice(old.end, old.end + 6) ?? '')) return true;
  // An ordinary word such as `log` is the skill of that name only where it is written as a call.
  if (notation === 'name' && old.evidence.length === 0 && /^[^-_:]+$/.test(text)) return true;
  if (notation !== 'path' || text.includes('/') || field !== undefined) return false;
  const written = document && pathCandidatesIn(document).find((candidate) => candidate.start === start);
  if (written?.holder !== 'text') return false;
  if (isProjectFile(text)) return true;
  const [from, to] = [file, targetOf(old) as string].map((path) => renames.get(path) ?? path) as [string, string];
  const folderAround = (path: string): string | undefined => project.moduleOf(path)?.componentFolderOf(path);
  const isNearby = folderAround(to) !== undefined && folderAround(to) === folderAround(from);
  return kind === 'mention' && isNearby && baseName(to) === text && project.files.isFile(to);
}

/** What the text that was written over a reference should lead to, if it leads nowhere. */
function targetOfEdit(old: Reference, current: Reference | undefined, text: string): string | undefined {
  if (!current) return isMisspeltAs(old.text, text) ? text : undefined;
  if (current.resolution.status === 'missing') return isAkin(old.text, text) ? current.resolution.expected : undefined;
  // When the folder that a path starts at is only a guess, a misspelt path is unverifiable rather than missing.
  const isMisspelt = current.resolution.status === 'unverifiable' && isMisspeltName(old, current);
  return isMisspelt ? joinPath(folderOf(targetOf(old) as string), baseName(text)) : undefined;
}

/** A path that has no folder, name or extension in common with the one that stood there is new, and no edit of it. */
function isAkin(old: string, text: string): boolean {
  const isSame = (partOf: (path: string) => string): boolean => partOf(old) === partOf(text);
  return isSame(extensionOf) || isSame(stemOf) || (text.includes('/') && isSame(folderOf)) || isMisspeltAs(old, text);
}

function isMisspeltName(old: Reference, replacement: Reference): boolean {
  return (
    replacement.notation === 'path' &&
    folderOf(replacement.text) === folderOf(old.text) &&
    isTypo(baseName(replacement.text), baseName(old.text))
  );
}

/**
 * Whether a word is a misspelling of the reference that it replaced. Any other replacement may well be ordinary prose.
 */
function isMisspeltAs(old: string, text: string): boolean {
  return old.length > 5 && closest(text, [old], 2) !== undefined && /[-/.]/.test(text);
}
