// What the library takes and gives. Each answer is what the command prints with `--format json`.
import type { Layout } from '../formats/public-types.js';
import type { Finding, Preset, Summary } from '../lint/public-types.js';
import type { IntentionalLoop } from '../project/public-types.js';

export type ReportedFinding = Omit<Finding, 'subject'>;

export interface ConfigOptions {
  /** A configuration file in place of the project's. A relative path starts at the folder. */
  readonly config?: string | undefined;
  readonly preset?: Preset | undefined;
}

export interface FolderOptions extends ConfigOptions {
  /** Lints only the modules that hold these paths, which start at the folder. */
  readonly paths?: readonly string[] | undefined;
  /** Reports what the working tree introduces since it left this branch, tag or commit. */
  readonly base?: string | undefined;
  /** The same, with the default branch as the base. */
  readonly changed?: boolean | undefined;
  /** Reports what the staged changes introduce. */
  readonly staged?: boolean | undefined;
  /** With `base`, `changed` or `staged`, lists the older findings too. */
  readonly all?: boolean | undefined;
  /** Reports faults in the files that BMAD's installer put there. */
  readonly upstream?: boolean | undefined;
  /** Gets what the command would say beside its report, such as that a shallow clone lacks the merge base. */
  readonly onWarning?: ((text: string) => void) | undefined;
}

export interface Report {
  readonly version: 1;
  /** `existing` is there only when a change is checked. */
  readonly findings: readonly (ReportedFinding & { readonly existing?: boolean })[];
  readonly modules: readonly {
    readonly name: string;
    readonly path: string;
    readonly layout: Layout;
    readonly installed: boolean;
    readonly score: number;
    readonly intentionalLoops: readonly IntentionalLoop[];
  }[];
  readonly summary: Summary;
}

export interface Inspection {
  readonly version: 1;
  /** As `bmad-lint modules` lists them. */
  readonly modules: readonly InspectedModule[];
  readonly components: readonly InspectedComponent[];
  /** As `bmad-lint refs` lists them. */
  readonly references: readonly InspectedReference[];
}

interface Named {
  readonly name: string;
  readonly file: string;
}

export interface InspectedModule {
  readonly name: string;
  readonly path: string;
  readonly layout: Layout;
  readonly installed: boolean;
  readonly files: number;
  readonly agents: readonly (Named & { readonly type: string })[];
  readonly workflows: readonly (Named & { readonly format: string; readonly steps: readonly string[] })[];
  readonly skills: readonly Named[];
}

/** A skill is listed once, and not again as an agent or a workflow. */
export interface InspectedComponent extends Named {
  readonly kind: 'skill' | 'agent' | 'workflow' | 'step';
  /** How a plan names it. */
  readonly target: string;
  readonly module: string;
  /** Its folder, or its file if it has no folder of its own. */
  readonly path: string;
}

export interface InspectedReference extends PlaceInFile {
  readonly kind: 'next' | 'conditional' | 'call' | 'use' | 'mention';
  readonly status: 'found' | 'missing' | 'unverifiable';
  /** The file or folder that it leads to. */
  readonly target: string | null;
  /** The module that it leads into. */
  readonly module: string | null;
  readonly evidence: readonly string[];
  readonly excuses: readonly string[];
}

export interface PlaceInFile {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly text: string;
}

/** Each does what the flag of `apply-plan` with that name does. */
export interface PlanOptions extends ConfigOptions {
  /** Gives all confirmations. It does not open the elicitation gate. */
  readonly yes?: boolean | undefined;
  readonly mode?: 'interactive' | 'batch' | 'yolo' | undefined;
  readonly bump?: 'none' | 'patch' | 'minor' | 'major' | 'auto' | undefined;
  readonly diff?: 'unified' | 'side-by-side' | 'semantic' | 'summary' | undefined;
  readonly forceSave?: boolean | undefined;
  readonly allowDirty?: boolean | undefined;
  /** False stops at staging. */
  readonly commit?: boolean | undefined;
  readonly wait?: boolean | undefined;
  readonly forceLock?: boolean | undefined;
}

/** Only `applied` has written anything. */
export type PlanAnswer = PlanFailure | (PlanAccount & PlanStatus);

export type PlanStatus =
  | { readonly status: 'unchanged' | 'dry-run' | 'needs-answers' }
  | { readonly status: 'refused'; readonly error: AnswerError }
  /** Only a person at a terminal can stop a plan. */
  | { readonly status: 'stopped'; readonly cause: string; readonly feedback?: string | undefined }
  | {
      readonly status: 'applied';
      readonly id: string;
      readonly commit: string | null;
      readonly staged: boolean;
      /** The path of the audit record. */
      readonly audit: string;
      readonly warnings: readonly string[];
    };

export interface PlanFailure {
  readonly version: 1;
  readonly status: 'failed';
  readonly error: AnswerError;
  /** Each mistake by itself. One in a plan has its position. */
  readonly errors: readonly (Omit<AnswerError, 'code'> & Partial<PlanPosition>)[];
}

interface PlanPosition extends Omit<PlaceInFile, 'text'> {
  readonly place: string;
}

export interface AnswerError {
  readonly code?: string | undefined;
  readonly message: string;
  readonly hint?: string | undefined;
}

export interface PlanAccount {
  readonly version: 1;
  readonly operations: readonly AnsweredOperation[];
  readonly files: readonly { readonly path: string; readonly status: string; readonly from?: string | undefined }[];
  readonly versions: readonly { readonly module: string; readonly from: string; readonly to: string }[];
  /** What would stop working for the module's users. A dry run lists it, and so does a plan that needs answers. */
  readonly breaking?: readonly BreakingChange[] | undefined;
  readonly findings: { readonly introduced: readonly ReportedFinding[]; readonly resolved: readonly ReportedFinding[] };
  /** What a person must still answer before the plan can be applied. */
  readonly needs: {
    readonly confirmations: readonly NeededConfirmation[];
    readonly elicitations: readonly NeededElicitation[];
  };
  readonly diff?: string | undefined;
}

/** As `bmad-lint breaking` lists it, with its module. */
export interface BreakingChange {
  readonly module: string;
  readonly kind: string;
  readonly name: string;
  readonly owner?: string | undefined;
  readonly change: string;
  readonly breaking: boolean;
  readonly successor: string | null;
  readonly file: string;
  readonly effect?: string | undefined;
  readonly upgrade?: string | undefined;
}

type Risk = 'low' | 'medium' | 'high' | 'critical';

interface Section {
  readonly file: string;
  readonly id: string;
}

export interface AnsweredOperation {
  readonly op: string;
  readonly target: string;
  /** `file:line:column` in the plan. */
  readonly place: string;
  readonly description: string;
  readonly change: string;
  readonly risk: Risk;
  readonly impact: readonly PlaceInFile[];
  readonly unsure: readonly PlaceInFile[];
  readonly notes: readonly string[];
  readonly checkpoints: readonly (Section & { readonly change: string; readonly description: string })[];
}

export interface Question {
  readonly place: string | undefined;
  readonly targets: readonly string[];
}

export interface NeededConfirmation extends Question {
  readonly risk: Risk;
  /** What the operation's `confirm` must say. With a `cause` it is about no one operation, and is the plan's. */
  readonly confirm: string;
  readonly cause?: string | undefined;
}

export interface NeededElicitation extends Question {
  readonly causes: readonly string[];
  readonly sections: readonly Section[];
  readonly options: readonly {
    readonly number: number;
    readonly label: string;
    readonly questions: readonly string[];
  }[];
}
