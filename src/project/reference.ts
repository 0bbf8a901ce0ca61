import type { Grounds } from '../facts/index.js';
import type { NameKind, Resolution } from '../formats/index.js';
import type { Span } from '../syntax/index.js';

/**
 * - `next`: the only hand-off from a step to the following one.
 * - `conditional`: a hand-off to a step that depends on a choice, a check or a resume.
 * - `call`: starts a workflow, task or skill, and returns.
 * - `use`: reads a template, data or the like, or registers a component.
 * - `mention`: only names its target. Self and parent pointers are mentions.
 */
export type ReferenceKind = 'next' | 'conditional' | 'call' | 'use' | 'mention';

/** The span covers exactly `text`, which is the target as it is spelled, without quotes, a `skill:` prefix or an anchor. */
interface ReferenceBase extends Span, Grounds {
  readonly file: string;
  readonly text: string;
  readonly kind: ReferenceKind;
  /** The key, attribute or column that holds it. Absent in prose. */
  readonly field: string | undefined;
  readonly resolution: Resolution;
  /** Where a change wrote it over a reference that resolved: the text of that one. */
  readonly replaces?: string;
}

export interface PathReference extends ReferenceBase {
  readonly notation: 'path';
  /** Absent when the path starts at a place that cannot be known. */
  readonly origin: Origin | undefined;
}

/** Where a path starts. The rest of its text, after `prefix`, is relative to `folder`. */
export interface Origin {
  /**
   * - `file`: the referring file's folder.
   * - `component`: the folder of its skill or workflow, as with `{skill-root}/`.
   * - `module`: its own module, with no name for it in the text, as with v4's `{root}/`.
   * - `install`: a module by name, as with `{project-root}/_bmad/<code>/` or `.bmad-core/`.
   * - `variable`: a variable that holds a path and is a reference of its own, as with `{installed_path}/`.
   * - `project`: the project's root.
   */
  readonly base: 'file' | 'component' | 'module' | 'install' | 'variable' | 'project';
  /** As spelled, with its closing slash. Empty for a bare or dotted relative path. */
  readonly prefix: string;
  readonly folder: string;
}

/** A component called by its name. It resolves to the component's main file. */
export interface NameReference extends ReferenceBase {
  readonly notation: 'name';
  readonly names: NameKind;
}

/** The part of a link after `#`. It resolves to the file that has the heading. */
export interface AnchorReference extends ReferenceBase {
  readonly notation: 'anchor';
}

export type Reference = PathReference | NameReference | AnchorReference;

export function targetOf({ resolution }: Reference): string | undefined {
  return resolution.status === 'found' ? resolution.target : undefined;
}

export function isFlow({ kind }: Reference): boolean {
  return kind === 'next' || kind === 'conditional';
}
