import { isMisspelt, OFFICIAL_SETTINGS } from '../../src/formats/index.js';
import { BARE_KEY, centralSettingsIn, hasValue, settingsIn } from '../../src/formats/skills/index.js';
import { defineModuleRule, type ModuleScope, type Problem, type Rule } from '../../src/lint/index.js';
import {
  type DataNode,
  entriesAt,
  entryOf,
  isUnquotedPlaceholder,
  itemsAt,
  type MapEntry,
  nodeAt,
  stringAt,
  toPlain,
} from '../../src/syntax/index.js';
import { guess, isTypo, suggest } from '../../src/util/index.js';
import { documentsOf } from '../subjects.js';
import { INSTALLABLE, manifestWith } from './examples.js';
import { basisForInstall, customManifests, setsItselfUp } from './subjects.js';

/** `stops` marks a fault that ends the install, or leaves a configuration that nothing can read. */
type Fault = Omit<Problem, 'file'> & { readonly stops?: boolean };

export const badSetting: Rule = defineModuleRule({
  id: 'INS-005',
  name: 'bad-setting',
  kind: 'validation',
  severity: 'warning',
  summary: "BMAD's installer loses, garbles or crashes on a setting in `module.yaml`.",
  explanation:
    'A setting is a top-level map with a `prompt` or a `result`. Its `default` counts only with a `prompt`, and ' +
    '`{value}` in its `result` takes the answer. A placeholder that names no setting is written as it stands. Each ' +
    'entry of `directories` is one quoted `"{setting}"`. It is an error where the install stops, as on a ' +
    '`single-select` that is not a list, or where `config.toml` becomes unreadable, as with a space in a name.',
  examples: {
    shared: INSTALLABLE,
    failing: manifestWith('trips_folder:', '  default: trips'),
    passing: manifestWith('trips_folder:', '  prompt: Where do itineraries go?', '  default: trips'),
  },

  subjects: customManifests,
  *check({ path: file, data }, scope) {
    const known = knownNames(data, scope);
    const faults = [
      ...entriesAt(data).flatMap((entry) => [...settingFaults(entry, data, known)]),
      ...directoryFaults(data, scope),
    ];
    for (const { stops, ...problem } of faults)
      yield stops ? { file, ...problem, basis: basisForInstall(scope) ?? 'stops-install' } : { file, ...problem };
  },
});

function knownNames(manifest: DataNode | undefined, scope: ModuleScope): string[] {
  const { project, config } = scope;
  const others = documentsOf(
    scope,
    project.modules.flatMap((module) => module.manifest ?? []),
  ).map(({ data }) => data);
  const declared = [manifest, ...others].flatMap(settingsIn).map(({ key }) => key);
  return ['project-root', 'directory_name', ...OFFICIAL_SETTINGS, ...declared, ...Object.keys(config.variables)];
}

function* settingFaults(entry: MapEntry, manifest: DataNode | undefined, known: readonly string[]): Iterable<Fault> {
  const { key, keySpan: span, value } = entry;
  const result = stringAt(value, 'result');
  if (!BARE_KEY.test(key) && centralSettingsIn(manifest).includes(entry)) {
    const stops = !key.split('.').every((part) => BARE_KEY.test(part));
    const hint = 'Use only letters, digits, hyphens and underscores.';
    yield { span, message: `${key} cannot be a key of the installed config.toml.`, hint, stops };
  }
  if (!hasValue(value, 'prompt')) {
    const nested = settingsIn(value).find((inner) => hasValue(inner.value, 'prompt'));
    if (nested)
      yield {
        span,
        message: `The installer does not ask the questions under ${key}, such as ${nested.key}.`,
        hint: 'Move them to the top level.',
        subject: key,
      };
    else if (result?.includes('{value}'))
      yield {
        span,
        message: `${key} has no prompt, so {value} is written as it stands.`,
        hint: 'Add a prompt, or write the value in result.',
      };
    else if (entryOf(value, 'default') && !hasValue(value, 'result'))
      yield {
        span,
        message: `${key} has neither a prompt nor a result, so it is never written.`,
        hint: 'Add a prompt, or rename default to result.',
      };
    return;
  }
  for (const name of ['default', 'result', 'single-select', 'multi-select']) {
    const isOtherKey =
      name.endsWith('-select') && entriesAt(value).some((inner) => /^(?:single|multi)-select$/.test(inner.key));
    if (!isOtherKey && isMisspelt(value, name))
      yield { span, message: `${key} misspells the key ${name}, so the installer ignores it.` };
    const choices = name.endsWith('-select') && hasValue(value, name) ? entryOf(value, name) : undefined;
    if (choices && (choices.value.type !== 'list' || choices.value.items.some((item) => toPlain(item) === null)))
      yield {
        span: choices.keySpan,
        message: `${name} of ${key} is not a list of choices, which stops the install.`,
        stops: true,
      };
  }
  if (result && !result.includes('{value}') && !hasValue(value, 'multi-select')) {
    yield {
      span: nodeAt(value, 'result'),
      message: `The result of ${key} has no {value}, so the answer is thrown away.`,
    };
  } else yield* unknownPlaceholders(nodeAt(value, 'result'), [...known, 'value']);
  yield* unknownPlaceholders(nodeAt(value, 'default'), known);
  const used = placeholdersIn(stringAt(value, 'default')).find((name) => hasValue(manifest, name));
  if (used !== undefined) {
    const message = `The default of ${key} uses {${used}} of the same module, so an install that accepts the defaults leaves ${key} out.`;
    yield { span: nodeAt(value, 'default'), message, hint: `Write the default without {${used}}.` };
  }
}

function placeholdersIn(text = ''): string[] {
  return [...text.matchAll(/(?<![{$])\{([\w-]+)\}/g)].map(([, name = '']) => name);
}

/** A value may be a pattern that an agent fills in later, so report only a typo or a placeholder that starts a path. */
function* unknownPlaceholders(span: DataNode | undefined, known: readonly string[]): Iterable<Fault> {
  const text = stringAt(span) ?? '';
  for (const name of placeholdersIn(text).filter((one) => !known.includes(one))) {
    const meant = known.find((one) => isTypo(name, one));
    if (!meant && !text.replace('{project-root}/', '').startsWith(`{${name}}/`)) continue;
    yield {
      span,
      message: `{${name}} is not a setting, and is written as it stands.`,
      hint: meant && suggest(`{${meant}}`),
    };
  }
}

function* directoryFaults(manifest: DataNode | undefined, scope: ModuleScope): Iterable<Fault> {
  const entry = entryOf(manifest, 'directories');
  if (entry && hasValue(manifest, 'directories') && entry.value.type !== 'list')
    yield {
      span: entry.keySpan,
      message: 'The installer needs directories to be a list.',
      stops: stringAt(entry.value) === undefined,
    };
  const names = settingsIn(manifest).map(({ key }) => key);
  for (const span of itemsAt(entry?.value)) {
    const text = stringAt(span);
    const name = /^\{([^}]+)\}$/.exec(text ?? '')?.[1];
    if (text === undefined) {
      const hint = isUnquotedPlaceholder(span) ? 'Put it in quotes.' : undefined;
      yield { span, message: 'This entry of directories is not text, which stops the install.', hint, stops: true };
    } else if (name === undefined || ![...names, ...OFFICIAL_SETTINGS].includes(name)) {
      yield {
        span,
        message: `The installer does not create ${text}, since it is not exactly one setting of this module.`,
        hint: name && guess(name, names),
        // An agent makes a missing folder when it writes there, and so does a setup skill.
        basis: name === undefined || setsItselfUp(scope) ? 'made-later' : undefined,
      };
    }
  }
}
