// The two files that declare a plugin to Claude Code, and the paths in them.
import {
  type DataNode,
  type Document,
  entriesAt,
  itemsAt,
  type KeyPath,
  nodeAt,
  type ScalarNode,
  stringAt,
} from '../../syntax/index.js';
import { folderOf, joinPath, unique } from '../../util/index.js';

export const MARKETPLACE = '.claude-plugin/marketplace.json';
export const PLUGIN_MANIFEST = '.claude-plugin/plugin.json';

/** The keys whose values are paths from the plugin's folder. */
export const PATH_KEYS = ['skills', 'commands', 'agents', 'hooks', 'mcpServers', 'lspServers', 'outputStyles'] as const;
export type PathKey = (typeof PATH_KEYS)[number];

/** The whole of a `plugin.json`, or one entry of a `marketplace.json`. Both take the same keys. */
export interface Declaration {
  readonly file: string;
  readonly keyPath: KeyPath;
  readonly node: DataNode;
  /** The plugin's folder. Absent if the plugin is fetched from elsewhere. */
  readonly root: string | undefined;
}

export interface DeclaredPath {
  readonly key: PathKey;
  readonly node: ScalarNode;
  readonly written: string;
}

export const isMarketplace = (file: string): boolean => `/${file}`.endsWith(`/${MARKETPLACE}`);
export const isPluginFile = (file: string): boolean =>
  isMarketplace(file) || `/${file}`.endsWith(`/${PLUGIN_MANIFEST}`);

/** The folder that holds the file's `.claude-plugin/`. */
export const folderDeclaredBy = (file: string): string => folderOf(folderOf(file));

export function declarationsIn(document: Document | undefined): Declaration[] {
  if (!document?.data) return [];
  const { path: file, data } = document;
  if (!isMarketplace(file)) return [{ file, keyPath: [], node: data, root: folderDeclaredBy(file) }];
  return itemsAt(data, 'plugins').map((node, index) => ({
    file,
    keyPath: ['plugins', index],
    node,
    root: nodeAt(node, 'source')?.type === 'map' ? undefined : joinPath(sourceBaseOf(document, node), sourceOf(node)),
  }));
}

const sourceOf = (entry: DataNode): string => (stringAt(entry, 'source') ?? '').normalize('NFC');

/** Whether an entry's `source` is a bare name, which is looked for under the list's `metadata.pluginRoot`. */
export function usesPluginRoot({ data }: Document, entry: DataNode): boolean {
  return stringAt(data, 'metadata', 'pluginRoot') !== undefined && /^[^./][^/]*$/.test(sourceOf(entry));
}

/** The folder at which an entry's `source` starts. */
export function sourceBaseOf(list: Document, entry: DataNode): string {
  const pluginRoot = usesPluginRoot(list, entry) ? stringAt(list.data, 'metadata', 'pluginRoot') : undefined;
  return joinPath(folderDeclaredBy(list.path), pluginRoot ?? '');
}

/** Each key takes one path or a list. `commands` may also be a map of names, each with a `source`. */
export function pathsDeclaredIn({ node: plugin }: Declaration, keys: readonly PathKey[] = PATH_KEYS): DeclaredPath[] {
  return keys.flatMap((key) => {
    const named = key === 'commands' ? entriesAt(plugin, key).map(({ value }) => nodeAt(value, 'source')) : [];
    return [nodeAt(plugin, key), ...itemsAt(plugin, key), ...named].flatMap((node) =>
      node?.type === 'scalar' && typeof node.value === 'string' && !node.value.includes('://')
        ? [{ key, node, written: node.value.normalize('NFC') }]
        : [],
    );
  });
}

/** Where a listed path may start. Claude Code starts at the plugin's folder, and BMAD's installer at the list's. */
export function basesOf({ file, root }: Declaration): string[] {
  return root === undefined ? [] : unique([root, folderDeclaredBy(file)]);
}
