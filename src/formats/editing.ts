// The interface through which plans edit each format. It is separate from `formatOf` so that linting never loads it.

import type { DataNode, Document, KeyPath, Span, TextEdit } from '../syntax/index.js';
import type { FileIndex } from '../tree/index.js';
import type { AgentField, DataPlace, FieldPlace, OpenFile } from './agent-fields.js';
import type { Agent, Module, ProjectView } from './model.js';
import type { MenuItem, NewAgent, NewComponent, NewFiles, NewWorkflow } from './new-component.js';

/** How a module of one format is added to and rearranged. */
export interface Editing {
  /** The kinds of component that `add` can make. `skill` also allows moving in a skill of another format. */
  readonly takes: readonly ('agent' | 'workflow' | 'skill' | 'loop')[];
  /** The form of a new agent. A module can mix generations, so this may follow its existing agents. */
  agentForm(module: Module): Agent['form'];
  /** Whether a workflow is a skill, a folder, or a single file that no agent's menu lists. */
  readonly workflowShape: 'skill' | 'folder' | 'file';
  /** What follows a new workflow's name in the path of its main file. */
  readonly workflowEnding: string;
  workflowFiles(workflow: NewWorkflow): NewFiles;
  /**
   * The entries that register a new component. Tables, teams and plugin lists are handled separately, for all formats.
   */
  registrations(component: NewComponent, read: ReadData): ValueChange[];
  /** The entry for a component that moves in. Absent where the manifest never lists components. */
  readonly manifestEntry?: Editing['registrations'] | undefined;
  /** Absent where a skill belongs to the module whose folder holds it. */
  readonly membership?: Membership;
  /** Absent where an installer asks nothing. */
  readonly questions?: Questions | undefined;
  /** What a module's folder may be called, if it is named after this code. */
  codeFolders(code: string): string[];
  /** Matches the end of the text that stands before a module's code in a path. */
  readonly beforeCode: RegExp;
  /** Whether a program depends on this code, so that the module cannot be renamed. */
  isFixedCode(code: string): boolean;
  /** Each slash command that the installers have made for a component that is no skill. */
  commands(kind: string, name: string, code: string): string[];
  /** Where a source module gives its version. The installer reads the first place, and the others are copies. */
  versionPlaces(project: ProjectView, module: Module): VersionPlace[];
  /** The files to leave in a renamed skill's folder, so that its old name still works. */
  forwardingFiles?(folder: string, name: string): NewFiles;
  /** The installer's copies of a file in other modules, which are renamed and removed with it. */
  copiesInModules?(project: ProjectView, path: string): string[];
}

/** How a module declares its settings. */
export interface Questions {
  /** A setting is listed once for each copy of the manifest. */
  declaredBy(project: ProjectView, module: Module): DeclaredQuestion[];
  added(manifest: string, question: NewQuestion): ValueChange;
  /** Finishes the sentence "A skill can now ...". */
  howToRead(code: string, name: string): string;
}

/** The span holds its name. */
export interface DeclaredQuestion extends Span {
  readonly name: string;
  readonly document: Document;
  readonly path: KeyPath;
}

export interface NewQuestion {
  readonly name: string;
  readonly prompt: string;
  /** The default. */
  readonly value: string | number | boolean | undefined;
  /** What is stored, with `{value}` for the answer. */
  readonly result?: string;
  readonly choices?: readonly string[];
  readonly scope?: 'team' | 'user';
}

/** A skill of a module. */
export interface Member {
  readonly module: Module;
  readonly name: string;
}

/**
 * Updates the lists that say which skills belong to a module. Apply each update before asking for the next, because
 * `open` reads the files as the plan has left them. `project` is always the state before the operation.
 */
export interface Membership {
  /** Where a skill that joins the module goes. */
  folderOf(module: Module): string;
  /** The file that lists former names. The methods below maintain it, so no edit rewrites the names in it. */
  historyOf(module: Module): string;
  added(component: NewComponent, open: OpenFile): Iterable<FileUpdate>;
  /** Called before the skill's files are deleted. The methods below are called after the files have moved. */
  removed(project: ProjectView, skill: Member, open: OpenFile): Iterable<FileUpdate>;
  renamed(project: ProjectView, skill: Member, name: string, open: OpenFile): Iterable<FileUpdate>;
  moved(project: ProjectView, skill: Member, home: Module, folder: string, open: OpenFile): Iterable<FileUpdate>;
  recoded(project: ProjectView, module: Module, code: string, root: string, open: OpenFile): Iterable<FileUpdate>;
}

/** A changed value, a new file, or an edit of a file's text. */
export type FileUpdate =
  ValueChange | { readonly file: string; readonly text: string } | { readonly file: string; readonly edit: TextEdit };

/** How an agent of one form is written. */
export interface AgentEditing {
  /** What follows a new agent's name in the path of its main file. */
  readonly ending: string;
  files(agent: NewAgent): NewFiles;
  /** The file that holds the menu, where that may not be the main one. */
  menuFile?(agent: Agent, files: FileIndex): string;
  /** Returns no changes when the file has no menu. */
  addToMenu(document: Document, item: MenuItem): (ValueChange | TextEdit)[];
  /** The key path of the menu, if it is a list in that file's data. */
  readonly menuPath?: KeyPath;
  /** Where the agent's own files keep a field. The first place is the main one, and the others are copies. */
  placesOf(field: AgentField, main: Document, open: OpenFile): FieldPlace[];
}

/** A value to set in a file's data, or with `append` an item to add to a list there. */
export interface ValueChange extends DataPlace {
  readonly value: unknown;
  readonly append?: boolean;
}

/** A file's data as the plan has left it so far. */
export type ReadData = (file: string | undefined) => DataNode | undefined;

export interface VersionPlace extends DataPlace {
  /** The value may be the version of something else. It is updated if it matches, and is not reported if it differs. */
  readonly isUncertain?: true;
}
