import { type Field, type NameCandidate, nameCandidatesIn, structureOf } from '../facts/index.js';
import { formatOf } from '../formats/index.js';
import { spanAt } from '../syntax/index.js';
import { groundsOfName, mayNameSkill } from './name-evidence.js';
import type { NameReference } from './reference.js';
import { resolveName } from './resolve/name.js';
import type { Source } from './source.js';

const ONE_NAME = /^[\p{L}\d][\p{L}\p{M}\d._-]*$/u;
/** The lookbehind runs only at a letter. Otherwise a run of spaces would be scanned again from each space in it. */
const LISTED_NAME = /(?=[a-z])(?<=^|[,;|]\s*)[a-z][a-z\d]*(?:-[a-z\d]+)*/g;

/**
 * Every place in a file that refers to a component by name. A name that resolves is included however weak its evidence
 * is.
 */
export function nameReferencesIn(source: Source): NameReference[] {
  const { module, document } = source;
  const inFields = structureOf(document).fields.flatMap((field) => namesInField(source, field));
  const candidates = formatOf(module).references.hasSkills ? nameCandidatesIn(document) : [];
  const inProse = candidates.flatMap((candidate) => nameInProse(source, candidate) ?? []);
  const all = [...inFields, ...inProse].sort((a, b) => a.start - b.start);
  return all.filter(({ start }, index) => start !== all[index - 1]?.start);
}

function nameInProse(source: Source, candidate: NameCandidate): NameReference | undefined {
  const { document } = source;
  const { start, end, text, form } = candidate;
  if (!mayNameSkill(source, candidate)) return undefined;
  const holder = spanAt(structureOf(document).fields, start);
  const fills = holder && holder.end === end && holder.start === start - (form === 'prefixed' ? 'skill:'.length : 0);
  // A field that is one bare word is an id or a title, unless the format says that it names something.
  if (form === 'bare' && (fills || (!holder && start < structureOf(document).region.end))) return undefined;
  const field = form === 'menu' ? 'Skill' : fills ? holder.key : undefined;
  const resolution = resolveName(source, { text, names: 'skill', field });
  const grounds = groundsOfName(source, candidate, resolution);
  if (!grounds) return undefined;
  const isCall = grounds.excuses.length === 0 && (form === 'menu' || grounds.evidence.includes('order'));
  const kind = isCall ? 'call' : 'mention';
  return {
    notation: 'name',
    file: document.path,
    start,
    end,
    text,
    names: 'skill',
    kind,
    field,
    resolution,
    ...grounds,
  };
}

function namesInField(source: Source, field: Field): NameReference[] {
  const { module, document } = source;
  const use = formatOf(module).references.nameIn(module, document, field);
  if (!use) return [];
  const { names, kind } = use;
  const at = (index: number, text: string, evidence = use.evidence): NameReference[] => {
    const start = field.start + Math.max(0, index);
    const span = { start, end: index < 0 ? field.end : start + text.length };
    const resolution = resolveName(source, { text, names, field: field.key });
    // A word that is only mentioned and matches no known name is an ordinary word, not a broken reference.
    const isElsewhere = resolution.status === 'missing' && resolution.mayBeElsewhere && kind === 'mention';
    const isPlainWord = isElsewhere || (evidence.length === 0 && resolution.status !== 'found');
    if (isPlainWord) return [];
    const file = document.path;
    const basis = evidence.includes('program') ? 'program' : 'name-field';
    const grounds = { evidence, excuses: [], basis: resolution.status === 'missing' ? basis : undefined } as const;
    return [{ notation: 'name', file, ...span, text, names, kind, ...grounds, field: field.key, resolution }];
  };
  const written = document.slice(field);
  if (use.isList)
    return [...written.matchAll(LISTED_NAME)].flatMap(({ 0: text, index }) =>
      at(index, text, text.includes('-') ? undefined : []),
    );
  // A block scalar is written with indentation that its value lacks. For a name with escapes, the span is the whole
  // field.
  const text = field.value.trim();
  return ONE_NAME.test(text) ? at(written.indexOf(text), text) : [];
}
