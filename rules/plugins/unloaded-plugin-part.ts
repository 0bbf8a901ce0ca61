import {
  isReadme,
  loadedPrompts,
  loadedSkills,
  type Plugin,
  pluginsAt,
  promptPlacesOf,
  skillPlacesOf,
} from '../../src/formats/index.js';
import { defineModuleRule, type ModuleScope, type Problem, type Rule } from '../../src/lint/index.js';
import { baseName, folderOf, groupBy, isWithin, joinPath, relativePath } from '../../src/util/index.js';
import { skillFile } from '../examples.js';
import { pluginManifest } from './examples.js';

export const unloadedPluginPart: Rule = defineModuleRule({
  id: 'PLG-003',
  name: 'unloaded-plugin-part',
  kind: 'validation',
  severity: 'warning',
  summary: 'A plugin has a skill, a command or an agent that Claude Code does not load.',
  explanation:
    'Claude Code loads the skills directly in `skills/`, and those in or at a path under the key `skills`. It looks ' +
    'no deeper, and never in `.claude-plugin/`. A list under `commands` or `agents` takes the place of that folder. ' +
    'It is a warning for a folder in `.claude-plugin/`, and if the plugin loads no skill at all. ' +
    'For a BMAD module, INS-002 says what its installer leaves out.',
  examples: {
    shared: {
      'skills/rail/plan/SKILL.md': skillFile('plan', 'Ask where to.'),
      'skills/rail/book/SKILL.md': skillFile('book', 'Ask for the dates.'),
    },
    failing: pluginManifest({ skills: ['./skills/rail/plan'] }),
    passing: pluginManifest({ skills: ['./skills/rail'] }),
  },
  subjects: ({ module }) => [...groupBy(module.plugins ?? [], ({ root }) => root).values()],
  *check(sharing, scope) {
    if (scope.module.manifest === undefined) yield* unloadedSkills(sharing, scope);
    yield* unloadedPrompts(sharing, scope);
  },
});

/** @param sharing The plugins of one folder. */
function* unloadedSkills(sharing: readonly Plugin[], { project, module }: ModuleScope): Iterable<Problem> {
  const { plugins = [] } = module;
  const own = module.skills.filter(({ folder }) => pluginsAt(plugins, folder)[0] === sharing[0]);
  const loaded = new Set(own[0] && plugins.flatMap((plugin) => loadedSkills(project, plugin)));
  const places = sharing.flatMap((plugin) => skillPlacesOf(project, plugin));
  // MOD-106 reports an entry that leads nowhere, which is most likely the one for the skill that is not loaded.
  if (places.some((place) => baseName(place) !== 'skills' && !project.files.exists(place))) return;
  const root = sharing[0]?.root ?? '';
  const loadsNone = sharing.every((plugin) => loadedSkills(project, plugin).length === 0);
  for (const { name, folder, file } of own) {
    // A plugin whose own folder is a skill needs no list.
    if (loaded.has(folder) || folder === root) continue;
    const hasListedPeer = places.some((place) => loaded.has(place) && folderOf(place) === folderOf(folder));
    if (!hasListedPeer && !isWithin(folder, joinPath(root, 'skills'))) continue;
    yield {
      file,
      message: `Claude Code does not load the skill ${name} with its plugin.`,
      hint: `List ./${relativePath(root, folder)} under skills in ${sharing[0]?.declaredIn.at(-1)?.file}.`,
      basis: hasListedPeer ? 'peers-listed' : loadsNone ? 'none-loaded' : 'too-deep',
    };
    // One entry in the list would mend them all.
    if (loadsNone) return;
  }
}

function* unloadedPrompts(sharing: readonly Plugin[], { project, module }: ModuleScope): Iterable<Problem> {
  const { files } = project;
  const root = sharing[0]?.root ?? '';
  // The first module in a plugin's folder reports for it.
  if (project.modules.find(({ plugins }) => plugins?.some((plugin) => plugin.root === root)) !== module) return;
  const places = sharing.flatMap((plugin) => [
    ...skillPlacesOf(project, plugin),
    ...promptPlacesOf(project, plugin, 'commands'),
    ...promptPlacesOf(project, plugin, 'agents'),
  ]);
  for (const key of ['skills', 'commands', 'agents']) {
    const folder = joinPath(root, `.claude-plugin/${key}`);
    const file = files.below(folder).find((path) => path.endsWith('.md'));
    if (file === undefined || places.some((place) => isWithin(place, folder))) continue;
    const hint = `Move the folder to ${joinPath(root, key)}.`;
    yield { file, message: `Claude Code does not look for ${key} in .claude-plugin/.`, hint, basis: 'misplaced' };
  }
  for (const key of ['commands', 'agents'] as const) {
    const loaded = sharing.flatMap((plugin) => loadedPrompts(project, plugin, key));
    const folder = joinPath(root, key);
    const listed = places.filter((place) => folderOf(place) === folder);
    if (listed.length === 0 || !listed.every((place) => files.exists(place))) continue;
    for (const file of files.children(folder)) {
      if (!file.endsWith('.md') || isReadme(file) || loaded.includes(file)) continue;
      const message = `The plugin lists its ${key} and leaves this one out, so Claude Code does not load it.`;
      yield { file, message, hint: `List ./${relativePath(root, file)} under ${key}.`, basis: 'peers-listed' };
    }
  }
}
