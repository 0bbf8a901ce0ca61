import { canMove, editingOf, isPluginFile, type Module } from '../../formats/index.js';
import { labelOf, type Project, type Target } from '../../project/index.js';
import {
  baseName,
  extensionOf,
  folderOf,
  isWithin,
  joinPath,
  plural,
  relativePath,
  UserError,
} from '../../util/index.js';
import { folderForSkill } from '../create/component.js';
import { addToPlugin, pluginFilesOnlyOf, transferRegistrations } from '../create/register.js';
import { defineTargetOperation } from '../each-target.js';
import { applyUpdates } from '../editing/checked.js';
import { becomes, keepsAll, partOf } from '../effect/declare.js';
import { NOT_EMPTY } from '../fields.js';
import { findTargets, isGlob, parseSelector, theModule } from '../find-targets.js';
import { refuseNewName, refuseUnfitFolders } from '../names.js';
import type { PlanContext } from '../operation.js';
import { projectPath } from '../project-path.js';
import { cutAll } from '../restructure/cuts.js';
import { moveModule } from '../restructure/move-module.js';
import type { Move } from '../restructure/moves.js';
import { pointersInto } from '../restructure/occurrences.js';
import { pluginAt } from '../restructure/plugins.js';
import { relocate } from '../restructure/relocate.js';
import { renameUnit } from '../restructure/rename-unit.js';
import type { Followed } from '../restructure/rewrite.js';
import { type Unit, unitOf } from '../restructure/unit.js';

export const move = defineTargetOperation({
  op: 'move',
  description:
    'Moves a module, skill, agent, workflow or file to a folder, or to module:CODE, and mends the references both ways.',
  examples: [{ target: 'workflow:plan-trip', to: 'src/workflows/long' }],
  fields: { to: NOT_EMPTY },
  required: ['to'],
  risk: 'high',
  change: 'changed',
  topic: 'rename',
  apply({ to, target: written }, target, context) {
    const { project } = context.draft;
    const unit = unitOf(project, target);
    const { kind, name } = parseSelector(to);
    const module = kind === 'module' ? theModule(project, name) : undefined;
    if (target.kind === 'module' && !module)
      return { ...moveModule(context, target.module, to), effects: keepsAll(project, target.module) };
    const main = unit?.parts[0] ?? target.path;
    const place = module ? placeInModule(project, target, unit, module) : placeInFolder(project, main, to);
    const home = unit && (module ?? homeAt(project, unit, place));
    const others = unit || module || place === main ? [] : otherFiles(context, written, main);
    const moves = [[main, place] as const, ...others.map((file): Move => [file, placeInFolder(project, file, to)])];
    const followed = unit ? moveUnit(context, unit, place, home) : relocate(context, moves);
    const along = others.length > 0 ? `, with ${plural(others.length, 'other file')}` : '';
    const description = `moved to ${module ? `the module ${module.name}` : folderOf(place) || 'the root'}${along}`;
    return { ...followed, description, effects: home ? becomes(project, partOf(target), { module: home.name }) : [] };
  },
});

/** The plain files that one pattern fits move at once, so that their paths to each other stay as they are. */
function otherFiles({ draft: { project }, module }: PlanContext, written: string, first: string): string[] {
  if (!project.files.isFile(first) || !isGlob(written)) return [];
  return findTargets(project, written, module)
    .filter((target) => target.kind === 'file' && target.path !== first && !unitOf(project, target))
    .map(({ path }) => path);
}

/**
 * The module that a unit belongs to after a move. A skill that its module lists stays in it, wherever it lies, and a
 * module with no manifest is wherever its skills are.
 */
function homeAt(project: Project, { module, kind }: Unit, place: string): Module | undefined {
  const follows = kind === 'skill' && module.manifest === undefined && !module.installed;
  return editingOf(module).membership ? module : (project.moduleOf(place) ?? (follows ? module : undefined));
}

function moveUnit(context: PlanContext, unit: Unit, place: string, home: Module | undefined): Followed {
  const { draft } = context;
  const { project } = draft;
  const { kind, name, module, parts, entries } = unit;
  if (!home) throw new UserError(`${place} is in no module.`, 'Choose a folder of a module, or write module:CODE.');
  if (home !== module) {
    refuseOtherFormat(unit, home);
    refuseNewName(project, unit, name, home);
  }
  leavePlugin(context, unit, home, place);
  // An installed agent's sidecar lies apart from it, and stays.
  const beside = parts.filter((part) => folderOf(part) === folderOf(parts[0]));
  const moves = beside.map(
    (part): Move => [part, part === parts[0] ? place : joinPath(folderOf(place), baseName(part))],
  );
  const rounds = draft.moves.length;
  const followed = renameUnit(context, unit, { name, code: home.name }, moves);
  const file = draft.pathNow(entries[0], rounds);
  if (home !== module) {
    applyUpdates(draft, (open) => editingOf(module).membership?.moved(project, unit, home, place, open));
    transferRegistrations(context, unit, file, home);
  }
  const plugin = kind === 'skill' ? pluginAt(project, place) : undefined;
  if (plugin && plugin.root !== pluginAt(project, parts[0])?.root)
    addToPlugin(
      draft,
      home,
      file,
      home.skills,
      plugin.declaredIn.map((each) => each.file),
    );
  // A task and an agent in free Markdown are loaded by their paths, and so may lie anywhere.
  const isFoundIn = (owner: Module, entry: string): boolean =>
    kind !== 'task' && owner[`${kind}s`].some((one) => one.file === entry);
  if (!isFoundIn(module, entries[0]) || draft.project.modules.some((each) => isFoundIn(each, file))) return followed;
  throw new UserError(
    `${name} would no longer be found as ${kind === 'agent' ? 'an' : 'a'} ${kind} at ${file}.`,
    'Choose a folder where its peers are.',
  );
}

/** `to` is the folder to move into, unless it ends as the file does and so is its whole new path. */
function placeInFolder(project: Project, path: string, to: string): string {
  const written = projectPath(to);
  const root = project.moduleOf(path)?.root ?? '';
  const isInModule = !project.moduleOf(written) && project.files.isFolder(joinPath(root, written.replace(/\/.*/, '')));
  const folder = isInModule ? joinPath(root, written) : written;
  refuseUnfitFolders(project, folder);
  const isWhole = project.files.isFile(path) && extensionOf(path) !== '' && extensionOf(folder) === extensionOf(path);
  return isWhole ? folder : joinPath(folder, baseName(path));
}

function placeInModule(project: Project, target: Target, unit: Unit | undefined, home: Module): string {
  const path = unit?.parts[0] ?? target.path;
  const { module } = target;
  if (!module || target.kind === 'module' || target.kind === 'step')
    throw new UserError(`${labelOf(target)} cannot move to a module by itself.`, 'Give a folder as `to`.');
  if (module === home) return path;
  if (unit?.kind === 'skill') {
    // An installed skill lies in a tool's folder, whichever module it belongs to.
    if (module.installed && !isWithin(path, module.root)) return path;
    return joinPath(folderForSkill(project, home, home.skills, undefined), baseName(path));
  }
  return joinPath(home.root, unit ? `${unit.kind}s/${baseName(path)}` : relativePath(module.root, path));
}

function refuseOtherFormat({ name, module, kind }: Unit, home: Module): void {
  if (canMove(module, home, kind === 'skill')) return;
  const described = ({ layout, installed }: Module): string => `${installed ? 'installed ' : ''}${layout}`;
  throw new UserError(
    `${name} is in the ${described(module)} format, and ${home.name} is in the ${described(home)} format.`,
    'A move does not convert. Use `add` there and `remove` here.',
  );
}

/** A plugin cannot list what lies outside it, so a skill that leaves is taken off the list before it moves. */
function leavePlugin(context: PlanContext, unit: Unit, home: Module, place: string): void {
  const { draft } = context;
  const left = pluginFilesOnlyOf(draft.project, unit.module, home);
  const listed = pointersInto(context, unit.parts, unit).filter(({ document: { path }, reference }) => {
    const base = reference?.notation === 'path' ? reference.origin?.folder : undefined;
    return left.includes(path) || (isPluginFile(path) && !isWithin(place, base ?? ''));
  });
  cutAll(draft, listed);
}
