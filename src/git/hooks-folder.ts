import { resolve } from 'node:path';
import { git } from './run.js';

export interface HooksFolder {
  /** Absolute. */
  readonly path: string;
  /** False when `core.hooksPath` moved it. */
  readonly isDefault: boolean;
}

export function hooksFolder(root: string): HooksFolder {
  const [hooks = '', common = ''] = git(root, ['rev-parse', '--git-path', 'hooks', '--git-common-dir'])
    .toString()
    .split('\n');
  const path = resolve(root, hooks);
  return { path, isDefault: path === resolve(root, common, 'hooks') };
}
