// A plugin's name is a part of what its skills are called, as in `/tea:brew`. So it matters which plugin holds a skill.
import { declarationsIn, isPluginFile, type Plugin, pluginsIn } from '../../formats/index.js';
import type { Project } from '../../project/index.js';
import { contentSpan, lineAround, lineStart, nodeAt, stringAt } from '../../syntax/index.js';
import { baseName, folderOf, isWithin } from '../../util/index.js';
import { followAnchors, mustNotChange } from './follow-paths.js';
import { bareName, calledName, type Move } from './moves.js';
import type { Rewrite } from './rewrite.js';
import { escaped, inAnyCase, isDistinctive, wordSpans } from './search.js';
import type { Unit } from './unit.js';

/** The innermost plugin whose folder holds the path. */
export function pluginAt(project: Project, path: string): Plugin | undefined {
  const holders = pluginsIn(project).filter(({ root }) => isWithin(path, root));
  return holders.sort((a, b) => b.root.length - a.root.length)[0];
}

/**
 * Rewrites `old:name` for a unit that goes to another plugin. Its other mentions are listed, since a page may have it
 * under the old plugin, and whoever calls it now needs the new one.
 */
export function followIntoPlugin(rewrite: Rewrite, { name, parts: [place] }: Unit): void {
  const { project, moves } = rewrite;
  const [from, to] = [pluginAt(project, place), pluginAt(project, moves.after(place))];
  if (!from || from.root === to?.root) return;
  for (const document of rewrite.documents) {
    const { text, path } = document;
    const module = project.moduleOf(path);
    const isNeighbour = to && isWithin(moves.after(path), to.root) && module?.componentFolderOf(path) !== undefined;
    for (const { index: start } of text.matchAll(inAnyCase(name))) {
      const namesOld = from.names.some((each) => wordSpans(text, each, lineAround(text, start)).length > 0);
      const owner = from.names.find((each) => wordSpans(text, each, { start: start - each.length - 1, end: start })[0]);
      const isQualified = owner !== undefined && text[start - 1] === ':';
      if (isQualified && to?.names[0] && !mustNotChange(project, path, module !== undefined))
        rewrite.replace(document, { start: start - owner.length - 1, end: start - 1 }, to.names[0]);
      else if (isPluginFile(path)) rewrite.list(document, { start, end: start + name.length });
      // An empty span, so that the line is listed even if its link is rewritten.
      else if (!isNeighbour || namesOld)
        rewrite.list(document, { start: lineStart(text, start), end: lineStart(text, start) });
    }
  }
  followAnchors(rewrite, [`${from.names[0]}:${name}`, `${to?.names[0]}:${name}`]);
}

/** A plugin that is named after its folder is renamed with it. */
export function followPluginName(rewrite: Rewrite, move: Move): void {
  const { project } = rewrite;
  const [from, to] = move.map(baseName) as [string, string];
  const plugin = pluginsIn(project).find(({ root, names }) => root === move[0] && names.includes(from));
  if (plugin) renamePlugin(rewrite, plugin, from, to);
}

/** Changes a plugin's name in its declarations, in `old@list` and in `old:name`. */
export function renamePlugin(rewrite: Rewrite, plugin: Plugin, from: string, to: string): void {
  const { project } = rewrite;
  const ends = new Set(
    project.files.below(plugin.root).flatMap((file) => file.split('/').map((part) => `:${bareName(part)}`)),
  );
  for (const { file, index } of plugin.declaredIn) {
    const document = rewrite.open(file);
    if (!document) continue;
    const node = nodeAt(declarationsIn(document)[index]?.node, 'name');
    if (node?.type === 'scalar' && node.value === from) rewrite.replace(document, contentSpan(node), to);
    ends.add(`@${stringAt(document.data, 'name')}`);
  }
  for (const document of rewrite.documents) {
    if (mustNotChange(project, document.path, project.moduleOf(document.path) !== undefined)) continue;
    for (const span of wordSpans(document.text, from)) {
      const end = /^[:@][\w-]+/.exec(document.text.slice(span.end, span.end + 100))?.[0] ?? '';
      if (ends.has(end)) rewrite.replace(document, span, to);
    }
  }
  followAnchors(rewrite, [from, to]);
}

/** A host calls a command or a subagent by its file's name. `/name` and `plugin:name` are rewritten, and the rest listed. */
export function followCommandName(rewrite: Rewrite, move: Move): void {
  const { project } = rewrite;
  const [file] = move;
  const [from, to] = move.map(calledName) as [string, string];
  const kind = baseName(folderOf(file));
  const plugin = pluginsIn(project).find(({ root }) => root === folderOf(folderOf(file)));
  const isLoaded = plugin !== undefined || baseName(folderOf(folderOf(file))) === '.claude';
  if (!isLoaded || !['commands', 'agents'].includes(kind) || !file.endsWith('.md') || from === to) return;
  const isShared =
    project.files.named(baseName(file)).length > 1 ||
    project.modules.some(({ skills }) => skills.some(({ name }) => name === from));
  const starts = [
    ...(plugin?.names.map((name) => `${escaped(name)}:`) ?? []),
    ...(kind === 'commands' && !isShared && isDistinctive(from) ? ['/'] : []),
  ];
  const lead = new RegExp(`(?:^|[\\s\`*"'(])/?(?:${starts.join('|') || '(?!)'})$`);
  for (const document of rewrite.documents) {
    const { text, path } = document;
    const isOpen =
      document.language === 'markdown' && !mustNotChange(project, path, project.moduleOf(path) !== undefined);
    for (const span of wordSpans(text, from).filter(({ end }) => !/^\.\w/.test(text.slice(end, end + 2)))) {
      const isCall = lead.test(text.slice(lineStart(text, span.start), span.start)) && text[span.end] !== '/';
      if (isCall && isOpen) rewrite.replace(document, span, to);
      else rewrite.list(document, span);
    }
  }
  followAnchors(rewrite, [from, to]);
}
