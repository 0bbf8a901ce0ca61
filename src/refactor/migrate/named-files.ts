// What a prompt names with no path. In a classic install the agent could search the module for it, and in a skill it cannot.
import { isProjectFile, looksLikeStep, MODULE_SETTINGS } from '../../formats/index.js';
import { baseName, folderOf, groupBy, isWithin, memoizeWeak, relativePath, stemOf } from '../../util/index.js';
import type { Survey } from './contents.js';
import { isDocumentation } from './links.js';
import type { NewSkill } from './skills.js';

/** The repository's and the installer's files. Mentioning one by name does not bring it into a skill. */
const NOT_SHARED = /^(?:(?:_module-installer|sub-modules|teams|node_modules|tests?|\.[^/]*)\/|[^/]+(?<!\.md|\.csv)$)/;
const WORD = /(?<![\w./-])[\w.-]*\w/g;
/** A word that stands alone in quotes, as a value or as an item of a list. */
const SET_APART = /(?<=[`"'])[\w-]+(?=[`"'])|(?<=^[ \t]*(?:- |(?:- )?[\w-]+: ))[\w-]+(?=[ \t]*(?:#.*)?$)/gm;
/** The folders whose files are called by their names alone, as in "use the template `brief`". */
const RESOURCES = /(?:^|\/)(?:tasks|templates|checklists|data|knowledge)\//;

const filesByName = memoizeWeak(({ module, skills }: Survey) => {
  const isAgents = (file: string): boolean =>
    skills.some(
      ({ kind, entries, agent }) =>
        kind === 'agent' && (entries.includes(file) || (agent?.sidecar && isWithin(file, agent.sidecar))),
    );
  const files = module.files.filter(
    (file) =>
      !NOT_SHARED.test(relativePath(module.root, file)) &&
      ![MODULE_SETTINGS, baseName(module.manifest ?? '')].includes(baseName(file)) &&
      !isProjectFile(baseName(file)) &&
      !isDocumentation(file) &&
      !isAgents(file),
  );
  const resources = files.filter((file) => RESOURCES.test(relativePath(module.root, file)));
  return { byName: groupBy(files, baseName), byStem: groupBy(resources, stemOf) };
});

/**
 * The module's files that a text names. A file of another workflow counts only for an agent, and only if no other has
 * its name, since most workflows have a `template.md` or a `checklist.md` of their own.
 */
export function filesNamedIn(text: string, skill: NewSkill, survey: Survey): string[] {
  const { module, skills } = survey;
  const { byName, byStem } = filesByName(survey);
  const apart = new Set(text.match(SET_APART));
  const isShared = (file: string): boolean => module.componentFolderOf(file) === undefined;
  const isEntry = (file: string): boolean => skills.some(({ entries }) => entries.includes(file));
  return [...new Set(text.match(WORD))].flatMap((word) => {
    const isName = apart.has(word) || /\w[-_]\w/.test(word);
    const namesakes = byName.get(word) ?? (isName ? byStem.get(word) : undefined) ?? [];
    if (skill.home !== undefined && namesakes.some((file) => module.componentFolderOf(file) === skill.home)) return [];
    // What lies at the module's top is mostly its own documentation, so only a name that is set apart counts.
    const shared = namesakes.filter(
      (file) => isShared(file) && (folderOf(file) !== module.root || text.includes(`\`${word}\``)),
    );
    if (shared.length > 0 || skill.kind !== 'agent' || namesakes.length > 1) return shared;
    return namesakes.filter((file) => !isShared(file) && !isEntry(file) && !looksLikeStep(file));
  });
}

/** The workflows that a text calls by their old names. */
export function workflowsNamedIn(text: string, skill: NewSkill, { skills }: Survey): NewSkill[] {
  const words = new Set([
    ...(text.match(SET_APART) ?? []),
    ...(text.match(WORD) ?? []).filter((word) => word.includes('-')),
  ]);
  return skills.filter((other) => other !== skill && other.kind === 'workflow' && words.has(other.oldName));
}
