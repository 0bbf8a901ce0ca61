import { baseName, groupBy } from '../util/index.js';
import { type Finding, type Severity, WHOLE_PROJECT } from './finding.js';

const SEVERITY_RANK: Readonly<Record<Severity, number>> = { note: 0, warning: 1, error: 2 };
const NAME = /[\p{L}\p{N}_-]+/gu;
const FOLDERS = /[^\s'"`]*\//g;

export interface Comparison {
  readonly introduced: readonly Finding[];
  /** Findings of the later state that the earlier one had too. */
  readonly existing: readonly Finding[];
  readonly resolved: readonly Finding[];
}

/** The files of the two states. */
export type StateFiles = Readonly<Record<'before' | 'after', { isFile(path: string): boolean }>>;

type Rewording = readonly [from: string, to: string];

/**
 * Separates the findings that a change introduces from older ones. A finding keeps its identity when its line moves,
 * when its file is renamed, or when something that it names is renamed.
 *
 * @param renames Maps old paths to new paths.
 *
 * @param rewordings Other names and paths that the change is known to have rewritten.
 *
 * @param files If given, a finding also keeps its identity when its file is split, merged or converted.
 *
 * @param lineNow If given, it says which of several equal findings is the old one.
 */
export function compareStates(
  before: readonly Finding[],
  after: readonly Finding[],
  renames: ReadonlyMap<string, string> = new Map(),
  rewordings: readonly Rewording[] = [],
  files?: StateFiles,
  lineNow?: (old: Finding) => number | undefined,
): Comparison {
  const matched = new Set<Finding>();

  function pairUp(keyOf: (subject: string, file: string) => string, renamed: (subject: string) => string): void {
    const unmatched = (findings: readonly Finding[]): Finding[] => findings.filter((finding) => !matched.has(finding));
    const identity = (rule: string, file: string, subject: string): string =>
      subject === WHOLE_PROJECT ? rule : [rule, file, keyOf(subject, file)].join('\0');
    const earlier = groupBy(unmatched(before), ({ rule, file, subject }) =>
      identity(rule, renames.get(file) ?? file, renamed(subject)),
    );
    const later = groupBy(unmatched(after), ({ rule, file, subject }) => identity(rule, file, subject));
    for (const [key, findings] of later) {
      const candidates = new Set(findings);
      const olds = earlier.get(key) ?? [];
      const places = olds.map((old) => ({ old, line: findings.length > olds.length ? lineNow?.(old) : undefined }));
      // Those whose place is known choose first.
      places.sort((a, b) => Number(a.line === undefined) - Number(b.line === undefined));
      for (const { old, line = old.line } of places) {
        const twin = nearestMatch(candidates, { line, severity: old.severity });
        if (!twin) continue;
        candidates.delete(twin);
        matched.add(old).add(twin);
      }
    }
  }

  const asWritten = (subject: string): string => subject;
  pairUp(asWritten, asWritten);
  // The relative paths in a moved file are rewritten, even broken ones, so compare only their last segments.
  const moved = new Set(renames.values());
  const newNames = new Map([...renames, ...rewordings].flatMap(changedNames));
  if (moved.size + newNames.size > 0) {
    pairUp(
      (subject, file) => (moved.has(file) ? subject.replace(FOLDERS, '') : subject),
      (subject) => subject.replace(NAME, (name) => newNames.get(name) ?? name),
    );
  }
  if (files) {
    // A fault from a deleted file may now be in several new files, with another severity.
    const ofGoneFiles = groupBy(
      before.filter(({ file }) => !files.after.isFile(file)),
      faultOf,
    );
    for (const finding of ofGoneFiles.size > 0 ? after : []) {
      const olds =
        matched.has(finding) || files.before.isFile(finding.file) ? undefined : ofGoneFiles.get(faultOf(finding));
      for (const one of olds ? [finding, ...olds] : []) matched.add(one);
    }
  }
  return {
    introduced: after.filter((finding) => !matched.has(finding)),
    existing: after.filter((finding) => matched.has(finding)),
    resolved: before.filter((finding) => !matched.has(finding)),
  };
}

/**
 * A key that matches a fault across files. A dead reference matches by its subject alone. Any other fault must also
 * have the same rule, file name and message.
 */
function faultOf({ rule, file, subject, message, cause }: Finding): string {
  return (cause === undefined ? [rule, baseName(file), subject, message] : [subject]).join('\0');
}

/** Pairs each name that only the old text has with the name that replaces it, matching from the end. */
function changedNames([from, to]: Rewording): Rewording[] {
  const [oldNames, newNames] = [[...(from.match(NAME) ?? [])], [...(to.match(NAME) ?? [])]];
  const arrived = newNames.filter((name) => !oldNames.includes(name));
  return oldNames
    .filter((name) => !newNames.includes(name))
    .reverse()
    .flatMap((name): Rewording[] => {
      const successor = arrived.pop();
      return successor === undefined ? [] : [[name, successor]];
    });
}

/** The finding nearest to an old one's line, for when a fault is repeated. A more severe finding counts as new. */
function nearestMatch(
  findings: Iterable<Finding>,
  { line, severity }: Pick<Finding, 'line' | 'severity'>,
): Finding | undefined {
  let best: Finding | undefined;
  for (const finding of findings) {
    if (SEVERITY_RANK[finding.severity] > SEVERITY_RANK[severity]) continue;
    if (finding.line === line) return finding;
    if (best && Math.abs(finding.line - line) > Math.abs(best.line - line)) break;
    if (!best || Math.abs(finding.line - line) < Math.abs(best.line - line)) best = finding;
  }
  return best;
}
