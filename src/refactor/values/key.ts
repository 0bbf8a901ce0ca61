// Finds a key of a skill's `customize.toml`, and each place where it is read, overridden or spoken of.
import { CUSTOMIZE_FILE, type Module, type Skill } from '../../formats/index.js';
import type { Project } from '../../project/index.js';
import { type Document, entriesAt, entryOf, nodeAt } from '../../syntax/index.js';
import { baseName, didYouMean, folderOf, isWithin, joinPath, UserError } from '../../util/index.js';
import { dataOf } from '../editing/data.js';
import { findTargets } from '../find-targets.js';
import type { SearchContext } from '../operation.js';
import type { Occurrence } from '../restructure/occurrences.js';
import { canReferTo } from '../restructure/rewrite.js';
import { documentsWith, isDistinctive } from '../restructure/search.js';
import { isAt, isInCodeSpan, isInPath, isSetOff, occurrencesIn, type Reading, type Value } from './value.js';

/** Where a key is, or would be. */
export interface KeyPlace {
  readonly module: Module;
  readonly skill: Skill;
  readonly file: string;
  /** The tables above it, such as `workflow`. */
  readonly table: readonly string[];
  readonly name: string;
}

/** @param written `SKILL/KEY`. The key may leave out the table `workflow` or `agent`. */
export function placeOfKey(project: Project, written: string, chosen: string | undefined): KeyPlace {
  const [target, other] = written.includes('/') ? findTargets(project, `skill:${folderOf(written)}`, chosen) : [];
  if (target?.kind !== 'skill' || other)
    throw new UserError(`key:${written} does not name one skill.`, 'Write key:SKILL/KEY.');
  const { module, skill } = target;
  const file = joinPath(skill.folder, CUSTOMIZE_FILE);
  const defaults = project.documents.get(file);
  const root = defaults && dataOf(defaults).root;
  const parts = baseName(written).split('.');
  const usual = module.agents.some((agent) => agent.skill === skill) ? ['agent', 'workflow'] : ['workflow', 'agent'];
  const spellings =
    usual.includes(parts[0] as string) && parts.length > 1 ? [parts] : usual.map((table) => [table, ...parts]);
  const path =
    [...spellings, parts].find((each) => nodeAt(root, ...each)) ??
    spellings.find(([table = '']) => nodeAt(root, table)) ??
    (spellings[0] as string[]);
  return { module, skill, file, table: path.slice(0, -1), name: path.at(-1) as string };
}

export const prefixOfKey = ({ skill, table }: KeyPlace): string =>
  `${skill.name}/${table.map((each) => `${each}.`).join('')}`;

export function findKey(context: SearchContext, written: string, chosen: string | undefined): Value {
  const { project } = context.draft;
  const place = placeOfKey(project, written, chosen);
  const { module, skill, file, table, name } = place;
  const names = entriesAt(project.documents.get(file)?.data, ...table).map(({ key }) => key);
  if (!names.includes(name))
    throw new UserError(
      `There is no key:${written}.`,
      project.files.isFile(file) ? didYouMean(name, names) : `${skill.name} has no ${CUSTOMIZE_FILE}.`,
    );
  return {
    kind: 'key',
    label: `key:${skill.name}/${name}`,
    name,
    prefix: prefixOfKey(place),
    module,
    file,
    siblings: names.filter((each) => each !== name),
    occurrences: occurrencesOfKey(context, place),
  };
}

function occurrencesOfKey(context: SearchContext, { module, skill, file, table, name }: KeyPlace): Occurrence[] {
  const { project } = context.draft;
  const isOwn = ({ path }: Document): boolean => isWithin(path, skill.folder);
  const isOverride = ({ path }: Document): boolean =>
    [`${skill.name}.toml`, `${skill.name}.user.toml`].includes(baseName(path));
  const documents = documentsWith(context, [name]).filter(
    (document) =>
      isOwn(document) ||
      (canReferTo(project, document.path, module) && (isOverride(document) || document.text.includes(skill.name))),
  );
  const qualifier = table.map((each) => `${each}.`).join('');
  return occurrencesIn(documents, name, (word): Reading | undefined => {
    const { document, before, after } = word;
    if (document.path === file || isOverride(document)) {
      const isKey = isAt(word, document, entryOf(nodeAt(document.data, ...table), name)?.keySpan);
      // Each item of a list of tables has a header of its own.
      const isHeader = new RegExp(`(?:^|\\n)[ \\t]*\\[\\[?${qualifier.replaceAll('.', '\\.')}$`).test(before);
      if (isKey || isHeader) return { role: 'registration', cut: { keys: [...table, name], fence: undefined } };
    }
    const isQualified = qualifier !== '' && before.endsWith(qualifier) && !/^\.(?:md|ya?ml|xml)\b/.test(after);
    if (!isQualified && (/\w\.$|\{\s*$/.test(before) || !(isDistinctive(name) || isSetOff(word)))) return undefined;
    // Another skill's key of the same name is its own, but a document may well show this one.
    if (!isOwn(document) && !isOverride(document))
      return project.moduleOf(document.path)?.componentFolderOf(document.path) === undefined
        ? { role: 'possible' }
        : undefined;
    if (isQualified) return { role: document.language === 'text' ? 'possible' : 'reference' };
    const isComment = document.language === 'toml' && /(?:^|\n)[ \t]*#[^\n]*$/.test(before);
    const isProse = isComment || (document.language === 'markdown' && isInCodeSpan(word));
    return { role: isProse && isDistinctive(name) && !isInPath(word) ? 'mention' : 'possible' };
  });
}
