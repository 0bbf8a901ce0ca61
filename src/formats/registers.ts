// The files in which a module and its install record their agents, workflows and skills.
import { baseName, folderOf, joinPath } from '../util/index.js';
import { HELP_CATALOGUE, isTeamFile } from './conventions.js';
import type { Install, Module } from './model.js';

/** The module's own catalogue comes first. An install has a second one, of all its modules. */
export function helpFilesOf({ root, install }: Module): [string, ...string[]] {
  return [joinPath(root, HELP_CATALOGUE), ...(install ? [`${install.configFolder}/bmad-help.csv`] : [])];
}

export const isHelpFile = (path: string): boolean => /^(?:module|bmad)-help\.csv$/.test(baseName(path));

/** The installer's table of one kind of thing, such as `agent` or `skill`. */
export const installTableOf = ({ configFolder }: Install, kind: string): string =>
  `${configFolder}/${kind}-manifest.csv`;

/** What an installer's table lists. Undefined for any other file. */
export const kindListedIn = (path: string): string | undefined => /^(.+)-manifest\.csv$/.exec(baseName(path))?.[1];

/** The table of agents that party mode reads. */
export const isPartyTable = (path: string): boolean => path.endsWith('.csv') && baseName(folderOf(path)) === 'teams';

export function teamsOf(module: Module): string[] {
  return module.filesIn(undefined).filter(isTeamFile);
}

/** An installer's list of every file that it wrote. */
export const isFileList = (path: string): boolean =>
  /^(?:files-manifest\.csv|install-manifest\.ya?ml)$/.test(baseName(path));

/** Whether an installer lists files there that it then moves or deletes. */
export const listsMovedFiles = (path: string): boolean => isFileList(path) || kindListedIn(path) === 'skill';

/** Where the list of every file may be. */
export function fileListsOf({ install, installed, root }: Module): string[] {
  if (install) return [installTableOf(install, 'files')];
  return installed ? [`${root}/install-manifest.yaml`, `${root}/install-manifest.yml`] : [];
}

/** The install's settings, which also have a table for each agent that is a skill. */
export const centralSettingsOf = ({ folder }: Install): string => `${folder}/config.toml`;

/** Where a user's overrides of a skill or of a classic agent would be, from the install's folder. */
export function overridePaths(module: Module, kind: string, name: string, code: string = module.name): string[] {
  if (kind === 'skill') return [`custom/${name}.toml`, `custom/${name}.user.toml`];
  const config = baseName(module.install?.configFolder ?? '_config');
  return kind === 'agent' ? [`${config}/agents/${code}-${name}.customize.yaml`] : [];
}
