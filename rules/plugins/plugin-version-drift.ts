import { type Declaration, declarationsIn, isMarketplace, PLUGIN_MANIFEST } from '../../src/formats/index.js';
import { defineModuleRule, type ModuleScope, type Problem, type Rule } from '../../src/lint/index.js';
import { nodeAt, stringAt } from '../../src/syntax/index.js';
import { joinPath } from '../../src/util/index.js';
import { OTHER_HOSTS } from '../skills/skill-files.js';
import { marketplace, PLAN_SKILL, pluginManifest } from './examples.js';
import { pluginFiles } from './subjects.js';

export const pluginVersionDrift: Rule = defineModuleRule({
  id: 'PLG-002',
  name: 'plugin-version-drift',
  kind: 'validation',
  severity: 'warning',
  summary: 'A plugin has one version in its `plugin.json`, and another in its marketplace.',
  explanation:
    'Claude Code takes the version from `plugin.json`, and offers an update only when that changes. ' +
    "BMAD's installer takes it from the marketplace. A different version in the plugin's manifest for Codex or " +
    'Cursor is a note, and so is a marketplace that lags behind in a plugin that BMAD does not install.',
  examples: {
    shared: { ...PLAN_SKILL, ...pluginManifest({ version: '1.1.0' }) },
    failing: marketplace({ version: '1.2.0' }),
    passing: marketplace({ version: '1.1.0' }),
  },
  subjects: (scope) => pluginFiles(scope).flatMap(declarationsIn),
  *check(plugin, scope) {
    if (isMarketplace(plugin.file)) yield* compare(scope, plugin, PLUGIN_MANIFEST);
    else for (const name of OTHER_HOSTS) yield* compare(scope, plugin, name, 'other-host');
  },
});

function* compare(
  { project, module }: ModuleScope,
  plugin: Declaration,
  name: string,
  basis?: string,
): Iterable<Problem> {
  const { file, node, root } = plugin;
  const manifest = joinPath(root ?? '', name);
  if (root === undefined || !project.files.isFile(manifest)) return;
  const [here, there] = [node, project.documents.get(manifest)?.data].map((data) => stringAt(data, 'version'));
  if (here === undefined || there === undefined || here === there) return;
  // Claude Code goes by plugin.json, so a marketplace that lags behind misleads only BMAD's installer.
  const isHarmless = module.manifest === undefined && here.localeCompare(there, 'en', { numeric: true }) < 0;
  yield {
    file,
    span: nodeAt(node, 'version'),
    message: `The version is ${here} here, and ${there} in ${manifest}.`,
    hint: basis ? undefined : 'Claude Code goes by plugin.json. Give both the same version.',
    subject: `${stringAt(node, 'name')} ${name}`,
    basis: basis ?? (isHarmless ? 'behind' : undefined),
  };
}
