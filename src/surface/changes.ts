import type { Bump } from '../checkpoints/index.js';
import type { Command } from '../formats/index.js';

/** One difference between two surfaces. */
export interface SurfaceChange {
  readonly kind: 'module' | Command['kind'] | 'menu-code' | 'override-key' | 'setting';
  /** Its name in the earlier state, if it was there. */
  readonly name: string;
  /** The skill or agent that has the key or the menu code, by its earlier name. */
  readonly owner?: string | undefined;
  readonly change: 'added' | 'changed' | 'deprecated' | 'renamed' | 'removed';
  /** Something that a user typed, set or overrode stops working. */
  readonly breaking: boolean;
  readonly successor?: string | undefined;
  /** Where it is defined, or was. */
  readonly file: string;
  /** What the change does to a user, as a sentence. Absent where that is plain. */
  readonly effect?: string | undefined;
  /** What a user has to do about it, as a sentence. Every breaking change has one. */
  readonly upgrade?: string | undefined;
}

export interface ModuleChanges {
  readonly name: string;
  /** Its folder now. Undefined for a module that is gone. */
  readonly root: string | undefined;
  /** Its folder in the earlier state. Undefined for a new module. */
  readonly baseRoot: string | undefined;
  /** It is `major` for a breaking change, whatever the version. `stepFor` allows for versions below 1.0.0. */
  readonly bump: Bump;
  /** The breaking ones come first. */
  readonly changes: readonly SurfaceChange[];
}

const SIZES: readonly Bump[] = ['none', 'patch', 'minor', 'major'];

export function largestBump(bumps: readonly Bump[]): Bump {
  return SIZES.findLast((size) => bumps.includes(size)) ?? 'none';
}

const NOUNS: Partial<Record<SurfaceChange['kind'], string>> = { 'menu-code': 'menu code', 'override-key': 'key' };

/**
 * Such as "The key workflow.tone of plan is now workflow.voice."
 * @param quote Marks a name, as a code span does.
 */
export function describeChange(each: SurfaceChange, quote: (name: string) => string = (name) => name): string {
  const { kind, name, owner, change, successor } = each;
  const what = `The ${NOUNS[kind] ?? kind} ${quote(name)}${owner === undefined ? '' : ` of ${quote(owner)}`}`;
  const next = quote(successor ?? '');
  if (change === 'renamed') return `${what} is now ${next}.`;
  if (change === 'added') return `${what} is new.`;
  if (change === 'changed') return `${what} has changed.`;
  return `${what} is ${change}${successor === undefined ? '' : `, and ${next} takes its place`}.`;
}
