import { isUsed } from '../../src/facts/index.js';
import {
  type Destination,
  destinationIn,
  destinationsIn,
  type InstallSource,
  SKILLS_FOLDER,
} from '../../src/formats/skills/index.js';
import { defineComponentRule, type Problem, type Rule, type Scope } from '../../src/lint/index.js';
import { baseName, groupBy, isWithin, joinPath, relativePath } from '../../src/util/index.js';
import { type FoundPath, foundPaths } from '../references/broken.js';
import { INSTALLABLE, planSaying } from './examples.js';
import { basisForInstall, customSource, hasOwnInstaller } from './subjects.js';

export const uninstalledFile: Rule = defineComponentRule({
  id: 'INS-009',
  name: 'uninstalled-file',
  kind: 'validation',
  severity: 'error',
  summary: "A skill's path leads to a file that BMAD's installer leaves out, or puts somewhere else.",
  explanation:
    "The installer copies only the listed folders. It puts the skills side by side in the tool's folder and removes " +
    "them from `_bmad/`, and it leaves out a skill's top-level `config.yaml`, its `*-sidecar` folders and its " +
    'hidden files. `bmad-lint modules --installed` shows where each file goes. Keep what a skill needs in its own ' +
    'folder, and name it by a relative path. Without a plugin list this is a note, since the module may have its ' +
    'own installer. It is also a note for a path through `_bmad/` in a module whose `package.json` has a `bin`.',
  examples: {
    shared: { ...INSTALLABLE, 'src/plan/visas.md': '# Visas\n' },
    failing: planSaying('Read fully and follow `{project-root}/_bmad/trip/plan/visas.md`.'),
    passing: planSaying('Read fully and follow `./visas.md`.'),
  },

  subjects: (scope) => (scope.component.skills.length > 0 ? customSource(scope) : []),
  *check(source, scope) {
    const problems = foundPaths(scope).flatMap((reference) => problemWith(reference, source, scope) ?? []);
    for (const [first, ...others] of groupBy(problems, ({ file, subject }) => `${file}\0${subject}`).values()) {
      if (first) yield others.find(({ basis }) => !basis && first.basis) ?? first;
    }
  },
});

function problemWith(reference: FoundPath, source: InstallSource, scope: Scope): Problem | undefined {
  const { project, module, component } = scope;
  const { file, text, origin, resolution } = reference;
  const { target } = resolution;
  const whereIs = (path: string): Destination => destinationIn(project, source, path);
  const isInSkill = (path: string): boolean => whereIs(path).path?.startsWith(SKILLS_FOLDER) ?? false;
  if (!origin || resolution.flaw || module.roleOf(file) !== 'prompt' || !isInSkill(file)) return undefined;
  // The installer writes a module's configuration and help itself.
  if (project.moduleOf(target) !== module || target === module.root) return undefined;
  // A hidden file's name alone, such as `.env`, means one in the user's project.
  if (/^\.[^/]+$/.test(text)) return undefined;
  const isByTool = origin.base === 'install' && /(?:^|\/)\.[\w-]+\/skills\//.test(origin.prefix);
  const isByInstall = origin.base === 'install' && !isByTool;
  if (origin.base === 'module') return fromModuleRoot(reference, source, scope);
  if (
    isByInstall
      ? /^(?:config\.yaml|module-help\.csv)$/.test(relativePath(module.root, target))
      : !isByTool && origin.base !== 'file' && origin.base !== 'component'
  )
    return undefined;
  const start = isByInstall
    ? `_bmad/${source.units.find(({ manifest }) => manifest === module.manifest)?.code ?? module.name}`
    : isByTool
      ? `${SKILLS_FOLDER}/${baseName(origin.folder)}`
      : whereIs(origin.folder).path;
  if (start === undefined) return undefined;
  const meant = joinPath(start, relativePath(origin.folder, target));
  if (destinationsIn(project, source, target).some(({ path }) => path === meant)) return undefined;
  const { path, reason } = whereIs(target);
  const isOwn = component.folder !== undefined && isWithin(target, component.folder);
  const moved = isInSkill(target) ? `each skill is moved to the tool's folder` : `the file is put at ${path}`;
  const better = isOwn && path ? `Write ${relativePath(component.folder ?? '', target) || '{skill-root}'}.` : undefined;
  return {
    file,
    span: reference,
    message: `${text} is not there once installed: ${reason ?? moved}.`,
    hint: better ?? (isOwn ? 'Rename or move it.' : "Keep it in this skill's folder, or invoke the skill that has it."),
    basis:
      source.marketplace === undefined || (isByInstall && hasOwnInstaller(scope))
        ? 'own-installer'
        : isUsed(reference)
          ? basisForInstall(scope)
          : 'mention',
    subject: baseName(target),
  };
}

/** No install has the module's root. If that is the repository's root too, the path may mean a file of the user's. */
function fromModuleRoot(reference: FoundPath, source: InstallSource, scope: Scope): Problem | undefined {
  const { file, text, resolution } = reference;
  const { module } = scope;
  if (!text.includes('/') || !isUsed(reference)) return undefined;
  const isOwn = module.root !== source.root || module.componentFolderOf(resolution.target) !== undefined;
  return {
    file,
    span: reference,
    message: `${text} is not there once installed: it starts at the module's root, and each skill is moved from there.`,
    hint: "Keep it in this skill's folder, or invoke the skill that has it.",
    basis: source.marketplace !== undefined && isOwn ? 'from-module-root' : 'own-installer',
    subject: baseName(resolution.target),
  };
}
