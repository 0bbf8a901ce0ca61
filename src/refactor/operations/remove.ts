import { editingOf } from '../../formats/index.js';
import { labelOf, type Project, publicNameOf, type Target } from '../../project/index.js';
import { isWithin, plural, UserError } from '../../util/index.js';
import { defineTargetOperation } from '../each-target.js';
import { applyUpdates } from '../editing/checked.js';
import { copies, loses, partOf } from '../effect/declare.js';
import { NOT_BLANK } from '../fields.js';
import { type Place, placeAt } from '../operation.js';
import { cutAll, cutEntry, isCutWith } from '../restructure/cuts.js';
import { installerFileMoves } from '../restructure/installed.js';
import { type Occurrence, occurrencesOf } from '../restructure/occurrences.js';
import { onePerLine } from '../restructure/rewrite.js';
import { findSuccessor, redirected } from '../restructure/successor.js';
import { copiesInModules, type Unit, unitOf } from '../restructure/unit.js';
import { bypassStep, orderWithout } from '../steps/detach.js';
import { renumberFiles } from '../steps/rearrange.js';

const PLACES_SHOWN = 10;
const WAYS_OUT =
  'Change those first, or give `references: remove` to delete the menu items and rows among them. `replace_with` points them at a successor.';

export const remove = defineTargetOperation({
  op: 'remove',
  description:
    'Deletes a skill, agent, workflow, step or file, with its registrations. If something still refers to it, references says what happens: refuse (the default), remove the menu items and rows, or keep them. With replace_with, they lead to that successor instead.',
  examples: [{ target: 'agent:porter', references: 'remove' }],
  fields: { references: { enum: ['refuse', 'remove', 'keep'] }, replace_with: NOT_BLANK },
  risk: 'high',
  change: 'removed',
  topic: 'removal',
  apply({ references = 'refuse', replace_with }, target, context) {
    const { draft } = context;
    const { project } = draft;
    refuseContainer(project, target);
    const successor = replace_with === undefined ? undefined : findSuccessor(context, target, replace_with);
    const unit = unitOf(project, target);
    const places = placesOf(project, target, unit);
    const inbound = target.kind === 'step' ? occurrencesOf(context, target, places) : undefined;
    const reworded = target.kind === 'step' ? bypassStep(context, target.workflow, target.step) : [];
    if (unit?.kind === 'skill')
      applyUpdates(draft, (open) => editingOf(unit.module).membership?.removed(project, unit, open));
    const uses = occurrencesOf(context, target, places);
    const turned = successor ? redirected(draft.project, uses, target, successor) : [];
    const others = uses.filter((use) => !isCutWith(use, turned));
    const deleted = others.flatMap((use) => {
      const { role, document, start } = use;
      const isAsked = references === 'remove' && role !== 'possible';
      const own = role === 'registration' || (isAsked && role === 'reference') ? use.cut : undefined;
      const cut = own ?? (isAsked ? cutEntry(document, start) : undefined);
      return cut ? [{ ...use, cut }] : [];
    });
    const cut = [...turned, ...deleted];
    const left = others.filter(
      (use) =>
        !deleted.some(({ document, start }) => document === use.document && start === use.start) &&
        !isCutWith(use, deleted),
    );
    const dangling = placesAt(left.filter(({ role }) => role === 'reference'));
    if (references === 'refuse' && dangling.length > 0) throw stillUsed(labelOf(target), dangling, WAYS_OUT);
    cutAll(draft, cut);
    for (const place of places) draft.delete(place);
    const renumbered =
      target.kind === 'step'
        ? renumberFiles(context, target.workflow, orderWithout(target.workflow, target.step))
        : undefined;
    return {
      description: successor ? `removed in favour of ${successor.name}` : 'removed',
      ...(target.kind === 'workflow' || target.kind === 'skill' ? { risk: 'critical' } : {}),
      retiredName: publicNameOf(target),
      effects: [...loses(project, partOf(target)), ...copies(project, successor && partOf(successor), {})],
      impact: placesAt((inbound ?? uses).filter(({ role }) => role === 'reference')),
      unsure: [...reworded, ...placesAt(left), ...(renumbered?.unsure ?? [])],
      reworded: renumbered?.reworded ?? [],
      notes: [
        ...(dangling.length > 0 ? [stillReferredTo(dangling)] : []),
        ...(successor && turned.length > 0
          ? [`What referred to it now leads to ${successor.name}. Check that the words around those places still fit.`]
          : []),
      ],
    };
  },
});

export function stillReferredTo(places: readonly Place[]): string {
  const way = 'A plan can mend a sentence with `replace`, and a variable with `unset`.';
  return `It is still referred to in ${plural(places.length, 'place')}. ${way}`;
}

function placesOf(project: Project, target: Target, unit: Unit | undefined): string[] {
  const own = unit?.parts ?? [target.path];
  const installerFiles = unit ? installerFileMoves(project, unit).map(([path]) => path) : [];
  return [...own, ...own.flatMap((path) => copiesInModules(project, path)), ...installerFiles];
}

/** Refuses to remove a folder that holds components, because each has to be confirmed by its own name. */
function refuseContainer(project: Project, target: Target): void {
  if (target.kind === 'module' || target.path === '')
    throw new UserError('A plan cannot remove a whole module.', 'Delete its folder with git, and lint what is left.');
  const inner = project.modules
    .flatMap(({ agents, workflows }) => [...agents, ...workflows])
    .find(({ file }) => file !== target.file && isWithin(file, target.path));
  if (!inner) return;
  throw new UserError(`${target.path} holds ${inner.kind}:${inner.name}.`, 'Remove or move that first.');
}

export function placesAt(uses: readonly Occurrence[]): Place[] {
  return onePerLine(uses.map(({ document, start }) => placeAt(document, start)));
}

export function stillUsed(label: string, places: readonly Place[], hint: string): UserError {
  const shown = places.slice(0, PLACES_SHOWN).map(({ file, line }) => `${file}:${line}`);
  const more = places.length > shown.length ? ` and ${places.length - shown.length} more` : '';
  return new UserError(`${label} is referred to at ${shown.join(', ')}${more}.`, hint);
}
