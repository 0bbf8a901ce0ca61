// The parsed form of a data file is up to 30 times the size of its text, so only that of recent large files is kept.

/** How much text the kept views may stand for. */
const BUDGET = 2 * 1024 * 1024;

const kept = new Map<object, { readonly size: number; readonly views: Map<object, unknown> }>();
let total = 0;

/**
 * A view of a large file, made again if it was dropped.
 * @param compute Also the view's name. It reads nothing but the file.
 */
export function recentView<File extends { readonly text: string }, View>(
  file: File,
  compute: (file: File) => View,
): View {
  let views = kept.get(file)?.views;
  if (!views) {
    total += file.text.length;
    for (const [oldest, { size }] of kept) {
      // The last file stays, since a comparison goes back and forth between two states of one file.
      if (total <= BUDGET || kept.size === 1) break;
      kept.delete(oldest);
      total -= size;
    }
    views = new Map();
    kept.set(file, { size: file.text.length, views });
  }
  if (!views.has(compute)) views.set(compute, compute(file));
  return views.get(compute) as View;
}
