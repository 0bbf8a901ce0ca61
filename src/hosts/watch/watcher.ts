import { type FSWatcher, watch } from 'node:fs';
import { isAbsolute, resolve, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { folderOf, isWithin, joinPath, leavesRoot, messageOf, systemCodeOf, UserError } from '../../util/index.js';

/** A save or a checkout is a burst of events. It is over after a pause this long, in milliseconds. */
const PAUSE = 15;
/** A file that is written without end must not hold up the report. */
const MAX_BURST_MS = 500;
const UNWATCHABLE = ['ENOENT', 'ENOTDIR', 'EACCES', 'EPERM'];

/**
 * Watches folders one by one, since on Linux Node's recursive mode cannot leave out `node_modules` and what git ignores.
 * Windows refuses to rename a folder while one below it is watched, so there the root's watch serves for all inside it.
 */
export class Watcher {
  private readonly watchers = new Map<string, FSWatcher>();
  private readonly touched = new Set<string>();
  private readonly isRecursive: boolean;
  private covered = new Set<string>();
  private events = 0;
  private wake: (() => void) | undefined;

  constructor(
    private readonly root: string,
    platform: NodeJS.Platform = process.platform,
  ) {
    this.isRecursive = platform === 'win32';
  }

  /** Watches exactly these folders from now on. The root is one of them. */
  cover(folders: readonly string[]): void {
    const earlier = this.covered;
    this.covered = new Set(folders);
    this.drop((folder) => !this.covered.has(folder));
    for (const folder of folders) {
      if (this.isRecursive && folder !== '' && !leavesRoot(folder) && !isAbsolute(folder)) {
        if (!earlier.has(folder)) this.touched.add(folder);
      } else if (!this.watchers.has(folder)) this.open(folder);
    }
  }

  /** Waits for the end of the next burst, and gives the paths that it touched. */
  async next(): Promise<string[]> {
    if (this.touched.size === 0) await new Promise<void>((wake) => (this.wake = wake));
    for (let waited = 0, seen = -1; seen !== this.events && waited < MAX_BURST_MS; waited += PAUSE) {
      seen = this.events;
      await sleep(PAUSE);
    }
    const paths = [...this.touched];
    this.touched.clear();
    return paths;
  }

  close(): void {
    this.drop(() => true);
  }

  private open(folder: string): void {
    try {
      const recursive = this.isRecursive && folder === '';
      const watcher = watch(resolve(this.root, folder), { recursive }, (event, name) => {
        const path = joinPath(folder, name?.replaceAll(sep, '/') ?? '');
        // Windows also reports a folder as changed when something in it is, and gives no name when it lost events.
        const matters = this.covered.has(folderOf(path)) && !(event === 'change' && this.covered.has(path));
        if (!recursive || !name || matters) this.note(path);
      });
      watcher.on('error', () => this.note(folder));
      this.watchers.set(folder, watcher);
      // Something may have been written there before the watch began.
      this.touched.add(folder);
    } catch (error) {
      if (UNWATCHABLE.includes(systemCodeOf(error) ?? '')) return;
      const hint = "Raise the system's limit on watches (fs.inotify.max_user_watches on Linux), or ignore more in git.";
      throw new UserError(`Cannot watch ${folder || this.root}: ${messageOf(error)}`, hint);
    }
  }

  private note(path: string): void {
    // A folder that is deleted or moved takes its watch along, and the one that takes its place needs a new one.
    if (this.watchers.has(path)) this.drop((folder) => isWithin(folder, path));
    this.touched.add(path);
    this.events += 1;
    this.wake?.();
  }

  private drop(isUnwanted: (folder: string) => boolean): void {
    for (const [folder, watcher] of this.watchers) {
      if (!isUnwanted(folder)) continue;
      watcher.close();
      this.watchers.delete(folder);
    }
  }
}
