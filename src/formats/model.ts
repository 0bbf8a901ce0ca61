import type { Documents } from '../syntax/index.js';
import type { FileIndex } from '../tree/index.js';
import type { Layout } from './public-types.js';

/** What BMAD 6's installer left in a user's project. */
export interface Install {
  /** The folder that `{project-root}` means there. */
  readonly projectRoot: string;
  /** Such as `_bmad`. */
  readonly folder: string;
  /** Such as `_bmad/_config`. */
  readonly configFolder: string;
  /** The project leaves out the skills that the installer put in the tools' folders. */
  readonly isPartial?: boolean;
}

/** A file or folder that an installer copied into a tool's folder. It is linted once, as its original. */
export interface Copy {
  readonly path: string;
  readonly original: string;
}

/** A plugin of Claude Code whose files are in the project. */
export interface Plugin {
  readonly root: string;
  /** What its `plugin.json` and its entry in a marketplace call it. */
  readonly names: readonly string[];
  /** Those two, as far as it has them. `index` counts the file's declarations. */
  readonly declaredIn: readonly { readonly file: string; readonly index: number }[];
  /** The files and folders from which the host takes its commands, agents and hooks. */
  readonly entries: readonly string[];
}

/** Where a module is, which is all that discovery works out. */
export interface ModuleLocation {
  /** The `code` where there is one, else the name or the folder's. */
  readonly name: string;
  readonly root: string;
  readonly layout: Layout;
  readonly installed: boolean;
  /** The file that declares the module, such as `module.yaml` or a v4 pack's `config.yaml`. */
  readonly manifest: string | undefined;
  /** Its files and folders outside the root: installed skills, launchers, manifests, v4's `common/`. */
  readonly outsidePaths: readonly string[];
  readonly copies: readonly Copy[];
  readonly install?: Install;
  /** The plugins that it ships in, and those that lie in it. */
  readonly plugins?: readonly Plugin[];
}

export interface Module extends ModuleLocation {
  /** Every file that it owns. Work that reads this or `sources` is redone whenever a file comes or goes. */
  readonly files: readonly string[];
  /** Its files below a folder. With no folder, those that lie in no skill or workflow. */
  filesIn(folder: string | undefined): readonly string[];
  /** The folders of its skills and workflows, in path order. */
  readonly componentFolders: readonly string[];
  /** The files that are checked: those with a role other than `unchecked`. */
  readonly sources: readonly string[];
  readonly skills: readonly Skill[];
  readonly agents: readonly Agent[];
  /** The agents, and those in free Markdown. The rules for agents pass over these, and edits do not. */
  readonly allAgents: readonly Agent[];
  /** A skill that is not an agent is listed here too. */
  readonly workflows: readonly Workflow[];
  roleOf(file: string): FileRole;
  /** The innermost folder of a skill or a workflow that holds the file. */
  componentFolderOf(file: string): string | undefined;
}

/**
 * - `prompt`: an agent runs it or a program reads it, so its paths must hold.
 * - `material`: documentation, examples, data and templates for future documents, where a path may be made up.
 * - `unchecked`: scripts, pictures, fixtures and installer input.
 */
export type FileRole = 'prompt' | 'material' | 'unchecked';

export interface Skill {
  readonly kind: 'skill';
  /** The folder's name, which is what other files call it by. */
  readonly name: string;
  readonly folder: string;
  /** `SKILL.md`, in the letter case that it really has. */
  readonly file: string;
}

export interface Agent {
  readonly kind: 'agent';
  /** The file's stem, or the skill's name. */
  readonly name: string;
  readonly file: string;
  /** In this order: `*.agent.yaml`, compiled Markdown with XML, Markdown with a YAML block, a skill, plain Markdown. */
  readonly form: 'yaml' | 'compiled' | 'v4' | 'skill' | 'markdown';
  readonly sidecar: string | undefined;
  readonly skill: Skill | undefined;
}

export interface Workflow {
  readonly kind: 'workflow';
  /** The skill's name, a v4 file's stem, or else the declared name, falling back on the folder's. */
  readonly name: string;
  readonly layout: Layout;
  /** Entered through Markdown, through YAML or XML, or through both. */
  readonly format: 'standalone' | 'legacy' | 'mixed';
  /** The main entry, which is the first of `entries`. */
  readonly file: string;
  readonly entries: readonly string[];
  /** Absent in v4, where a workflow is one file. Several `workflow-<x>.md` entries can share a folder and its steps. */
  readonly folder: string | undefined;
  /** In path order. */
  readonly steps: readonly Step[];
  readonly skill: Skill | undefined;
}

export interface Step {
  readonly kind: 'step';
  /** The file's stem. */
  readonly name: string;
  readonly file: string;
  /** Absent for an unnumbered step. Each folder is numbered on its own. */
  readonly number: number | undefined;
  /** What follows the number in a branch or resume step, as `b` in `step-01b-continue`; else ''. */
  readonly branch: string;
}

export type Component = Agent | Workflow | Skill | Step;

/** What a format may ask of the project around a module. */
export interface ProjectView {
  readonly files: FileIndex;
  readonly documents: Documents;
  /** In path order. */
  readonly modules: readonly Module[];
  /** The module that owns a file or folder, whether or not that path exists. */
  moduleOf(path: string): Module | undefined;
  /** The result of some work on the modules. It is reused from an earlier state if nothing that it read has changed. */
  resultOf<Value>(key: string, work: () => Value): Value;
}
