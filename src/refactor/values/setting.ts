// Finds a setting, and each place where it is declared, read or spoken of.
import { definitionsIn, settingSourcesIn, valueIn } from '../../facts/index.js';
import { CUSTOMIZE_FILE, type DeclaredQuestion, editingOf, isHelpFile, type Module } from '../../formats/index.js';
import type { Project } from '../../project/index.js';
import { type Document, entryOf, nodeAt, type Span } from '../../syntax/index.js';
import { baseName, didYouMean, memoize, UserError, unique } from '../../util/index.js';
import { modulesCalled } from '../find-targets.js';
import type { SearchContext } from '../operation.js';
import { cutAt } from '../restructure/cuts.js';
import { isOpenToRewriting } from '../restructure/mentions.js';
import type { Occurrence } from '../restructure/occurrences.js';
import { canReferTo } from '../restructure/rewrite.js';
import { documentsWith, isDistinctive } from '../restructure/search.js';
import { isAt, isInCodeSpan, isInPath, isSetOff, occurrencesIn, type Reading, type Value, type Word } from './value.js';

/** The renderer looks these up among the settings of all modules: `{{.name}}`, `{{ config.name }}`. */
const SHORT_TOKEN = /(?:\{\{\.|\{[{%][^{}]*\bconfig\.)$/;

export function questionsOf(project: Project, module: Module): DeclaredQuestion[] {
  return editingOf(module).questions?.declaredBy(project, module) ?? [];
}

/** @param written A setting's name, which may follow its module's code and a slash. */
export function findSetting(context: SearchContext, written: string, chosen: string | undefined): Value {
  const { project } = context.draft;
  const [, owner = chosen, name = written] = /^([^/]+)\/(.+)$/.exec(written) ?? [];
  const asks = (module: Module): boolean => questionsOf(project, module).some((each) => each.name === name);
  const among = modulesCalled(project, owner);
  // An installed module's settings repeat core's, and a source may be installed beside itself.
  const preferences = [({ installed }: Module) => !installed, (each: Module) => each.name === 'core', () => true];
  const [module, other] = preferences.map((fits) => among.filter(asks).filter(fits)).find(({ length }) => length) ?? [];
  if (!module) {
    const names = unique(among.flatMap((each) => questionsOf(project, each).map((question) => question.name)));
    throw new UserError(`There is no setting:${written}.`, didYouMean(name, names));
  }
  if (other)
    throw new UserError(
      `setting:${name} is ambiguous: both ${module.name} and ${other.name} have it.`,
      'Say which with `module:`.',
    );
  const questions = questionsOf(project, module);
  const own = questions.filter((question) => question.name === name);
  return {
    kind: 'setting',
    label: `setting:${name}`,
    name,
    prefix: '',
    module,
    file: (own[0] as DeclaredQuestion).document.path,
    siblings: unique(questions.map((question) => question.name)).filter((each) => each !== name),
    occurrences: occurrencesOfSetting(context, module, own, project.modules.filter(asks)),
  };
}

/** @param askers Every module that has a setting of this name. */
function occurrencesOfSetting(
  context: SearchContext,
  module: Module,
  declarations: readonly DeclaredQuestion[],
  askers: readonly Module[],
): Occurrence[] {
  const { project } = context.draft;
  const { name } = declarations[0] as DeclaredQuestion;
  const isCore = module.name === 'core';
  const section = isCore ? ['core'] : ['modules', module.name];
  const documents = documentsWith(context, [name]).filter(({ path }) => canReferTo(project, path, module));
  const folderOf = (path: string): string | undefined => project.moduleOf(path)?.componentFolderOf(path);
  const withOwnVariable = new Set(
    documents.filter((each) => givesValue(each, name)).flatMap(({ path }) => folderOf(path) ?? []),
  );
  const loadsSettings = memoize((place: string): boolean =>
    [place, ...project.files.below(place)]
      .flatMap((file) => project.documents.get(file) ?? [])
      .flatMap(settingSourcesIn)
      .some(({ kind, code, keys }) => code === module.name || (kind === 'central' && !keys)),
  );

  /** Whether the bare name means this setting where it stands. Undefined where it surely means another. */
  function isOurs({ document, before }: Word): boolean | undefined {
    const { path, language } = document;
    const reader = project.moduleOf(path);
    if (!isCore && reader !== module && askers.some((each) => each === reader)) return undefined;
    if (language === 'text' || !isOpenToRewriting(project, document, { module })) return false;
    if (SHORT_TOKEN.test(before)) return true;
    if (withOwnVariable.has(folderOf(path) ?? '..')) return false;
    if (!reader) return askers.every((each) => each.name === module.name);
    return reader === module || isCore || loadsSettings(folderOf(path) ?? path);
  }

  return occurrencesIn(documents, name, (word): Reading | undefined => {
    const { document, before, start } = word;
    const declaration = declarations.find((each) => isAt(word, each.document, each));
    if (declaration) return { role: 'registration', cut: { keys: declaration.path, fence: undefined } };
    if (declarations.some((each) => isAt(word, each.document, nodeAt(each.document.data, 'directories'))))
      return { role: 'registration', cut: cutAt(document, start) };
    // An answer or an override in an install keeps the old name until the module is installed again.
    if (document.language === 'toml' && isAt(word, document, entryOf(nodeAt(document.data, ...section), name)?.keySpan))
      return { role: module.installed ? 'reference' : 'possible' };
    if (before.endsWith(`${section.join('.')}.`)) return { role: 'reference' };
    if (/\w\.$/.test(before) && !before.endsWith('config.')) return undefined;
    const role = roleOf(word, name);
    const isMeant = role && isOurs(word);
    return role === undefined || isMeant === undefined ? undefined : { role: isMeant ? role : 'possible' };
  });
}

/** What a word would be, if it meant the setting. */
function roleOf(word: Word, name: string): Reading['role'] | undefined {
  const { document, before, after } = word;
  const isVariable = /(?<!\$)\{\s*$/.test(before) && /^\s*[}|]/.test(after);
  if (isVariable || SHORT_TOKEN.test(before) || before.endsWith('{config_source}:')) return 'reference';
  // A help row may give a setting's bare name as the place of its output.
  if (isHelpFile(document.path) && isAt(word, document, outputCellAt(word))) return 'reference';
  if (isInPath(word) || (baseName(document.path) === CUSTOMIZE_FILE && /^[ \t]*=/.test(after)))
    return isDistinctive(name) || isSetOff(word) ? 'possible' : undefined;
  // A workflow may pass the setting on under the same name, and its steps then use that variable.
  const isPassedOn = definitionsIn(document).some((each) => isAt(word, document, each) && each.value.includes(name));
  if (isDistinctive(name) || isPassedOn || (isInCodeSpan(word) && document.text.includes(`{${name}}`)))
    return 'mention';
  return isSetOff(word) ? 'possible' : undefined;
}

function outputCellAt({ document, start }: Word): Span | undefined {
  const { header, rows } = document.csv();
  const column = header?.cells.findIndex(({ value }) => value.trim() === 'output-location') ?? -1;
  const cell = rows.find((row) => row.start <= start && start < row.end)?.cells[column];
  return cell && /^[\w|-]+$/.test(cell.value) ? cell : undefined;
}

/** Whether the file has a variable of its own by this name. A value of several words only describes the setting. */
function givesValue(document: Document, name: string): boolean {
  const value = valueIn(document, name) ?? '';
  return /^\S+$/.test(value) && !value.includes(name);
}
