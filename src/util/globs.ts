import { loadPicomatch } from './on-demand.js';

/** Matches project paths against globs. A glob that names a folder also matches all that is in it. */
export function pathMatcher(globs: readonly string[]): (path: string) => boolean {
  if (globs.length === 0) return () => false;
  const trimmed = globs.map((glob) => glob.replace(/^\.?\//, '').replace(/\/$/, '') || '**');
  const matches = loadPicomatch()(
    trimmed.flatMap((glob) => [glob, `${glob}/**`]),
    { dot: true },
  );
  return (path) => matches(path);
}
