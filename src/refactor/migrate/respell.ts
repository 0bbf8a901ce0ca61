// Rewrites the paths in an old file for its new location.
import { pathCandidatesIn } from '../../facts/index.js';
import {
  memoryFolder,
  type Remark,
  remarkAt,
  SKILL_CALL,
  SKILL_FILE,
  SKILL_ROOT,
  settingsFile,
} from '../../formats/index.js';
import { graphOf, respell, targetOf } from '../../project/index.js';
import { type Document, leadOf, type TextEdit } from '../../syntax/index.js';
import { folderOf, isWithin, joinPath, relativePath } from '../../util/index.js';
import type { Contents, Survey } from './contents.js';
import type { Link } from './links.js';

/** Where a file or a folder of the old module is now. Undefined for one that is gone. */
export type NewPathOf = (path: string) => string | undefined;

/** For a file that goes into a skill. No edit adds a line. */
export function editsInSkill(
  document: Document,
  contents: Contents,
  survey: Survey,
  now: NewPathOf,
): { edits: TextEdit[]; remarks: Remark[] } {
  const { links, remarks } = survey.linksIn(document.path);
  // A script finds its files in its own way, and knows nothing of `{skill-root}`.
  if (document.language === 'text' && !document.path.endsWith('.txt')) {
    const stale = links.filter(({ text }) => text.includes('bmad'));
    const message = (text: string): string =>
      `This file is not a prompt, so ${text} is left as it was. It will not be there once installed.`;
    return {
      edits: [],
      remarks: stale.map((link) => ({ ...remarkAt(document, link, message(link.text)), quote: link.text })),
    };
  }
  const folder = folderOf(contents.placeOf(document.path));
  const spelled = (link: Link, inside: string): string => {
    const isAgent = contents.skill.agent?.file === document.path;
    if (link.text.startsWith('{') || (isAgent && !startsBareValue(document, link))) return joinPath(SKILL_ROOT, inside);
    const relative = relativePath(folder, inside) || '.';
    return relative.startsWith('.') ? relative : `./${relative}`;
  };
  const textOf = (link: Link): string => {
    if (link.to === 'memory') return memoryFolder(link.owner.name);
    if (link.to === 'engine') return spelled(link, SKILL_FILE);
    if (link.to === 'project') return `{project-root}/${link.text.replace(/^\.\//, '')}`;
    if (link.to === 'settings') {
      const path = settingsFile(link.code ?? survey.code);
      return link.text.startsWith('{') ? path : path.replace('{project-root}/', '');
    }
    if (link.to !== 'file') return link.to === 'skill' ? SKILL_CALL + link.name : link.name;
    const { target, origin, text } = link;
    const called = contents.calledBy(link, document.path);
    const isLink = document.text.slice(link.start - 2, link.start) === '](';
    if (called && !isLink) return SKILL_CALL + called.name;
    const isTaken =
      contents.places.has(target) ||
      [contents.skill.home, survey.module.root].includes(target) ||
      [...contents.places.keys()].some((file) => isWithin(file, target));
    // A target that is not in the skill is only mentioned, so point to its place in the source.
    const inside = isTaken
      ? contents.placeOf(target)
      : relativePath(contents.skill.folder, now(target) ?? survey.module.root);
    const stillLeadsThere = origin?.prefix === '' && [folder, ''].some((base) => joinPath(base, text) === inside);
    if (stillLeadsThere && contents.skill.agent?.file !== document.path) return text;
    const path = spelled(link, inside) + (text.endsWith('/') ? '/' : '');
    return isLink ? path.replaceAll(' ', '%20') : path;
  };
  const edits = links.map((link) => ({ start: link.start, end: link.end, text: textOf(link) }));
  return { edits: edits.filter((edit) => edit.text !== document.slice(edit)), remarks: [...remarks] };
}

/** YAML would read a value that starts with a brace, and has no quotes, as a map. */
function startsBareValue(document: Document, { start }: Link): boolean {
  return document.language === 'yaml' && /^\s*(?:- +)?(?:[\w-]+: +|- +)$/.test(leadOf(document.text, start));
}

/** For a file that stays where it is, in this module or another. */
export function editsOutside(document: Document, { project, skills }: Survey, now: NewPathOf): TextEdit[] {
  return graphOf(project)
    .from(document.path)
    .flatMap((reference): TextEdit[] => {
      const target = targetOf(reference);
      const moved = target === undefined ? undefined : now(target);
      if (target === undefined || moved === undefined || moved === target || reference.notation === 'anchor') return [];
      const skill = skills.find(({ entries }) => entries.includes(target));
      const called = reference.kind === 'call' && skill ? SKILL_CALL + skill.name : undefined;
      const text =
        reference.notation === 'name'
          ? skill?.name
          : (called ?? respell(reference, moved) ?? relativePath(folderOf(document.path), moved));
      return text === undefined ? [] : [{ start: reference.start, end: reference.end, text }];
    });
}

/** For a page that belongs to no module, such as the repository's README. Its paths start at its folder or at the root. */
export function editsInPage(document: Document, { project }: Survey, now: NewPathOf): TextEdit[] {
  return pathCandidatesIn(document).flatMap(({ start, end, text }): TextEdit[] => {
    const from = [folderOf(document.path), ''].find((folder) => project.files.isFile(joinPath(folder, text)));
    const target = joinPath(from ?? '', text);
    const moved = from === undefined ? undefined : now(target);
    if (from === undefined || moved === undefined || moved === target) return [];
    return [{ start, end, text: `${text.startsWith('./') ? './' : ''}${relativePath(from, moved)}` }];
  });
}
