import { anchorCandidatesIn, anchorsOf, type Excuse, type Grounds, namesOf } from '../facts/index.js';
import type { Resolution } from '../formats/index.js';
import { type Document, spanAt } from '../syntax/index.js';
import { memoizeWeak } from '../util/index.js';
import { excuseByPath, excuseOfFile, isInFlow } from './reach.js';
import { type AnchorReference, type PathReference, targetOf } from './reference.js';
import type { Source } from './source.js';

/**
 * Keeps only the letters and digits of an anchor. Renderers differ on emoji and punctuation, and an agent finds the
 * heading either way.
 */
export const normalizeAnchor = (anchor: string): string => anchor.toLowerCase().replace(/%[\da-f]{2}|[^a-z\d]/g, '');
const normalizedAnchorsOf = memoizeWeak((document: Document) => new Set(anchorsOf(document).map(normalizeAnchor)));

export function anchorReferencesIn(source: Source, paths: readonly PathReference[]): AnchorReference[] {
  const { project, module, document } = source;
  return anchorCandidatesIn(document).flatMap(
    ({ start, end, text, pathStart, isQuoted, isInContents }): AnchorReference[] => {
      const link = pathStart === undefined ? undefined : spanAt(paths, pathStart);
      const linked = link && targetOf(link);
      const other = linked === undefined ? undefined : project.documents.get(linked);
      const target = pathStart === undefined ? document : other;
      if (target?.language !== 'markdown') return [];
      // The headings of a template are filled in later.
      const isTemplate = module.roleOf(target.path) !== 'prompt' && /^#.*[{[]/m.test(target.text);
      const resolution: Resolution = normalizedAnchorsOf(target).has(normalizeAnchor(text))
        ? { status: 'found', target: target.path }
        : { status: 'missing', expected: target.path };
      const excuses = namesOf<Excuse>({ specimen: isQuoted || isTemplate, unused: isInContents });
      const ofFile = resolution.status === 'missing' ? excuseOfFile(source) : excuseByPath(module, document.path);
      if (ofFile === 'documentation' || ofFile === 'record') excuses.push(ofFile);
      // A link into another file opens that file, and the agent finds its way there.
      const isJump = target === document && isInFlow(module, document.path);
      const grounds: Grounds = { evidence: ['own'], excuses, basis: isJump ? 'anchor' : 'anchor-aside' };
      const file = document.path;
      return [
        { notation: 'anchor', file, start, end, text, kind: 'mention', ...grounds, field: undefined, resolution },
      ];
    },
  );
}
