import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { COMMAND_LINE } from '../../../engine/index.js';
import { type OperationName, type ParsedPlan, parsePlan, parseSelector } from '../../../refactor/index.js';
import { parseYaml, toPlain } from '../../../syntax/index.js';
import { type ExitCode, LocatedError, UserError } from '../../../util/index.js';
import { projectPath } from '../../user-paths.js';
import { inFlags } from '../command-line.js';
import { answeringFailures } from '../transaction.js';
import { locateProject } from '../workspace.js';
import { type ApplyPlanFlags, applyAndReport, exitCodeOf } from './apply-plan.js';

const FIELDS = [
  'module',
  'reason',
  'confirm',
  'references',
  'title',
  'description',
  'content',
  'after',
  'before',
  'agent',
  'prefix',
  'prompt',
] as const;

/** The field that a command's second argument gives, where that is not `to`. */
const SECOND_ARGUMENT: Partial<Record<OperationName, string>> = { merge: 'with', split: 'heading' };

type OneEditFlags = ApplyPlanFlags &
  Partial<Record<(typeof FIELDS)[number], string>> & {
    readonly with?: readonly string[];
    readonly to?: string;
    readonly default?: string;
    readonly replaceWith?: string;
  };

export function runOneEdit(op: OperationName, [target, to]: readonly string[], flags: OneEditFlags): Promise<ExitCode> {
  return answeringFailures(flags.format, async () => {
    const operation = {
      ...Object.fromEntries(flags.with?.map(fieldOf) ?? []),
      ...Object.fromEntries(FIELDS.flatMap((field) => (flags[field] === undefined ? [] : [[field, flags[field]]]))),
      ...(flags.default === undefined ? {} : Object.fromEntries([fieldOf(`default=${flags.default}`)])),
      op,
      target: op === 'add' || target === undefined ? (target ?? 'module') : targetFrom(target),
      ...(flags.replaceWith === undefined ? {} : { replace_with: targetFrom(flags.replaceWith) }),
      ...(flags.to === undefined ? {} : { to: flags.to }),
      [SECOND_ARGUMENT[op] ?? 'to']:
        op === 'move' && to !== undefined && parseSelector(to).kind === undefined
          ? fromRoot(to) + (to.endsWith('/') ? '/' : '')
          : (to ?? flags.to),
    };
    return applyOperation(operation, flags);
  });
}

/** Applies a plan of one operation, whose fields came from flags. */
export async function applyOperation(operation: object, flags: ApplyPlanFlags): Promise<ExitCode> {
  try {
    const plan: ParsedPlan = {
      ...parsePlan(JSON.stringify({ version: 1, operations: [operation] }), COMMAND_LINE),
      places: [COMMAND_LINE],
    };
    return exitCodeOf(await applyAndReport([plan], flags), flags);
  } catch (error) {
    // The plan is in no file, so its lines and columns would mean nothing.
    if (!(error instanceof LocatedError) || !error.problems.every(({ place }) => place.startsWith(COMMAND_LINE)))
      throw error;
    const messages = error.problems.map(({ message }) =>
      message.replace(/^operations\[0\]\.?/, '').replace(/^ /, 'The operation '),
    );
    const hints = error.problems.flatMap(({ hint }) => (hint ? inFlags(hint) : []));
    throw new UserError(messages.join('\n'), hints.join('\n') || undefined);
  }
}

/** A value is text, unless it is a number, `true`, `false` or a list in brackets. */
function fieldOf(pair: string): [string, unknown] {
  const [, key, value] = /^([\w-]+)=(.*)$/s.exec(pair) ?? [];
  if (key === undefined || value === undefined)
    throw new UserError(`--with ${pair} is not a key and a value.`, 'Write it as in --with role=Planner.');
  if (!/^(?:\d+|true|false|\[.*\])$/s.test(value)) return [key, value];
  const { root, error } = parseYaml(value);
  return [key, error ? value : toPlain(root)];
}

const targetFrom = (given: string): string => (existsSync(given) ? fromRoot(given) : given);

/** A shell's paths start at the current folder, and a plan's at the project's root. */
export function fromRoot(given: string): string {
  const { root } = locateProject([]);
  const path = projectPath(root, resolve(realpathSync('.'), given));
  if (path === undefined)
    throw new UserError(
      `${given} is outside the project at ${root}.`,
      'Run the command inside the project that holds it.',
    );
  return path || '.';
}
