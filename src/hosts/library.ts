// The library's calls that do what a command does. They ask nobody and print nothing.
import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Module } from '../formats/index.js';
import type { Config } from '../lint/index.js';
import { componentTargets, graphOf, labelOf, leadsSomewhere, Project } from '../project/index.js';
import { parsePlan } from '../refactor/index.js';
import { inventoryOf, jsonReport, outboundRow } from '../report/index.js';
import type { Tree } from '../tree/index.js';
import { didYouMean, UserError } from '../util/index.js';
import { applyIn } from './apply-plans.js';
import { lintAt } from './lint-project.js';
import { loadConfig } from './load-config.js';
import { failureAnswer, planAnswer } from './plan-answer.js';
import type {
  ConfigOptions,
  FolderOptions,
  InspectedComponent,
  Inspection,
  PlanAnswer,
  PlanOptions,
  Report,
} from './public-types.js';
import { type Location, locateFrom } from './workspace.js';

/** The type of each option's value, or its choices. */
type Accepted<Options> = Readonly<Record<keyof Options, string | readonly string[]>>;

const CONFIG_OPTIONS: Accepted<ConfigOptions> = { config: 'string', preset: ['recommended', 'strict'] };
const FOLDER_OPTIONS: Accepted<FolderOptions> = {
  ...CONFIG_OPTIONS,
  paths: 'list',
  base: 'string',
  changed: 'boolean',
  staged: 'boolean',
  all: 'boolean',
  upstream: 'boolean',
  onWarning: 'function',
};
const PLAN_OPTIONS: Accepted<PlanOptions> = {
  ...CONFIG_OPTIONS,
  yes: 'boolean',
  mode: ['interactive', 'batch', 'yolo'],
  bump: ['none', 'patch', 'minor', 'major', 'auto'],
  diff: ['unified', 'side-by-side', 'semantic', 'summary'],
  forceSave: 'boolean',
  allowDirty: 'boolean',
  commit: 'boolean',
  wait: 'boolean',
  forceLock: 'boolean',
};

export async function lintFolder(folder: string, options: FolderOptions): Promise<Report> {
  refuseOtherOptions(options, FOLDER_OPTIONS);
  const { paths = [], base, changed = base !== undefined, staged, onWarning = () => {} } = options;
  if (staged && changed) throw new UserError('`staged` cannot be used with `base` or `changed`.', 'Choose one.');
  const { location, config } = locate(folder, paths, options);
  const absent = staged || changed ? undefined : paths.find((path) => !existsSync(resolve(folder, path)));
  if (absent !== undefined) throw new UserError(`${absent} does not exist in ${folder}.`, 'Check the path.');
  const { result } = await lintAt(location, { ...options, changed, config }, { say: onWarning });
  return JSON.parse(jsonReport(result));
}

export function inspect(tree: Tree, config: Config): Inspection {
  const project = projectOf(tree, config);
  const references = project.modules.flatMap(graphOf(project).inModule).filter(leadsSomewhere);
  return plain({
    version: 1,
    modules: project.modules.map((module) => inventoryOf(module, project.documents)),
    components: project.modules.flatMap(componentsOf),
    references: references.map((reference) => outboundRow(project, reference)),
  });
}

export async function answerPlan(
  folder: string,
  text: string,
  options: PlanOptions,
  dryRun: boolean,
): Promise<PlanAnswer> {
  try {
    refuseOtherOptions(options, PLAN_OPTIONS);
    if (typeof text !== 'string' && !ArrayBuffer.isView(text))
      throw new UserError('The plan must be a text.', 'Pass an object through JSON.stringify.');
    const plan = parsePlan(text, 'plan');
    const { location, config } = locate(folder, [], options);
    const settings = { ...options, config, dryRun };
    const result = await applyIn(location.root, await loadConfig(location.root, settings), [plan], settings);
    return plain(planAnswer(result, settings));
  } catch (error) {
    if (error instanceof UserError) return plain(failureAnswer(error));
    throw error;
  }
}

function refuseOtherThanFolder(folder: string): void {
  if (typeof folder !== 'string' || !statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError(`${folder} is not a folder.`, 'Give the folder in which you would run the command.');
}

/** A script without types may pass a folder's name, or a configuration as it is written. */
export function projectOf(tree: Tree, config: Config, requested?: readonly string[]): Project {
  if (!Array.isArray(tree?.paths))
    throw new UserError('The first argument must be a tree.', 'Make one with diskTree(folder) or memoryTree(files).');
  if (!Array.isArray(config?.modules))
    throw new UserError(
      'The configuration is not complete.',
      'Make it with parseConfig, or start from DEFAULT_CONFIG.',
    );
  return new Project(tree, config, { requested });
}

function locate(folder: string, paths: readonly string[], { config }: ConfigOptions) {
  refuseOtherThanFolder(folder);
  const location: Location = locateFrom(folder, paths);
  return { location, config: config === undefined ? undefined : resolve(folder, config) };
}

/** A misspelt option must not pass unseen, or `{ noCommit: true }` would commit. */
function refuseOtherOptions(options: object, accepted: Readonly<Record<string, string | readonly string[]>>): void {
  const names = Object.keys(accepted);
  for (const [name, value] of Object.entries(options)) {
    const wanted = names.includes(name) ? accepted[name] : undefined;
    if (wanted === undefined)
      throw new UserError(`There is no option ${name}.`, didYouMean(name, names) ?? `Use ${names.join(', ')}.`);
    const type = Array.isArray(value) ? 'list' : typeof value;
    if (value === undefined || (typeof wanted === 'string' ? type === wanted : wanted.includes(value))) continue;
    const needed = typeof wanted === 'string' ? `a ${wanted}` : `one of ${wanted.join(', ')}`;
    throw new UserError(`The option ${name} must be ${needed}.`);
  }
}

function componentsOf(module: Module): InspectedComponent[] {
  const skillFiles = new Set(module.skills.map(({ file }) => file));
  return (['skill', 'agent', 'workflow', 'step'] as const).flatMap((kind) =>
    componentTargets(module, kind).flatMap((target) => {
      const { name, path, file = path } = target;
      const isRepeat = kind !== 'skill' && skillFiles.has(file);
      return isRepeat ? [] : { kind, name, target: labelOf(target), module: module.name, path: path || '.', file };
    }),
  );
}

/** Exactly what the command would print, with no object in it that the linter still holds. */
function plain<Answer>(answer: Answer): Answer {
  return JSON.parse(JSON.stringify(answer));
}
