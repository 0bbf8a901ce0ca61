import type { ChangeType, LostCheckpoint, Risk, Topic } from '../checkpoints/index.js';
import type { Module } from '../formats/index.js';
import type { Config } from '../lint/index.js';
import { type Document, lineAround } from '../syntax/index.js';
import { UserError } from '../util/index.js';
import type { Draft } from './draft.js';
import type { Effect } from './effect/declare.js';
import type { Fields, ValuesOf } from './fields.js';
import type { AnyOperation, Plan } from './plan.js';

/** All that a search of the project needs. */
export interface SearchContext {
  readonly draft: Draft;
  readonly config: Config;
}

export interface PlanContext extends SearchContext {
  readonly plan: Plan;
  /** The operation's `module:`, or else the plan's. */
  readonly module: string | undefined;
  /** The old and new wordings of the operations so far. */
  readonly reworded: readonly (readonly [from: string, to: string])[];
}

/** A line of the project, as it was before the operation. */
export interface Place {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly text: string;
}

/** What an operation did to one target. */
export interface Outcome {
  /** For the changelog, in the past tense and with no full stop: `renamed to writer`. The component is named beside it. */
  readonly description: string;
  /** Where it differs from what the operation declares. */
  readonly change?: ChangeType;
  readonly risk?: Risk;
  /** The name that the target no longer has. The planner lists where it still stands. */
  readonly retiredName?: string | undefined;
  /** The places outside the target that refer to it. */
  readonly impact?: readonly Place[];
  /** Mentions that may mean the target, and were left as they are. */
  readonly unsure?: readonly Place[];
  /** Old and new wording, such as a name, so that an old finding that quotes it is not taken for a new one. */
  readonly reworded?: readonly (readonly [from: string, to: string])[];
  /** For the changelog: what people who have installed the module must do about it. */
  readonly upgrade?: string | undefined;
  /** What it should change for those who install the module. The planner refuses a plan that would not do so. */
  readonly effects?: readonly Effect[];
  /** Anything else that the user should be told, a sentence each. */
  readonly notes?: readonly string[];
}

/** An outcome with what it happened to. */
export interface TargetOutcome extends Outcome {
  /** As a plan would name it: `agent:pm`. */
  readonly label: string;
  readonly name: string;
  readonly module: Module | undefined;
}

/** One operation on one target that changed something. */
export interface PlannedStep extends Omit<TargetOutcome, 'module' | 'retiredName' | 'effects'> {
  readonly change: ChangeType;
  readonly risk: Risk;
  readonly topic: Topic;
  /** The root of the target's module. Keeping the module itself would hold a whole project in memory for each step. */
  readonly moduleRoot: string | undefined;
  readonly operation: AnyOperation;
  readonly plan: Plan;
  /** `file:line:column` of the operation. */
  readonly place: string;
  /** The files that it changed, under the names that they had then. */
  readonly files: readonly string[];
  /** The template sections with `elicit: true` that it altered. */
  readonly sectionIds: readonly string[];
  /** The checkpoints that it removed or opened a path around, if there are any. */
  readonly checkpoints?: readonly LostCheckpoint[] | undefined;
  /** The outermost files and folders that it moved away or removed. */
  readonly vacated: readonly string[];
}

/** An operation of a plan, with the fields that its definition declares. */
export type OperationWith<Name extends string, Declared extends Fields, Required> = AnyOperation & {
  readonly op: Name;
} & ValuesOf<Declared, Required>;

/** All that the schema, the help, the confirmations, the gate and the changelog know about an operation. */
export interface Declaration<Name extends string, Declared extends Fields, Required> {
  readonly op: Name;
  /** The kinds of target that it is for, such as `agent`. Several definitions may then share one `op`. */
  readonly kinds?: readonly string[];
  /** For `apply-plan --help` and for editors. */
  readonly description: string;
  readonly examples: readonly NoInfer<Omit<AnyOperation, 'op'> & ValuesOf<Declared, Required>>[];
  readonly fields: Declared;
  readonly required?: readonly Required[];
  /** The planner raises a medium or high risk to critical when the outcome's `impact` has six places or more. */
  readonly risk: Risk;
  /** The changelog's heading. A plan's `change:` replaces it. */
  readonly change: ChangeType;
  /** What sort of edit it is. The gate chooses its review methods by it. */
  readonly topic: Topic;
}

export interface OperationDefinition<Name extends string = string, Declared extends Fields = Fields, Required = string>
  extends Declaration<Name, Declared, Required> {
  /**
   * Changes the draft, and yields after each target. It refuses by throwing a `UserError`, to which the planner adds
   * the place in the plan. Tool-folder copies and manifest hashes are the planner's job.
   */
  run(operation: OperationWith<Name, Declared, Required>, context: PlanContext): Iterable<TargetOutcome>;
}

/** For an operation that finds or makes its own targets. Most use `defineTargetOperation` or `defineTextOperation`. */
export function defineOperation<
  Name extends string,
  const Declared extends Fields,
  Required extends keyof Declared = never,
>(definition: OperationDefinition<Name, Declared, Required>): OperationDefinition<Name, Declared, Required> {
  return definition;
}

/** The target has nothing for the operation to act on. A batch skips such a target, and fails only if all are such. */
export class NothingThere extends UserError {}

export function placeAt(document: Document, offset: number): Place {
  const text = document.slice(lineAround(document.text, offset)).trim();
  return { file: document.path, ...document.lines().positionOf(offset), text };
}
