import { RULES } from '../../rules/index.js';
import type { ChangeType, LostCheckpoint } from '../checkpoints/index.js';
import { lostCheckpoints } from '../checkpoints/index.js';
import { CONFIG_FILE, type Config, isInPackage, type ReadText, readConfig } from '../lint/index.js';
import { Project } from '../project/index.js';
import type { ChangeSet, FileChange, Tree } from '../tree/index.js';
import { counted, groupBy, isWithin, joinPath, LocatedError, type Progress, UserError } from '../util/index.js';
import { followInCopies } from './copies.js';
import { Draft } from './draft.js';
import { type DeclaredEffects, refuseMissingEffect } from './effect/check.js';
import { idsTouchedInStep } from './elicitation/sections.js';
import { leftBehind } from './left-behind.js';
import { followInManifestCopies } from './manifest-copies.js';
import { updateManifestHashes } from './manifest-hashes.js';
import { findUnportablePath } from './names.js';
import type { Outcome, PlanContext, PlannedStep } from './operation.js';
import { definitionFor } from './operations/index.js';
import { type AnyOperation, type ParsedPlan, riskReaches } from './plan.js';
import type { Move } from './restructure/moves.js';
import { onePerLine } from './restructure/rewrite.js';
import { withVersionNotes } from './versions.js';

const WIDELY_USED = 6;

export interface PlannedChanges {
  readonly steps: readonly PlannedStep[];
  readonly changes: ChangeSet;
  /** Old path to new path. */
  readonly renames: ReadonlyMap<string, string>;
  /** Its `base` is the project before, and its `project` the project after. */
  readonly draft: Draft;
}

/** Works out every edit that follows from the plans. Pure. Throws a `UserError` that gives the operation at fault. */
export function planChanges(
  from: Tree | Project,
  config: Config,
  plans: readonly ParsedPlan[],
  progress?: Progress,
): PlannedChanges {
  const draft = new Draft(from instanceof Project ? from : new Project(from, config));
  const steps: PlannedStep[] = [];
  const reworded: Move[] = [];
  const declared: (DeclaredEffects & { readonly place: string })[] = [];
  for (const { plan, places } of plans) {
    for (const [index, operation] of counted([...plan.operations.entries()], 'Planning operation', progress)) {
      const place = places[index] as string;
      atPlace(place, () => {
        const context = { draft, config, plan, module: operation.module ?? plan.module, reworded };
        for (const { effects = [], ...step } of runOperation(operation, context)) {
          steps.push({ ...step, operation, plan, place });
          reworded.push(...(step.reworded ?? []));
          if (effects.length > 0) declared.push({ place, effects, tree: draft.tree });
        }
      });
    }
  }
  for (const each of declared) atPlace(each.place, () => refuseMissingEffect(each, draft));
  updateManifestHashes(draft);
  refuseBrokenConfig(draft, config);
  refuseUnportablePath(draft, steps);
  return {
    steps: withLostCheckpoints(withVersionNotes(withMajorBumps(steps), draft), draft),
    changes: draft.changes(),
    renames: draft.renames(),
    draft,
  };
}

/** Adds the place in the plan to a refusal. */
function atPlace(place: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const { message, hint } = error;
    throw new LocatedError([{ place, message, hint }], `${place}: ${message}`, hint);
  }
}

function* runOperation(
  operation: AnyOperation,
  context: PlanContext,
): Iterable<Omit<PlannedStep, 'operation' | 'plan' | 'place'> & Pick<Outcome, 'effects'>> {
  const { draft, config } = context;
  const definition = definitionFor(operation);
  for (const { module, retiredName, risk = definition.risk, ...outcome } of definition.run(operation, context)) {
    const aboutCopies = [...followInManifestCopies(draft, context.plan), ...followInCopies(draft)];
    const changes = draft.stepChanges();
    const aboutLinks = draft.endStep();
    if (changes.length === 0 && aboutLinks.length > 0) throw new UserError(aboutLinks.join(' '));
    if (changes.length === 0) continue;
    refuseAuditEdits(changes, config);
    const left = leftBehind(context, changes, retiredName);
    const places = new Set(outcome.impact?.map(({ file, line }) => `${file}:${line}`));
    yield {
      ...outcome,
      moduleRoot: module?.root,
      notes: [...(outcome.notes ?? []), ...aboutCopies, ...aboutLinks, ...left.notes],
      unsure: [...(outcome.unsure ?? []), ...onePerLine(left.unsure)],
      vacated: left.vacated,
      risk: riskReaches(risk, 'medium') && places.size >= WIDELY_USED ? 'critical' : risk,
      topic: definition.topic,
      change: (operation.change?.toLowerCase() as ChangeType | undefined) ?? outcome.change ?? definition.change,
      files: changes.map(({ path }) => path),
      sectionIds: idsTouchedInStep(changes),
    };
  }
}

/** `bump: major` needs a confirmation. If no operation of the plan needs one already, one is raised to medium risk. */
function withMajorBumps(steps: readonly PlannedStep[]): PlannedStep[] {
  const bumping = groupBy(
    steps.filter(({ plan }) => plan.bump === 'major'),
    ({ plan }) => plan,
  );
  const carriers = [...bumping.values()]
    .filter((group) => group.every(({ risk }) => risk === 'low'))
    .map((group) => group.find(({ operation }) => operation.confirm !== undefined) ?? group[0]);
  return steps.map((step) =>
    carriers.includes(step)
      ? { ...step, risk: 'medium', notes: [...(step.notes ?? []), 'The plan bumps the major version.'] }
      : step,
  );
}

function refuseUnportablePath(draft: Draft, steps: readonly PlannedStep[]): void {
  const found = findUnportablePath(draft.changes(), draft.base.files, draft.files);
  if (!found) return;
  const step = steps.find(({ files }) => files.includes(found.path));
  throw new UserError(`${step?.place}: ${found.message}`, 'Choose another name.');
}

function refuseAuditEdits(changes: readonly FileChange[], config: Config): void {
  const record = changes.find(({ path }) => isWithin(path, joinPath('', config.plans.auditFolder)));
  if (record) throw new UserError(`${record.path} is in the audit folder, which a plan may not change.`);
}

/** No command runs with a configuration that it cannot read, `undo` among them. */
function refuseBrokenConfig(draft: Draft, { extended = {} }: Config): void {
  const isChanged = draft.changes().some(({ path }) => path === CONFIG_FILE || Object.hasOwn(extended, path));
  if (!isChanged || !draft.isFile(CONFIG_FILE)) return;
  const read: ReadText = (path) =>
    draft.isFile(path) ? draft.document(path).text : isInPackage(path) ? extended[path] : undefined;
  try {
    readConfig(RULES, draft.document(CONFIG_FILE).text, CONFIG_FILE, { path: CONFIG_FILE, read });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(`The plan would break the configuration. ${error.message}`, error.hint);
  }
}

/** Finds the checkpoints that the plan loses, and assigns each to the last step that edited its file. */
function withLostCheckpoints(steps: readonly PlannedStep[], draft: Draft): PlannedStep[] {
  if (steps.length === 0) return [];
  const changed = draft.changes().map(({ path }) => path);
  const losses = lostCheckpoints({ project: draft.project, base: draft.base, changed, renames: draft.renames() });
  const byStep = groupBy(losses, ({ file, oldFile }: LostCheckpoint) => {
    const onFile = steps.filter(({ files }) => files.includes(file) || files.includes(oldFile));
    const edits = onFile.filter(({ topic }) => topic !== 'rename');
    return edits.at(-1) ?? onFile.at(-1) ?? steps.at(-1);
  });
  return steps.map((step) => (byStep.has(step) ? { ...step, checkpoints: byStep.get(step) } : step));
}
