import { formatOf, isInstalledByBmad, type Module } from '../../src/formats/index.js';
import { installSourceOf } from '../../src/formats/skills/index.js';
import { defineComponentRule, type Problem, type Rule, type Scope } from '../../src/lint/index.js';
import { baseName, closest, folderOf, isWithin, joinPath, nearest, relativePath } from '../../src/util/index.js';
import { TRIP_BMOD } from '../bmod/examples.js';
import { lines, skillFile } from '../examples.js';
import { hasOwnInstaller } from '../install/subjects.js';
import { sourceDocuments } from '../subjects.js';
import { type SkillCommand, skillCommands } from './subjects.js';

/** A path that a shell looks for in the project's folder. */
const FROM_PROJECT = /^(\{project-root\}\/)?(?:\.\/)?(\w[\w./-]*)$/;
const COPY = /\b(?:cp|ln|install) [^`\n]{1,400} "?([^\s"`]+)"?(?=`|$)/gm;
const SHARED_SCRIPT = /^_bmad\/scripts\/([^/]+)$/;
const SCRIPTS_OF_BMAD = ['resolve_config.py', 'resolve_customization.py', 'render_skill.py', 'memlog.py'];

type Fault = Pick<Problem, 'basis' | 'message' | 'hint'>;

export const misplacedScript: Rule = defineComponentRule({
  id: 'CMD-001',
  name: 'misplaced-script',
  kind: 'validation',
  severity: 'warning',
  summary: 'A skill runs a script that is not installed, or is not where the command looks.',
  explanation:
    'The agent runs a command in the user’s project, so a relative path starts there, and only the skill’s own ' +
    'folder is installed. Keep the script in the skill, and start its path with `{skill-root}/`. A bare path to the ' +
    'skill’s own script is a warning in BMAD 7, whose validator refuses it, and a note in BMAD 6, whose skills tell ' +
    'the agent to complete it. In a plain skill it is the usual spelling, and is not reported.',
  examples: {
    shared: { ...TRIP_BMOD, 'skills/trip-plan/scripts/fares.py': lines('print(40)') },
    failing: { 'skills/trip-plan/SKILL.md': skillFile('trip-plan', 'Run `uv run scripts/fares.py`.') },
    passing: { 'skills/trip-plan/SKILL.md': skillFile('trip-plan', 'Run `uv run "{skill-root}/scripts/fares.py"`.') },
  },

  subjects: (scope) => (scope.module.installed ? [] : skillCommands(scope).filter(({ isAfterCd }) => !isAfterCd)),
  *check(command, scope) {
    const [, root, path] = FROM_PROJECT.exec(command.script.text) ?? [];
    const fault = path === undefined ? undefined : faultOf(path, root !== undefined, command, scope);
    if (fault) yield { ...fault, file: command.file, span: command.script, subject: path };
  },
});

function faultOf(path: string, hasRoot: boolean, { folder, script }: SkillCommand, scope: Scope): Fault | undefined {
  const { project, module } = scope;
  const inSkill = (file: string): string => `Write "{skill-root}/${relativePath(folder, file)}".`;
  const shared = SHARED_SCRIPT.exec(path)?.[1];
  if (shared !== undefined) {
    const own = project.files.named(shared).find((file) => isWithin(file, folder));
    const meant = closest(shared, SCRIPTS_OF_BMAD, 2);
    if (!(own || meant) || meant === shared || !isCopiedByBmad(scope) || isPlacedBySkill(scope, shared))
      return undefined;
    const message = `${script.text} is not there once installed: that folder gets only BMAD's own scripts.`;
    return { basis: 'not-installed', message, hint: own ? inSkill(own) : `Write ${meant}.` };
  }
  if (project.files.isFile(joinPath(folder, path))) {
    if (!isInstalledByBmad(project, module) || folder === '') return undefined;
    const message = `A shell looks for ${script.text} in the user's project, and the script is in the skill.`;
    const isRefused = hasRoot || formatOf(module).settings?.hasModuleFiles === false;
    return { basis: isRefused ? undefined : 'from-skill-root', message, hint: inSkill(joinPath(folder, path)) };
  }
  const home = shippedFrom(scope);
  const target = home === undefined ? undefined : joinPath(home.root, path);
  if (!home || !target || !project.files.isFile(target) || !path.includes('/')) return undefined;
  // REF-006 reports a path into the module's own source.
  if (isInSource(module, target, scope) || isCopiedThere(path, scope)) return undefined;
  return {
    basis: home.isPlugin ? 'in-plugin' : 'not-installed',
    message: `${script.text} is in this repository, but not in the project of a user who installs the skill.`,
    hint: home.isPlugin
      ? `Write "\${CLAUDE_PLUGIN_ROOT}/${path}".`
      : `Move it into the skill, and write "{skill-root}/scripts/${baseName(path)}".`,
  };
}

function isInSource(module: Module, file: string, { project }: Scope): boolean {
  return project.moduleOf(file) === module && (module.root !== '' || module.componentFolderOf(file) !== undefined);
}

/** Whether one of the skill's own commands puts the script there. */
function isCopiedThere(path: string, scope: Scope): boolean {
  const places = [path, folderOf(path), `${folderOf(path)}/`];
  return sourceDocuments(scope).some(({ text }) =>
    [...text.matchAll(COPY)].some(
      ([line, to = '']) => line.includes(baseName(path)) && places.includes(FROM_PROJECT.exec(to)?.[2] ?? ''),
    ),
  );
}

function isCopiedByBmad(scope: Scope): boolean {
  return isInstalledByBmad(scope.project, scope.module) && !hasOwnInstaller(scope);
}

/** A setup skill may copy a script to where the others look for it. */
function isPlacedBySkill({ project, module }: Scope, script: string): boolean {
  const setups = module.skills.filter(({ name }) => /(?:setup|init|install)/.test(name));
  return setups.some(({ folder }) =>
    project.files.below(folder).some((file) => project.documents.get(file)?.text.includes(script)),
  );
}

/** The folder that users install from. Undefined for a skill that runs in this repository, or has its own installer. */
function shippedFrom(scope: Scope): { readonly root: string; readonly isPlugin: boolean } | undefined {
  const { project, module } = scope;
  if (/(?:^|\/)\./.test(module.root) || hasOwnInstaller(scope)) return undefined;
  if (isInstalledByBmad(project, module)) {
    const marketplace = installSourceOf(project, module)?.marketplace;
    return { root: marketplace === undefined ? '' : folderOf(folderOf(marketplace)), isPlugin: false };
  }
  const isPlugin = (folder: string): boolean => project.files.isFile(joinPath(folder, '.claude-plugin/plugin.json'));
  const root = nearest(module.root, (folder) => (isPlugin(folder) ? folder : undefined));
  return root === undefined ? undefined : { root, isPlugin: true };
}
