import type { Documents } from '../syntax/index.js';
import type { FileIndex } from '../tree/index.js';
import type { AgentForm } from './agent-profile.js';
import type { ComponentFolder } from './component-folders.js';
import type { Agent, FileRole, Module, ModuleLocation, Step, Workflow } from './model.js';
import type { InstallRecord } from './provenance.js';
import type { Layout } from './public-types.js';
import type { ReferenceFormat } from './references.js';
import type { SettingsFormat } from './settings.js';
import type { SurfaceFormat } from './surface.js';

/** The interface of one generation of BMAD. Code outside `formats/` uses it and never tests which format it has. */
export interface Format {
  readonly layout: Layout;

  readonly finders: readonly ModuleFinder[];
  findComponentFolders(location: ModuleLocation, files: readonly string[], documents: Documents): ComponentFolders;
  findAgents(module: Module, files: FileIndex, documents: Documents): Agent[];
  findWorkflows(module: Module, folders: ComponentFolders, documents: Documents): Workflow[];
  /** The role of a text file that is neither a manifest nor an entry. */
  roleOf(module: Module, file: string): FileRole;

  /** What a source module must have: a `module.yaml`, and these keys in it. */
  readonly requires: readonly ('manifest' | 'code' | 'version')[];
  /** Its manifest is nothing like `module.yaml`, so only the format's own rules judge the keys. */
  readonly hasOwnManifestKeys?: true;
  /** A written specification defines the format, so the `recommended` preset enforces that specification strictly. */
  readonly hasSpecification?: true;
  /** No program reads frontmatter in this format, so a `---` at the top of a file may be a horizontal rule. */
  readonly ignoresFrontmatter?: true;
  /** In a coding tool the model reads the YAML as it is written. Only optional tools, such as a bundler, parse it. */
  readonly isReadByModel?: true;
  isNumbered(step: Step): boolean;

  /** The forms of agent that this generation introduced. */
  readonly agentForms: Partial<Record<Agent['form'], AgentForm>>;
  /** Absent where `agents/` has no meaning. */
  readonly agentsFolder?: AgentsFolder | undefined;
  /** Absent where `workflows/` has no meaning. */
  readonly workflowEntry?: WorkflowEntry;
  readonly references: ReferenceFormat;
  /** Absent where skills do not read settings. */
  readonly settings?: SettingsFormat;
  readonly surface: SurfaceFormat;
  /** Absent where nothing is installed. */
  readonly installRecord?: InstallRecord;
  /** The folder for a module that is installed directly in the project's root, and not in the install folder. */
  readonly ownFolder?: (code: string) => string;
  readonly isNeverInstalled?: true;
}

export type ComponentFolders = ReadonlyMap<string, ComponentFolder>;

export interface AgentsFolder {
  /** How the name of an agent's file ends. */
  readonly extension: string;
  /** The files there that are meant as agents, and are in no form that the format loads. */
  findUnloadable(module: Module, documents: Documents): string[];
}

/** The file through which a workflow is entered. */
export interface WorkflowEntry {
  /** What a workflow's folder must hold, in words. Absent where a workflow is one file. */
  readonly fileName?: string;
  /** Each folder in `workflows/` is a workflow or a group of them, whatever it holds. */
  readonly isInEveryFolder?: true;
  /** The entries that are registered only if they have a `name` and a `description`. */
  readonly needsFields: readonly ('yaml' | 'markdown')[];
  /** A key under which those fields may stand. */
  readonly fieldsKey?: string;
  /** A key that may stand for `name`. */
  readonly idKey?: string;
}

/** What a format is given to find its modules. */
export interface ModuleSearch {
  readonly files: FileIndex;
  readonly documents: Documents;
  /** The files that may mark a module: all but dependencies, test fixtures and what the configuration ignores. */
  readonly candidates: FileIndex;
  /** Paths that the user named, on the command line or in the configuration. */
  readonly requested: readonly string[];
  /** Folders that the configuration says are modules, whatever they hold. */
  readonly configured: readonly string[];
}

/** Finds one format's modules. `found` holds those that earlier finders have claimed. */
export type ModuleFinder = (search: ModuleSearch, found: readonly ModuleLocation[]) => ModuleLocation[];
