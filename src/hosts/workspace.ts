// Which project a command or a call of the library is about.
import { realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Config } from '../lint/index.js';
import { Project, type ProjectOptions } from '../project/index.js';
import { diskTreeWith, findProjectRoot, isGitRoot, personalOverrides } from '../tree/index.js';
import { UserError } from '../util/index.js';
import { projectPath, realPathOf } from './user-paths.js';

export interface Location {
  /** Absolute. */
  readonly root: string;
  /** The paths that the user named, relative to the root. */
  readonly paths: readonly string[];
}

export interface Workspace extends Location {
  readonly config: Config;
}

/**
 * The first path decides which project is meant, so a module in another folder can be linted from anywhere.
 * @param folder Where the user stands.
 */
export function locateFrom(folder: string, given: readonly string[]): Location {
  const absolute = given.map((path) => realPathOf(resolve(folder, path)));
  const root = rootFor(folder, absolute[0]);
  const paths = absolute.map((path) => projectPath(root, path));
  const stray = paths.indexOf(undefined);
  if (stray >= 0)
    throw new UserError(`${given[stray]} is outside the project at ${root}.`, 'Lint each project on its own.');
  return { root, paths: paths.flatMap((path) => path ?? []) };
}

/** The working tree as modules. Fails when it holds none. */
export function loadProject({ root, config, paths }: Workspace, earlier: ProjectOptions = {}): Project {
  const tree = diskTreeWith(root, [...paths, ...config.modules]);
  const project = new Project(personalOverrides(root, [tree])(tree), config, {
    ...earlier,
    requested: paths,
  });
  const absent = config.modules.find((path) => !project.files.isFolder(path));
  if (absent !== undefined) {
    throw new UserError(
      `The configuration lists ${absent} under modules, and ${root} has no such folder.`,
      'Correct or remove it.',
    );
  }
  if (project.modules.length === 0) throw noModuleFound(root);
  return project;
}

export function noModuleFound(where: string): UserError {
  return new UserError(
    `No BMAD module found in ${where}. Looked for module.yaml, SKILL.md, *.agent.yaml, an install's _config/manifest.yaml, and v4's core-config.yaml, leaving out test fixtures and what git ignores.`,
    'If the module is in such a place, name its folder, as in `bmad-lint _bmad`.',
  );
}

function rootFor(folder: string, firstPath: string | undefined): string {
  const here = findProjectRoot(realpathSync(folder));
  if (firstPath === undefined) return here;
  const isFolder = statSync(firstPath, { throwIfNoEntry: false })?.isDirectory();
  const there = findProjectRoot(isFolder ? firstPath : dirname(firstPath));
  return isGitRoot(there) || projectPath(here, firstPath) === undefined ? there : here;
}
