// The faults in what an installer put there are not the owner's to mend, unless the owner's change caused them.
import {
  applicationOf,
  isBmadsOwn,
  isInInstallersPlace,
  isUpstream,
  isVendoredCopy,
  type Module,
  OFFICIAL_SKILLS,
  provenanceOf,
  recordsOf,
} from '../formats/index.js';
import type { ProjectChange } from '../project/index.js';
import { baseName, memoize, memoizeWeak } from '../util/index.js';
import type { Config } from './config.js';
import type { Finding } from './finding.js';

/** Where no record is committed, a change that writes this many of upstream's files is taken for an installer's run. */
const MIN_WRITTEN = 10;

/** A finding as it is reported: in an upstream file it is a note, unless the user has asked for those. */
export function excused(finding: Finding, config: Config): Finding {
  return finding.upstream && !config.upstream ? { ...finding, severity: 'note' } : finding;
}

/**
 * Who brought a new finding about:
 * - `bmad`: it came with a file of upstream's, or with an installer's work on those.
 * - `installer`: an installer ran, and the file is one that it may have written or stranded. No record shows that.
 * - `owner`: the owner's own edit.
 */
export function authorOf({ file, upstream }: Finding, change: ProjectChange): 'bmad' | 'installer' | 'owner' {
  const { project, base, changed } = change;
  if (isVendored(change, file)) return 'bmad';
  if (!upstream)
    return isInstallersWork(change, file) || replacesCopy(change)(project.moduleOf(file)) ? 'installer' : 'owner';
  if (ranInstaller(change, file)) return 'bmad';
  const provenance = provenanceOf(project, file);
  // The installer did not run, so a file that only looks like a leftover must be the owner's addition.
  if (provenance === 'leftover' || !changed.includes(file)) return 'owner';
  return base.files.isFile(file) && provenance !== 'recorded' ? 'owner' : 'bmad';
}

/** Whether an installer wrote, deleted or stranded the file in this change, and not the project's owner. */
export function isInstallersWork(change: ProjectChange, file: string, oldFile: string = file): boolean {
  const { project, base } = change;
  const isThere = project.files.isFile(file);
  const isItsFile =
    (isThere && (isInInstallersPlace(project, file) || isUpstream(project, file))) ||
    (base.files.isFile(oldFile) && (isInInstallersPlace(base, oldFile) || isUpstream(base, oldFile)));
  const run = runAround(change, file);
  // The record is as it was, so it cannot say which of the new skills are the installer's.
  const isNewSkill = run === 'unrecorded' && !base.files.isFile(oldFile) && project.moduleOf(file)?.installed === true;
  return run !== undefined && (isItsFile || isNewSkill);
}

/** Whether the change installs, upgrades or removes something in the application that holds this file. */
export function ranInstaller(change: ProjectChange, file: string): boolean {
  return runAround(change, file) !== undefined;
}

/** `unrecorded` if only the files that it wrote show the installer's run, as when git ignores its record. */
type Run = 'recorded' | 'unrecorded' | undefined;

function runAround(change: ProjectChange, file: string): Run {
  const module = change.project.moduleOf(file) ?? change.base.moduleOf(file);
  return runIn(change)(module && applicationOf(module));
}

const runIn = memoizeWeak(({ project, base, changed }: ProjectChange) =>
  memoize((application: string | undefined): Run => {
    const isThere = (module: Module): boolean => application === undefined || applicationOf(module) === application;
    const records = [project, base].flatMap((state) =>
      state.modules.filter(isThere).flatMap((module) => recordsOf(state, module)),
    );
    if (changed.some((path) => records.includes(path) || baseName(path) === 'skills-lock.json')) return 'recorded';
    const isWritten = (path: string): boolean =>
      isUpstream(project, path) || (!base.files.isFile(path) && isInInstallersPlace(project, path));
    const written = changed.filter((path) => project.files.isFile(path) && isWritten(path));
    return written.length >= MIN_WRITTEN ? 'unrecorded' : undefined;
  }),
);

/** Whether the change puts another release of one of BMAD's modules in the place of a vendored copy. */
const replacesCopy = memoizeWeak(({ project, changed }: ProjectChange) =>
  memoize(
    (module: Module | undefined): boolean =>
      module !== undefined &&
      isVendoredCopy(module) &&
      changed.filter((path) => project.moduleOf(path) === module).length >= MIN_WRITTEN,
  ),
);

/** Whether the file arrives with a copy of one of BMAD's own modules or skills. */
function isVendored({ project, base, renames }: ProjectChange, file: string): boolean {
  const module = project.moduleOf(file);
  if (!module || module.installed || base.files.isFile(file) || [...renames.values()].includes(file)) return false;
  // The module's own repository adds files to it, and may move it.
  const isKnown = base.modules.some(
    ({ root, name }) => root === module.root || (name === module.name && !project.files.isFolder(root)),
  );
  if (isBmadsOwn(module)) return !isKnown && !base.files.isFolder(module.root);
  const folder = module.componentFolderOf(file);
  return folder !== undefined && OFFICIAL_SKILLS.has(baseName(folder)) && !base.files.isFolder(folder);
}
