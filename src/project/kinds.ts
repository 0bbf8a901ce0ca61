import { handOffAt, isBinding, isUsed } from '../facts/index.js';
import { looksLikeStep } from '../formats/index.js';
import type { Span } from '../syntax/index.js';
import { folderOf } from '../util/index.js';
import { componentAt } from './components.js';
import type { PathReference, Reference, ReferenceKind } from './reference.js';
import type { Source } from './source.js';
import { componentSummary } from './summaries.js';

const POINTS_BACK =
  /^(?:this|current|self|prev|parent|workflowFile|installed_path|workflow_path|web_bundle_files|path)/;
const CALLABLE = /(?:^|\/)(?:workflow(?:-[\w-]+)?\.(?:md|ya?ml|xml)|SKILL\.md|tasks\/[^/]+|agents\/[^/]+)$/;

/** The steps whose paths do not show what they are. Few workflows have any, so a new step seldom changes this. */
const plainStepsOf = componentSummary('plain steps', (_, { workflows }) =>
  workflows.flatMap(({ steps }) => steps.flatMap(({ file }) => (looksLikeStep(file) ? [] : file))),
);

/** Where a reference leads, or was meant to. */
export function destinationOf({ resolution }: Reference): string | undefined {
  if (resolution.status === 'found') return resolution.target;
  return resolution.status === 'missing' ? resolution.expected : undefined;
}

export function hasNextKey({ field }: Reference): boolean {
  return field?.startsWith('next') ?? false;
}

/**
 * The kind of each of a file's paths. They are judged together, because a hand-off is `next` only if no other hand-off
 * leads elsewhere.
 */
export function kindsOf(
  source: Source,
  references: readonly PathReference[],
  branches: readonly Span[] = [],
): ReferenceKind[] {
  const kinds = references.map((reference) => kindAlone(source, reference));
  const handOffs = references.filter((_, index) => kinds[index] === 'next' || kinds[index] === 'conditional');
  const byKey = handOffs.filter(hasNextKey);
  const destinations = new Set((byKey.length > 0 ? byKey : handOffs).map(destinationOf));
  return references.map((reference, index) => {
    const kind = kinds[index] ?? 'mention';
    if (kind !== 'next') return kind;
    if (branches.some(({ start, end }) => start <= reference.start && reference.start < end)) return 'conditional';
    return destinations.size === 1 && destinations.has(destinationOf(reference)) ? 'next' : 'conditional';
  });
}

function kindAlone({ project, module, document }: Source, reference: PathReference): ReferenceKind {
  const { field } = reference;

  const destination = destinationOf(reference);
  if (destination === undefined) return isUsed(reference) ? 'use' : 'mention';
  if (module.roleOf(document.path) !== 'prompt' || (field !== undefined && POINTS_BACK.test(field))) return 'mention';
  const isStep =
    looksLikeStep(destination) || plainStepsOf(project, componentAt(module, destination)).includes(destination);
  if (hasNextKey(reference) && isBinding(reference) && destination.endsWith('.md')) return 'next';
  if (isStep && field !== undefined) return isBinding(reference) ? 'conditional' : 'mention';
  if (isStep) {
    const handOff = handOffAt(document, reference);
    if (handOff === undefined) return 'mention';
    return handOff === 'always' && isBinding(reference) ? 'next' : 'conditional';
  }
  if (!isUsed(reference)) return 'mention';
  if (!CALLABLE.test(destination)) return 'use';
  return folderOf(destination) === module.componentFolderOf(document.path) ? 'mention' : 'call';
}
