// What shows that a piece of text is meant as a reference, and what excuses it if it leads nowhere.

export type Evidence = 'program' | 'resolved-before' | 'near-miss' | 'own' | 'neighbours' | 'order';

/** These hold for every reference in a file, unless a prompt loads the file. */
export const FILE_EXCUSES = ['not-run', 'documentation', 'record', 'template'] as const;
export type FileExcuse = (typeof FILE_EXCUSES)[number];
export type Excuse = FileExcuse | 'unused' | 'further-reading' | 'output' | 'other-owner' | 'optional' | 'specimen';

/**
 * The structure that a dead reference rests on. `docs/references.md` describes each, and the table of classes gives
 * each its severity.
 */
export type Basis =
  | 'program'
  | 'field'
  | 'setting'
  | 'folder'
  | 'data'
  | 'link'
  | 'link-aside'
  | 'rooted'
  | 'rooted-in-guide'
  | 'rooted-mention'
  | 'step'
  | 'step-mention'
  | 'own-folder'
  | 'own-folder-in-guide'
  | 'beside'
  | 'relative'
  | 'outside'
  | 'command'
  | 'dotted'
  | 'near-miss'
  | 'relative-mention'
  | 'neighbours'
  | 'own-installer'
  | 'call'
  | 'name-field'
  | 'name-near-miss'
  | 'name-mention'
  | 'anchor'
  | 'anchor-aside';

export interface Grounds {
  readonly evidence: readonly Evidence[];
  readonly excuses: readonly Excuse[];
  /** Set only if the reference is dead, and something shows that it was meant to lead somewhere. */
  readonly basis?: Basis | undefined;
}

/** Each reason, as a clause that a report can show. */
export const REASONS: Readonly<Record<Evidence | Excuse, string>> = {
  program: 'a program reads it',
  'resolved-before': 'it worked before this change',
  'near-miss': 'it differs by a typo from one that exists',
  own: 'it belongs to the module',
  neighbours: 'the paths beside it exist',
  order: 'the agent is told to use it',
  'not-run': 'nothing loads its file',
  documentation: 'it is in a document that no run loads',
  record: 'it is in a changelog, a report or an archive',
  template: 'it is in a template or a sample',
  unused: 'nothing uses it',
  'further-reading': 'it is only further reading',
  output: 'a run writes it',
  'other-owner': 'it belongs to the user or to another skill',
  optional: 'it may be absent',
  specimen: 'it is an example',
};

/** Whether something shows that the text is meant to lead somewhere, excused or not. */
export function isMeant({ evidence }: Grounds): boolean {
  // Being told to use a file proves nothing alone, since the agent is also told to read the user's files.
  return evidence.some((name) => name !== 'order');
}

/** Whether a program or the agent would follow the reference, if nothing excused it. */
export function isFollowed({ evidence }: Grounds): boolean {
  const has = (name: Evidence): boolean => evidence.includes(name);
  return has('program') || has('resolved-before') || (has('order') && (has('own') || has('near-miss')));
}

/** Whether a run follows the reference. */
export function isUsed(grounds: Grounds): boolean {
  return isFollowed(grounds) && grounds.excuses.length === 0;
}

/** Whether the text has to lead somewhere, so that an edit must keep it true. */
export function isBinding(grounds: Grounds): boolean {
  const { evidence, excuses } = grounds;
  if (evidence.includes('resolved-before')) return !excuses.includes('record');
  if (excuses.length === 0) return isMeant(grounds);
  return isFollowed(grounds) && excuses.every((name) => name === 'not-run' || name === 'unused');
}

/** The keys whose values are truthy. */
export function namesOf<Name extends string>(tests: Partial<Record<Name, unknown>>): Name[] {
  return (Object.keys(tests) as Name[]).filter((name) => tests[name]);
}
