import type { Skill } from '../../src/formats/index.js';
import { type InstallSource, installSourceOf, listedPath, marketplaceOf } from '../../src/formats/skills/index.js';
import { defineModuleRule, type ModuleScope, type Problem, type Rule } from '../../src/lint/index.js';
import {
  type DataNode,
  type Document,
  entryOf,
  hasByteOrderMark,
  itemsAt,
  nodeAt,
  stringAt,
} from '../../src/syntax/index.js';
import { baseName, folderOf, joinPath, relativePath } from '../../src/util/index.js';
import { documentsOf } from '../subjects.js';
import { INSTALLABLE, pluginList } from './examples.js';
import { customSource, setsItselfUp } from './subjects.js';

export const badPluginList: Rule = defineModuleRule({
  id: 'INS-001',
  name: 'bad-plugin-list',
  kind: 'validation',
  severity: 'error',
  summary: "BMAD's installer cannot read `.claude-plugin/marketplace.json`, or finds no skills listed in it.",
  explanation:
    'The installer ignores a file that is not strict JSON, and still reports success when it finds nothing. Each ' +
    "plugin needs `skills`, a list of folders from the repository's root, whatever its `source` says. A file in that " +
    'list, or two folders with one name, stops the install. In a repository with no `module.yaml`, only the syntax ' +
    'is checked. A path that does not exist is MOD-106.',
  examples: { shared: INSTALLABLE, failing: pluginList('./src/plan/SKILL.md'), passing: pluginList('./src/plan') },

  subjects(scope) {
    const { project, module } = scope;
    const file = marketplaceOf(project, module);
    const listed = project.modules.filter((other) => marketplaceOf(project, other) === file);
    // When several modules share the list, it is checked for only one of them.
    const first = listed.find((other) => customSource({ ...scope, module: other }).length > 0) ?? listed[0];
    return file !== undefined && first === module ? documentsOf(scope, [file]) : [];
  },
  check: pluginListProblems,
});

function* pluginListProblems(list: Document, scope: ModuleScope): Iterable<Problem> {
  const file = list.path;
  const { error } = list.parsed();
  const units = installSourceOf(scope.project, scope.module)?.units ?? [];
  // If the list is unreadable, the installer takes the top-level skills. It is only a warning if those are all of them.
  const isFound = ({ folder }: Skill): boolean =>
    units.some(({ manifest, folders }) => manifest && folders.includes(folder));
  const { skills } = scope.module;
  const basis = skills.length > 0 && skills.every(isFound) ? 'found-anyway' : undefined;
  if (error && !error.pastLimit) {
    const hint = 'No tool reads the plugin list until it is strict JSON, without comments or trailing commas.';
    yield { file, span: error, message: `Invalid JSON: ${error.message}.`, hint, basis, subject: 'syntax' };
  }
  if (error || customSource(scope).length === 0) return;
  if (hasByteOrderMark(list)) {
    const message = "The file starts with a byte order mark, so BMAD's installer ignores it.";
    yield { file, message, hint: 'Save it as UTF-8 without one.', basis };
  }
  const plugins = itemsAt(list.data, 'plugins');
  if (plugins.length === 0) yield { file, message: 'The file has no list of plugins, so nothing is installed.' };
  for (const plugin of plugins) for (const problem of pluginProblems(plugin, list, scope)) yield { file, ...problem };
  for (const unit of units) {
    const first = units.find(({ code }) => code === unit.code);
    if (first === unit) continue;
    yield {
      file,
      span: nodeAt(unit.plugin, 'name'),
      message: `The plugin ${stringAt(first?.plugin, 'name')} is also installed as ${unit.code}, and this one replaces it.`,
      hint: 'List the skills of one module under one plugin.',
      basis: 'shared-code',
    };
  }
}

function* pluginProblems(plugin: DataNode, list: Document, scope: ModuleScope): Iterable<Omit<Problem, 'file'>> {
  const { project, module } = scope;
  const root = folderOf(folderOf(list.path));
  const source = joinPath(root, stringAt(plugin, 'source') ?? '');
  const skills = entryOf(plugin, 'skills');
  // A plugin whose source is an object lives in another repository.
  if (nodeAt(plugin, 'source')?.type === 'map') return;
  const isBmad =
    project.files.named('module.yaml').some((file) => !relativePath(source, file).startsWith('../')) ||
    project.moduleOf(source) === module;
  const basis = setsItselfUp(scope) ? 'other-install' : undefined;
  if (skills && skills.value.type !== 'list') {
    if (isBmad)
      yield { span: skills.keySpan, message: "BMAD's installer needs skills to be a list of folders.", basis };
    return;
  }
  if (isBmad && itemsAt(plugin, 'skills').length === 0 && !installSourceOf(project, module)?.units.length) {
    yield {
      span: nodeAt(plugin, 'name') ?? plugin,
      message: "The plugin lists no skills, so BMAD's installer finds no module in it.",
      hint: 'List the folder of each skill under skills.',
      basis: 'no-skills',
    };
  }
  const seen = new Set<string>();
  let hasToldOfSource = false;
  for (const span of itemsAt(plugin, 'skills')) {
    const written = stringAt(span);
    const path = written === undefined ? undefined : listedPath(project, root, written);
    if (written === undefined) {
      yield { span, message: "This is not a path, so BMAD's installer drops the whole plugin." };
    } else if (path === undefined) {
      const meant = listedPath(project, source, written);
      if (meant === undefined || !isBmad || hasToldOfSource) continue;
      hasToldOfSource = true;
      const message = `BMAD's installer reads ${written} from the repository's root, not from source, and skips it.`;
      yield { span, message, hint: `Write ./${relativePath(root, meant)}, with "source": "./".`, basis };
    } else if (project.files.isFile(path)) {
      yield { span, message: `${written} is a file, which stops the install.`, hint: "Name the skill's folder." };
    } else if (seen.has(baseName(path))) {
      yield { span, message: `Two entries end in ${baseName(path)}, which stops the install.` };
    } else seen.add(baseName(path));
  }
}

/** A fault in the plugin list explains whatever is not installed, so the other rules are silent until it is mended. */
export function hasSoundPluginList({ marketplace }: InstallSource, scope: ModuleScope): boolean {
  return documentsOf(scope, marketplace ? [marketplace] : []).every(
    (list) => [...pluginListProblems(list, scope)].length === 0,
  );
}
