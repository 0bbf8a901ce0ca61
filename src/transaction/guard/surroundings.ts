import type { Project } from '../../project/index.js';
import { folderOf, groupBy, unique } from '../../util/index.js';

export type Move = readonly [from: string, to: string];

/** What the guard needs to know about a change set that its files do not show. */
export interface Surroundings {
  /** The folders of skills, workflows and modules that move. */
  readonly movedFolders: readonly Move[];
  /** The files that declare modules and their components. */
  readonly definitions?: readonly string[];
  /** For an undo: the files that the transaction kept out of git. */
  readonly keptOut?: ReadonlySet<string>;
}

/** @param renames Old path to new path. */
export function surroundingsOf({ modules }: Project, renames: ReadonlyMap<string, string>): Surroundings {
  const entries = modules.flatMap(({ skills, workflows }) =>
    [...skills, ...workflows].filter(({ file, folder }) => folder === folderOf(file)).map(({ file }) => file),
  );
  const manifests = modules.flatMap(({ manifest }) => manifest ?? []);
  const ofMovedModules = modules.flatMap(({ manifest, files }) =>
    manifest !== undefined && files.every((file) => renames.has(file)) ? manifest : [],
  );
  // Several workflows can share a folder, which moves only if they all go to one place.
  const movedFolders = [...groupBy([...entries, ...ofMovedModules], folderOf)].flatMap(([from, files]): Move[] => {
    const [to = from, other] = unique(files.map((file) => folderOf(renames.get(file) ?? file)));
    return from === '' || to === from || other !== undefined ? [] : [[from, to]];
  });
  const components = modules.flatMap(({ agents, workflows }) => [...agents, ...workflows].map(({ file }) => file));
  return { movedFolders, definitions: [...manifests, ...components] };
}
