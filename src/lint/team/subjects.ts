// The things that a team rule's `on` chooses.
import type { Agent, Skill } from '../../formats/index.js';
import type { ComponentFiles } from '../../project/index.js';
import { baseName, folderOf, isWithin, memoizeWeak } from '../../util/index.js';
import { matchesGlob } from './patterns.js';

export const SUBJECT_KINDS = ['skill', 'agent', 'workflow', 'step'] as const;

export interface Subject {
  readonly kind: (typeof SUBJECT_KINDS)[number] | 'file';
  readonly name: string;
  /** Its main file, whose headings, text and fields are judged. */
  readonly file: string;
  /** Where `file` conditions look. */
  readonly folder: string;
  /** The files and folders that its checkpoints and references may be in. */
  readonly places: readonly string[];
  /** A step's workflow. */
  readonly within?: string;
  readonly agent?: Agent | undefined;
  readonly skill?: Skill | undefined;
}

/** Each file is chosen once, even if several entries of `on` name it. */
export function subjectsOf(component: ComponentFiles, on: string | readonly string[]): Subject[] {
  const chosen = [on].flat().flatMap((word) => {
    if (SUBJECT_KINDS.some((kind) => kind === word)) return namedIn(component).filter(({ kind }) => kind === word);
    return component.files.filter((file) => matchesGlob(file, word)).map((file) => plainFile(component, file));
  });
  return [...new Map(chosen.toReversed().map((subject) => [subject.file, subject])).values()].reverse();
}

/** The skills, agents, workflows and steps among a component's files. */
export const namedIn: (component: ComponentFiles) => readonly Subject[] = memoizeWeak(
  ({ skills, agents, workflows }: ComponentFiles): Subject[] => [
    ...skills.map((skill): Subject => {
      const { kind, name, file, folder } = skill;
      return { kind, name, file, folder, places: [folder], skill };
    }),
    ...agents.map((agent): Subject => {
      const { kind, name, file, skill, sidecar } = agent;
      const places = [skill?.folder ?? file, sidecar ?? []].flat();
      return { kind, name, file, folder: folderOf(file), places, agent, skill };
    }),
    ...workflows.flatMap(({ kind, name, file, folder, steps, skill }): Subject[] => [
      { kind, name, file, folder: folder ?? folderOf(file), places: [folder ?? file], skill },
      ...steps.map((step) => ({
        kind: step.kind,
        name: step.name,
        file: step.file,
        folder: folder ?? folderOf(step.file),
        places: [step.file],
        within: name,
      })),
    ]),
  ],
);

function plainFile({ module }: ComponentFiles, file: string): Subject {
  const folder = module.componentFolderOf(file) ?? folderOf(file);
  return { kind: 'file', name: baseName(file), file, folder, places: [file] };
}

export function holds({ places }: Pick<Subject, 'places'>, path: string): boolean {
  return places.some((place) => isWithin(path, place));
}
