import increment from 'semver/functions/inc.js';
import type { AuditRecord, Bump } from '../../checkpoints/index.js';
import type { DataPlace } from '../../formats/index.js';
import { isSamePlace } from '../../refactor/index.js';
import { contentSpan, Documents, nodeAt, type Span, spliceBytes } from '../../syntax/index.js';

/** Groups the modules that keep their version in one place, as those of one plugin or package do. It rises once. */
export function sharingVersions<Item>(
  items: readonly Item[],
  placesOf: (item: Item) => readonly DataPlace[],
): Item[][] {
  const overlap = (a: Item, b: Item): boolean =>
    placesOf(a).some((one) => placesOf(b).some((other) => isSamePlace(one, other)));
  return items.reduce<Item[][]>((groups, item) => {
    const joined = groups.filter((group) => group.some((other) => overlap(item, other)));
    return [...groups.filter((group) => !joined.includes(group)), [...joined.flat(), item]];
  }, []);
}

/** Undefined for a version that is not semantic, which is left alone. */
export function nextVersion(version: string, bump: Bump): string | undefined {
  const next = bump === 'none' ? null : increment(version, bump);
  return next === null ? undefined : `${version.startsWith('v') ? 'v' : ''}${next}`;
}

/** The version at a place in YAML or JSON, as it is written and without quotes. */
export function versionIn(
  bytes: Uint8Array | undefined,
  { file, path }: DataPlace,
): (Span & { readonly text: string }) | undefined {
  const document = bytes && new Documents({ paths: [file], read: () => bytes }).get(file);
  const node = document?.isSound ? nodeAt(document.data, ...path) : undefined;
  if (!document || node?.type !== 'scalar') return undefined;
  const span = contentSpan(node);
  return { ...span, text: document.slice(span) };
}

/** Writes a version at a place, with a leading `v` only if that place had one. */
export function withVersion(bytes: Uint8Array, place: DataPlace, version: string): Uint8Array {
  const written = versionIn(bytes, place);
  if (!written) return bytes;
  return spliceBytes(bytes, [
    { ...written, text: (written.text.startsWith('v') ? 'v' : '') + version.replace(/^v/, '') },
  ]);
}

/** The places in a file that a transaction bumped, each with the version that it wrote. */
export function bumpsIn({ modules }: AuditRecord, file: string): (DataPlace & { readonly to: string })[] {
  return modules
    .flatMap(({ bump }) =>
      bump ? (bump.places ?? [{ file: bump.file, path: ['version'] }]).map((place) => ({ ...place, to: bump.to })) : [],
    )
    .filter((place) => place.file === file);
}
