// What each format knows of a module's surface: the names that its users depend on once it is installed.
import type { Module, ProjectView } from './model.js';

/** Something that a user starts by name. */
export interface Command {
  readonly kind: 'skill' | 'command' | 'agent' | 'workflow' | 'task';
  readonly name: string;
  /** What the user types. A classic installer adds the module's code to the name. */
  readonly call: string;
  readonly file: string;
  /** Absent for a command that is one file. */
  readonly folder?: string | undefined;
  /** The plugin that a user installs to get it, where BMAD does not install it. */
  readonly plugin?: string | undefined;
  /** The installer leaves it out unless the user asks for shims. */
  readonly isShim?: boolean;
}

export interface ModuleSetting {
  readonly name: string;
  readonly file: string;
  /** Absent where the format stores every answer as text. */
  readonly type?: 'text' | 'boolean' | 'list' | undefined;
  readonly prompt?: string | undefined;
  /** The default, or in an install the answer. */
  readonly value?: unknown;
  readonly choices?: readonly string[] | undefined;
}

export interface MenuCode {
  readonly code: string;
  /** Other words that choose the same item. */
  readonly aliases?: readonly string[];
  /** The skill's name, the path or the prompt that it runs. */
  readonly runs: string | undefined;
  readonly description: string | undefined;
}

export interface SurfaceFormat {
  /** The code that users' settings are kept under. Undefined for a module that declares none. */
  codeOf(project: ProjectView, module: Module): string | undefined;
  commandsOf(project: ProjectView, module: Module): Command[];
  /** Undefined when they cannot be read. */
  settingsOf(project: ProjectView, module: Module): ModuleSetting[] | undefined;
  /** The codes that BMAD's help offers. Undefined where there is no catalogue. */
  helpCodesOf?(project: ProjectView, module: Module): MenuCode[] | undefined;
  /** The renames of skills that the module records, as old name and new name. */
  renamesOf?(project: ProjectView, module: Module): [string, string][];
}

export function declaredCode(_: ProjectView, { name, manifest, installed }: Module): string | undefined {
  return installed || manifest !== undefined ? name : undefined;
}

/** For formats in which each agent and workflow is called by its own name. */
export function namedCommands({ agents, workflows }: Module): Command[] {
  return [...agents, ...workflows].map((component) => {
    const { kind, name, file, skill } = component;
    if (skill) return { ...skill, call: name };
    return { kind, name, call: `${kind}:${name}`, file, folder: kind === 'workflow' ? component.folder : undefined };
  });
}

export const PLAIN_SURFACE: SurfaceFormat = {
  codeOf: declaredCode,
  commandsOf: (_, module) => namedCommands(module),
  settingsOf: () => [],
};
