// Checks the variables whose definition can be looked up. Most others are filled in by the model as it goes.

import { isIntroduced, NAMES_A_FILE, namesAssignedIn, namesDefinedIn } from '../../src/facts/index.js';
import { CORE_VARIABLES, type Module, moduleNamed, modulesAround, OFFICIAL_SETTINGS } from '../../src/formats/index.js';
import {
  type ComponentFiles,
  componentAt,
  configNamesOf,
  definitionOf,
  entriesAbove,
  INSTALL_FOLDER,
  type Project,
  type Source,
  sharedVariablesOf,
} from '../../src/project/index.js';
import { entriesAt, nodeAt, stringAt } from '../../src/syntax/index.js';
import { closest, isSwap, isTypo, joinPath, memoize, memoizeWeak } from '../../src/util/index.js';

export interface Undefined {
  readonly message: string;
  readonly candidates: Iterable<string>;
  readonly hint?: string | undefined;
  /** Set if the name is a typo for a setting. It differs in its `letters`, or only in case and `punctuation`. */
  readonly typo?: 'letters' | 'punctuation' | undefined;
}

const BUILT_IN: readonly string[] = ['project-root', 'skill-root', 'skill-name', 'root', 'bmad_folder', '_bmad'];
/** A model needs no definition to tell which folder one of these is. */
const OBVIOUS_FOLDER = /(?:project|repo|workspace|skill|workflow|module|plugin|base)[-_]?(?:root|dir|path|folder)$/i;
const STANDS_FOR_ANY_KEY = /^(?:var(?:iable)?|key|field)(?:_name)?$/;
const FOLDER_WORD = /_(?:folder|dir|directory|path|location)$/;

const lettersOf = (name: string): string => name.toLowerCase().replace(/[-_]/g, '');

/** The names that are defined in all of a module's files, and a function that finds the one that a typo meant. */
const settingsOf = memoizeWeak((project: Project) =>
  memoizeWeak((module: Module) => {
    const declared = modulesAround(project, module).flatMap((other) => [...(configNamesOf(project, other) ?? [])]);
    const own = [...BUILT_IN.slice(0, 2), ...CORE_VARIABLES, ...declared, ...Object.keys(project.settings.variables)];
    const all = [...new Set([...own, ...OFFICIAL_SETTINGS])];
    const byLetters = new Map(own.toReversed().map((known) => [lettersOf(known), known]));
    const nearMiss = memoize((name: string) =>
      name.length < 8
        ? undefined
        : (all.find((known) => isTypo(name, known) && name !== `${known}s`) ??
          byLetters.get(lettersOf(name)) ??
          own.find((known) => isVariant(name, known))),
    );
    return { names: new Set([...BUILT_IN, ...all]), own, nearMiss };
  }),
);

/** The setting with its last word cut short, or with another word for "folder". */
function isVariant(name: string, known: string): boolean {
  if (known[0] !== name[0] && known.length !== name.length) return false;
  if (known.startsWith(name)) return /^[a-z]+$/.test(known.slice(name.length)) && /_[a-z]+$/.test(name);
  const stem = name.replace(FOLDER_WORD, '');
  if (stem !== name && stem.includes('_') && FOLDER_WORD.test(known)) return stem === known.replace(FOLDER_WORD, '');
  return (
    name.length === known.length && name.length > 14 && !/\d/.test(name) && closest(name, [known], 2) !== undefined
  );
}

/** `{config_source}:key`. */
export function checkConfigKey(source: Source, key: string): Undefined | undefined {
  const { project, module } = source;
  const path = definitionOf(source, 'config_source')?.value ?? '';
  const [code, file] = path.slice(INSTALL_FOLDER.exec(path)?.[0].length ?? path.length).split('/');
  const owner = code && file === 'config.yaml' ? moduleNamed(project, module, code) : undefined;
  const names = owner && configNamesOf(project, owner);
  if (!names) return checkTypo(source, key, `There is no setting ${key}.`);
  if (names.has(key) || STANDS_FOR_ANY_KEY.test(key)) return undefined;
  const shipped = joinPath(owner.root, 'config.yaml');
  const isOnlyShipped =
    project.files.isFile(shipped) && stringAt(project.documents.get(shipped)?.data, key) !== undefined;
  const hint = isOnlyShipped
    ? `The installer replaces ${shipped} with the settings of module.yaml. Declare it there.`
    : undefined;
  return { message: `The configuration of ${code} has no ${key}.`, candidates: names, hint };
}

/** `{workflow.key}` and `{agent.key}`. */
export function checkCustomKey(
  { project, module, document }: Source,
  table: string,
  key: string,
): Undefined | undefined {
  const file = joinPath(module.componentFolderOf(document.path) ?? '', 'customize.toml');
  const parsed = project.files.isFile(file) ? project.documents.get(file)?.parsed() : undefined;
  const keys = entriesAt(parsed?.root, table).map((entry) => entry.key);
  if (!parsed || parsed.error || !nodeAt(parsed.root, table) || keys.includes(key)) return undefined;
  // `phase_N_list` stands for any of several keys.
  if (/(?:^|_)[NX](?:_|$)/.test(key)) return undefined;
  // An optional key is shown in a comment, for the user to turn on.
  if (new RegExp(`^#.*\\b${key}\\b *(?:=|\\])`, 'm').test(project.documents.get(file)?.text ?? '')) return undefined;
  return { message: `[${table}] in customize.toml has no ${key}.`, candidates: keys.map((name) => `${table}.${name}`) };
}

/** Reports a name that looks like a typo for a setting and is not defined itself. */
export function checkTypo(source: Source, name: string, message: string): Undefined | undefined {
  const { names, nearMiss } = settingsOf(source.project)(source.module);
  const meant = names.has(name) ? undefined : nearMiss(name);
  // Two swapped letters are always a typo, even where the prose seems to define the name.
  if (meant === undefined || (!isSwap(name, meant) && isDefined(source, name))) return undefined;
  return { message, candidates: [meant], typo: lettersOf(name) === lettersOf(meant) ? 'punctuation' : 'letters' };
}

/** A plain `{name}`. `isPathHead` when a slash follows it. */
export function checkPlain(
  source: Source,
  name: string,
  isPathHead: boolean,
  isStrict: boolean,
): Undefined | undefined {
  const { names, own } = settingsOf(source.project)(source.module);
  if (names.has(name)) return undefined;
  const message = `{${name}} is not defined.`;
  const typo = checkTypo(source, name, message);
  const needsValue = isStrict || NAMES_A_FILE.test(name) || (isPathHead && !OBVIOUS_FOLDER.test(name));
  if (typo || !needsValue || isDefined(source, name)) return typo;
  return { message, candidates: { [Symbol.iterator]: () => namesNear(source, own) } };
}

/** Few names that lack a definition are reported, so these are listed only when a hint needs them. */
function* namesNear(source: Source, settings: readonly string[]): Iterator<string> {
  const nearby = [source.document, ...entriesAbove(source)];
  yield* [...nearby.flatMap(namesDefinedIn), ...nearby.flatMap(namesAssignedIn), ...settings];
}

function isIntroducedAround(source: Source, name: string): boolean {
  const component = componentAt(source.module, source.document.path);
  if (component.folder === undefined) return isIntroduced(source.document.text, name);
  return introducedIn(source.project)(component)(name);
}

const introducedIn = memoizeWeak(({ documents }: Project) =>
  memoizeWeak(({ sources }: ComponentFiles) =>
    memoize((name: string) => sources.some((file) => isIntroduced(documents.get(file)?.text ?? '', name))),
  ),
);

function isDefined(source: Source, name: string): boolean {
  if (definitionOf(source, name) || isIntroducedAround(source, name)) return true;
  return !NAMES_A_FILE.test(name) && sharedVariablesOf(source.project, source.module).includes(name);
}
