import { type CentralValues, centralValuesOf, templateOf } from '../../src/formats/bmod/index.js';
import { OFFICIAL_SETTINGS, type Skill } from '../../src/formats/index.js';
import { isRenderSource } from '../../src/formats/skills/index.js';
import { defineComponentRule, type Problem, type Rule, type Scope } from '../../src/lint/index.js';
import { type DataNode, type Document, entriesAt, itemsAt, nodeAt, stringAt } from '../../src/syntax/index.js';
import { guess, joinPath, relativePath } from '../../src/util/index.js';
import { RENDERED_BMOD, templateSaying } from './examples.js';
import { repeats } from './shapes.js';
import { renderedSkills, templatesIn } from './subjects.js';

/** `cause` is a clause. */
type Fault = Pick<Problem, 'hint' | 'basis'> & { readonly cause: string };

const SUPPLIED = ['workflow', 'agent', 'config', 'rendered', 'halt', 'initiative_folder'];

export const unknownTemplateName: Rule = defineComponentRule({
  id: 'BMD-011',
  name: 'unknown-template-name',
  kind: 'validation',
  severity: 'error',
  summary: "A template uses a name that BMAD 7's renderer does not supply, or a target that it does not render.",
  explanation:
    '`workflow.*` and `agent.*` must be in `customize.toml`. `config.modules.CODE.key` must be one of the ' +
    "module's questions, and the short `config.key` must match exactly one value. That is a warning where another " +
    "module could supply the value, or where several match. `rendered()` takes the exact path of a Markdown file from the skill's folder. " +
    'Any other name halts the renderer too, so a literal `{{title}}` needs `{% raw %}`.',
  examples: {
    shared: RENDERED_BMOD,
    failing: templateSaying('Travel at a {{ workflow.speed }} pace.'),
    passing: templateSaying('Travel at a {{ workflow.pace }} pace.'),
  },
  subjects: renderedSkills,
  *check(skill, scope) {
    for (const document of templatesIn(scope, skill)) {
      const seen = new Set<string>();
      for (const span of templateOf(document).names) {
        const subject = span.path.join('.');
        const fault = seen.has(subject) ? undefined : faultOf(span.path, skill, scope);
        seen.add(subject);
        if (!fault) continue;
        const { cause, ...rest } = fault;
        yield { file: document.path, span, message: `The renderer halts on ${subject}: ${cause}.`, subject, ...rest };
      }
      yield* targetProblems(document, skill, scope);
    }
  },
});

/** A target that does not exist is reported by the rules about references. */
function* targetProblems(document: Document, { folder }: Skill, { project }: Scope): Iterable<Problem> {
  for (const span of templateOf(document).targets) {
    const target = joinPath(folder, span.text);
    const exact = relativePath(folder, target);
    const isSource = isRenderSource(target) && !exact.startsWith('../');
    if (!project.files.exists(target) || (isSource && exact === span.text)) continue;
    const message = `The renderer halts on ${span.text}: it needs the exact path of a rendered file from the skill's folder.`;
    const fix = { description: `Change to ${exact}`, edits: [{ start: span.start, end: span.end, text: exact }] };
    const hint = isSource
      ? `Write ${exact}.`
      : 'Only Markdown is rendered. Start the path of any other file with {skill-root}/.';
    yield { file: document.path, span, message, hint, fix: isSource ? fix : undefined };
  }
}

function faultOf([name = '', ...keys]: readonly string[], { folder }: Skill, scope: Scope): Fault | undefined {
  if (!SUPPLIED.includes(name))
    return {
      cause: 'nothing defines it',
      hint: guess(name, SUPPLIED) ?? 'If it is meant as text, put it between {% raw %} and {% endraw %}.',
    };
  if (keys.length === 0) return undefined;
  if (name === 'workflow' || name === 'agent')
    return customizationFault(name, keys, joinPath(folder, 'customize.toml'), scope);
  const config = name === 'config' ? centralValuesOf(scope.project, scope.module) : undefined;
  return config && configFault(keys, config, scope);
}

function customizationFault(
  table: string,
  keys: readonly string[],
  file: string,
  { project }: Scope,
): Fault | undefined {
  if (!project.files.isFile(file)) return { cause: 'the skill has no customize.toml' };
  const document = project.documents.get(file);
  if (!document?.isSound) return undefined;
  let node = nodeAt(document.data, table);
  for (const key of keys) {
    // A key after a value that is not a table is a method call on that value.
    if (node && node.type !== 'map') break;
    const known = entriesAt(node).map((entry) => entry.key);
    if (!known.includes(key)) return { cause: `[${table}] in customize.toml has no ${key}`, hint: guess(key, known) };
    node = nodeAt(node, key);
  }
  const cause = listFault(itemsAt(node));
  return cause === undefined ? undefined : { cause };
}

function listFault(items: readonly DataNode[]): string | undefined {
  const isFilled = (node: DataNode | undefined): boolean => Boolean(stringAt(node)?.trim());
  if (items.some(({ type }) => type !== 'map'))
    return items.every(isFilled) ? undefined : 'an item of its list is empty or is not text';
  const key = items.every((item) => nodeAt(item, 'code')) ? 'code' : 'id';
  if (!items.every((item) => isFilled(nodeAt(item, key))) || repeats(items, (item) => stringAt(item, key)).length > 0)
    return 'each of its tables needs a code or an id of its own';
  if (key === 'id')
    return items.every((item) => stringAt(item, 'instruction') !== undefined)
      ? undefined
      : 'a table with an id needs an instruction';
  const isAllText = items.flatMap((item) => entriesAt(item)).every(({ value }) => stringAt(value) !== undefined);
  return isAllText ? undefined : 'every value in its tables must be text';
}

function configFault(
  keys: readonly string[],
  { paths, codes, isOpen }: CentralValues,
  scope: Scope,
): Fault | undefined {
  const [first = '', second = ''] = keys;
  const isShort = !['modules', 'agents'].includes(first) && !paths.some((path) => path[0] === first);
  const matches = paths.filter((path) =>
    isShort ? path.at(-1) === first : path.every((key, index) => index >= keys.length || key === keys[index]),
  );
  const [one, other] = matches.map((path) => `config.${path.join('.')}`);
  // The renderer accepts several matches only if their values are equal, which depends on the user's answers.
  if (isShort && other)
    return {
      cause: `it may mean ${one} or ${other}, whose values may differ`,
      hint: 'Write the whole path.',
      basis: 'ambiguous',
    };
  const key = isShort ? first : (keys.at(-1) ?? '');
  const isUnseen = first === 'agents' || (first === 'modules' && !codes.includes(second));
  if (one || Object.hasOwn(scope.config.variables, key) || (isUnseen && (isOpen || first === 'agents')))
    return undefined;
  // A project that has moved up from BMAD 6 may still have these.
  if (OFFICIAL_SETTINGS.includes(key))
    return { cause: "BMAD 7's setup does not write this setting", basis: 'may-be-elsewhere' };
  const elsewhere = paths.find((path) => path.at(-1) === key);
  const hint = elsewhere
    ? `Write config.${elsewhere.join('.')}.`
    : guess(
        key,
        paths.map((path) => path.at(-1) ?? ''),
      );
  const mayBeElsewhere = !hint && (isUnseen || (isShort && isOpen) || scope.module.installed);
  return {
    cause: 'there is no such setting',
    hint,
    basis: mayBeElsewhere ? 'may-be-elsewhere' : undefined,
  };
}
