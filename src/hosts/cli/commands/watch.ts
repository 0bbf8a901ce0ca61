import { existsSync, fstatSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { RULES } from '../../../../rules/index.js';
import { lintProject } from '../../../lint/index.js';
import type { Project } from '../../../project/index.js';
import { messageOf, UserError } from '../../../util/index.js';
import { loadConfig } from '../../load-config.js';
import { realPathOf } from '../../user-paths.js';
import { foldersToWatch } from '../../watch/folders.js';
import { Watcher } from '../../watch/watcher.js';
import { say } from '../output.js';
import { writeReports } from '../report.js';
import { loadProject, locateProject } from '../workspace.js';
import type { Linted, LintFlags } from './lint.js';

/** Reports `first`, then reports again after each change to the project, until the process is ended. */
export async function runWatch(given: readonly string[], flags: LintFlags, first: Linted): Promise<never> {
  const { root, paths } = locateProject(given);
  const configFolder =
    flags.config === undefined ? [] : [relative(root, dirname(realPathOf(resolve(flags.config)))).replaceAll(sep, '/')];
  let { project } = first;
  let shown = '';

  async function report({ result, config }: Linted, isEdited: boolean): Promise<void> {
    const outcome = JSON.stringify(result);
    if (outcome === shown && !isEdited) return;
    shown = outcome;
    if (flags.format === 'pretty' && flags.output === undefined) console.clear();
    writeReports(result, { documents: project.documents, config }, flags);
    say(`${new Date().toTimeString().slice(0, 8)} Watching for changes. Ctrl-C ends it.`);
  }

  /** All files are read again, so no event can be missed, and only those that differ are parsed again. */
  async function lintAgain(touched: readonly string[]): Promise<void> {
    const config = await loadConfig(root, flags);
    project = loadProject({ root, paths, config }, { similar: project });
    const result = lintProject(RULES, project, config, paths.length > 0 ? project.modulesAt(paths) : project.modules);
    const isEdited = touched.some((path) => isChecked(project, path) && !isOwnOutput(join(root, path), flags));
    await report({ result, project, config }, isEdited);
  }

  /** In the middle of an edit or a checkout there may be no module, or no valid configuration. */
  function complain(error: unknown): void {
    const complaint = `bmad-lint: ${messageOf(error)}`;
    if (complaint !== shown) say(`${complaint}\nStill watching.`);
    shown = complaint;
  }

  const watcher = new Watcher(root);
  try {
    watcher.cover([...foldersToWatch(root, project.files), ...configFolder]);
    await report(first, true);
    for (;;) {
      const touched = await watcher.next();
      if (!existsSync(root)) throw new UserError(`${root} is gone, so there is nothing left to watch.`);
      await lintAgain(touched).catch(complain);
      watcher.cover([...foldersToWatch(root, project.files), ...configFolder]);
    }
  } finally {
    watcher.close();
  }
}

function isChecked(project: Project, path: string): boolean {
  return project.moduleOf(path)?.sources.includes(path.normalize('NFC')) ?? false;
}

/** A report that is written into the project must not set off the next one. */
function isOwnOutput(file: string, { output, sarif }: LintFlags): boolean {
  const statsOf = (path: string | undefined) => (path ? statSync(path, { throwIfNoEntry: false }) : undefined);
  const touched = statsOf(file);
  const outputs = [fstatSync(process.stdout.fd), fstatSync(process.stderr.fd), statsOf(output), statsOf(sarif)];
  return outputs.some((stats) => stats && stats.ino === touched?.ino && stats.dev === touched.dev);
}
