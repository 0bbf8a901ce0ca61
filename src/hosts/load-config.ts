import { existsSync, lstatSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { RULES } from '../../rules/index.js';
import {
  CONFIG_FILE,
  type Config,
  DEFAULT_CONFIG,
  isInPackage,
  type Preset,
  type ReadText,
  readConfig,
} from '../lint/index.js';
import { Documents } from '../syntax/index.js';
import { diskTreeOf, type Tree } from '../tree/index.js';
import { folderOf, foldersAround, UserError, unique } from '../util/index.js';
import { projectPath, readUserFile, realPathOf } from './user-paths.js';

const MISNAMED = '.bmad-lint.yml';

/** What `--config`, `--preset` and `--upstream` ask for. */
export interface ConfigChoice {
  /** A file, absolute or from the current folder. */
  readonly config?: string | undefined;
  readonly preset?: Preset | undefined;
  readonly upstream?: boolean | undefined;
}

/** The configuration as it is on the disk, or as an editor holds it. */
export async function loadConfig(root: string, choice: ConfigChoice, unsaved?: ReadText): Promise<Config> {
  return configFrom((path) => unsaved?.(path) ?? textOnDisk(root, path), root, choice);
}

/** The configuration as it is in one state of a project. A named file that the state lacks is read from the disk. */
export async function configIn(tree: Tree, root: string, choice: ConfigChoice): Promise<Config> {
  if (choice.config !== undefined && !tree.paths.includes(configPath(root, choice) ?? ''))
    return loadConfig(root, choice);
  // Git has no state of an installed package.
  const read: ReadText = (path) =>
    tree.paths.includes(path) ? textIn(tree, path) : isInPackage(path) ? textOnDisk(root, path) : undefined;
  return configFrom(read, root, choice, true);
}

/** Reads an earlier state's configuration, and falls back if it is broken, since the change may be what mends it. */
export function configInOr(fallback: Config, tree: Tree, root: string, choice: ConfigChoice): Promise<Config> {
  return configIn(tree, root, choice).catch((error: unknown) => {
    if (error instanceof UserError) return fallback;
    throw error;
  });
}

/** A warning for each configuration in these folders of the project, or above them, that is not the root's. */
export function unreadConfigWarnings(root: string, paths: readonly string[], { config }: ConfigChoice): string[] {
  if (config !== undefined) return [];
  return unique(paths.flatMap((path) => [path, ...foldersAround(path)]))
    .filter((folder) => folder !== '')
    .flatMap((folder) => [CONFIG_FILE, MISNAMED].map((name) => `${folder}/${name}`))
    .filter((file) => existsSync(join(root, file)))
    .map(
      (file) =>
        `${file} is not read, because it is not at the project's root, ${root}. Move it there, or name it with --config. Its paths and globs then start at that root.`,
    );
}

/** Where the configuration is in the project. Undefined when it is outside. */
export function configPath(root: string, { config }: ConfigChoice): string | undefined {
  return config === undefined ? CONFIG_FILE : projectPath(root, realPathOf(resolve(config)));
}

function configFrom(read: ReadText, root: string, choice: ConfigChoice, isInTree = false): Config {
  const { config: named, preset, upstream } = choice;
  const path = configPath(root, choice);
  const text = named === undefined || isInTree ? read(path ?? '') : readUserFile(named);
  if (text === undefined && read(MISNAMED) !== undefined)
    throw new UserError(`${MISNAMED} is not read.`, `Rename it to ${CONFIG_FILE}.`);
  const config = text === undefined ? DEFAULT_CONFIG : readConfig(RULES, text, named, { path, read });
  return { ...config, preset: preset ?? config.preset, ...(upstream !== undefined && { upstream }) };
}

/** It is read as the project's other files are: within the size limit, and through no link that leaves the project. */
function textOnDisk(root: string, path: string): string | undefined {
  const entry = existsSync(join(root, folderOf(path), '/')) && lstatSync(join(root, path), { throwIfNoEntry: false });
  const isFolder = existsSync(join(root, path, '/'));
  return entry && !isFolder ? textIn(diskTreeOf(root, [path]), path) : undefined;
}

function textIn(tree: Tree, path: string): string {
  const documents = new Documents(tree);
  const text = documents.get(path)?.text;
  if (text !== undefined) return text;
  throw new UserError(
    `Cannot read ${path}: ${documents.unreadable(path)?.cause}.`,
    'Save it in the project as UTF-8 text, or name another file with --config.',
  );
}
