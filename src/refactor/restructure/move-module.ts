import { isBinding } from '../../facts/index.js';
import {
  declarationsIn,
  editingOf,
  MARKETPLACE,
  type Module,
  PLUGIN_MANIFEST,
  pathsDeclaredIn,
} from '../../formats/index.js';
import { graphOf, type Project, targetOf } from '../../project/index.js';
import { contentSpan, nodeAt } from '../../syntax/index.js';
import { baseName, folderOf, isWithin, joinPath, relativePath, UserError, unique } from '../../util/index.js';
import { refuseUnfitFolders } from '../names.js';
import type { Outcome, SearchContext } from '../operation.js';
import { projectPath } from '../project-path.js';
import type { Move } from './moves.js';
import { followMoves, startMoves, stringSpan } from './relocate.js';
import type { Rewrite } from './rewrite.js';
import { wordSpans } from './search.js';

/** What Claude Code loads from a plugin's folder without being told to. */
const PLUGIN_PARTS = [PLUGIN_MANIFEST, 'skills', 'commands', 'agents', 'hooks', '.mcp.json', '.lsp.json'];

/** As with `mv`, a module goes into a folder that exists or ends in a slash, and otherwise takes that path. */
export function moveModule(context: SearchContext, module: Module, to: string): Outcome {
  const { project } = context.draft;
  const { files } = project;
  if (editingOf(module).membership && module.outsidePaths.length > 0)
    throw new UserError(
      `The skills of ${module.name} lie beside its record, and each names the source that updates come from.`,
      `Move ${folderOf(module.root) || 'them all'} with \`git mv\`, and change source and update_source in each bmod.toml.`,
    );
  // A plugin's skills are found only where they lie, so the whole plugin moves.
  const isPlugin = module.manifest === undefined && files.isFile(joinPath(folderOf(module.root), PLUGIN_MANIFEST));
  const root = isPlugin ? folderOf(module.root) : module.root;
  const folder = projectPath(to);
  refuseUnfitFolders(project, folder);
  const goesInside =
    root !== '' && folder !== '' && folder !== folderOf(root) && (files.isFolder(folder) || to.endsWith('/'));
  const home = goesInside ? joinPath(folder, baseName(root)) : folder;
  // A folder that stays, such as the repository's root, gives or takes the module's parts one by one.
  const isWhole = root !== '' && home !== '' && !files.exists(home) && !isWithin(home, root);
  const parts = isWhole ? [root] : partsOf(project, module, root).filter((part) => !isWithin(home, part));
  const moves = parts.map((part): Move => [part, joinPath(home, relativePath(root, part))]);
  const rewrite = startMoves(context, moves, root === '' ? [] : [baseName(root)]);
  if (!isWhole && parts.includes(joinPath(root, PLUGIN_MANIFEST))) followPlugin(rewrite, root, home);
  followMoves(rewrite);
  for (const from of root === '' ? parts : [root]) listFolderName(rewrite, from);
  const stay = root === '' ? files.children('').filter((part) => !parts.includes(part) && !part.startsWith('.')) : [];
  return {
    ...rewrite.finish(module.files),
    description: `moved to ${home || 'the root'}`,
    notes: stay.length > 0 ? [`These belong to the repository, and stay: ${stay.join(', ')}.`] : [],
  };
}

/** Of a repository's root, a module owns all that holds a prompt or a definition, and what those refer to. */
function partsOf(project: Project, module: Module, root: string): string[] {
  const { files } = project;
  const { sources } = module;
  const ofPlugin = files.isFile(joinPath(root, PLUGIN_MANIFEST))
    ? PLUGIN_PARTS.map((part) => joinPath(root, part)).filter((part) => files.exists(part))
    : [];
  const isSplit = (part: string): boolean => ofPlugin.some((each) => folderOf(each) === part);
  if (root !== '') return unique([...files.children(root).filter((part) => !isSplit(part)), ...ofPlugin]);
  const prompts = sources.filter((file) => module.roleOf(file) === 'prompt');
  const used = prompts.flatMap((file) =>
    graphOf(project)
      .from(file)
      .filter(isBinding)
      .flatMap((each) => targetOf(each) ?? []),
  );
  const tops = [...sources, ...used]
    .filter((path) => path.includes('/') || prompts.includes(path))
    .map((path) => path.replace(/\/.*/, ''));
  return unique([...tops.filter((part) => !part.startsWith('.') && project.moduleOf(part) === module), ...ofPlugin]);
}

/** The paths that a plugin declares start at its folder, so only the list's `source` changes. */
function followPlugin(rewrite: Rewrite, root: string, home: string): void {
  for (const document of [MARKETPLACE, joinPath(root, PLUGIN_MANIFEST)].flatMap((file) => rewrite.open(file) ?? [])) {
    for (const plugin of declarationsIn(document).filter((each) => each.root === root)) {
      for (const span of stringSpan(nodeAt(plugin.node, 'source'))) rewrite.replace(document, span, `./${home}`);
      for (const { node, written } of pathsDeclaredIn(plugin)) {
        rewrite.keep(document, contentSpan(node));
        // A page may quote the list.
        for (const page of rewrite.documents)
          for (const span of wordSpans(page.text, `"${written}"`)) rewrite.keep(page, span);
      }
    }
  }
}

/** Commands and settings name the folder in ways that no search for paths can tell from an ordinary word. */
function listFolderName(rewrite: Rewrite, folder: string): void {
  for (const document of rewrite.documents.filter(({ path }) => !rewrite.moves.isMoved(path))) {
    const { text } = document;
    for (const span of wordSpans(text, folder)) {
      const startsPath = /(?:^|[^\w/}.-]|(?<![\w.])\.\/)$/.test(text.slice(Math.max(0, span.start - 3), span.start));
      if (startsPath && /^(?:\/|["'](?!:))/.test(text.slice(span.end, span.end + 2))) rewrite.list(document, span);
    }
  }
}
