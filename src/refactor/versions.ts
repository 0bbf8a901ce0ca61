import { type DataPlace, editingOf, type Module } from '../formats/index.js';
import type { Project } from '../project/index.js';
import { contentSpan, nodeAt } from '../syntax/index.js';
import type { Draft } from './draft.js';
import { keyPathText } from './editing/data.js';
import type { PlannedStep } from './operation.js';
/** A module's version, and the places that say the same or something else. */
export interface ModuleVersion {
  readonly text: string;
  /** The one that the installer reads comes first. */
  readonly places: readonly WrittenVersion[];
  readonly disagreeing: readonly WrittenVersion[];
}

type WrittenVersion = DataPlace & { readonly text: string };

export const isSamePlace = (a: DataPlace, b: DataPlace): boolean => a.file === b.file && `${a.path}` === `${b.path}`;
export const isSameVersion = (a: string, b: string): boolean => a.replace(/^v/, '') === b.replace(/^v/, '');

/** Undefined for a module that gives none, and for an installed one, whose version is the installer's to record. */
export function versionOf(project: Project, module: Module): ModuleVersion | undefined {
  const found = (module.installed ? [] : editingOf(module).versionPlaces(project, module)).flatMap((place) => {
    const document = project.documents.get(place.file);
    const node = document?.isSound ? nodeAt(document.data, ...place.path) : undefined;
    const text = node?.type === 'scalar' && document?.slice(contentSpan(node));
    return text ? [{ ...place, text }] : [];
  });
  const distinct = [...new Map(found.map((place) => [`${place.file}:${place.path}`, place])).values()];
  const text = distinct.find(({ isUncertain }) => !isUncertain)?.text;
  if (text === undefined) return undefined;
  const agrees = (place: WrittenVersion): boolean => isSameVersion(place.text, text);
  return {
    text,
    places: distinct.filter(agrees),
    disagreeing: distinct.filter((place) => !agrees(place) && !place.isUncertain),
  };
}

/** Adds a note for each copy of the version that disagrees and so is not bumped, once for each module. */
export function withVersionNotes(steps: readonly PlannedStep[], { base, project }: Draft): PlannedStep[] {
  const firsts = new Map(
    steps
      .filter(({ plan }) => plan.bump !== 'none')
      .reverse()
      .map((step) => [step.moduleRoot, step]),
  );
  return steps.map((step) => {
    const versionIn = (state: Project): ModuleVersion | undefined => {
      const module = state.modules.find(({ root }) => root === step.moduleRoot);
      return module && versionOf(state, module);
    };
    if (firsts.get(step.moduleRoot) !== step) return step;
    const [before, after] = [versionIn(base), versionIn(project)];
    const disagreed = (place: DataPlace): boolean => !!before?.disagreeing.some((old) => isSamePlace(old, place));
    const notes = after?.disagreeing
      .filter(disagreed)
      .map(
        ({ file, path, text }) =>
          `${file} gives the version as ${text}, which differs from that in ${after.places[0]?.file}, so this copy is left. Set its ${keyPathText(path)} to the same, and it will follow.`,
      );
    return { ...step, notes: [...(step.notes ?? []), ...(notes ?? [])] };
  });
}
