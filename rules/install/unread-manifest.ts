import {
  type InstallSource,
  type InstallUnit,
  installSourceOf,
  parentOf,
  settingsIn,
  unitsOf,
} from '../../src/formats/skills/index.js';
import { defineModuleRule, type ModuleScope, type Problem, type Rule } from '../../src/lint/index.js';
import { type Document, entryOf, itemsAt, stringAt } from '../../src/syntax/index.js';
import { baseName, folderOf, joinPath } from '../../src/util/index.js';
import { TRIP_MODULE } from '../examples.js';
import { documentsOf } from '../subjects.js';
import { hasSoundPluginList } from './bad-plugin-list.js';
import { HELP, planSaying, pluginList } from './examples.js';
import { basisForInstall } from './subjects.js';

export const unreadManifest: Rule = defineModuleRule({
  id: 'INS-003',
  name: 'unread-manifest',
  kind: 'validation',
  severity: 'error',
  summary: "`module.yaml` is not where BMAD's installer looks for it.",
  explanation:
    'The installer takes `module.yaml` and `module-help.csv` only as a pair: from the deepest folder that holds all ' +
    'the listed skills, from `assets/` of a listed skill named `*-setup`, or from `assets/` of each listed skill. ' +
    "If it finds no such pair, it generates both files, using the plugin's name. It is an error when questions or " +
    'help rows are lost that way. The agents come from a second search: in `skills/` and `src/`, one level below ' +
    'those, in a setup skill at the root or in `skills/` or `src/skills/`, and at the root. Without a plugin list ' +
    'this is a note.',
  examples: {
    shared: { ...pluginList('./src/plan'), ...planSaying('Ask where to.') },
    failing: { 'module.yaml': TRIP_MODULE['src/module.yaml'] ?? '', 'module-help.csv': HELP },
    passing: { ...TRIP_MODULE, 'src/module-help.csv': HELP },
  },

  subjects(scope) {
    const { project, module } = scope;
    const source = installSourceOf(project, module);
    const units = unitsOf(project, module);
    if (!source || source.isOfficial || units.length === 0) return [];
    const misnamed = ['module.yml', 'Module.yaml'].map((name) => joinPath(module.root, name));
    return documentsOf(scope, module.manifest === undefined ? misnamed : [module.manifest])
      .filter(({ isSound, data }) => isSound && data && hasSoundPluginList(source, scope))
      .map((manifest) => ({ manifest, source, units }));
  },
  *check({ manifest, source, units }, scope) {
    const unit = units.find((one) => one.manifest !== undefined);
    const problems = unit
      ? lostRoster(manifest, unit, scope)
      : units.slice(0, 1).flatMap((one) => [...lostManifest(manifest, one, source, scope)]);
    for (const problem of problems) yield source.marketplace ? problem : { ...problem, basis: 'no-plugin-list' };
  },
});

function* lostManifest(
  manifest: Document,
  unit: InstallUnit,
  source: InstallSource,
  scope: ModuleScope,
): Iterable<Problem> {
  const { path: file, data } = manifest;
  const hasHelp = scope.project.files.isFile(joinPath(folderOf(file), 'module-help.csv'));
  const code = stringAt(data, 'code') ?? unit.code;
  const lost = [
    ...(settingsIn(data).length > 0 && unit.settingsFrom !== file ? ['its settings'] : []),
    ...(hasHelp ? ['its help rows'] : []),
  ];
  const effects = [
    ...(code === unit.code ? [] : [`the module is installed as ${unit.code} and not as ${code}`]),
    ...(lost.length > 0 ? [`${lost.join(' and ')} are lost`] : []),
  ];
  const place = parentOf(unit.folders);
  // Without a plugin list, the name comes from the folder that the user gives, which is known only for the root.
  const isNameUnknown = source.marketplace === undefined && source.root !== '';
  if (effects.length === 0 || (isNameUnknown && lost.length === 0)) return yield* lostRoster(manifest, unit, scope);
  const inPlace = folderOf(file) === place || /-setup\/assets$/.test(folderOf(file));
  const remedy =
    baseName(file) !== 'module.yaml'
      ? 'Rename it to module.yaml.'
      : inPlace && !hasHelp
        ? 'Add module-help.csv beside it: the installer takes the two only as a pair.'
        : undefined;
  yield {
    file,
    message: `BMAD's installer passes over this file, so ${effects.join(', and ')}.`,
    hint:
      remedy ??
      `Put it, with module-help.csv, in ${place === source.root ? "the repository's root" : `${place}/`} or in assets/ of a listed skill named *-setup.`,
    basis: lost.length > 0 ? basisForInstall(scope) : 'no-setting-lost',
    subject: 'manifest',
  };
}

function* lostRoster(
  { path: file, data }: Document,
  { rosterFrom }: InstallUnit,
  scope: ModuleScope,
): Iterable<Problem> {
  const read = rosterFrom === undefined ? undefined : scope.project.documents.get(rosterFrom)?.data;
  const codes = itemsAt(read, 'agents').map((agent) => stringAt(agent, 'code'));
  if (itemsAt(data, 'agents').every((agent) => !stringAt(agent, 'code') || codes.includes(stringAt(agent, 'code'))))
    return;
  yield {
    file,
    span: entryOf(data, 'agents')?.keySpan,
    message: `BMAD's installer ${rosterFrom ? `takes the agents from ${rosterFrom}` : 'does not look for agents here'}, so these are lost.`,
    hint: rosterFrom ? 'List them there too.' : "Keep the module in skills/, in src/ or at the repository's root.",
    basis: 'roster',
    subject: 'agents',
  };
}
