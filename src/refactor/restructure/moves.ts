import { isSkillFileName } from '../../formats/index.js';
import { baseName, folderOf, nearest } from '../../util/index.js';

/** A file or a folder, and where it ends up. */
export type Move = readonly [from: string, to: string];

/** Moves that happen at once. One may lie inside another, as an agent's file does in its own folder. */
export class Moves {
  readonly pairs: readonly Move[];
  private readonly destinations: ReadonlyMap<string, string>;

  constructor(pairs: Iterable<Move>) {
    this.destinations = new Map([...pairs].filter(([from, to]) => from !== to));
    this.pairs = [...this.destinations];
  }

  /** Where a path is afterwards. It need not exist. */
  after(path: string): string {
    const moved = nearest(path, (from) => this.destinations.get(from)?.concat(path.slice(from.length)));
    return moved ?? path;
  }

  isMoved(path: string): boolean {
    return this.after(path) !== path;
  }

  /** Whether only names change, and everything stays in its folder. */
  get areRenames(): boolean {
    return this.pairs.every(([from, to]) => this.after(folderOf(from)) === folderOf(to));
  }
}

const ENDING = /(?:\.agent)?\.[^.]+$/;

/** A file's name with no extension, and with no `.agent` either. */
export const bareName = (path: string): string => baseName(path).replace(ENDING, '') || baseName(path);

/** What a file is called by. A command that becomes a skill's main file is called by its folder. */
export const calledName = (path: string): string =>
  isSkillFileName(baseName(path)) ? baseName(folderOf(path)) : bareName(path);

const endingOf = (name: string): string => name.slice(bareName(name).length);
const plain = (segment: string): string => segment.normalize('NFC').replaceAll('%20', ' ').toLowerCase();

/**
 * Applies a rename to a written path. Its last segments match those of its target, whatever it starts with, so only the
 * segments that changed are replaced and the notation is kept.
 */
export function renamedPath(text: string, from: string, to: string): string {
  const [written, before, after] = [text.split('/'), from.split('/'), to.split('/')];
  for (let index = written.length - (text.endsWith('/') ? 2 : 1); index >= 0; index -= 1) {
    const [segment = '', old, renamed] = [written[index], before.pop(), after.pop()];
    if (old === undefined || renamed === undefined || plain(bareName(segment)) !== plain(bareName(old))) break;
    if (old !== renamed) written[index] = renamedSegment(segment, old, renamed);
  }
  return written.join('/');
}

/** A path may leave the extension out, or use the one that an agent has once it is compiled. */
export function renamedSegment(written: string, from: string, to: string): string {
  if (plain(written) === plain(from)) return to;
  const keepsEnding = endingOf(written) === '' || endingOf(from) === endingOf(to);
  return keepsEnding ? bareName(to) + endingOf(written) : to;
}
