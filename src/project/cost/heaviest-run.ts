import { cyclicGroups, postOrder, total } from '../../util/index.js';
import type { Loading } from './loads.js';

/**
 * The files on the path that loads the most, found in time linear in the files and their references. A path that enters
 * a loop counts all of it. When branches share files, the exact answer would need a search of every path. So this tries
 * two ways of weighing a shared file, and takes the path that turns out heavier.
 */
export function heaviestRun(start: string, { opening, leadsOf }: Loading, weigh: (file: string) => number): string[] {
  const nextOf = (file: string): readonly string[] => leadsOf(file).next;
  const loadsOf = (file: string): readonly string[] => leadsOf(file).loads;
  const stations = postOrder(start, nextOf);
  const loops = new Map(cyclicGroups(stations, nextOf).flatMap((group) => group.map((file) => [file, group] as const)));
  const files = postOrder('', (file) => (file === '' ? stations : loadsOf(file))).slice(0, -1);
  const users = new Map<string, number>();
  for (const loaded of files.flatMap(loadsOf)) users.set(loaded, (users.get(loaded) ?? 0) + 1);

  const runWith = (shareOf: (file: string) => number): string[] => {
    const weights = new Map<string, number>();
    for (const file of files)
      weights.set(file, weigh(file) + total(loadsOf(file), (loaded) => (weights.get(loaded) ?? 0) * shareOf(loaded)));
    const paths = new Map<string, Path>();
    // The first file of a loop to be entered is the last to be finished, after all that the loop leads to.
    const lastOf = new Map(stations.map((file) => [loops.get(file) ?? file, file]));
    for (const file of stations.filter((each) => lastOf.get(loops.get(each) ?? each) === each)) {
      const group = loops.get(file) ?? [file];
      let rest: Path | undefined;
      for (const path of group.flatMap(nextOf).map((next) => paths.get(next)))
        if (path && path.weight > (rest?.weight ?? -1)) rest = path;
      const path = { group, rest, weight: total(group, (each) => weights.get(each) ?? 0) + (rest?.weight ?? 0) };
      for (const each of group) paths.set(each, path);
    }
    const read = new Set(opening);
    for (let path = paths.get(start); path; path = path.rest) for (const file of path.group) read.add(file);
    for (const file of read) for (const loaded of loadsOf(file)) read.add(loaded);
    return [...read];
  };
  const [split, whole] = [runWith((file) => 1 / (users.get(file) ?? 1)), runWith(() => 1)];
  return total(whole, weigh) > total(split, weigh) ? whole : split;
}

interface Path {
  readonly group: readonly string[];
  readonly rest: Path | undefined;
  readonly weight: number;
}
