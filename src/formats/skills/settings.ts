// The settings and agents that the installer takes from `module.yaml`, and writes into `_bmad/config.toml`.
import {
  type DataNode,
  entriesAt,
  itemsAt,
  type MapEntry,
  nodeAt,
  stringAt,
  toPlain,
  walkData,
} from '../../syntax/index.js';
import type { Module, ProjectView } from '../model.js';
import { CORE_VARIABLES } from '../official.js';
import type { SettingsFormat } from '../settings.js';
import { installSourceOf } from './installer.js';

/** The installer writes a code or a setting's name without quotes, and TOML allows only these characters there. */
export const BARE_KEY: RegExp = /^[\w-]+$/;
const ROSTER_FIELDS = ['name', 'title', 'icon', 'description'];

export const hasValue = (node: DataNode | undefined, key: string): boolean => Boolean(toPlain(nodeAt(node, key)));

/** A setting is a map with a `prompt` or a `result`. */
export function settingsIn(manifest: DataNode | undefined): MapEntry[] {
  return entriesAt(manifest).filter(
    ({ key, value }) => key !== 'prompt' && (hasValue(value, 'prompt') || hasValue(value, 'result')),
  );
}

/** If a module has questions, only they go into `config.toml`. Its other settings stay in its `config.yaml`. */
export function centralSettingsIn(
  manifest: DataNode | undefined,
  ofCore: readonly string[] = CORE_VARIABLES,
): MapEntry[] {
  const settings = settingsIn(manifest);
  const questions = settings.filter(({ value }) => hasValue(value, 'prompt'));
  return (questions.length > 0 ? questions : settings).filter(({ key }) => !ofCore.includes(key));
}

export const SKILL_SETTINGS: SettingsFormat = {
  hasModuleFiles: true,
  askedBy(project, module) {
    const file = module.installed ? `${module.root}/config.yaml` : manifestOf(project, module);
    const document = file === undefined ? undefined : project.documents.get(file);
    if (!document?.isSound) return undefined;
    const keys = (module.installed ? entriesAt(document.data) : settingsIn(document.data)).map(({ key }) => key);
    return module.name === 'core' ? keys : keys.filter((key) => !CORE_VARIABLES.includes(key));
  },
  centralOf(project, module) {
    const config = centralConfigOf(project, module);
    return config && { paths: config.values.map(({ path }) => path), sections: config.sections };
  },
};

export function manifestOf(project: ProjectView, module: Module): string | undefined {
  return module.manifest ?? installSourceOf(project, module)?.units[0]?.settingsFrom;
}

export interface CentralValue {
  /** Such as `modules.bmm.project_knowledge`. */
  readonly path: string;
  readonly type: 'text' | 'list' | 'other';
  /** A question with no default. An install that accepts the defaults leaves it out. */
  readonly needsAnswer?: boolean;
}

export interface CentralConfig {
  readonly values: readonly CentralValue[];
  /** The sections whose values are all known, such as `core` and `modules.bmm`. Other modules may be installed too. */
  readonly sections: readonly string[];
}

/** What the central configuration holds where the module runs. Undefined when that cannot be known. */
export function centralConfigOf(project: ProjectView, module: Module): CentralConfig | undefined {
  const own = module.install ? writtenValues(project, module.install.folder) : declaredValues(project, module);
  if (!own) return undefined;
  // Core's personal settings lie in a file that is seldom committed.
  const core = CORE_VARIABLES.map((key): CentralValue => ({ path: `core.${key}`, type: 'text' }));
  const values = [...new Map([...core, ...own.values].map((value) => [value.path, value])).values()];
  return { values, sections: ['core', ...own.sections] };
}

function writtenValues({ documents }: ProjectView, folder: string): CentralConfig | undefined {
  const layers = ['config', 'config.user', 'custom/config', 'custom/config.user'].map((name) =>
    documents.get(`${folder}/${name}.toml`),
  );
  if (!layers[0] || layers.some((layer) => layer?.isSound === false)) return undefined;
  const values: CentralValue[] = [];
  for (const layer of layers)
    walkData(layer?.data, (node, path) => {
      if (node.type !== 'map' && path.every((key) => typeof key === 'string'))
        values.push({ path: path.join('.'), type: typeOf(node) });
    });
  // Without the personal layer, any module may have settings that are not seen here.
  return { values, sections: layers[1] ? entriesAt(layers[0].data, 'modules').map(({ key }) => `modules.${key}`) : [] };
}

function declaredValues(project: ProjectView, module: Module): CentralConfig | undefined {
  const file = manifestOf(project, module);
  const manifest = file === undefined ? undefined : project.documents.get(file);
  if (manifest?.isSound === false) return undefined;
  const section = module.name === 'core' ? 'core' : `modules.${stringAt(manifest?.data, 'code') ?? module.name}`;
  const settings = centralSettingsIn(manifest?.data).map(
    ({ key, value }): CentralValue => ({
      path: `${section}.${key}`,
      type: settingType(value),
      needsAnswer: hasValue(value, 'prompt') && (toPlain(nodeAt(value, 'default')) ?? '') === '',
    }),
  );
  const agents = itemsAt(manifest?.data, 'agents').flatMap((agent) => {
    const code = stringAt(agent, 'code');
    const fields =
      code === undefined ? [] : ['module', 'team', ...ROSTER_FIELDS.filter((field) => hasValue(agent, field))];
    return fields.map((field): CentralValue => ({ path: `agents.${code}.${field}`, type: 'text' }));
  });
  return { values: [...settings, ...agents], sections: manifest ? [section] : [] };
}

function settingType(setting: DataNode): CentralValue['type'] {
  if (!hasValue(setting, 'prompt')) return typeOf(nodeAt(setting, 'result'));
  if (hasValue(setting, 'multi-select')) return 'list';
  const answer = typeOf(nodeAt(setting, 'default'));
  return answer === 'other' && (stringAt(setting, 'result') ?? '{value}') !== '{value}' ? 'text' : answer;
}

function typeOf(node: DataNode | undefined): CentralValue['type'] {
  if (node?.type === 'list') return 'list';
  return node?.type === 'scalar' && node.value !== null && typeof node.value !== 'string' ? 'other' : 'text';
}
