import type { Step } from '../../formats/index.js';
import type { NumberedStep } from './chain.js';

interface Change {
  /** Old number to new, for those that change. A branch goes with the step whose number it has. */
  readonly numbers: ReadonlyMap<number, number>;
  /** A new step, whose file is already written. Its text still has the numbers of `model`, from which it was made. */
  readonly added?: { readonly step: Step; readonly model: Step | undefined; readonly title: string };
  readonly removed?: Step;
  /** The step that has the removed one's text now. */
  readonly mergedInto?: Step | undefined;
}

/** How the steps of one folder change places. A step in `after` has its new number, and still its old file. */
export class Reordering {
  /** The main line: the steps without their branches. */
  readonly before: readonly NumberedStep[];
  readonly after: readonly NumberedStep[];
  /** The lowest step number whose meaning changes. */
  readonly firstChanged: number;

  /** @param steps The folder's numbered steps as they were, branches included. */
  constructor(
    readonly folder: string,
    readonly steps: readonly NumberedStep[],
    readonly change: Change,
  ) {
    const { added, removed, numbers } = change;
    this.before = steps.filter(({ branch }) => branch === '');
    this.after = [...this.before, ...(added ? [added.step] : [])]
      .flatMap((step) => this.placed(step) ?? [])
      .sort((a, b) => a.number - b.number);
    const changed = [...numbers].filter(([from, to]) => from !== to).map(([from]) => from);
    this.firstChanged = Math.min(...changed, added?.step.number ?? Infinity, removed?.number ?? Infinity);
  }

  /** The step with its new number. Undefined if it is removed or has none. */
  placed(step: Step): NumberedStep | undefined {
    const { added, removed, numbers } = this.change;
    if (step.number === undefined || step.file === removed?.file) return undefined;
    const stays = step.file === added?.step.file || !this.steps.some(({ file }) => file === step.file);
    return { ...step, number: stays ? step.number : (numbers.get(step.number) ?? step.number) };
  }

  /** What a mention of the step now means: the step itself, or the one that it was merged into. */
  meant(step: Step): NumberedStep | undefined {
    const { removed, mergedInto } = this.change;
    return this.placed(step.file === removed?.file ? (mergedInto ?? step) : step);
  }

  previousBefore(number: number): NumberedStep | undefined {
    return this.before.findLast((step) => step.number < number);
  }

  previousAfter(number: number): NumberedStep | undefined {
    return this.after.findLast((step) => step.number < number);
  }
}
