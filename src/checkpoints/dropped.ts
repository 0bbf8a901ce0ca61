import { type ElicitSection, elicitSections, templateSections } from '../facts/index.js';
import type { Project, ProjectChange } from '../project/index.js';
import { languageOf } from '../syntax/index.js';
import { baseName } from '../util/index.js';

export interface DroppedSection extends ElicitSection {
  /** Where its template is after the change, or was until the change deleted it. */
  readonly file: string;
  readonly oldFile: string;
}

/** Keys by which a section is matched before and after a change, with the most reliable first. */
const MATCH_KEYS: readonly ((checkpoint: DroppedSection) => string)[] = [
  ({ file, id }) => `${file}\0${id}`,
  ({ content }) => content,
  ({ file, id }) => `${file}\0${baseName(id).replace(/#\d+$/, '')}`,
  ({ file, title }) => `${file}\0${title}`,
];

/** The sections that had `elicit: true` and no longer do. One that was only moved, or given a new id, still does. */
export function droppedCheckpoints({ project, base, changed, renames }: ProjectChange): DroppedSection[] {
  const templates = changed.filter((file) => languageOf(file) === 'yaml');
  const dropped = new Set(
    templates
      .filter((file) => (base.moduleOf(file)?.roleOf(file) ?? 'unchecked') !== 'unchecked')
      .flatMap((file) => checkpointsIn(base, file, renames.get(file) ?? file)),
  );
  if (dropped.size === 0) return [];
  const kept = new Set(templates.flatMap((file) => checkpointsIn(project, file, file)));
  for (const keyOf of MATCH_KEYS) {
    for (const old of dropped) {
      const twin = [...kept].find((checkpoint) => keyOf(checkpoint) === keyOf(old));
      if (twin && kept.delete(twin)) dropped.delete(old);
    }
  }
  for (const old of dropped) {
    const place = placeOfUnshared(old.id, [base, old.oldFile], [project, old.file]);
    const isThere = ({ id, file }: DroppedSection): boolean =>
      file === old.file && placeOfUnshared(id, [project, file], [base, old.oldFile]) === place;
    const twin = place === undefined ? undefined : [...kept].find(isThere);
    if (twin && kept.delete(twin)) dropped.delete(old);
  }
  // A template that stopped parsing has an error of its own if it may still hold them, and its sections cannot be known.
  return [...dropped].filter(({ file }) => {
    const document = project.documents.get(file);
    return !(document?.parsed().error && mayHoldCheckpoint(document));
  });
}

type Template = readonly [state: Project, file: string];

/**
 * Where a section stands that the other version of its template lacks: after which of the sections that both have.
 * Undefined if the other version has it.
 */
function placeOfUnshared(id: string, own: Template, other: Template): string | undefined {
  const idsIn = ([{ files, documents }, file]: Template): string[] => {
    const document = files.isFile(file) ? documents.get(file) : undefined;
    return document ? templateSections(document).map((section) => section.id) : [];
  };
  const [ids, shared] = [idsIn(own), new Set(idsIn(other))];
  return shared.has(id) ? undefined : (ids.slice(0, ids.indexOf(id)).findLast((each) => shared.has(each)) ?? '');
}

/** Judges by the text alone, for a template that does not parse. */
export function mayHoldCheckpoint({ text }: { readonly text: string }): boolean {
  return /\belicit["']?\s*:\s*true\b/i.test(text);
}

function checkpointsIn(state: Project, oldFile: string, file: string): DroppedSection[] {
  const document = state.files.isFile(oldFile) ? state.documents.get(oldFile) : undefined;
  return document ? elicitSections(document).map((section) => ({ ...section, file, oldFile })) : [];
}
