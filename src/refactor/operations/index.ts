import { didYouMean, UserError } from '../../util/index.js';
import { parseSelector } from '../find-targets.js';
import type { OperationDefinition } from '../operation.js';
import type { AnyOperation } from '../plan.js';
import { addAgent, addLoop, addStep, addWorkflow } from './add.js';
import { allowCycle } from './allow-cycle.js';
import { duplicate } from './duplicate.js';
import { merge } from './merge.js';
import { migrate } from './migrate.js';
import { move } from './move.js';
import { newModule } from './new.js';
import { remove } from './remove.js';
import { rename } from './rename.js';
import { reorder } from './reorder.js';
import { replace } from './replace.js';
import { section } from './section.js';
import { set, unset } from './set.js';
import { split } from './split.js';
import { addKey, addSetting, removeValue, renameValue } from './values.js';
import { write } from './write.js';

/** By their names in the plan's schema, in the order of `apply-plan --help`. */
export const OPERATIONS = {
  set,
  unset,
  replace,
  section,
  write,
  new: newModule,
  addAgent,
  addWorkflow,
  addStep,
  addLoop,
  addSetting,
  addKey,
  remove,
  removeValue,
  rename,
  renameValue,
  move,
  reorder,
  split,
  merge,
  duplicate,
  migrate,
  'allow-cycle': allowCycle,
} satisfies Record<string, OperationDefinition>;

/** An operation with its own fields, for code that writes a plan. */
export type Operation = Parameters<(typeof OPERATIONS)[keyof typeof OPERATIONS]['run']>[0];

export type OperationName = Operation['op'];

const definitionsOf = (op: string): OperationDefinition[] => Object.values(OPERATIONS).filter((each) => each.op === op);

/** The definition for this kind of target, or else the one for any target. */
export function definitionFor({ op, target }: AnyOperation): OperationDefinition {
  const { kind = '' } = parseSelector(target);
  const named = definitionsOf(op);
  const found = named.find(({ kinds }) => kinds?.includes(kind)) ?? named.find(({ kinds }) => !kinds);
  if (found) return found;
  const kinds = named.flatMap((each) => each.kinds ?? []);
  throw new UserError(
    `${target} is not something that \`${op}\` takes.`,
    (kind === 'module' && op === 'add' && 'A module is started with `new`.') ||
      (kind && didYouMean(kind, kinds)) ||
      `Put its kind first: ${kinds.map((each) => `${each}:`).join(', ')}. A plan makes a plain file with \`write\`.`,
  );
}
