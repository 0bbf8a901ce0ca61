// Personal overrides are kept out of git, and BMAD reads them all the same.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { unique } from '../util/index.js';
import { overlay } from './changes.js';
import { diskTreeOf } from './disk.js';
import type { Tree } from './tree.js';

const INSTALL_FOLDER = /^(?:.*?\/)??_bmad\//;

export const isPersonalOverride = (path: string): boolean => /(?:^|\/)custom\/[^/]+\.user\.(?:toml|ya?ml)$/.test(path);

/** Returns a function that adds the personal overrides on disk to a tree, except those that `trees` already have. */
export function personalOverrides(root: string, trees: readonly [Tree, ...Tree[]]): (tree: Tree) => Tree {
  const installs = unique(
    trees[0].paths.filter((path) => path.includes('_bmad/')).flatMap((path) => INSTALL_FOLDER.exec(path)?.[0] ?? []),
  );
  const files = installs
    .filter((install) => existsSync(join(root, install, 'custom/')))
    .flatMap((install) => readdirSync(join(root, install, 'custom')).map((name) => `${install}custom/${name}`))
    .filter((path) => isPersonalOverride(path) && !trees.some(({ paths }) => paths.includes(path)));
  if (files.length === 0) return (tree) => tree;
  const personal = diskTreeOf(root, files);
  return (tree) => overlay(tree, new Set(personal.paths), personal);
}
