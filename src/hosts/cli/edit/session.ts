import { type Review, reviewPlans } from '../../../engine/index.js';
import type { Config } from '../../../lint/index.js';
import type { Project } from '../../../project/index.js';
import { type Operation, parsePlan } from '../../../refactor/index.js';
import { yamlText } from '../../../syntax/index.js';

/** A plan that grows by one operation at a time. Pure. */
export class Session {
  private readonly taken: { readonly operation: Operation; readonly after: Project }[] = [];

  constructor(
    private readonly base: Project,
    private readonly config: Config,
  ) {}

  get operations(): Operation[] {
    return this.taken.map(({ operation }) => operation);
  }

  /** As the operations so far leave it. */
  get project(): Project {
    return this.taken.at(-1)?.after ?? this.base;
  }

  /** Adds the operation unless it changes nothing, and reviews it on its own. Throws a `UserError` if it is refused. */
  take(operation: Operation): Review {
    const review = this.reviewOf([operation], this.project, this.taken.length);
    if (review.changes.length > 0) this.taken.push({ operation, after: review.after });
    return review;
  }

  takeBack(): void {
    this.taken.pop();
  }

  reviewAll(): Review {
    return this.reviewOf(this.operations, this.base, 0);
  }

  private reviewOf(operations: readonly Operation[], from: Project, earlier: number): Review {
    const places = operations.map((_, index) => `Step ${earlier + index + 1}`);
    return reviewPlans(from, this.config, [{ ...parsePlan(planText(operations)), places }]);
  }
}

export function planText(operations: readonly Operation[], summary?: string): string {
  return `${yamlText({ version: 1, summary, operations })}\n`;
}
