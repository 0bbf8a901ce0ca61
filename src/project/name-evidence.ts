// Why a word in prose counts as the name of a skill, and what excuses it if there is no such skill.

import {
  type Basis,
  blocksOf,
  type Evidence,
  type Excuse,
  GIVES_CREDIT,
  type Grounds,
  IF_PRESENT,
  INVOKES,
  isAddressed,
  MADE_UP_SKILL,
  type NameCandidate,
  nameCandidatesIn,
  namesOf,
  readingOf,
  SKILL_AFTER,
  SKILL_BEFORE,
  wordingAround,
} from '../facts/index.js';
import type { Resolution } from '../formats/index.js';
import { type Document, lineAround, spanAt } from '../syntax/index.js';
import { baseName, lazy } from '../util/index.js';
import { isUnusedVariable } from './path-excuses.js';
import { excuseByPath, excuseOfFile } from './reach.js';
import { hasOfficialPrefix, type SkillNames, skillNamesOf } from './skill-names.js';
import type { Source } from './source.js';

/** A name in a credit belongs to another project, even if the module has a skill of that name. */
export function isCredit({ text }: Document, start: number): boolean {
  return GIVES_CREDIT.test(wordingAround(text, { start, end: start }).before.slice(-80));
}

/** False for the many words that clearly do not name a skill, so that they are never looked up. */
export function mayNameSkill({ project, module, document }: Source, candidate: NameCandidate): boolean {
  const { text, form, qualifier = '' } = candidate;
  const names = skillNamesOf(project, module);
  if (form === 'qualified') return names.isOwnPlugin(qualifier);
  if (form !== 'bare') return form !== 'code' || !isCredit(document, candidate.start);
  // A skill's own name, as in its title or its `name` field, is not a reference.
  if (text === baseName(module.componentFolderOf(document.path) ?? '')) return false;
  // Without a prefix, a name such as `code-review` is also plain English.
  if (names.hasOwnPrefix(text) || text.startsWith('bmad-')) return !isCredit(document, candidate.start);
  return (
    document.text.startsWith(' skill', candidate.end) && INVOKES.test(wordingAround(document.text, candidate).before)
  );
}

/** Undefined for a word that resolves to nothing and is not written like a skill's name. */
export function groundsOfName(source: Source, candidate: NameCandidate, resolution: Resolution): Grounds | undefined {
  const { project, module, document } = source;
  const { text, form } = candidate;
  const names = skillNamesOf(project, module);
  const wording = wordingAround(document.text, candidate);
  const isMissing = resolution.status === 'missing';
  const isInvoked = INVOKES.test(wording.before);
  const isCalledSkill =
    (form !== 'bare' || isInvoked) && (SKILL_AFTER.test(wording.after) || SKILL_BEFORE.test(wording.before));
  const reading = lazy(() => readingOf(wording));
  const isMarked = form === 'prefixed' || (form === 'qualified' && (text.includes('-') || reading() === 'order'));
  const isOwn = names.hasOwnPrefix(text);
  // An agent tool has slash commands of its own, so a slash is weaker evidence than a prefix.
  const isWrittenAsSkill =
    isMarked || (isInvoked && (isCalledSkill || text.includes('-'))) || (isOwn && (isCalledSkill || form === 'slash'));
  const isDistinctive =
    isWrittenAsSkill || isCalledSkill || form === 'qualified' || (text.includes('-') && text.length > 7);
  const evidence = namesOf<Evidence>({
    program: form === 'menu',
    'near-miss': isMissing && isDistinctive && names.nearMiss(text),
    own: isWrittenAsSkill,
    neighbours: isMissing && isOwn && form === 'code' && standsAmongSkills(document, candidate, names),
    order:
      form === 'prefixed' ||
      (isInvoked && (isCalledSkill || hasOfficialPrefix(text))) ||
      (isMarked && reading() === 'order'),
  });
  if (resolution.status !== 'found' && evidence.length === 0 && !(isOwn && form !== 'bare')) return undefined;
  // If the skill is renamed or removed later, a changelog is right to keep the old name.
  if (evidence.length === 0 && !isMissing)
    return { evidence, excuses: excuseByPath(module, document.path) === 'record' ? ['record'] : [] };
  const isMisspelt = evidence.includes('near-miss');
  const isCall = form === 'menu' || form === 'prefixed';
  const isForeign = isMissing && resolution.mayBeElsewhere && names.isPrefixed && !isMarked && !hasOfficialPrefix(text);
  const excuses = namesOf<Excuse>({
    unused: isMissing && form === 'prefixed' && isUnusedVariable(source, candidate.start),
    specimen:
      form !== 'menu' &&
      !isMisspelt &&
      (!isAddressed(document, candidate) || reading() === 'specimen' || (isMissing && MADE_UP_SKILL.test(text))),
    optional:
      !isMisspelt &&
      form !== 'menu' &&
      (reading() === 'optional' || IF_PRESENT.test(`${wording.before}_${wording.after}`)),
    'other-owner':
      isMissing &&
      evidence.length > 0 &&
      (names.isDeclared(text) || (!isCall && (names.namesSomethingElse(text) || isForeign))),
  });
  const basis = isMissing ? basisOfName(evidence, isOwn || hasOfficialPrefix(text)) : undefined;
  const ofFile = basis ? excuseOfFile(source) : excuseByPath(module, document.path);
  return { evidence, excuses: ofFile === undefined ? excuses : [ofFile, ...excuses], basis };
}

function basisOfName(evidence: readonly Evidence[], isPrefixed: boolean): Basis | undefined {
  const has = (name: Evidence): boolean => evidence.includes(name);
  if (has('program')) return 'program';
  if (has('own') && has('order')) return 'call';
  if (has('near-miss') && (isPrefixed || has('own'))) return 'name-near-miss';
  return has('own') || has('near-miss') ? 'name-mention' : has('neighbours') ? 'neighbours' : undefined;
}

/** Whether a known skill stands in the same column of its table, or opens another item of its list. */
function standsAmongSkills(document: Document, candidate: NameCandidate, { known }: SkillNames): boolean {
  const block = spanAt(blocksOf(document), candidate.start);
  const columnOf = ({ start }: NameCandidate): number | undefined => {
    const before = document.text.slice(lineAround(document.text, start).start, start);
    return /(?:\||^\s*(?:[-*+]|\d+[.)]))[ *`]*$/.test(before) ? before.split('|').length : undefined;
  };
  const column = columnOf(candidate);
  if (!block || column === undefined) return false;
  return nameCandidatesIn(document).some(
    (other) =>
      other.start >= block.start && other.end <= block.end && known.has(other.text) && columnOf(other) === column,
  );
}
