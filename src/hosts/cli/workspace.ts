import { realpathSync } from 'node:fs';
import { joinPath, memoize } from '../../util/index.js';
import { type ConfigChoice, loadConfig, unreadConfigWarnings } from '../load-config.js';
import { projectPath } from '../user-paths.js';
import { type Location, locateFrom, type Workspace } from '../workspace.js';
import { say } from './output.js';

export { readUserFile } from '../user-paths.js';
export { loadProject, noModuleFound, type Workspace } from '../workspace.js';

export type WorkspaceFlags = ConfigChoice;

/** With `--fix` the project is opened more than once. */
const warnOnce = memoize((warning: string) => say(`Warning: ${warning}`));

export async function openWorkspace(flags: WorkspaceFlags, given: readonly string[] = []): Promise<Workspace> {
  const { root, paths } = locateProject(given, flags);
  return { root, paths, config: await loadConfig(root, flags) };
}

/** @param choice Pass this to warn about configuration files that are not read. */
export function locateProject(given: readonly string[], choice?: ConfigChoice): Location {
  const { root, paths } = locateFrom(process.cwd(), given);
  // Git runs a hook at the root, and tells it which folder the user is in.
  const here = projectPath(root, realpathSync(process.cwd())) || joinPath('', process.env.GIT_PREFIX ?? '');
  if (choice) unreadConfigWarnings(root, [here, ...paths], choice).forEach(warnOnce);
  return { root, paths };
}
