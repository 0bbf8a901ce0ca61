// The types that carry a module from its old format to its new one in a migration. Linting never loads this file.
import type { Document, Span } from '../syntax/index.js';
import type { Module } from './model.js';

/** Something that a migration left out, or that a person has to review. Its file and line refer to the old module. */
export interface Remark {
  readonly file: string;
  readonly line: number;
  readonly endLine?: number;
  readonly message: string;
  /** Text by which the place is found again in the new files. */
  readonly quote?: string | undefined;
}

export interface PortedMenuItem {
  readonly code: string;
  readonly description: string;
  /** A skill to invoke, or what to do. */
  readonly runs: { readonly skill: string } | { readonly prompt: string };
}

/** An agent, whichever form it was written in. */
export interface PortedAgent {
  readonly name: string;
  readonly title: string;
  readonly icon: string;
  /** What it says that it is for, if it does. */
  readonly summary: string;
  readonly role: string;
  readonly identity: string;
  readonly style: string;
  readonly principles: readonly string[];
  /** What it does before it greets the user. */
  readonly steps: readonly string[];
  /** Everything else that the agent is told to know or to obey. */
  readonly facts: readonly string[];
  /** What is about the file and not for the agent, such as its author and its date. */
  readonly bookkeeping: readonly string[];
  readonly prompts: readonly { readonly id: string; readonly content: string }[];
  readonly menu: readonly PortedMenuItem[];
  readonly comments: readonly string[];
  readonly remarks: readonly Remark[];
}

/** A row of the help catalogue. */
export interface HelpEntry {
  readonly skill: string;
  readonly title: string;
  readonly code?: string;
  readonly description: string;
  readonly action?: string;
  readonly args?: string;
  readonly phase?: string;
  readonly after?: string;
  readonly required?: string;
  readonly outputLocation?: string;
  readonly outputs?: string;
}

/** How a text names a skill where it used to have a path. */
export const SKILL_CALL = 'skill:';

export function remarkAt(document: Document, { start, end }: Span, message: string): Remark {
  const lineOf = (offset: number): number => document.lines().positionOf(offset).line;
  return { file: document.path, line: lineOf(start), endLine: lineOf(Math.max(start, end - 1)), message };
}

/** Why the module cannot become skills, as a clause. */
export function whyNotMigratable({ name, layout, installed }: Module): string | undefined {
  if (installed) return 'it is an installed copy, which the next install replaces';
  // A classic module whose manifest lists its components is taken for a registry module, and holds the same files.
  if (!['classic', 'registry', 'skills'].includes(layout))
    return `it is in the ${layout} format, and only a classic one can`;
  return name === 'core' ? 'BMAD brings its own core module' : undefined;
}
