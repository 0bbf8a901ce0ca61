// `add`, `rename` and `remove`, for a module's settings and for the keys of a skill's `customize.toml`.
import {
  CORE_VARIABLES,
  editingOf,
  MODULE_SETTINGS,
  type Module,
  manifestCopiesOf,
  RESERVED_KEYS,
} from '../../formats/index.js';
import { nodeAt, writeToml } from '../../syntax/index.js';
import { joinPath, oneLine, titleOf, UserError } from '../../util/index.js';
import { startCustomizing } from '../create/customize.js';
import type { Draft } from '../draft.js';
import { checkExpected } from '../each-target.js';
import { applyChange } from '../editing/checked.js';
import { becomes, gains, loses } from '../effect/declare.js';
import type { Part } from '../effect/predict.js';
import { ANY_TEXT, NOT_BLANK } from '../fields.js';
import { theModule } from '../find-targets.js';
import { defineOperation, type PlanContext } from '../operation.js';
import type { AnyOperation } from '../plan.js';
import { cutAll, isCutWith } from '../restructure/cuts.js';
import type { Occurrence } from '../restructure/occurrences.js';
import { type Followed, Rewrite } from '../restructure/rewrite.js';
import { findValue } from '../values/find.js';
import { placeOfKey, prefixOfKey } from '../values/key.js';
import { questionsOf } from '../values/setting.js';
import type { Value } from '../values/value.js';
import { ADDITION, newName } from './add.js';
import { placesAt, remove, stillReferredTo, stillUsed } from './remove.js';

/** The renderer's tokens take no other characters. */
const NAME = /^[A-Za-z]\w{0,79}$/;

export const addSetting = defineOperation({
  ...ADDITION,
  kinds: ['setting'],
  description:
    'Adds a question that BMAD asks when it installs the module. In result, {value} stands for the answer. With scope: user, the answer is personal.',
  examples: [{ target: 'setting:currency', prompt: 'Which currency?', default: 'EUR', choices: ['EUR', 'CHF'] }],
  fields: {
    prompt: NOT_BLANK,
    description: { ...NOT_BLANK, description: 'Serves as the prompt where there is none.' },
    default: { type: ['string', 'integer', 'boolean'] },
    result: NOT_BLANK,
    choices: { type: 'array', minItems: 2, items: NOT_BLANK },
    scope: { enum: ['team', 'user'] },
  },
  run(operation, { draft, module: chosen }) {
    const { project } = draft;
    const written = newName(operation);
    const [, owner = chosen, name = written] = /^([^/]+)\/(.+)$/.exec(written) ?? [];
    const sources = project.modules.filter(({ installed }) => !installed);
    const module = theModule(project, owner ?? (sources.length === 1 ? sources[0]?.root || '.' : undefined));
    refuseInstalled(module);
    const { questions } = editingOf(module);
    if (!questions || module.manifest === undefined)
      throw new UserError(
        `${module.name} has no manifest from which BMAD's installer takes questions.`,
        'A skill can have a setting of its own: add key:SKILL/NAME.',
      );
    refuseSettingName(draft, module, name);
    const { prompt = operation.description ?? `${titleOf(name)}?`, choices, default: value = choices?.[0] } = operation;
    if (choices && !choices.includes(String(value)))
      throw new UserError(`The default ${value} is not among the choices.`, `Choose ${choices.join(' or ')}.`);
    applyChange(draft, questions.added(module.manifest, { ...operation, name, prompt: oneLine(prompt), value }));
    const notes = [
      `A skill can now ${questions.howToRead(module.name, name)}.`,
      ...(value === undefined ? ['It has no default, so an install that asks nothing leaves it out.'] : []),
    ];
    const effects = gains(project, { kind: 'setting', name, module: module.name });
    return [{ label: `setting:${name}`, name, module, description: 'added', notes, effects }];
  },
});

export const addKey = defineOperation({
  ...ADDITION,
  kinds: ['key'],
  description: "Adds a key to a skill's customize.toml, which users can then override.",
  examples: [{ target: 'key:trip-plan/pace', default: 'slow', description: 'How much to fit into a day.' }],
  fields: { default: {}, description: { ...ANY_TEXT, description: 'A comment above the key.' } },
  run(operation, { draft, module: chosen }) {
    const { project } = draft;
    const place = placeOfKey(project, newName(operation), chosen);
    const { module, skill, file, table, name } = place;
    const path = [...table, name];
    for (const part of path) checkName(part);
    if (nodeAt(draft.readable(file)?.data, ...path)) throw taken(name, file);
    const { default: value = '', description } = operation;
    const isNew = !draft.isFile(file);
    if (isNew) startCustomizing(draft, skill, table, `${name} = ${writeToml(value)}`);
    else applyChange(draft, { file, path, value });
    if (description) commentOn(draft, file, path, description);
    const notes = [`The skill can now use {${path.join('.')}}.`];
    const effects = gains(project, { kind: 'key', name: prefixOfKey(place) + name, module: module.name });
    return [{ label: `key:${skill.name}/${name}`, name, module, description: 'added', notes, effects }];
  },
});

export const renameValue = defineOperation({
  op: 'rename',
  kinds: ['setting', 'key'],
  description: "Renames a setting or a key of a skill's customize.toml, wherever it is declared, read or overridden.",
  examples: [{ target: 'setting:currency', to: 'home_currency' }],
  fields: { to: NOT_BLANK },
  required: ['to'],
  risk: 'medium',
  change: 'changed',
  topic: 'rename',
  run(operation, context) {
    const value = editableValue(operation, context);
    const { kind, label, name, module, file, siblings, occurrences } = value;
    const to = withoutStart(operation.to, value, operation.target);
    if (to === name) return [];
    if (kind === 'setting') refuseSettingName(context.draft, module, to);
    checkName(to);
    if (siblings.includes(to)) throw taken(to, file);
    const effects = becomes(context.draft.project, partOf(value), { name: value.prefix + to });
    const followed = respell(context, occurrences, to);
    const upgrade =
      kind === 'setting'
        ? `The installer asks for ${to} as a new question. Give it the answer that ${name} had, and rename any override in _bmad/custom.`
        : `Rename ${name} to ${to} in your overrides of this skill, in _bmad/custom.`;
    const reworded = [[name, to] as const];
    return [{ ...followed, label, name, module, description: `renamed to ${to}`, reworded, upgrade, effects }];
  },
});

export const removeValue = defineOperation({
  op: 'remove',
  kinds: ['setting', 'key'],
  description:
    "Removes a setting, or a key of a skill's customize.toml with its overrides. If it is still read, replace_with names the one to read instead, and references: keep leaves those places.",
  examples: [{ target: 'key:trip-plan/pace' }],
  fields: remove.fields,
  risk: 'high',
  change: 'removed',
  topic: 'removal',
  run(operation, context) {
    const { references = 'refuse', replace_with } = operation;
    const value = editableValue(operation, context);
    const { label, name, module, siblings } = value;
    const effects = loses(context.draft.project, partOf(value));
    const successor = replace_with && withoutStart(replace_with, value, operation.target);
    const reads = placesAt(value.occurrences.filter(({ role }) => role === 'reference'));
    if (successor) {
      if (!siblings.includes(successor) && !(value.kind === 'setting' && CORE_VARIABLES.includes(successor)))
        throw new UserError(`${value.file} has no other ${value.kind} called ${successor}.`, 'Add it first.');
      readInstead(context, value, successor);
    }
    const { occurrences } = editableValue({ ...operation, expect: undefined }, context);
    const cut = occurrences.filter(({ role }) => role === 'registration');
    const left = occurrences.filter((each) => !cut.includes(each) && !isCutWith(each, cut));
    const dangling = placesAt(left.filter(({ role }) => role === 'reference'));
    if (references !== 'keep' && dangling.length > 0)
      throw stillUsed(label, dangling, 'Change those first, or name its successor with `replace_with`.');
    cutAll(context.draft, cut);
    return [
      {
        label,
        name,
        module,
        description: successor ? `removed in favour of ${successor}` : 'removed',
        impact: reads,
        unsure: placesAt(left),
        notes: dangling.length > 0 ? [stillReferredTo(dangling)] : [],
        effects,
      },
    ];
  },
});

const partOf = ({ kind, prefix, name, module }: Value): Part => ({ kind, name: prefix + name, module: module.name });

function editableValue(
  { target, expect }: Pick<AnyOperation, 'target'> & { expect?: string | undefined },
  context: PlanContext,
): Value {
  const value = findValue(context, target, context.module);
  if (value.kind === 'setting') refuseInstalled(value.module);
  if (expect !== undefined) checkExpected(expect, value.label, value.file, context.draft);
  return value;
}

/** The other name may be written as the target is, with its kind, its skill and its table. */
function withoutStart(written: string, { kind, name, prefix }: Value, target: string): string {
  const starts = [target.slice(0, -name.length), prefix, prefix.replace(/.*\//, '')];
  const bare = written.replace(`${kind}:`, '');
  const start = starts.map((each) => each.replace(`${kind}:`, '')).find((each) => each && bare.startsWith(each));
  return bare.slice(start?.length);
}

function respell(context: PlanContext, occurrences: readonly Occurrence[], name: string): Followed {
  const rewrite = new Rewrite(context, [], []);
  for (const { document, role, ...span } of occurrences)
    if (role === 'possible') rewrite.list(document, span);
    else rewrite.replace(document, span, name);
  return rewrite.finish(occurrences.flatMap(({ role, document }) => (role === 'registration' ? document.path : [])));
}

function readInstead(context: PlanContext, { module, siblings, occurrences }: Value, successor: string): void {
  const rewrite = new Rewrite(context, [], []);
  // Core's settings are in another section of the central configuration.
  const section = `modules.${module.name}.`;
  for (const { document, start, end } of occurrences.filter(({ role }) => role === 'reference')) {
    if (siblings.includes(successor) || !document.text.endsWith(section, start))
      rewrite.replace(document, { start, end }, successor);
    else rewrite.replace(document, { start: start - section.length, end }, `core.${successor}`);
  }
  rewrite.finish();
}

function commentOn(draft: Draft, file: string, path: readonly string[], comment: string): void {
  const { data, text } = draft.document(file);
  const start = text.lastIndexOf('\n', nodeAt(data, ...path)?.start) + 1;
  draft.edit(file, [{ start, end: start, text: `# ${oneLine(comment).replace(/\p{Cc}/gu, '')}\n` }]);
}

function refuseInstalled({ name, installed, root }: Module): void {
  if (!installed) return;
  throw new UserError(
    `The installer writes the settings of ${name}, and an update would undo this.`,
    `Make the change in the module's source. To change an answer, \`set\` it in ${joinPath(root, MODULE_SETTINGS)}.`,
  );
}

function checkName(name: string): void {
  if (NAME.test(name)) return;
  throw new UserError(
    `${JSON.stringify(name)} cannot be its name.`,
    'Use letters, digits and underscores, as in home_port.',
  );
}

function refuseSettingName(draft: Draft, module: Module, name: string): void {
  const { project } = draft;
  checkName(name);
  if (CORE_VARIABLES.includes(name) && module.name !== 'core')
    throw new UserError(`BMAD's core asks for ${name}, and every module can read it.`, 'Choose another name.');
  if (RESERVED_KEYS.includes(name) || name === module.name)
    throw new UserError(`${name} has another meaning in ${module.manifest}.`, 'Choose another name.');
  const holder =
    questionsOf(project, module).find((each) => each.name === name)?.document.path ??
    manifestCopiesOf(project, module).find((file) => nodeAt(project.documents.get(file)?.data, name));
  if (holder !== undefined) throw taken(name, holder);
}

const taken = (name: string, file: string): UserError =>
  new UserError(`The name ${name} is taken in ${file}.`, 'Choose another name, or change its value with `set`.');
