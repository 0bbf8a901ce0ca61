import { BMOD_FILE } from '../../src/formats/bmod/index.js';
import {
  BMM_ROSTER,
  type Module,
  OFFICIAL_MODULES,
  OFFICIAL_SKILLS,
  SETTINGS_READ_BY_BMM,
} from '../../src/formats/index.js';
import { centralSettingsIn, installSourceOf } from '../../src/formats/skills/index.js';
import { defineModuleRule, type ModuleScope, type Problem, type Rule } from '../../src/lint/index.js';
import { componentsOf } from '../../src/project/index.js';
import { type DataNode, type Document, itemsAt, nodeAt, stringAt } from '../../src/syntax/index.js';
import { baseName } from '../../src/util/index.js';
import { renderedSettings } from '../settings/subjects.js';
import { documentsOf } from '../subjects.js';
import { INSTALLABLE, manifestWith } from './examples.js';
import { basisForInstall, customManifests } from './subjects.js';

/** Another module that users install beside this one. */
interface Neighbour {
  readonly code: string;
  readonly settings: readonly string[];
  readonly agents: readonly string[];
  readsByShortToken(setting: string): boolean;
  /** BMM, or a module of the same plugin list. */
  readonly isUsual: boolean;
}

const OFFICIAL: readonly Neighbour[] = OFFICIAL_MODULES.filter(({ code }) => code !== 'core').map((module) => ({
  code: module.code,
  settings: module.settings,
  agents:
    module.code === 'bmm'
      ? BMM_ROSTER
      : [...OFFICIAL_SKILLS].flatMap(([name, owner]) =>
          owner === module && /\w-agent-(?!builder)|^bmad-tea$/.test(name) ? name : [],
        ),
  readsByShortToken: (setting) => module.code === 'bmm' && SETTINGS_READ_BY_BMM.includes(setting),
  isUsual: module.code === 'bmm',
}));

const asksFor = (name: string) => manifestWith(`${name}:`, '  prompt: Where do itineraries go?', '  default: trips');

export const clashBetweenModules: Rule = defineModuleRule({
  id: 'INS-014',
  name: 'clash-between-modules',
  kind: 'validation',
  severity: 'error',
  summary: 'A setting or an agent has the name of another module’s, so an install with both cannot run.',
  explanation:
    'All modules share `_bmad/config.toml`. A second agent with one code makes it unreadable, and a second setting ' +
    'with one name halts each skill that reads it as `{{.name}}`, such as BMM’s `bmad-build`. Give yours the ' +
    'module’s prefix. To share BMM’s folders, read BMM’s setting and do not ask for it again. It is an error for a ' +
    'clash with BMM or with a module of the same plugin list. It is a warning for BMAD’s other modules, and where ' +
    'the module has no plugin list or has a command of its own.',
  examples: { shared: INSTALLABLE, failing: asksFor('planning_artifacts'), passing: asksFor('trips_folder') },

  subjects: (scope) => [...customManifests(scope), ...sourceRecord(scope)],
  *check({ path: file, data }, scope): Iterable<Problem> {
    yield* outputFolderQuestions(file, data);
    const isListed = basisForInstall(scope) === undefined;
    const neighbours = [...OFFICIAL, ...listedBeside(scope)].filter(({ code }) => code !== scope.module.name);
    const basisFor = ({ isUsual }: Neighbour) => (isUsual && isListed ? undefined : 'maybe-apart');
    for (const { key, keySpan: span } of centralSettingsIn(data)) {
      const other = neighbours.find(
        (one) =>
          one.settings.includes(key) && (one.readsByShortToken(key) || readsByShortToken(scope, scope.module, key)),
      );
      if (!other) continue;
      const message = `${other.code} also has a setting ${key}. With both installed, the renderer halts on {{.${key}}}.`;
      const hint = `Rename it, as in ${scope.module.name}_${key}, or take it out and use that of ${other.code}.`;
      yield { file, span, message, hint, basis: basisFor(other), subject: key };
    }
    for (const span of codesIn(data)) {
      const code = stringAt(span) ?? '';
      const other = neighbours.find(({ agents }) => agents.includes(code));
      if (!other) continue;
      const message = `${other.code} also has an agent ${code}. With both installed, config.toml does not parse.`;
      yield { file, span, message, hint: 'Give the agent a code of its own.', basis: basisFor(other), subject: code };
    }
  },
});

function sourceRecord({ project, module }: ModuleScope): Document[] {
  const isRecord = !module.installed && baseName(module.manifest ?? '') === BMOD_FILE;
  return documentsOf({ project }, isRecord ? [module.manifest ?? ''] : []);
}

/** BMAD 7's own skills read core's folder as `config.output_folder`, which must then have one value. */
function outputFolderQuestions(file: string, record: DataNode | undefined): Problem[] {
  return itemsAt(record, 'bmod', 'config_questions')
    .filter((question) => stringAt(question, 'key')?.split('.').at(-1) === 'output_folder')
    .map((question) => ({
      file,
      span: nodeAt(question, 'key'),
      message: "Core also has a setting output_folder. If the answers differ, the renderer halts BMAD's own skills.",
      hint: 'Rename it, or take it out and use that of core.',
      basis: 'maybe-apart',
      subject: 'output_folder',
    }));
}

function codesIn(manifest: DataNode | undefined): DataNode[] {
  return itemsAt(manifest, 'agents').flatMap((agent) => nodeAt(agent, 'code') ?? []);
}

function readsByShortToken({ project }: ModuleScope, module: Module, setting: string): boolean {
  return componentsOf(module).some((component) => renderedSettings(project, component).includes(setting));
}

function listedBeside(scope: ModuleScope): Neighbour[] {
  const { project, module } = scope;
  const source = installSourceOf(project, module);
  return (source?.marketplace === undefined ? [] : source.units).flatMap(({ code, manifest }) => {
    const other = manifest === undefined ? undefined : project.moduleOf(manifest);
    if (manifest === undefined || !other || other === module) return [];
    const data = project.documents.get(manifest)?.data;
    return {
      code,
      settings: centralSettingsIn(data).map(({ key }) => key),
      agents: codesIn(data).flatMap((node) => stringAt(node) ?? []),
      readsByShortToken: (setting: string) => readsByShortToken(scope, other, setting),
      isUsual: true,
    };
  });
}
