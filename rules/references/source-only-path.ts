import { isUsed } from '../../src/facts/index.js';
import { formatOf, isInstalledByBmad } from '../../src/formats/index.js';
import { defineComponentRule, type Problem, type Rule, type Scope } from '../../src/lint/index.js';
import {
  componentSummary,
  componentsOf,
  INSTALL_FOLDER,
  moduleSummary,
  type Reference,
} from '../../src/project/index.js';
import { baseName, folderOf, groupBy, isWithin, relativePath, suggest } from '../../src/util/index.js';
import { TRIP_MODULE } from '../examples.js';
import { type FoundPath, flawedBy, foundPaths } from './broken.js';
import { planSkill } from './examples.js';

export const sourceOnlyPath: Rule = defineComponentRule({
  id: 'REF-006',
  name: 'source-only-path',
  kind: 'validation',
  severity: 'warning',
  tags: ['references'],
  summary: 'A path works in the source tree, but not once the module is installed.',
  explanation:
    'The installer moves a module to `_bmad/<code>/` and a skill to the tool’s folder, so `src/` is not there for ' +
    'the user. Neither is an install folder under one of its earlier names, `bmad/` and `.bmad/`. It is a note ' +
    'where the path is only mentioned, inside an install, and in a module that BMAD is not shown to install, unless the path climbs out of a skill.',
  examples: {
    shared: { ...TRIP_MODULE, 'src/plan/references/visas.md': '# Visas\n' },
    failing: planSkill('Load `{project-root}/src/plan/references/visas.md`.'),
    passing: planSkill('Load `references/visas.md`.'),
  },
  subjects: (scope) => [scope],
  check: (scope) => [
    // Paths in a manifest are for the installer, which does read the source tree.
    ...flawedBy('source-only')(scope)
      .filter(({ file }) => file !== scope.module.manifest)
      .map((path) => intoSource(path, scope)),
    ...formerNames(scope),
  ],
});

function intoSource(reference: FoundPath, scope: Scope): Problem {
  const { project, module } = scope;
  const { file, text, resolution } = reference;
  const owner = project.moduleOf(resolution.target);
  const component = module.componentFolderOf(file);
  const isNearby = component !== undefined && isWithin(resolution.target, component);
  const landed = owner && formatOf(owner).references.installedPath(owner, resolution.target);
  const installed = landed && `{project-root}/${landed}`;
  const better = isNearby ? relativePath(folderOf(file), resolution.target) : installed;
  // Whatever installs a skill takes its folder elsewhere. What becomes of other files is known only for BMAD.
  const leavesSkill = scope.component.skills.length > 0 && text.startsWith('../');
  const isCopied = leavesSkill || (module.manifest !== undefined && isInstalledByBmad(project, module));
  return {
    file,
    span: reference,
    basis: !isCopied ? 'used-in-place' : isUsed(reference) ? undefined : 'mention',
    message: `${text} exists in the source tree, but not once the module is installed.`,
    hint: suggest(better),
    subject: baseName(text),
  };
}

const folderIn = ({ text }: Reference): string | undefined => INSTALL_FOLDER.exec(text)?.[1];

const installFolderUses = componentSummary('install folder', (project, component) => {
  const paths = foundPaths({ project, component }).filter(({ origin }) => origin?.base === 'install');
  return { all: paths.length, current: paths.filter((path) => folderIn(path) === '_bmad').length };
});

const mostlyUsesCurrentName = moduleSummary('install folder name', (project, module) => {
  const uses = componentsOf(module).map((component) => installFolderUses(project, component));
  return uses.reduce((lead, { all, current }) => lead + 2 * current - all, 0) > 0;
});

/** Reports the few paths that use another name for the install folder, which are left over from an earlier release. */
function formerNames(scope: Scope): Problem[] {
  const { project, module } = scope;
  const paths = foundPaths(scope).filter(({ origin }) => origin?.base === 'install');
  const byName = groupBy(paths, folderIn);
  const current = module.install ? baseName(module.install.folder) : '_bmad';
  const stale = ['bmad', '.bmad', '_bmad'].filter((name) => name !== current).flatMap((name) => byName.get(name) ?? []);
  if (stale.length === 0 || !(module.install || mostlyUsesCurrentName(project, module))) return [];
  return [...groupBy(stale, ({ file }) => file)].map(([file, [first, ...others]]) => ({
    file,
    span: first,
    message: `${first?.text} starts at ${first && folderIn(first)}/, but the module is installed in ${current}/.`,
    hint: others.length > 0 ? `So do ${others.length} more in this file.` : undefined,
    basis: module.installed
      ? 'installed'
      : [first, ...others].some((path) => path && isUsed(path))
        ? 'former-folder'
        : 'mention',
    subject: 'install folder',
  }));
}
