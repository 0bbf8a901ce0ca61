import { isPluginFile, namesProvidedBy, pluginsIn } from '../../src/formats/index.js';
import { defineChangeRule, type Problem, type Rule, ranInstaller } from '../../src/lint/index.js';
import type { Project, ProjectChange } from '../../src/project/index.js';
import { type Document, lineAround, spanAt } from '../../src/syntax/index.js';
import { baseName, folderOf, unique } from '../../src/util/index.js';
import { lines, skillFile } from '../examples.js';
import { documentsOf } from '../subjects.js';
import { instructedFolder, instructionFiles } from './instructions.js';
import { unknownCalls } from './unknown-skill-in-instructions.js';

const COMMAND = /(?:^|\/)\.[\w-]+\/commands?\/(.+)\.(?:md|toml)$/;
/** A word, or several joined by colons, that is no part of a path. */
const NAME = /(?<![\w/.:@-])(\/?)([\w-]+(?::[\w-]+)*)(?![\w/-]|[.:]\w)/g;

const plugin = (name: string) => ({ '.claude-plugin/plugin.json': lines(JSON.stringify({ name })) });

export const strandedName: Rule = defineChangeRule({
  id: 'APP-007',
  name: 'stranded-name',
  kind: 'validation',
  severity: 'error',
  summary: 'A change takes away the name of a skill, a slash command or a plugin that instructions still use.',
  explanation:
    'The name worked before the change, and the line that uses it has stayed as it was. The rule reads the ' +
    'project’s instructions for agents and its slash commands. After a plugin is renamed, it also reads every ' +
    'prompt for the old `plugin:` prefix. It is a warning in a code fence, or when an upgrade took the name away.',
  examples: {
    shared: { 'skills/plan/SKILL.md': skillFile('plan', 'Ask where to.'), 'AGENTS.md': lines('Start with trip:plan.') },
    base: plugin('trip'),
    failing: plugin('journey'),
    passing: plugin('trip'),
  },
  *check(change, config) {
    const { project, base, changed } = change;
    const mayLoseName = (path: string): boolean =>
      isPluginFile(path) || (/\.(?:md|toml)$/.test(path) && !project.files.isFile(path));
    if (!changed.some(mayLoseName)) return;
    const kept = namesIn(project);
    const gone = new Set([...namesIn(base)].filter((name) => !kept.has(name)));
    if (gone.size === 0) return;
    for (const module of project.modules) {
      const scope = { project, module, config };
      for (const root of instructedFolder(scope)) {
        for (const document of documentsOf(scope, instructionFiles(project, root))) {
          const uses = [...usesIn(document, change, (name) => gone.has(name))];
          // APP-006 reports these in any state.
          const known = uses[0]
            ? unknownCalls(document, scope).filter(({ basis = 'in-plugin' }) => basis === 'in-plugin')
            : [];
          yield* uses.filter(({ span }) => !known.some((other) => other.span?.end === span?.end));
        }
      }
    }
    // Within a module, a name with a prefix that still exists is a reference like any other.
    const prefixes = new Set(pluginsIn(project).flatMap(({ names }) => names));
    const lost = pluginsIn(base).flatMap(({ names }) => names.filter((name) => !prefixes.has(name)));
    const hasLostPrefix = (name: string): boolean => gone.has(name) && lost.some((old) => name.startsWith(`${old}:`));
    for (const module of lost.length > 0 ? project.modules : []) {
      const prompts = module.sources.filter((file) => module.roleOf(file) === 'prompt');
      for (const document of documentsOf({ project }, prompts)) yield* usesIn(document, change, hasLostPrefix);
    }
  },
});

/** Everything that a user or an agent can start by name. */
function namesIn(project: Project): Set<string> {
  const { files } = project;
  const commands = files.paths.flatMap((path) => COMMAND.exec(path)?.[1]?.replaceAll('/', ':') ?? []);
  const inPlugins = pluginsIn(project).flatMap((each) =>
    [...namesProvidedBy(project, each)].flatMap((name) => [name, ...each.names.map((prefix) => `${prefix}:${name}`)]),
  );
  return new Set([...unique(files.named('SKILL.md').map(folderOf)).map(baseName), ...commands, ...inPlugins]);
}

function* usesIn(document: Document, change: ProjectChange, isGone: (name: string) => boolean): Iterable<Problem> {
  const { text, path: file } = document;
  const before = change.base.files.isFile(file) ? (change.base.documents.get(file)?.text ?? '') : '';
  for (const { 0: written, 1: slash, 2: name = '', index: start } of text.matchAll(NAME)) {
    if (!isGone(name)) continue;
    const end = start + written.length;
    const isCode = text[start - 1] === '`' && text[end] === '`' && name.includes('-');
    if (!(slash || name.includes(':') || isCode) || !before.includes(document.slice(lineAround(text, start)))) continue;
    const isInFence = spanAt(document.outline().fences, start) !== undefined;
    yield {
      file,
      span: { start, end },
      message: `This change takes away ${written}, which is still used here.`,
      hint: 'Use its new name, or delete the instruction.',
      cause: name,
      basis: ranInstaller(change, file) ? 'upgrade' : isInFence ? 'in-fence' : slash || !isCode ? undefined : 'mention',
    };
  }
}
