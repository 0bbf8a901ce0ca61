import { editingOf, MODULE_FILE, type Module, manifestCopiesOf } from '../../formats/index.js';
import { componentTargets } from '../../project/index.js';
import { cellOf, type Document, nodeAt, type Span } from '../../syntax/index.js';
import { baseName, folderOf, joinPath, UserError } from '../../util/index.js';
import { applyUpdates } from '../editing/checked.js';
import type { SearchContext } from '../operation.js';
import { followAliases, mustNotChange } from './follow-paths.js';
import { commandMoves } from './installed.js';
import type { Move } from './moves.js';
import { renamePlugin } from './plugins.js';
import { followMoves, startMoves, stringSpan } from './relocate.js';
import { canReferTo, type Followed, type Rewrite } from './rewrite.js';
import { wordSpans } from './search.js';
import { unitOf } from './unit.js';

/** Changes the code by which paths and commands know a module, and its folder if that is named after it. */
export function renameModule(context: SearchContext, module: Module, code: string): Followed {
  const { project } = context.draft;
  const { name, root } = module;
  const { isFixedCode, membership } = editingOf(module);
  if (module.installed || isFixedCode(name)) {
    throw new UserError(
      `The module ${name} cannot be renamed: ${module.installed ? 'an installer' : 'its runner'} depends on that name.`,
      'To change the name that people see, `set` its `name`.',
    );
  }
  const holder = project.modules.find((other) => other !== module && other.name.toLowerCase() === code.toLowerCase());
  if (holder) throw new UserError(`The name ${code} is taken by the module in ${holder.root}.`, 'Choose another name.');
  const rewrite = findModuleEdits(context, module, code);
  const followed = rewrite.finish(module.files);
  applyUpdates(context.draft, (open) => membership?.recoded(project, module, code, rewrite.moves.after(root), open));
  return { ...followed, reworded: [...followed.reworded, [name, code]] };
}

export function findModuleEdits(context: SearchContext, module: Module, code: string): Rewrite {
  const { project } = context.draft;
  const { name, root } = module;
  const manifests = manifestCopiesOf(project, module);
  const { beforeCode, codeFolders } = editingOf(module);
  const folder = baseName(root);
  const moves: Move[] = codeFolders(name).includes(folder)
    ? [[root, joinPath(folderOf(root), folder.slice(0, -name.length) + code)]]
    : [];
  const commands = (['agent', 'workflow'] as const)
    .flatMap((kind) => componentTargets(module, kind))
    .flatMap((target) => unitOf(project, target) ?? [])
    .flatMap((unit) => commandMoves(project, unit, { name: unit.name, code }));
  const rewrite = startMoves(context, moves, [name, ...commands.map(([command]) => command)]);
  const readers = rewrite.documents.filter(({ path }) => canReferTo(project, path, module));
  for (const document of readers) {
    const { path, text } = document;
    if (mustNotChange(project, path, project.moduleOf(path) !== undefined)) continue;
    const inPaths = wordSpans(text, name).filter(({ start }) =>
      beforeCode.test(text.slice(Math.max(0, start - 20), start)),
    );
    const inFields = codeFields(document, manifests.includes(path)).filter((span) => document.slice(span) === name);
    for (const span of [...inPaths, ...inFields]) rewrite.replace(document, span, code);
  }
  const namesakes = manifests.length > 0 ? module.plugins?.filter(({ names }) => names.includes(name)) : [];
  for (const plugin of namesakes ?? []) renamePlugin(rewrite, plugin, name, code);
  followMoves(rewrite);
  followAliases(rewrite, commands, module);
  for (const document of readers) for (const span of wordSpans(document.text, name)) rewrite.list(document, span);
  return rewrite;
}

function codeFields(document: Document, isManifest: boolean): Span[] {
  if (document.language === 'csv')
    return document.csv().rows.flatMap((row) => cellOf(document.csv(), row, 'module') ?? []);
  const { data } = document;
  const dependencies = nodeAt(data, 'dependencies');
  return [
    nodeAt(data, 'agent', 'metadata', 'module'),
    isManifest ? (nodeAt(data, 'code') ?? nodeAt(data, 'bmod', 'code') ?? nodeAt(data, 'name')) : undefined,
    ...(baseName(document.path) === MODULE_FILE && dependencies?.type === 'list' ? dependencies.items : []).map(
      (item) => nodeAt(item, 'name') ?? item,
    ),
  ].flatMap(stringSpan);
}
