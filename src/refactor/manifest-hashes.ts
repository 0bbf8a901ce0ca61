import { applicationAround, fileListsOf } from '../formats/index.js';
import { cellOf, contentSpan, type Document, itemsAt, nodeAt, type Span, stringAt } from '../syntax/index.js';
import { entryOf } from '../tree/index.js';
import { groupBy, sha256, unique } from '../util/index.js';
import type { Draft } from './draft.js';

/** v4 keeps only this many digits. */
const SHORT_HASH = 16;

interface ListedHash extends Span {
  readonly path: string;
}

/**
 * Gives each changed file its new hash in an install's manifest. A row is matched by its old hash and the end of its
 * path, because a skill's rows have the path from before the installer moved it. A stale hash is left stale.
 */
export function updateManifestHashes(draft: Draft): void {
  const manifests = unique(draft.base.modules.flatMap(fileListsOf)).flatMap((path) => draft.readable(path) ?? []);
  if (manifests.length === 0) return;
  const oldPaths = new Map([...draft.renames()].map(([from, to]) => [to, from]));
  const rehashed = draft.changes().flatMap(({ path, after, afterKind }) => {
    const oldPath = oldPaths.get(path) ?? path;
    if (!after || afterKind || !draft.base.files.isFile(oldPath)) return [];
    return [{ paths: [path, oldPath], from: sha256(entryOf(draft.base.tree, oldPath).bytes), to: sha256(after) }];
  });
  const byOldHash = groupBy(rehashed, ({ from }) => from.slice(0, SHORT_HASH));
  for (const manifest of manifests) {
    const application = applicationAround(draft.base, manifest.path);
    const edits = hashesIn(manifest).flatMap(({ path, start, end }) => {
      const listed = manifest.slice({ start, end });
      const file = byOldHash
        .get(listed.slice(0, SHORT_HASH))
        ?.find(({ paths }) =>
          paths.some((each) => isListedAs(each, path) && applicationAround(draft.base, each) === application),
        );
      return file ? [{ start, end, text: file.to.slice(0, listed.length) }] : [];
    });
    draft.edit(manifest.path, edits);
  }
}

function isListedAs(file: string, listed: string): boolean {
  const inSkill = /(?:^|\/)\.[^/]+\/skills(\/.*)/.exec(file)?.[1];
  return `/${file}`.endsWith(`/${listed}`) || (inSkill !== undefined && listed.endsWith(inSkill));
}

function hashesIn(manifest: Document): ListedHash[] {
  if (manifest.language === 'csv') {
    const table = manifest.csv();
    return table.rows.flatMap((row) => {
      const [path, hash] = [cellOf(table, row, 'path'), cellOf(table, row, 'hash')];
      return path && hash ? [{ path: path.value, start: hash.start, end: hash.end }] : [];
    });
  }
  return itemsAt(manifest.data, 'files').flatMap((item) => {
    const [path, hash] = [stringAt(item, 'path'), nodeAt(item, 'hash')];
    return path !== undefined && hash?.type === 'scalar' ? [{ path, ...contentSpan(hash) }] : [];
  });
}
