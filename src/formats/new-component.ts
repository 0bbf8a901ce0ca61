// A component that a plan adds, described once for every format to write in its own way.

import { relativePath } from '../util/index.js';
import { compiledPath } from './conventions.js';
import type { Module, ProjectView } from './model.js';

export interface Persona {
  /** What the agent calls itself. */
  readonly name: string;
  readonly icon: string;
  readonly role: string;
  readonly identity: string;
  readonly communication_style: string;
  readonly principles: readonly string[];
}

/** A new agent or workflow, as the lists that register it need to know it. */
export interface NewComponent {
  /** The project before it was made. */
  readonly project: ProjectView;
  readonly module: Module;
  readonly kind: 'agent' | 'workflow';
  readonly name: string;
  /** Its main file. */
  readonly file: string;
  readonly isSkill: boolean;
  /**
   * Set for a duplicate. It is registered like its original, with the same text, so it needs none of the fields below.
   */
  readonly original?: { readonly name: string; readonly file: string };
  readonly title?: string;
  readonly description?: string | undefined;
  readonly persona?: Persona;
  readonly agent?: string | undefined;
  readonly code?: string | undefined;
  readonly phase?: string | undefined;
  readonly teams?: readonly string[] | undefined;
}

export type Peer = Pick<NewComponent, 'name' | 'file'>;

/** The existing components whose registrations serve as the model for a new one's. */
export function peersOf({ original, module, kind }: NewComponent): readonly Peer[] {
  return original ? [original] : module[`${kind}s`];
}

export interface NewAgent extends NewComponent {
  readonly title: string;
  readonly description: string;
  readonly persona: Persona;
  readonly menu: readonly MenuItem[];
}

/** Path to text. */
export type NewFiles = Readonly<Record<string, string>>;

export interface NewWorkflow extends NewComponent {
  readonly title: string;
  readonly description: string;
  readonly content: string | undefined;
  readonly steps: readonly (NewStep & { readonly agent?: string | undefined })[];
}

export interface MenuItem {
  readonly code: string;
  readonly trigger: string;
  readonly description: string;
  /** A workflow to run, or else what to do in words. */
  readonly runs: Runnable | string;
}

interface Runnable {
  readonly name: string;
  readonly file: string;
  readonly isSkill: boolean;
  /** From `{project-root}`. */
  readonly installed: string;
}

export interface Described {
  readonly title?: string;
  readonly description?: string;
  /** Markdown, written as it is. */
  readonly content?: string;
}

export interface NewStep extends Described {
  /** The file's stem. */
  readonly name: string;
  /** The name without its number. */
  readonly words: string;
  readonly number: number | undefined;
  /** The path of the step after it, as it is to be spelled. */
  readonly next: string | undefined;
}

/** Where a file of a BMAD 6 module is once installed, from `{project-root}`. */
export function pathOnceInstalled(project: ProjectView, module: Module, file: string): string {
  if (module.install) return relativePath(module.install.projectRoot, file);
  const inside = compiledPath(relativePath(module.root, file));
  return `${installFolderOf(project, module)}/${module.name}/${inside}`;
}

/** The install folder's name as this module spells it. It has changed between releases. */
function installFolderOf({ documents }: ProjectView, module: Module): string {
  for (const { file } of [...module.agents, ...module.workflows]) {
    const spelled = /\{project-root\}\/([._]?bmad|\{bmad_folder\})\//.exec(documents.get(file)?.text ?? '')?.[1];
    if (spelled !== undefined) return spelled;
  }
  return '_bmad';
}
