import { editingOf } from '../formats/index.js';
import { componentTargets, labelOf, plainTarget, type Target, targetAt } from '../project/index.js';
import { sha256, UserError } from '../util/index.js';
import type { Draft } from './draft.js';
import { followsManifest } from './effect/declare.js';
import type { Fields } from './fields.js';
import { findPaths, findTargets, isGlob, parseSelector } from './find-targets.js';
import {
  type Declaration,
  NothingThere,
  type OperationDefinition,
  type OperationWith,
  type Outcome,
  type PlanContext,
  type TargetOutcome,
} from './operation.js';
import type { AnyOperation } from './plan.js';
import { projectPath } from './project-path.js';

interface OnEach<Name extends string, Declared extends Fields, Required> extends Declaration<Name, Declared, Required> {
  apply(operation: OperationWith<Name, Declared, Required>, target: Target, context: PlanContext): Outcome;
}

/** Runs `apply` on each target. The target's module and component are those of `draft.project` at that moment. */
export function defineTargetOperation<
  Name extends string,
  const Declared extends Fields,
  Required extends keyof Declared = never,
>({ apply, ...declaration }: OnEach<Name, Declared, Required>): OperationDefinition<Name, Declared, Required> {
  return {
    ...declaration,
    run(operation, context) {
      const { draft, module } = context;
      const movesBefore = draft.moves.length;
      const targets = findTargets(draft.project, operation.target, module);
      return runBatch(operation, targets, context, apply, (target) => refreshed(target, draft, movesBefore));
    },
  };
}

/**
 * The same for an operation that only changes text. It avoids rebuilding the project at each step, so `apply` must read
 * files through `draft.document`. A path is treated as a plain file, which need not exist if `mayBeNew` is set.
 */
export function defineTextOperation<
  Name extends string,
  const Declared extends Fields,
  Required extends keyof Declared = never,
>({
  apply,
  mayBeNew = false,
  ...declaration
}: OnEach<Name, Declared, Required> & { readonly mayBeNew?: boolean }): OperationDefinition<Name, Declared, Required> {
  return {
    ...declaration,
    run(operation, context) {
      const targets = findTexts(operation.target, context, mayBeNew);
      return runBatch(operation, targets, context, withManifestEffects(apply), (target) => target);
    },
  };
}

type Apply<Written> = (operation: Written, target: Target, context: PlanContext) => Outcome;

/** An edit of a module's text is meant for its users. One that names the file by its path is meant for that file. */
function withManifestEffects<Written>(apply: Apply<Written>): Apply<Written> {
  return (operation, target, context) => {
    if (target.kind !== 'module' || !editingOf(target.module).questions) return apply(operation, target, context);
    const before = context.draft.project;
    const outcome = apply(operation, target, context);
    return { ...outcome, effects: followsManifest(before, context.draft.project, target.module) };
  };
}

function* runBatch<Written extends AnyOperation>(
  operation: Written,
  targets: readonly Target[],
  context: PlanContext,
  apply: Apply<Written>,
  refresh: (target: Target) => Target | undefined,
): Iterable<TargetOutcome> {
  let passedOver = 0;
  for (const listed of targets) {
    const target = listed === targets[0] ? listed : refresh(listed);
    if (!target) continue;
    if (operation.expect !== undefined) checkExpected(operation.expect, labelOf(target), target.file, context.draft);
    const about = { label: labelOf(target), name: target.name, module: target.module };
    try {
      yield { ...apply(operation, target, context), ...about };
    } catch (error) {
      if (!(error instanceof NothingThere) || ++passedOver === targets.length) throw error;
    }
  }
}

function findTexts(written: string, { draft, module }: PlanContext, mayBeNew: boolean): Target[] {
  const { kind, name } = parseSelector(written);
  if (kind !== undefined) {
    try {
      return findTargets(draft.outline, written, module);
    } catch {
      // An earlier edit may have made a file into a component.
      return findTargets(draft.project, written, module);
    }
  }
  const path = projectPath(name);
  if (draft.isFile(path) || (mayBeNew && !/[*?]/.test(path))) return [plainTarget(draft.lastBuilt, path, 'file')];
  const { project } = draft;
  if (!isGlob(name)) return findTargets(project, written, module);
  const paths = findPaths(project, name, module);
  // A file that is matched both by its own name and through a link is changed once.
  const isTwin = (each: string): boolean => draft.fileBehind(each) !== each && paths.includes(draft.fileBehind(each));
  return paths.filter((each) => !isTwin(each)).map((each) => plainTarget(project, each, 'file'));
}

/** An earlier target of the batch may have moved or removed this one. */
function refreshed(target: Target, draft: Draft, movesBefore: number): Target | undefined {
  const { project } = draft;
  const path = draft.pathNow(target.file ?? target.path, movesBefore);
  if (!project.files.exists(path)) return undefined;
  const { kind } = target;
  if (kind === 'file' || kind === 'folder') return targetAt(project, path);
  if (kind === 'module') return targetAt(project, target.path);
  const module = project.moduleOf(path);
  return module && componentTargets(module, kind).find((each) => each.file === path);
}

/** The hash may be of the file as the plan found it, or as the operations before this one left it. */
export function checkExpected(expected: string, label: string, file: string | undefined, draft: Draft): void {
  const now = file === undefined ? undefined : draft.bytes(file);
  if (file === undefined || !now) throw new UserError(`${label} has no file to compare with \`expect\`.`);
  const atStart = draft.base.files.isFile(file) ? draft.base.tree.read(file) : now;
  const wanted = expected.replace('sha256:', '').toLowerCase();
  if (sha256(now) === wanted || sha256(atStart) === wanted) return;
  throw new UserError(
    `${file} is not the content that the plan expects: its SHA-256 is ${sha256(now)}.`,
    'Read the file again, then update the operation and its `expect`.',
  );
}
