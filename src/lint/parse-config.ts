import { configValidator } from '../../rules/schemas/validators.js';
import { entriesAt, isRecord, itemsAt, mistakeAt, mistakesError, readCheckedYaml, toPlain } from '../syntax/index.js';
import { didYouMean, folderOf, joinPath, UserError } from '../util/index.js';
import { CONFIG_FILE, type Config, DEFAULT_CONFIG } from './config.js';
import { type ConfigFile, type ReadText, withExtended } from './extends.js';
import { type RuleInfo, selectorsOf, TEAM_FAMILY } from './rule.js';
import { mistakesInTeamRules } from './team/mistakes.js';

type WrittenConfig = Partial<Omit<Config, 'variables'>> & {
  version?: 1;
  extends?: unknown;
  variables?: Config['variables'] | string[];
};

/** The project around a configuration file. */
export interface ConfigPlace {
  /** Absent when the file lies outside the project. */
  readonly path?: string | undefined;
  readonly read: ReadText;
}

const NOWHERE: ConfigPlace = {
  read() {
    throw new UserError(
      'A text alone cannot extend other files.',
      'Use lintFolder, which reads them from the project.',
    );
  },
};

/** Reads the text of a configuration file. Throws a `UserError` that gives each mistake's line and column. */
export function readConfig(
  rules: readonly RuleInfo[],
  text: string,
  file: string = CONFIG_FILE,
  { path = '', read }: ConfigPlace = NOWHERE,
): Config {
  const parse = (name: string, content: string): ConfigFile['root'] => {
    const root = readCheckedYaml(name, content, configValidator());
    const mistakes = mistakesInTeamRules(rules, root);
    if (mistakes.length > 0) throw mistakesError(name, content, mistakes);
    return root;
  };
  const own = { name: path || file, folder: folderOf(path), text, root: parse(file, text) };
  const files = withExtended(own, read, parse);
  const { custom = [], ...config } = files.map(settingsIn).reduce<Config>(merged, DEFAULT_CONFIG);
  const known = new Set([...rules.flatMap(selectorsOf), TEAM_FAMILY, ...custom.map(({ id }) => id)]);
  for (const each of files) rejectUnknownRules(each === own ? { ...own, name: file } : each, known);
  const extended = files.filter((each) => each !== own);
  return {
    ...config,
    ...(custom.length > 0 && { custom: [...new Map(custom.map((rule) => [rule.id, rule])).values()] }),
    ...(extended.length > 0 && { extended: Object.fromEntries(extended.map((each) => [each.name, each.text])) }),
  };
}

function settingsIn({ root }: ConfigFile): Partial<Config> {
  const { version: _, extends: __, variables = {}, ...written } = (toPlain(root) ?? {}) as WrittenConfig;
  return {
    ...written,
    rules: written.rules ?? {},
    overrides: (written.overrides ?? []).map(({ files, rules }) => ({ files, rules: rules ?? {} })),
    modules: (written.modules ?? []).map((path) => joinPath('', path)),
    variables: Array.isArray(variables) ? Object.fromEntries(variables.map((name) => [name, null])) : variables,
  };
}

/** Lists are joined, maps are merged key by key, and otherwise the later value wins. */
function merged<Value>(earlier: Value, later: unknown): Value {
  if (Array.isArray(earlier) && Array.isArray(later)) return [...earlier, ...later] as Value;
  if (!isRecord(earlier) || !isRecord(later)) return later as Value;
  const entries = Object.entries(later).map(([key, value]) => [key, merged(earlier[key], value)]);
  return { ...earlier, ...Object.fromEntries(entries) };
}

function rejectUnknownRules({ name, text, root }: ConfigFile, known: ReadonlySet<string>): void {
  const mistakes = [root, ...itemsAt(root, 'overrides')]
    .flatMap((node) => entriesAt(node, 'rules'))
    .filter(({ key }) => !known.has(key))
    .map(({ key, keySpan }) =>
      mistakeAt(
        keySpan,
        `${key} is not a rule, a family or a tag.`,
        didYouMean(key, known) ?? 'Run `bmad-lint rules` to list them.',
      ),
    );
  if (mistakes.length > 0) throw mistakesError(name, text, mistakes);
}
