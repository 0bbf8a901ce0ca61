import { isUsed } from '../../src/facts/index.js';
import { OFFICIAL_SETTINGS, type Skill } from '../../src/formats/index.js';
import {
  type CentralConfig,
  centralConfigOf,
  isRenderSource,
  type RenderToken,
  renderCallIn,
  renderTokensIn,
  SNAPSHOT_TARGET,
} from '../../src/formats/skills/index.js';
import { defineComponentRule, type Problem, type Rule, type Scope } from '../../src/lint/index.js';
import type { Reference } from '../../src/project/index.js';
import { type DataNode, type Document, entriesAt, entryOf, nodeAt, spanAt, stringAt } from '../../src/syntax/index.js';
import { baseName, folderOf, guess, joinPath, relativePath } from '../../src/util/index.js';
import { checkedReferences, isBroken } from '../references/broken.js';
import { documentsOf } from '../subjects.js';
import { RENDERED_SKILL, workflowSaying } from './examples.js';

/** `cause` is a clause. */
type Fault = Pick<Problem, 'hint' | 'basis'> & { readonly cause: string };

export const rendererHalts: Rule = defineComponentRule({
  id: 'RND-001',
  name: 'renderer-halts',
  kind: 'validation',
  severity: 'error',
  summary: "A skill runs BMAD's renderer, which halts on one of its tokens or finds no `workflow.md`.",
  explanation:
    '`render_skill.py` reads every Markdown file of the skill but `SKILL.md`, code fences included, and one fault ' +
    "stops the skill. `[[bmad-snapshot:PATH.md]]` needs the exact path from the skill's folder. `{{.key}}` needs " +
    'exactly one value of that name in the central configuration, agents included, and `{{config.modules.CODE.key}}` ' +
    'its full path. Both must be text. `{workflow.key}` must be in `customize.toml`, as text, a list of text, or a ' +
    'list of tables with an `id` and an `instruction`. It is a warning where another module could supply the value, ' +
    'and where the setting has no default.',
  examples: {
    shared: RENDERED_SKILL,
    failing: workflowSaying('Greet {{config.user_name}}.'),
    passing: workflowSaying('Greet {{config.core.user_name}}.'),
  },

  subjects: ({ project, module, component }) =>
    component.skills.filter((skill) => renderCallIn(project, module, skill)),
  *check(skill, scope) {
    const { project, module } = scope;
    const sources = project.files.below(skill.folder).filter(isRenderSource);
    if (!sources.includes(joinPath(skill.folder, 'workflow.md'))) {
      const span = renderCallIn(project, module, skill);
      yield { file: skill.file, span, message: 'The renderer halts, since the skill has no workflow.md.' };
    }
    for (const document of documentsOf(scope, sources)) {
      const seen = new Set<string>();
      for (const token of renderTokensIn(document)) {
        const subject = document.slice(token);
        const fault = seen.has(subject) ? undefined : faultOf(token, document, skill, sources, scope);
        seen.add(subject);
        if (!fault) continue;
        const { cause, ...rest } = fault;
        yield {
          file: document.path,
          span: token,
          message: `The renderer halts on ${subject}: ${cause}.`,
          subject,
          ...rest,
        };
      }
    }
  },
});

function faultOf(
  token: RenderToken,
  { path }: Document,
  { folder }: Skill,
  sources: readonly string[],
  scope: Scope,
): Fault | undefined {
  const { kind, name } = token;
  if (kind === 'workflow') return customizationFault(name, joinPath(folder, 'customize.toml'), scope);
  if (kind !== 'snapshot') {
    const config = centralConfigOf(scope.project, scope.module);
    return config && configFault(token, config, scope);
  }
  const names = sources.map((file) => relativePath(folder, file));
  if (!SNAPSHOT_TARGET.test(name) || names.includes(name)) return undefined;
  const isInToken = (reference: Reference): boolean =>
    reference.file === path && spanAt([token], reference.start) !== undefined;
  // The reference rules already report this, with a suggestion.
  if (checkedReferences(scope).some((one) => isBroken(one) && isInToken(one) && isUsed(one))) return undefined;
  if (baseName(name) === 'SKILL.md') return { cause: 'SKILL.md is not rendered' };
  const meant = [folder, folderOf(path)]
    .map((base) => relativePath(folder, joinPath(base, name)))
    .find((one) => names.includes(one));
  return {
    cause: "it needs the exact path of a Markdown file from the skill's folder",
    hint: meant ? `Write ${meant}.` : guess(name, names),
  };
}

function configFault(
  { kind, name }: RenderToken,
  { values, sections }: CentralConfig,
  scope: Scope,
): Fault | undefined {
  const keyOf = (path: string): string => path.slice(path.lastIndexOf('.') + 1);
  const alike = values.filter(({ path }) => keyOf(path) === keyOf(name));
  const [value, second] =
    kind === 'config' ? alike.filter(({ path }) => path === name) : alike.filter(({ type }) => type !== 'list');
  // In an application, INS-015 reports this once, at the second setting.
  if (second && scope.module.install) return undefined;
  if (value && second)
    return { cause: `it may mean ${value.path} or ${second.path}`, hint: `Write {{config.${value.path}}}.` };
  const found = value ?? (kind === 'setting' ? alike[0] : undefined);
  if (found && found.type !== 'text') return { cause: 'its value is not text' };
  if (found?.needsAnswer) {
    const cause = 'an install that accepts the defaults gives it no value';
    return { cause, hint: 'Give the setting a default.', basis: 'needs-answer' };
  }
  if (found) return undefined;
  if (kind === 'config' && !/^(?:core|(?:modules|agents)\.[^.]+)\.[^.]+$/.test(name))
    return {
      cause: 'it needs the full path, from core, modules or agents',
      hint: alike[0] && `Write {{config.${alike[0].path}}}.`,
    };
  if (kind === 'config' && !sections.includes(name.slice(0, name.lastIndexOf('.')))) return undefined;
  if (kind === 'setting' && (OFFICIAL_SETTINGS.includes(name) || Object.hasOwn(scope.config.variables, name)))
    return undefined;
  const hint = guess(
    keyOf(name),
    values.map(({ path }) => keyOf(path)),
  );
  const manifest = documentsOf(scope, scope.module.manifest ? [scope.module.manifest] : [])[0]?.data;
  if (entryOf(manifest, keyOf(name)))
    return { cause: 'the installer does not write this setting to config.toml', hint: 'Give it a prompt.' };
  const mayBeElsewhere =
    kind === 'setting' &&
    !hint &&
    (sections.length === 1 || entryOf(manifest, 'dependencies') || scope.project.modules.length > 1);
  return {
    cause: 'there is no such setting',
    hint,
    basis: mayBeElsewhere ? 'may-be-elsewhere' : undefined,
  };
}

function customizationFault(name: string, file: string, { project }: Scope): Fault | undefined {
  if (!project.files.isFile(file)) return { cause: 'the skill has no customize.toml' };
  const document = project.documents.get(file);
  if (!document?.isSound) return undefined;
  const node = nodeAt(document.data, 'workflow', ...name.split('.'));
  if (!node)
    return {
      cause: `[workflow] in customize.toml has no ${name}`,
      hint: guess(
        name,
        entriesAt(document.data, 'workflow').map(({ key }) => key),
      ),
    };
  if (stringAt(node) !== undefined) return undefined;
  if (node.type !== 'list') return { cause: 'its value is neither text nor a list' };
  const isFilled = (item: DataNode | undefined): boolean => Boolean(stringAt(item)?.trim());
  if (node.items.every(isFilled)) return undefined;
  if (node.items.some(({ type }) => type !== 'map')) return { cause: 'an item of its list is empty or is not text' };
  const ids = new Set(node.items.map((item) => stringAt(item, 'id')));
  const isWhole = (item: DataNode): boolean =>
    isFilled(nodeAt(item, 'id')) &&
    stringAt(item, 'instruction') !== undefined &&
    ['name', 'when'].every((key) => !entryOf(item, key) || isFilled(nodeAt(item, key)));
  return node.items.every(isWhole) && ids.size === node.items.length
    ? undefined
    : { cause: 'each of its tables needs an id of its own and an instruction' };
}
