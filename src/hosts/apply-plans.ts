// Hands plans to the engine, for the commands and the library alike.
import type { ElicitationMode } from '../checkpoints/index.js';
import { type ApplyOptions, type ApplyResult, applyPlans, loadForPlans } from '../engine/index.js';
import type { Config } from '../lint/index.js';
import type { ParsedPlan, Plan } from '../refactor/index.js';
import type { LockOptions } from '../transaction/index.js';
import { type ConfigChoice, configInOr } from './load-config.js';
import { noModuleFound } from './workspace.js';

export interface LockFlags {
  readonly wait?: boolean | undefined;
  readonly forceLock?: boolean | undefined;
}

export interface PlanSettings extends ConfigChoice, LockFlags {
  readonly dryRun?: boolean | undefined;
  readonly yes?: boolean | undefined;
  readonly mode?: ElicitationMode | undefined;
  readonly bump?: Plan['bump'] | undefined;
  readonly forceSave?: boolean | undefined;
  readonly allowDirty?: boolean | undefined;
  readonly commit?: boolean | undefined;
}

/** What a terminal adds. */
type Talk = Pick<ApplyOptions, 'person' | 'progress'> & Pick<LockOptions, 'onWait'>;

export function applyIn(
  root: string,
  config: Config,
  plans: readonly ParsedPlan[],
  settings: PlanSettings,
  { onWait, ...talk }: Talk = {},
): Promise<ApplyResult> {
  const { bump } = settings;
  return applyPlans(
    plans.map((parsed) => (bump ? { ...parsed, plan: { ...parsed.plan, bump } } : parsed)),
    {
      ...settings,
      ...talk,
      root,
      config,
      clock: () => new Date(),
      load() {
        const project = loadForPlans(root, config, plans);
        if (project.modules.length === 0 && plans[0]?.plan.operations[0]?.op !== 'new') throw noModuleFound(root);
        return project;
      },
      configIn: (tree) => configInOr(config, tree, root, settings),
      lock: { ...lockFor(settings), onWait },
    },
  );
}

/** The wait has no limit of its own, since every lock expires. */
export function lockFor({ wait, forceLock }: LockFlags): LockOptions {
  return { wait: wait && !forceLock ? Number.POSITIVE_INFINITY : 0, force: forceLock };
}
