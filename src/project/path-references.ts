import { type Excuse, inContext, isBinding, writtenPathsIn } from '../facts/index.js';
import { formatOf, isProjectFile, lookUp, type Templating } from '../formats/index.js';
import { spanAt } from '../syntax/index.js';
import { baseName, extensionOf, folderOf, joinPath, memoize } from '../util/index.js';
import { kindsOf } from './kinds.js';
import { basisOfPath } from './path-basis.js';
import { evidenceFor, type LocatedPath } from './path-evidence.js';
import { excusesFor } from './path-excuses.js';
import { excuseByPath, excuseOfFile } from './reach.js';
import type { PathReference } from './reference.js';
import { locatePath } from './resolve/path.js';
import { locateByName } from './resolve/relative.js';
import type { Source } from './source.js';

/** Every path in a file, however weak its evidence, since a rename or a deletion must know of all that resolve. */
export function pathReferencesIn(source: Source): PathReference[] {
  const { project, module, document } = source;
  const file = document.path;
  const templating = formatOf(module).references.templatingOf?.(project, module, document);
  const locate = memoize((text: string) => locatePath(source, text));
  const inText = writtenPathsIn(document).flatMap((written): LocatedPath | [] => {
    const { start, end, text, isLink, field } = written;
    if (templating && spanAt(templating.paths, start)) return [];
    const located = isLink ? locatePath(source, text, true) : locate(text);
    const { resolution } = located;
    // Nothing is ever said of a path in the user's project or of one that a run makes, so its sentence is not read.
    if (resolution.status === 'unverifiable' && resolution.reason !== 'absent-module' && field === undefined)
      return {
        start,
        end,
        text,
        field,
        holder: isLink ? 'link' : 'text',
        reading: 'mention',
        series: undefined,
        ...located,
      };
    const candidate = inContext(document, written);
    const { holder, series } = candidate;
    const reading = templating && spanAt(templating.comments, start) ? 'specimen' : candidate.reading;
    const isListed =
      resolution.status === 'missing' && series !== undefined && (holder === 'text') !== (document.language === 'csv');
    const byName = isListed && (reading === 'order' || reading === 'mention') ? locateByName(source, text) : undefined;
    return { ...candidate, reading, ...(byName ?? located) };
  });
  const paths = templating ? [...inText, ...inTags(source, templating)].sort((a, b) => a.start - b.start) : inText;
  const live = new Set(paths.filter(isEvidenceForSeries).map(seriesKeyOf));
  const ofFile = excuseByPath(module, file);
  const references = paths.map((path): PathReference => {
    const { start, end, text, field, origin, resolution, reading } = path;
    const evidence = evidenceFor(source, path, resolution.status === 'missing' && live.has(seriesKeyOf(path)));
    const excuses: Excuse[] = reading === 'order' || reading === 'mention' ? [] : [reading];
    return { notation: 'path', file, start, end, text, field, kind: 'mention', evidence, excuses, origin, resolution };
  });
  // The kinds are worked out before the remaining excuses, because a file's flow does not depend on whether anything
  // leads to the file.
  const kinds = kindsOf(source, references, templating?.branches);
  return references.map((scanned, index): PathReference => {
    const path = paths[index] as LocatedPath;
    const { resolution, excuses } = scanned;
    const kind = kinds[index] ?? 'mention';
    const isFaulty =
      resolution.status === 'missing' || (resolution.status === 'found' && resolution.flaw !== undefined);
    // The remaining excuses need the rest of the component to be read, so they are looked for only if the path could be
    // reported.
    const isInDoubt = isFaulty && isBinding(scanned);
    const reference = isInDoubt ? { ...scanned, basis: basisOfPath(source, path, scanned.evidence) } : scanned;
    // A renderer halts on a dead path in any file, even one that no run reaches.
    if (templating && spanAt(templating.paths, path.start)) return { ...reference, kind };
    const more = isInDoubt ? [excuseOfFile(source) ?? [], excusesFor(source, path, paths)] : [ofFile ?? []];
    return { ...reference, kind, excuses: [...excuses, ...more.flat()] };
  });
}

function inTags({ project }: Source, { paths, folder }: Templating): LocatedPath[] {
  return paths.map((token) => ({
    ...token,
    holder: 'token',
    field: undefined,
    reading: 'order',
    series: undefined,
    resolution: lookUp(project, joinPath(folder, token.text.normalize('NFC'))),
    origin: { base: 'component', prefix: '', folder },
  }));
}

/**
 * Whether a path that resolves is evidence that the others in its list or column are references too. It is not if the
 * user's project may have a file of that name, or if a template shares the name with the document made from it.
 */
function isEvidenceForSeries({ series, text, resolution, origin }: LocatedPath): boolean {
  if (!series || resolution.status !== 'found') return false;
  if (text.includes('/')) return true;
  if (origin?.base === 'module') return !isProjectFile(text);
  const isByName = origin?.base === 'component' && baseName(origin.folder) === 'templates';
  return !isByName || /template|tmpl/i.test(text);
}

/** A key that is shared by the paths of one column or list that have the same folder and extension. */
function seriesKeyOf({ series, text }: LocatedPath): string {
  return [series, folderOf(text), extensionOf(text)].join('\0');
}
