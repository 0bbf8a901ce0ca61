// A rename follows the references in the files that it understands. This lists what else still has the old name.
import { type ChangeSet, destinationOf, entryOf, type FileIndex, FileTooLarge, type Tree } from '../tree/index.js';
import { baseName, folderOf, isWithin, joinPath, memoize, memoizeWeak, unique } from '../util/index.js';
import { SUBMODULE_LIST } from './moved-links.js';
import { type Place, placeAt, type SearchContext } from './operation.js';
import { bareName } from './restructure/moves.js';
import { isDistinctive, searchScope, wordSpans } from './restructure/search.js';

const MAX_SEARCHED_BYTES = 100 * 1024 * 1024;

export interface LeftBehind {
  /** The outermost files and folders that the step has moved away or removed. */
  readonly vacated: readonly string[];
  readonly unsure: readonly Place[];
  readonly notes: readonly string[];
}

/** @param oldName The name that the step took from a component, if it did. */
export function leftBehind(context: SearchContext, changes: ChangeSet, oldName: string | undefined): LeftBehind {
  const { draft } = context;
  const deleted = changes.filter(({ after }) => !after);
  if (deleted.length === 0 && oldName === undefined) return { vacated: [], unsure: [], notes: [] };
  const { files } = draft;
  const vacated = unique(deleted.flatMap(({ path }) => outermostGone(path, files) ?? []));
  const names = new Set(files.paths.flatMap((path) => path.split('/')));
  const spellings = vacated.map((path) => {
    const name = baseName(path);
    if (!names.has(name) && isDistinctive(name)) return bareName(path);
    return !names.has(name) && name.includes('.') ? name : joinPath(baseName(folderOf(path)), name);
  });
  const scope = searchScope(context);
  const unsure: Place[] = [];
  const notes = brokenLinks(context, vacated);
  for (const path of files.paths) {
    if (path === SUBMODULE_LIST || draft.kindOf(path) || !scope.isOurs(path)) continue;
    const document = draft.readable(path);
    if (document && scope.isFollowed(path)) continue;
    const usesName = oldName !== undefined && (isDistinctive(oldName) || scope.isAboutBmad(path));
    const words = unique(usesName ? [oldName, ...spellings] : spellings);
    if (document) {
      const spans = words.flatMap((word) => wordSpans(document.text, word));
      if (spans.length > 0 && !scope.isRecord(document))
        unsure.push(...spans.map(({ start }) => placeAt(document, start)));
      continue;
    }
    const text = roughTexts(draft.base.tree)(draft.originOf(path));
    const found = words.find((word) => wordSpans(text, word).length > 0);
    if (found) notes.push(`${path} still has "${found}", and cannot be edited: ${draft.whyUnreadable(path)}.`);
    else if (text === '' && scope.isFollowed(path))
      notes.push(`${path} was not searched: ${draft.whyUnreadable(path)}.`);
  }
  return { vacated, unsure, notes };
}

function outermostGone(path: string, files: FileIndex): string | undefined {
  if (files.exists(path)) return undefined;
  return outermostGone(folderOf(path), files) ?? path;
}

/** The links that led into what is gone. The draft has mended all that it could. */
function brokenLinks({ draft }: SearchContext, vacated: readonly string[]): string[] {
  return draft.links().flatMap((link) => {
    const text = Buffer.from(draft.entry(link)?.bytes ?? []).toString();
    const target = destinationOf(draft.tree, link);
    const gone = vacated.find((path) =>
      target === undefined ? `${text}/`.includes(`/${path}/`) : isWithin(target, path),
    );
    return gone === undefined ? [] : [`The link ${link} leads to ${text}, which is no longer there.`];
  });
}

/** Decodes a file well enough to search it for a name, whatever its encoding. Empty if it is binary or unreadable. */
const roughTexts = memoizeWeak((tree: Tree) =>
  memoize((path: string): string => {
    const bytes = searchableBytes(tree, path);
    if (!bytes.includes(0)) return bytes.toString('latin1');
    const mark = bytes.subarray(0, 2).toString('hex');
    // UTF-16 with no byte order mark shows in its first character, if that is a Latin one.
    const isLittle = mark === 'fffe' || /^(?!00)..00$/.test(mark);
    const isBig = mark === 'feff' || /^00(?!00)..$/.test(mark);
    return isLittle || isBig ? new TextDecoder(isLittle ? 'utf-16le' : 'utf-16be').decode(bytes) : '';
  }),
);

function searchableBytes(tree: Tree, path: string): Buffer {
  try {
    return Buffer.from(tree.read(path));
  } catch (error) {
    const isSearched = error instanceof FileTooLarge && error.size <= MAX_SEARCHED_BYTES;
    return Buffer.from(isSearched ? entryOf(tree, path).bytes : []);
  }
}
