// Where a file uses settings and variables, and where each of them is defined.

import { definitionsIn } from '../../facts/index.js';
import {
  CORE_VARIABLES,
  CUSTOMIZE_FILE,
  MODULE_SETTINGS,
  type Module,
  moduleNamed,
  modulesAround,
} from '../../formats/index.js';
import { configNamesOf, entriesAbove, type Project, type Source } from '../../project/index.js';
import { type DataNode, type Document, entriesAt, entryOf, nodeAt, type Span } from '../../syntax/index.js';
import { joinPath, memoizeWeak, unique } from '../../util/index.js';

/**
 * - `setting`: one of a module's, as in `{config_source}:key`, `{{.key}}` and `{{config.core.key}}`.
 * - `any`: a variable of the file or its workflow, or else a setting, as in `{name}`.
 * - `workflow`, `agent`: a key in that table of `customize.toml`.
 */
export type VariableScope = 'setting' | 'any' | 'workflow' | 'agent';

/** The span covers the name alone. */
export interface VariableUse extends Span {
  readonly name: string;
  readonly scope: VariableScope;
}

export interface Variable {
  readonly name: string;
  /** Its name where it is defined. Absent for one that BMAD itself or the configuration provides. */
  readonly place?: (Span & { readonly document: Document }) | undefined;
  readonly value?: DataNode | string | undefined;
  /** What else a hover says about it. */
  readonly notes?: readonly (string | undefined)[];
}

/** Matches the text before a variable's name. The group that matches gives its scope. */
export const VARIABLE_OPENING: string = String.raw`(?:(?<setting>\{config_source\}:|\{\{\.|\{\{config\.(?:[\w-]+\.){1,2})|\{(?<table>workflow|agent)\.|\{)`;
const USE = new RegExp(
  String.raw`${VARIABLE_OPENING}(?<name>[A-Za-z_][\w-]{0,80})(?<!\{config_source(?=\}:\w))|\x60(?<quoted>[a-z]\w{0,40}_\w{1,60})(?=\x60)`,
  'g',
);
const BUILT_IN = ['project-root', 'skill-root', ...CORE_VARIABLES];

export function scopeOf({ setting, table }: Partial<Record<string, string>>): VariableScope {
  return (table as VariableScope | undefined) ?? (setting === undefined ? 'any' : 'setting');
}

export const variableUsesIn: (document: Document) => readonly VariableUse[] = memoizeWeak(({ text }: Document) =>
  [...text.matchAll(USE)].map(({ 0: whole, index, groups = {} }) => {
    const name = groups.name ?? groups.quoted ?? '';
    const end = index + whole.length;
    return { start: end - name.length, end, name, scope: scopeOf(groups) };
  }),
);

/** All that a name in this scope can mean, the nearest definition first. */
export function variablesIn(source: Source, scope: VariableScope): readonly Variable[] {
  const { project, module, document } = source;
  if (scope === 'setting') return settingsAround(project)(module);
  if (scope === 'any') {
    const own = document.path === module.manifest ? [] : [document, ...entriesAbove(source)];
    return [...own.flatMap(variablesOf), ...settingsAround(project)(module)];
  }
  const file = joinPath(module.componentFolderOf(document.path) ?? '', CUSTOMIZE_FILE);
  const defaults = project.files.isFile(file) ? project.documents.get(file) : undefined;
  return defaults ? keysOf(defaults, nodeAt(defaults.data, scope)) : [];
}

export function keysOf(document: Document, table: DataNode | undefined): (Variable & { readonly value: DataNode })[] {
  return entriesAt(table).map(({ key, keySpan, value }) => ({ name: key, place: { ...keySpan, document }, value }));
}

function variablesOf(document: Document): Variable[] {
  return definitionsIn(document).map(({ name, value, ...span }) => ({ name, place: { ...span, document }, value }));
}

const settingsAround = memoizeWeak((project: Project) =>
  memoizeWeak((module: Module): Variable[] => [
    ...unique([module, moduleNamed(project, module, 'core') ?? module, ...modulesAround(project, module)]).flatMap(
      (each) => settingsOf(project, each),
    ),
    ...Object.entries(project.settings.variables).map(([name, value]) => ({ name, value: value ?? undefined })),
    ...BUILT_IN.map((name) => ({ name })),
  ]),
);

function settingsOf(project: Project, module: Module): Variable[] {
  const file = module.manifest ?? joinPath(module.root, MODULE_SETTINGS);
  const document = project.files.isFile(file) ? project.documents.get(file) : undefined;
  const names = configNamesOf(project, module);
  if (!document || !names) return [];
  const groups = ['settings', 'variables', 'config'].map((key) => entryOf(document.data, key)?.value);
  return [document.data, ...groups].flatMap((table) => keysOf(document, table)).filter(({ name }) => names.has(name));
}
