import { isReadme, isStepsFolderName } from '../layouts/conventions.js';
import { looksLikeStep } from '../layouts/steps.js';
import { groupBy } from '../util/collections.js';
import { baseName, folderOf } from '../util/paths.js';
import { kindsOf } from './kinds.js';
import type { Certainty, PathReference } from './reference.js';
import { locatePath } from './resolve/path.js';
import { hasFirstFolder, type Located } from './resolve/relative.js';
import type { Structure } from './scan/fields.js';
import { type PathSighting, sightPaths } from './scan/path-sightings.js';
import { ENDS_IN_EXTENSION } from './scan/path-tokens.js';
import type { Source } from './source.js';

/** Keys that always name a file of the module, however it is spelled. */
const LOADING_KEY =
  /^(?:instructions|template|validation|checklist|exec|workflow|tmpl|route|steps|.*[sS]tep(?:File)?(?:_\w+)?)$/;
const COMPONENT_SUBFOLDER = /^(?:templates|references|assets|data|resources|workflows|agents|tasks|checklists)$/;
const ALTERNATIVES_KEY = /ProbeOrder$|[fF]allbacks?$/;

export function pathReferencesIn(source: Source, structure: Structure): PathReference[] {
  const file = source.document.path;
  const located = sightPaths(source, structure).map((sighting): PathReference => {
    const { start, end, text, field, isLink } = sighting;
    const place = locatePath(source, text, isLink);
    const certainty = certaintyOf(source, sighting, place);
    return { notation: 'path', file, start, end, text, field, kind: 'mention', certainty, ...place };
  });
  const references = excuseAlternatives(located);
  const kinds = kindsOf(source, references);
  return references.map((reference, index) => ({ ...reference, kind: kinds[index] ?? 'mention' }));
}

/** A path that says where it starts is taken at its word. Any other could as well be a file of the user's. */
function certaintyOf(source: Source, sighting: PathSighting, { resolution, origin }: Located): Certainty {
  const { text, field, isLink, certainty } = sighting;
  if (certainty === 'doubtful' || resolution.status === 'unverifiable') return certainty;
  const isFile = ENDS_IN_EXTENSION.test(text);
  if (isLink) return isLinkOfOutput(source, { resolution, origin }) ? 'doubtful' : certainty;
  if (origin?.prefix || origin?.base === 'project') return isFile || field !== undefined ? certainty : 'loose';
  const isSnapshot = source.document.text.endsWith('[[bmad-snapshot:', sighting.start);
  if (isSnapshot || (field !== undefined && LOADING_KEY.test(field))) return certainty;
  if (/^\.\.?\//.test(text)) return field !== undefined || isPromptFile(text) ? certainty : 'doubtful';
  if (!isFile) return 'doubtful';
  if (!text.includes('/')) return isStepName(source, text) ? certainty : 'doubtful';
  const first = text.slice(0, text.indexOf('/'));
  const isOwnFolder = origin !== undefined && first !== 'docs' && hasFirstFolder(source, origin, text);
  const isUsualFolder = isStepsFolderName(first) || (field !== undefined && COMPONENT_SUBFOLDER.test(first));
  return isOwnFolder || isUsualFolder || resolution.status === 'found' ? certainty : 'doubtful';
}

/** A link in a template leads from the future document, unless it reaches into a folder of the module. */
function isLinkOfOutput({ project, module, document }: Source, { resolution }: Located): boolean {
  if (resolution.status !== 'missing') return false;
  const isForReaders = module.roleOf(document.path) === 'prompt' || isReadme(document.path);
  if (isForReaders && document.language === 'markdown') return false;
  const folder = folderOf(resolution.expected);
  return folder === folderOf(document.path) || !project.files.isFolder(folder);
}

/** In prose, `./package.json` or `./src/` is the user's. */
function isPromptFile(path: string): boolean {
  return /\.(?:md|xml|csv|ya?ml)$/i.test(path) || /^\.\.?\/(?:scripts|assets)\/.*\.\w+$/.test(path);
}

function isStepName({ module, document }: Source, name: string): boolean {
  return looksLikeStep(baseName(name)) && module.componentFolderOf(document.path) !== undefined;
}

/** Of a list of places to try, one that works is enough. */
function excuseAlternatives(references: PathReference[]): PathReference[] {
  const lists = groupBy(references, ({ field }) => (field !== undefined && ALTERNATIVES_KEY.test(field) ? field : ''));
  return references.map((reference) => {
    const list = reference.field === undefined ? undefined : lists.get(reference.field);
    const isSpare = list && (reference !== list[0] || list.some(({ resolution }) => resolution.status === 'found'));
    return isSpare ? { ...reference, certainty: 'doubtful' } : reference;
  });
}
