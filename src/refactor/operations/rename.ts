import { editingOf, NUMBERED_STEP, SKILL_FILE } from '../../formats/index.js';
import { labelOf, publicNameOf, type Target } from '../../project/index.js';
import { baseName, folderOf, joinPath, stemOf, UserError } from '../../util/index.js';
import { addToPlugin } from '../create/register.js';
import type { Draft } from '../draft.js';
import { defineTargetOperation } from '../each-target.js';
import { applyUpdates, createFile } from '../editing/checked.js';
import { becomes, partOf } from '../effect/declare.js';
import { NOT_EMPTY } from '../fields.js';
import { parseSelector } from '../find-targets.js';
import { newComponentName, newFileName, refuseNewName, renamedFile } from '../names.js';
import type { OperationWith, Outcome, PlanContext } from '../operation.js';
import { projectPath } from '../project-path.js';
import { bareName } from '../restructure/moves.js';
import { relocate } from '../restructure/relocate.js';
import { renameModule } from '../restructure/rename-module.js';
import { renameUnit } from '../restructure/rename-unit.js';
import { escaped } from '../restructure/search.js';
import { namedPlaces, nested, type Unit, unitOf, withCopiesInModules } from '../restructure/unit.js';
import { renameSteps } from '../steps/rename.js';

const FIELDS = {
  to: NOT_EMPTY,
  mentions: { enum: ['rewrite', 'list'], description: 'What to do with the old name in running text.' },
  forward: { type: 'boolean', description: 'Leaves a skill under the old name that calls the new one.' },
} as const;

const NEEDS_SHIMS = "To keep the old name working, users must run BMAD's installer with --shims.";

type Rename = OperationWith<'rename', typeof FIELDS, 'to'>;
type Renamed = Omit<Outcome, 'description'> & { readonly name: string };

export const rename = defineTargetOperation({
  op: 'rename',
  description:
    'Renames a skill, agent, workflow, step or file, and all that refers to it. From skill:old-* to new-* changes a prefix. With forward, a skill under the old name calls the new one.',
  examples: [{ target: 'workflow:plan-trip', to: 'plan-journey' }],
  fields: FIELDS,
  required: ['to'],
  risk: 'medium',
  change: 'changed',
  topic: 'rename',
  apply(operation, target, context) {
    const { project } = context.draft;
    const { name, ...followed } = renameTarget(target, { ...operation, to: fromPattern(operation, target) }, context);
    const upgrade = operation.forward ? NEEDS_SHIMS : undefined;
    const effects = becomes(project, partOf(target), { name });
    return { ...followed, upgrade, effects, description: `renamed to ${name}`, retiredName: publicNameOf(target) };
  },
});

/** In `old-*` to `new-*`, each star of the new name stands for what that of the target matched. */
function fromPattern({ target: written, to }: Rename, { name, path }: Target): string {
  if (!to.includes('*')) return to;
  const pattern = baseName(parseSelector(written).name);
  const fitting = new RegExp(`^${pattern.split('*').map(escaped).join('(.*)')}$`);
  const parts = (fitting.exec(name) ?? fitting.exec(baseName(path)))?.slice(1);
  if (parts?.length !== to.split('*').length - 1)
    throw new UserError(
      `${to} needs a target whose name has as many stars, and no other pattern.`,
      'To change a prefix, rename skill:old-* to new-*.',
    );
  return to.replaceAll('*', () => parts.shift() as string);
}

function renameTarget(target: Target, operation: Rename, context: PlanContext): Renamed {
  const { project } = context.draft;
  const { path } = target;
  const { to, forward } = operation;
  const unit = unitOf(project, target);
  if (forward && unit?.kind !== 'skill')
    throw new UserError(
      `${labelOf(target)} is not a skill, so nothing can forward from its old name.`,
      'Leave `forward` out.',
    );
  if (forward && unit && !editingOf(unit.module, true).forwardingFiles)
    throw new UserError(
      `A skill of ${unit.module.name} needs no forwarder, since the module records its old name.`,
      'Leave `forward` out.',
    );
  if (target.kind === 'module') {
    const name = newComponentName(to, path);
    return { name, ...renameModule(context, target.module, name) };
  }
  if (target.kind === 'step') {
    const file = renamedFile(withOwnNumber(to, target.name), path);
    if (!file.endsWith('.md')) throw new UserError(`A step is a Markdown file, and ${baseName(file)} is not.`);
    return { name: stemOf(file), ...renameSteps(context, [[path, file]]) };
  }
  if (unit && unit.kind !== 'task') return renameComponent(unit, target, operation, context);
  const after = target.kind === 'folder' ? joinPath(folderOf(path), newFileName(to, path)) : renamedFile(to, path);
  const moves = withCopiesInModules(project, [path, after]);
  const followed = unit
    ? renameUnit(context, unit, { name: bareName(after), code: unit.module.name }, moves)
    : relocate(context, moves);
  return { name: baseName(after), ...followed };
}

/** A bare word takes the place of a step's words, and leaves its number. A whole name or file name is used as it is. */
function withOwnNumber(to: string, step: string): string {
  const isBare = !/^(?:step-|\d)|\/|\.md$/i.test(to) && !NUMBERED_STEP.test(to);
  return isBare && NUMBERED_STEP.test(step) ? `${step.replace(NUMBERED_STEP, '$1$2$3')}-${to}` : to;
}

function renameComponent(unit: Unit, target: Target, operation: Rename, context: PlanContext): Renamed {
  const { to, target: written, mentions, forward } = operation;
  const { project } = context.draft;
  const { module, entries } = unit;
  const isSideEntry =
    unit.kind === 'workflow' &&
    editingOf(module).workflowShape !== 'file' &&
    baseName(entries[0]).startsWith('workflow-');
  const asked = newComponentName(to, target.path);
  const name = isSideEntry && to.endsWith('.md') ? asked.replace(/^workflow-/, '') : asked;
  const places = namedPlaces(unit, target, name);
  const isNamedAfterPlace = places.some(({ word }) => word === unit.name);
  // If a workflow's name differs from its folder's, only the one that the plan uses is renamed, so that renaming it
  // back restores the original.
  const selector = parseSelector(written);
  const keepsPlace =
    !isNamedAfterPlace &&
    (selector.kind !== undefined || !project.files.exists(projectPath(selector.name))) &&
    baseName(selector.name) === unit.name;
  const chosen = isNamedAfterPlace
    ? places.filter(({ word }) => word === unit.name)
    : places.slice(0, keepsPlace ? 0 : 1);
  const newName = isNamedAfterPlace || keepsPlace ? name : unit.name;
  if (newName !== unit.name) refuseNewName(project, unit, newName);
  const moves = nested(chosen).flatMap((move) => withCopiesInModules(project, move));
  const followed = renameUnit(context, unit, { name: newName, code: module.name }, moves, mentions);
  if (newName !== unit.name)
    applyUpdates(context.draft, (open) => editingOf(module).membership?.renamed(project, unit, newName, open));
  if (forward && newName !== unit.name) leaveForwarder(context.draft, unit, newName);
  const folder = folderOf(entries[0]);
  const keepsFolder =
    baseName(folder) === unit.name && context.draft.files.isFolder(folder) && !forward && name !== unit.name;
  if (isNamedAfterPlace)
    return {
      name,
      ...followed,
      notes: keepsFolder ? [`${folder} holds other skills or workflows too, and keeps its name.`] : [],
    };
  const note = keepsPlace
    ? `${target.path} is not named after the workflow, and stays. To rename it, give that path as the target.`
    : `Its name, ${unit.name}, differed from that of ${target.path}, and stays. To change it, rename workflow:${unit.name}.`;
  return { name, ...followed, notes: [note] };
}

function leaveForwarder(draft: Draft, { module, parts: [folder], entries: [file] }: Unit, name: string): void {
  for (const [path, text] of Object.entries(editingOf(module, true).forwardingFiles?.(folder, name) ?? {}))
    createFile(draft, path, text);
  addToPlugin(draft, module, file, [{ name, file: joinPath(folderOf(folder), `${name}/${SKILL_FILE}`) }]);
}
