// The values of the central configuration, which templates read as `config.*`.
import { type DataNode, itemsAt, stringAt, walkData } from '../../syntax/index.js';
import { joinPath, memoizeWeak } from '../../util/index.js';
import type { Module, ProjectView } from '../model.js';
import type { SettingsFormat } from '../settings.js';
import { dependenciesOf, packagesBeside, packagesOf } from './packages.js';

const CORE_KEYS = ['project_name', 'output_folder', 'active_initiative'];
const LAYERS = ['config.toml', 'custom/config.toml', 'custom/config.user.toml'];

export interface CentralValues {
  /** The keys that lead to each value, such as `modules`, `trip` and `currency`. */
  readonly paths: readonly (readonly string[])[];
  /** The codes of the modules whose configuration questions are all known. */
  readonly codes: readonly string[];
  /** True if a module that is not in the project may add more values. */
  readonly isOpen: boolean;
}

export const BMOD_SETTINGS: SettingsFormat = {
  hasModuleFiles: false,
  askedBy: (project, module) =>
    centralValuesOf(project, module)?.paths.flatMap(([table, code, ...key]) =>
      table === 'modules' && code === module.name ? key.join('.') : [],
    ),
  centralOf(project, module) {
    const values = centralValuesOf(project, module);
    const sections = ['core', ...(values?.codes ?? []).map((code) => `modules.${code}`)];
    return values && { paths: values.paths.map((path) => path.join('.')), sections };
  },
};

/** The values that setup writes for this module and those shipped with it. Undefined if a file does not parse. */
export function centralValuesOf(project: ProjectView, module: Module): CentralValues | undefined {
  return valuesIn(project)(module);
}

const valuesIn = memoizeWeak((project: ProjectView) =>
  memoizeWeak((module: Module): CentralValues | undefined => {
    const packages = packagesBeside(project, module);
    const records = packages.filter(({ isRecord }) => isRecord);
    const { install } = module;
    const written = [
      ...packages
        .filter(({ name }) => name === 'bmad')
        .map(({ folder }) => joinPath(folder, 'assets/config.template.toml')),
      ...(install ? LAYERS.map((layer) => `${install.folder}/${layer}`) : []),
    ].flatMap((file) => project.documents.get(file) ?? []);
    if (records.some(({ record }) => !record) || written.some(({ isSound }) => !isSound)) return undefined;
    const paths = [
      ...CORE_KEYS.map((key) => ['core', key]),
      ...records.flatMap(({ record }) => questionPaths(record)),
      ...written.flatMap(({ data }) => valuePaths(data)),
    ];
    const fetched = packagesOf(project, module)
      .flatMap(dependenciesOf)
      .flatMap((entry) => stringAt(entry, 'skill') ?? []);
    return {
      paths: [...new Map(paths.map((path) => [path.join('.'), path])).values()],
      codes: records.flatMap(({ record }) => stringAt(record, 'code') ?? []),
      isOpen:
        module.installed ||
        module.manifest === undefined ||
        fetched.some((name) => name !== 'bmad' && !packages.some((one) => one.name === name)),
    };
  }),
);

function questionPaths(record: DataNode | undefined): string[][] {
  return itemsAt(record, 'config_questions').flatMap((question) => {
    const key = stringAt(question, 'key');
    return key === undefined ? [] : [['modules', stringAt(record, 'code') ?? '', ...key.split('.')]];
  });
}

function valuePaths(data: DataNode | undefined): string[][] {
  const paths: string[][] = [];
  walkData(data, (node, path) => {
    if (node.type === 'scalar' && path.every((key) => typeof key === 'string')) paths.push(path.map(String));
  });
  return paths;
}
