// References in the lists that register a module's components. A scan of the text would not recognise them as paths.
import {
  basesOf,
  declarationsIn,
  folderDeclaredBy,
  formatOf,
  isMarketplace,
  lookUp,
  pathsDeclaredIn,
  sourceBaseOf,
} from '../formats/index.js';
import { contentSpan, type DataNode, nodeAt } from '../syntax/index.js';
import { joinPath } from '../util/index.js';
import type { Project } from './project.js';
import type { Origin, PathReference } from './reference.js';
import type { Source } from './source.js';

/** The paths in a `marketplace.json` or a `plugin.json`. */
export function pluginReferences(project: Project, file: string): PathReference[] {
  const document = project.documents.get(file);
  if (!document) return [];
  const from = (folder: string, node: DataNode | undefined, field: string): PathReference[] =>
    listed(project, file, node, field, { base: 'project', prefix: '', folder });
  const isFound = ({ resolution }: PathReference): boolean => resolution.status === 'found';
  return declarationsIn(document)
    .flatMap((plugin) => {
      const { node: entry, root } = plugin;
      // PLG-001 judges a source that is missing, since BMAD's installer does not read it.
      const hasSource = isMarketplace(file) && root !== folderDeclaredBy(file);
      const source = hasSource ? from(sourceBaseOf(document, entry), nodeAt(entry, 'source'), 'source') : [];
      const paths = pathsDeclaredIn(plugin).flatMap(({ node, key }) => {
        const attempts = basesOf(plugin).flatMap((folder) => from(folder, node, key));
        return attempts.find(isFound) ?? attempts[0] ?? [];
      });
      return [...source.filter(isFound), ...paths];
    })
    .sort((a, b) => a.start - b.start);
}

export function listedReferences({ project, module, document }: Source): PathReference[] {
  const origin: Origin = { base: 'module', prefix: '', folder: module.root };
  const entries = formatOf(module).references.listedPaths(module, document);
  return entries.flatMap(({ node, field }) => listed(project, document.path, node, field, origin));
}

function listed(
  project: Project,
  file: string,
  node: DataNode | undefined,
  field: string,
  origin: Origin,
): PathReference[] {
  if (node?.type !== 'scalar' || typeof node.value !== 'string') return [];
  const text = node.value;
  const resolution = lookUp(project, joinPath(origin.folder, text.normalize('NFC')));
  return [
    {
      notation: 'path',
      file,
      ...contentSpan(node),
      text,
      field,
      kind: 'use',
      evidence: ['program'],
      excuses: [],
      origin,
      resolution,
    },
  ];
}
