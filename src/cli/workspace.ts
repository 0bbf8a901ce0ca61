import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { messageOf, UserError } from '../errors.js';
import { Project } from '../layouts/project.js';
import { CONFIG_FILE, type Config, DEFAULT_CONFIG, type Preset } from '../lint/config.js';
import { cleanText } from '../syntax/text.js';
import { diskTreeWith } from '../tree/requested.js';
import { findProjectRoot, isGitRoot } from '../tree/root.js';
import { leavesRoot } from '../util/paths.js';

export interface WorkspaceFlags {
  readonly config?: string;
  readonly preset?: Preset;
}

/** The project that a command runs in. */
export interface Workspace {
  /** Absolute. */
  readonly root: string;
  readonly config: Config;
  /** The paths from the command line, relative to the root. */
  readonly paths: readonly string[];
}

/** The first path decides which project is meant, so a module in another folder can be linted from anywhere. */
export async function openWorkspace(flags: WorkspaceFlags, given: readonly string[] = []): Promise<Workspace> {
  const absolute = given.map((path) => realPathOf(resolve(path)));
  const root = rootFor(absolute[0]);
  const paths = absolute.map((path) => projectPath(root, path));
  const stray = paths.indexOf(undefined);
  if (stray >= 0)
    throw new UserError(`${given[stray]} is outside the project at ${root}.`, 'Lint each project on its own.');
  const config = await loadConfig(root, flags.config);
  return {
    root,
    config: { ...config, preset: flags.preset ?? config.preset },
    paths: paths.flatMap((path) => path ?? []),
  };
}

/** The working tree as modules. Fails when it holds none. */
export function loadProject({ root, config, paths }: Workspace): Project {
  const project = new Project(diskTreeWith(root, [...paths, ...config.modules]), config, { requested: paths });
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

/** The clean text of a file that the user named, such as a configuration or a plan. */
export function readUserFile(path: string, shownAs: string = path): string {
  try {
    return cleanText(readFileSync(path));
  } catch (error) {
    if (error instanceof TypeError) throw new UserError(`${shownAs} is not UTF-8.`, 'Save it as UTF-8.');
    throw new UserError(`Cannot read ${shownAs}: ${messageOf(error)}`, 'Check the path and its permissions.');
  }
}

async function loadConfig(root: string, named: string | undefined): Promise<Config> {
  const file = named ?? join(root, CONFIG_FILE);
  if (named === undefined && !existsSync(file)) return DEFAULT_CONFIG;
  const { parseConfig } = await import('../lint/parse-config.js');
  return parseConfig(readUserFile(file, named ?? CONFIG_FILE), named ?? CONFIG_FILE);
}

function rootFor(firstPath: string | undefined): string {
  const here = findProjectRoot(realpathSync(process.cwd()));
  if (firstPath === undefined) return here;
  const isFolder = statSync(firstPath, { throwIfNoEntry: false })?.isDirectory();
  const there = findProjectRoot(isFolder ? firstPath : dirname(firstPath));
  return isGitRoot(there) || projectPath(here, firstPath) === undefined ? there : here;
}

function projectPath(root: string, absolute: string): string | undefined {
  const path = relative(root, absolute).replaceAll(sep, '/').normalize('NFC');
  return leavesRoot(path) || isAbsolute(path) ? undefined : path;
}

/** A hook may pass the path of a deleted file, so only the part that exists is resolved. */
function realPathOf(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return realpathSync(path);
  return join(realPathOf(dirname(path)), basename(path));
}
