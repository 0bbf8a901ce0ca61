import {
  CENTRAL_SETTINGS,
  CORE_VARIABLES,
  type Install,
  type Override,
  skillFoldersOf,
} from '../../src/formats/index.js';
import { defineModuleRule, type Problem, type Rule } from '../../src/lint/index.js';
import type { Project } from '../../src/project/index.js';
import { type DataNode, entriesAt, entryOf, type MapEntry, stringAt } from '../../src/syntax/index.js';
import { closest, guess, memoize, suggest } from '../../src/util/index.js';
import { APPLICATION } from '../applications/examples.js';
import { lines } from '../examples.js';
import { promptsOf, soundOverrides } from './subjects.js';

const SECTIONS = ['core', 'modules', 'agents'];
const AGENT_FIELDS = ['module', 'team', 'name', 'title', 'icon', 'description'];

/** The settings of each section, such as `core` or `modules.bmm`. */
type Sections = ReadonlyMap<string, readonly string[]>;
type Fault = Omit<Problem, 'file'>;

export const unknownSetting: Rule = defineModuleRule({
  id: 'OVR-006',
  name: 'unknown-setting',
  kind: 'validation',
  severity: 'warning',
  regression: 'error',
  summary: 'The override of the install’s settings has a section or a setting that the install does not have.',
  explanation:
    '`_bmad/custom/config.toml` is laid over `_bmad/config.toml`, whose sections are `[core]`, `[modules.CODE]` and ' +
    '`[agents.NAME]`. A setting in another section overrides nothing, and the renderer halts when it finds a ' +
    'setting’s name twice. A team may add agents and settings of its own, so an unknown name that resembles none of ' +
    'the install’s is a note. If a skill renders a setting, it is an error to override it with an empty text or ' +
    'with another type of value.',
  examples: {
    shared: { ...APPLICATION, '_bmad/config.toml': lines('[modules.trip]', 'currency = "EUR"') },
    failing: { '_bmad/custom/config.toml': lines('[trip]', 'currency = "CHF"') },
    passing: { '_bmad/custom/config.toml': lines('[modules.trip]', 'currency = "CHF"') },
  },
  subjects: (scope) => soundOverrides(scope).filter(({ name }) => name === CENTRAL_SETTINGS),
  *check({ install, document }: Override, { project }) {
    for (const entry of entriesAt(document.data)) {
      for (const fault of faultsIn(entry, sectionsOf(project, install))) yield { ...fault, file: document.path };
    }
    for (const fault of unrenderable(project, install, document.data)) yield { ...fault, file: document.path };
  },
});

function sectionsOf({ files, documents, modules }: Project, { folder }: Install): Sections {
  const read = memoize((name: string) =>
    files.isFile(`${folder}/${name}`) ? documents.get(`${folder}/${name}`)?.data : undefined,
  );
  const keysAt = (...path: string[]): string[] =>
    ['config.toml', 'config.user.toml'].flatMap((name) => entriesAt(read(name), ...path).map(({ key }) => key));
  // A module's `config.yaml` also has the personal answers, whose TOML file git often ignores.
  const answers = (code: string): string[] => entriesAt(read(`${code}/config.yaml`)).map(({ key }) => key);
  const core = [...CORE_VARIABLES, ...keysAt('core'), ...answers('core')];
  const installed = modules.filter((module) => module.install?.folder === folder).map(({ name }) => name);
  const codes = [...keysAt('modules'), ...installed].filter((code) => code !== 'core');
  return new Map([
    ['core', core],
    ...codes.map(
      (code) =>
        [
          `modules.${code}`,
          [...keysAt('modules', code), ...answers(code).filter((key) => !core.includes(key))],
        ] as const,
    ),
    ...keysAt('agents').map((name) => [`agents.${name}`, AGENT_FIELDS] as const),
  ]);
}

function* unrenderable(project: Project, install: Install, node: DataNode | undefined, prefix = ''): Iterable<Fault> {
  for (const { key, value } of entriesAt(node)) {
    if (value.type === 'map') yield* unrenderable(project, install, value, `${prefix}${key}.`);
    if (value.type === 'map' || prefix === '' || stringAt(value)?.trim()) continue;
    const tokens = [`{{.${key}}}`, `{{config.${prefix}${key}}}`];
    const [skill] =
      [...skillFoldersOf(project)(install)].find(
        ([, folder]) =>
          folder !== undefined &&
          project.documents.get(`${folder}/SKILL.md`)?.text.includes('render_skill') &&
          promptsOf(project, folder).some((text) => tokens.some((token) => text.includes(token))),
      ) ?? [];
    if (skill === undefined) continue;
    const message = `${key} must be a text that is not empty, or the renderer halts ${skill}.`;
    yield { span: value, message, basis: 'halts' };
  }
}

function faultsIn(entry: MapEntry, sections: Sections): Fault[] {
  const { key, value, keySpan: span } = entry;
  if (value.type !== 'map') {
    const home = homeOf(key, sections);
    return [
      { span, message: `${key} is in no section, so it overrides nothing.`, hint: home && `Put it under [${home}].` },
    ];
  }
  if (key !== 'modules' && key !== 'agents') return faultsInSection(key, entry, sections);
  return value.entries.flatMap((inner) => faultsInSection(`${key}.${inner.key}`, inner, sections));
}

function faultsInSection(section: string, { key, value, keySpan }: MapEntry, sections: Sections): Fault[] {
  const known = sections.get(section);
  if (known)
    return entriesAt(value).flatMap((entry) => (known.includes(entry.key) ? [] : unknownKey(section, entry, sections)));
  const isAgent = section.startsWith('agents.');
  const names = [...sections.keys(), ...SECTIONS];
  const isNewAgent = isAgent && entryOf(value, 'name') !== undefined && entryOf(value, 'description') !== undefined;
  if (isNewAgent || (section !== key && !names.some((name) => name.startsWith(section.slice(0, -key.length)))))
    return [];
  const homes = entriesAt(value).map((entry) => (isAgent ? undefined : homeOf(entry.key, sections)));
  const meant =
    names.find((name) => name === key || name.endsWith(`.${key}`)) ?? closest(section, names, 2) ?? homes.find(Boolean);
  const isSkillTable = section === 'workflow';
  return [
    {
      span: keySpan,
      message: `The install has no section [${section}], so this overrides nothing.`,
      hint: isSkillTable
        ? 'A skill’s keys go in a file that is named after the skill.'
        : meant && suggest(`[${meant}]`),
      basis: meant || isAgent || isSkillTable ? undefined : 'may-be-own',
    },
  ];
}

function unknownKey(section: string, { key, keySpan }: MapEntry, sections: Sections): Fault {
  const home = section.startsWith('agents.') ? undefined : homeOf(key, sections);
  const hint = home ? `Put it under [${home}].` : guess(key, sections.get(section) ?? []);
  return {
    span: keySpan,
    message: `The install has no setting ${key} in [${section}].`,
    hint,
    basis: hint ? undefined : 'may-be-own',
  };
}

function homeOf(setting: string, sections: Sections): string | undefined {
  return [...sections].find(([name, settings]) => !name.startsWith('agents.') && settings.includes(setting))?.[0];
}
