// What stands at a place in a file, where that is defined, and where it is used.
import { anchorPlacesOf } from '../../facts/index.js';
import type { Config } from '../../lint/index.js';
import {
  graphOf,
  normalizeAnchor,
  type Project,
  type Reference,
  type Source,
  sourceAt,
  type Target,
  targetAt,
  targetOf,
} from '../../project/index.js';
import { Draft, occurrencesOf } from '../../refactor/index.js';
import { contentSpan, type Document, nodeAt, type Span } from '../../syntax/index.js';
import { overriddenKeyAt } from './overrides.js';
import { type Variable, type VariableUse, variablesIn, variableUsesIn } from './variables.js';

export interface Place extends Span {
  readonly document: Document;
}

/** The span is where it stands in the file that was asked about. */
export type NamedThing = Span & { readonly definition: Place | undefined } & (
    | { readonly kind: 'reference'; readonly reference: Reference }
    | { readonly kind: 'variable'; readonly variable: Variable }
    | { readonly kind: 'heading'; readonly anchor: string }
    | { readonly kind: 'declared name'; readonly target: Target }
  );

const TOP = { start: 0, end: 0 };

/** The symbol at a position. A cursor just after its last letter still counts. */
export function symbolAt(project: Project, document: Document, offset: number): NamedThing | undefined {
  const holds = ({ start, end }: Span): boolean => start <= offset && offset <= end;
  const source = sourceAt(project, document.path);
  const use = source && variableUsesIn(document).find(holds);
  const used = use && meaningsOf(source, use).at(0);
  // In `{installed_path}/x.md` the variable is a symbol of its own, but `{project-root}` leads nowhere.
  if (use && used?.place) return ofVariable(use, used);
  const reference = graphOf(project).from(document.path).findLast(holds);
  if (reference) {
    const { start, end } = reference;
    return { kind: 'reference', start, end, reference, definition: destinationOf(project, reference) };
  }
  if (use && used) return ofVariable(use, used);
  const overridden = overriddenKeyAt(project, document, offset);
  if (overridden) return ofVariable(overridden, overridden.variable);
  return source && definedAt(source, holds);
}

/** The uses of the symbol at a place. Where there is none, those of the file itself. */
export function usesOf(
  project: Project,
  config: Config,
  document: Document,
  offset: number,
): { uses: Place[]; definition: Place | undefined } {
  const symbol = symbolAt(project, document, offset);
  const definition = symbol ? symbol.definition : { ...TOP, document };
  if (symbol?.kind === 'variable') return { uses: usesOfVariable(project, symbol.variable), definition };
  const isMeant = meantBy(project, symbol, document.path);
  const uses = project.modules
    .flatMap(graphOf(project).inModule)
    .filter(isMeant)
    .flatMap(({ file, start, end }) => placeIn(project, file, { start, end }) ?? []);
  const outside = usesOutside(project, config, symbol, document.path);
  const isNew = (place: Place): boolean =>
    !uses.some(({ document, start }) => document.path === place.document.path && start === place.start);
  return { uses: [...uses, ...outside.filter(isNew)], definition };
}

/** All that a rename of the symbol's file or component would change in other files. */
function usesOutside(project: Project, config: Config, symbol: NamedThing | undefined, file: string): Place[] {
  const reference = symbol?.kind === 'reference' ? symbol.reference : undefined;
  const path = reference ? targetOf(reference) : file;
  if (path === undefined || symbol?.kind === 'heading' || reference?.notation === 'anchor') return [];
  return occurrencesOf({ draft: new Draft(project), config }, targetAt(project, path)).filter(
    (occurrence) => occurrence.role !== 'possible' && occurrence.reference?.notation !== 'anchor',
  );
}

function meantBy(project: Project, symbol: NamedThing | undefined, file: string): (other: Reference) => boolean {
  const reference = symbol?.kind === 'reference' ? symbol.reference : undefined;
  const path = reference ? targetOf(reference) : file;
  if (path === undefined) return (other) => other.text === reference?.text && targetOf(other) === undefined;
  const anchor = symbol?.kind === 'heading' ? symbol.anchor : reference?.notation === 'anchor' && reference.text;
  if (anchor) {
    return (other) =>
      other.notation === 'anchor' &&
      targetOf(other) === path &&
      normalizeAnchor(other.text) === normalizeAnchor(anchor);
  }
  // A component is reached by its name, its main file or its folder.
  const target = targetAt(project, path);
  const places = [path, target.file, target.kind === 'module' ? path : target.path];
  return (other) => other.notation !== 'anchor' && places.includes(targetOf(other) ?? '\0');
}

function usesOfVariable(project: Project, { name, place }: Variable): Place[] {
  const isSame = (other: Variable): boolean =>
    other.place?.document === place?.document && other.place?.start === place?.start;
  return project.modules
    .flatMap((module) => module.sources)
    .flatMap((file) => sourceAt(project, file) ?? [])
    .flatMap((source) =>
      variableUsesIn(source.document)
        .filter((use) => use.name === name && meaningsOf(source, use).some(isSame))
        .map(({ start, end }) => ({ start, end, document: source.document })),
    );
}

/** A use can have several definitions, since a workflow's variable may only pass on a setting of the same name. */
function meaningsOf(source: Source, { name, scope }: VariableUse): Variable[] {
  return variablesIn(source, scope).filter((variable) => variable.name === name);
}

function ofVariable({ start, end }: Span, variable: Variable): NamedThing {
  return { kind: 'variable', start, end, variable, definition: variable.place };
}

function definedAt(source: Source, holds: (span: Span) => boolean): NamedThing | undefined {
  const { project, document } = source;
  const target = targetAt(project, document.path);
  const name = declaredName(document, target);
  if (name && holds(name)) return { kind: 'declared name', ...name, target, definition: { ...name, document } };
  const heading = anchorPlacesOf(document).find(holds);
  if (heading) return { kind: 'heading', ...heading, definition: { ...heading, document } };
  const variable = (['any', 'workflow', 'agent'] as const)
    .flatMap((scope) => variablesIn(source, scope))
    .findLast(({ place }) => place?.document === document && holds(place));
  return variable?.place && ofVariable(variable.place, variable);
}

function declaredName(document: Document, target: Target): Span | undefined {
  const node = target.kind === 'file' ? undefined : nodeAt(document.data, 'name');
  return node?.type === 'scalar' ? contentSpan(node) : undefined;
}

function destinationOf(project: Project, reference: Reference): Place | undefined {
  const path = targetOf(reference);
  const file = path === undefined || project.files.isFile(path) ? path : targetAt(project, path).file;
  const top = file === undefined ? undefined : placeIn(project, file, TOP);
  if (!top || reference.notation !== 'anchor') return top;
  const heading = anchorPlacesOf(top.document).find(
    ({ anchor }) => normalizeAnchor(anchor) === normalizeAnchor(reference.text),
  );
  return { ...top, ...heading };
}

function placeIn(project: Project, file: string, span: Span): Place | undefined {
  const document = project.documents.get(file);
  return document && { ...span, document };
}
