import {
  type DataNode,
  type Document,
  type Documents,
  entryOf,
  lineAround,
  type MapNode,
  nodeAt,
  spliceBytes,
} from '../../../syntax/index.js';
import type { FileIndex } from '../../../tree/index.js';
import { UserError } from '../../../util/index.js';

/** The repository that `init` is setting up. */
export interface Repository {
  readonly files: FileIndex;
  readonly documents: Documents;
  /** The data of `package.json`. */
  readonly manifest: DataNode | undefined;
  readonly isIgnored: (path: string) => boolean;
}

interface Write {
  /** A hook in git's own folder is only ever created. */
  readonly kind: 'write' | 'create-hook';
  readonly file: string;
  readonly content: Uint8Array;
  readonly isExecutable?: boolean;
  readonly what: string;
}

/** One thing that `init` does, or leaves to the user. */
export type InitAction = Write | { readonly kind: 'advise'; readonly what: string };

export const DEPENDENCY_GROUPS = ['devDependencies', 'dependencies'];

export function dependsOn({ manifest }: Repository, name: string): boolean {
  return DEPENDENCY_GROUPS.some((group) => nodeAt(manifest, group, name));
}

/** Undefined when the file is absent. One that is there but broken stops the run before anything is written. */
export function existing(
  { files, documents }: Pick<Repository, 'files' | 'documents'>,
  file: string,
): Document | undefined {
  if (!files.isFile(file)) return undefined;
  const document = documents.get(file);
  const cause = document ? document.parsed().error?.message : documents.unreadable(file)?.cause;
  if (cause) throw new UserError(`Cannot read ${file}: ${cause}.`, 'Nothing was changed. Mend it and run init again.');
  return document;
}

/** The file with one more entry at the end of a JSON or YAML map, laid out like the others. */
export function withEntry(document: Document, map: MapNode, key: string, value: unknown): Uint8Array {
  const { text, bytes } = document;
  const entry = `${JSON.stringify(key)}: ${JSON.stringify(value)}`;
  const insert = (at: number, added: string): Uint8Array => spliceBytes(bytes, [{ start: at, end: at, text: added }]);
  const last = map.entries.at(-1);
  if (!last) return insert(map.start + 1, entry);
  const line = lineAround(text, last.keySpan.start);
  const lead = text.slice(line.start, last.keySpan.start);
  const separator = /^\s*["']?$/.test(lead) ? `\n${/^\s*/.exec(lead)?.[0]}` : ' ';
  if (map.flow) return insert(last.value.end, `,${separator}${entry}`);
  return insert(lineAround(text, last.value.end - 1).end, `${separator}${entry}`);
}

export function mapAt(node: DataNode | undefined, key: string): MapNode | undefined {
  const value = entryOf(node, key)?.value;
  return value?.type === 'map' ? value : undefined;
}
