// Compares the surfaces of two states of a project.
import type { Bump } from '../checkpoints/index.js';
import { MATERIAL_FOLDER, type MenuCode, type Module } from '../formats/index.js';
import type { Project } from '../project/index.js';
import { groupBy, isWithin } from '../util/index.js';
import { largestBump, type ModuleChanges, type SurfaceChange } from './changes.js';
import { keyChanges, menuChanges, settingChanges } from './parts.js';
import { commandSuccessors, commandsIn, declaredSuccessor, type State } from './successors.js';
import { type Surface, type SurfaceCommand, surfacesOf } from './surface.js';

export interface SurfaceStates extends Pick<State, 'moves'> {
  readonly base: Project;
  readonly project: Project;
  /** The paths that differ. A module whose prompts changed and whose surface did not calls for a patch. */
  readonly changed: readonly string[];
}

interface Comparison {
  readonly before: State;
  readonly after: State;
  /** Each earlier command that users can still start in the same way, with its later self. */
  readonly kept: ReadonlyMap<SurfaceCommand, SurfaceCommand>;
  /** The commands that take the place of the others. */
  readonly successors: ReadonlyMap<SurfaceCommand, SurfaceCommand | undefined>;
  /** The later commands that are neither. */
  readonly added: ReadonlySet<SurfaceCommand>;
}

/**
 * What happened to each module, with those that did not change. Pure.
 * @param isCompared The default is the modules that the project ships.
 */
export function compareSurfaces(
  { base, project, changed, moves }: SurfaceStates,
  isCompared: (module: Module) => boolean = isShippedBy([base, project]),
): ModuleChanges[] {
  const [before, after] = [stateOf(base, isCompared), { ...stateOf(project, isCompared), moves }];
  const pairs = pairModules(before.surfaces, after.surfaces);
  const comparison = compareCommands(before, after, pairs);
  const edited = (state: Project, surface: Surface | undefined): boolean =>
    changed.some((path) => {
      const module = state.files.isFile(path) ? state.moduleOf(path) : undefined;
      if (!module || module.root !== surface?.root) return false;
      return module.componentFolderOf(path) !== undefined || module.roleOf(path) === 'prompt';
    });
  return pairs.map(([old, now]) => {
    const changes = [...moduleChanges(old, now, comparison)].sort((a, b) => Number(b.breaking) - Number(a.breaking));
    const bump = largestBump([edited(base, old) || edited(project, now) ? 'patch' : 'none', ...changes.map(bumpOf)]);
    return { name: (now ?? old)?.name ?? '', root: now?.root, baseRoot: old?.root, bump, changes };
  });
}

/** Beside a module, the skills in a tool's folder serve its developers, and those among the documents are samples. */
function isShippedBy(states: readonly Project[]): (module: Module) => boolean {
  const isAside = ({ root, manifest, plugins = [] }: Module): boolean =>
    manifest === undefined &&
    !plugins.some((plugin) => plugin.root !== '' && isWithin(root, plugin.root)) &&
    (/(?:^|\/)\.[^/]+\/skills(?:\/|$)/.test(root) || MATERIAL_FOLDER.test(`${root}/`));
  const hasOther = states.some(({ modules }) => modules.some((module) => !module.installed && !isAside(module)));
  return (module) => !module.installed && !(hasOther && isAside(module) && module.outsidePaths.length === 0);
}

/** Each command that users can no longer start as they did, with its successor. */
export function lostCommands(
  { base, project }: Omit<SurfaceStates, 'changed'>,
  isCompared: (module: Module) => boolean,
): Comparison['successors'] {
  const [before, after] = [stateOf(base, isCompared), stateOf(project, isCompared)];
  return compareCommands(before, after, pairModules(before.surfaces, after.surfaces)).successors;
}

export function stateOf(project: Project, isCompared: (module: Module) => boolean): State {
  const roots = new Set(project.modules.filter(isCompared).map(({ root }) => root));
  return { project, surfaces: surfacesOf(project).filter(({ root }) => roots.has(root)) };
}

function bumpOf({ breaking, change }: SurfaceChange): Bump {
  if (breaking) return 'major';
  return change === 'changed' ? 'patch' : 'minor';
}

type Pair = readonly [old: Surface | undefined, now: Surface | undefined];

function pairModules(before: readonly Surface[], after: readonly Surface[]): Pair[] {
  const isSameCode = (a: Surface, b: Surface): boolean => a.code !== undefined && a.code === b.code;
  const sharesCommands = (a: Surface, b: Surface): boolean =>
    2 * a.commands.filter(({ name }) => b.commands.some((other) => other.name === name)).length > a.commands.length;
  const tests: ((a: Surface, b: Surface) => boolean)[] = [
    (a, b) => a.root === b.root && a.code === b.code,
    isSameCode,
    sharesCommands,
    (a, b) => a.root === b.root,
    () => before.length === 1 && after.length === 1,
  ];
  const earlier = new Map<Surface, Surface>();
  const unpaired = (): Surface[] => before.filter((old) => ![...earlier.values()].includes(old));
  for (const test of tests)
    for (const now of after) {
      const old = earlier.has(now) ? undefined : unpaired().find((each) => test(each, now));
      if (old) earlier.set(now, old);
    }
  return [...after.map((now): Pair => [earlier.get(now), now]), ...unpaired().map((old): Pair => [old, undefined])];
}

function compareCommands(before: State, after: State, pairs: readonly Pair[]): Comparison {
  const kept = new Map<SurfaceCommand, SurfaceCommand>();
  for (const [old, now] of pairs) {
    // A user of any module has core too, and folders that declare no module are not installed one by one.
    const others = after.surfaces.filter(({ code }) => code === 'core' || code === undefined || !old?.code);
    const candidates = [...(now ? [now] : []), ...others].flatMap(({ commands }) => commands);
    const byCall = groupBy(candidates, ({ call }) => call);
    for (const command of old?.commands ?? []) {
      const { kind, name, call, plugin } = command;
      const same =
        byCall.get(call)?.find((other) => !plugin || !other.plugin || plugin === other.plugin) ??
        // A new code renames every classic command, which is said once.
        (old?.code === now?.code || kind === 'skill'
          ? undefined
          : now?.commands.find((other) => other.kind === kind && other.name === name));
      if (same) kept.set(command, same);
    }
  }
  const remaining = new Set(kept.values());
  const arrived = commandsIn(after).filter((command) => !remaining.has(command));
  const successorOf = commandSuccessors(before, after, arrived);
  const lost = commandsIn(before).filter((command) => !kept.has(command));
  const successors = new Map(lost.map((command) => [command, successorOf(command)]));
  const taken = new Set(successors.values());
  return { before, after, kept, successors, added: new Set(arrived.filter((command) => !taken.has(command))) };
}

function* moduleChanges(old: Surface | undefined, now: Surface | undefined, all: Comparison): Iterable<SurfaceChange> {
  const { before, after, kept, added } = all;
  const file = (now ?? old)?.root ?? '';
  if (old?.code !== undefined && (!now || (now.code !== undefined && now.code !== old.code)))
    yield {
      kind: 'module',
      name: old.code,
      change: now ? 'renamed' : 'removed',
      breaking: true,
      successor: now?.code,
      file,
      effect: `Its settings, and paths into _bmad/${old.code}/, are no longer found.`,
      upgrade: now ? `Install ${now.code}, answer its questions again, and remove ${old.code}.` : 'Uninstall it.',
    };
  if (!old && now?.code !== undefined) yield { kind: 'module', name: now.code, change: 'added', breaking: false, file };
  // A repository may hold a copy of each skill for each tool.
  const distinct = (commands: readonly SurfaceCommand[] = []): SurfaceCommand[] =>
    [...groupBy(commands, ({ plugin, call }) => `${plugin}:${call}`).values()].flatMap((copies) => copies.slice(0, 1));
  for (const command of distinct(old?.commands)) {
    const same = kept.get(command);
    yield* same ? keptChanges(command, same, all) : lostChanges(command, all);
  }
  const earlierCalls = new Set(old?.commands.map(({ plugin, call }) => `${plugin}:${call}`));
  for (const { kind, name, file, plugin, call } of distinct(now?.commands.filter((command) => added.has(command))))
    if (!earlierCalls.has(`${plugin}:${call}`)) yield { kind, name, change: 'added', breaking: false, file };
  if (!old || !now) return;
  yield* settingChanges(
    [before.project, old],
    [after.project, now],
    after.surfaces.find(({ code }) => code === 'core'),
  );
  // The code of a command that came, went or moved to another module is part of that change.
  const callsOf = ({ commands }: Surface): string[] => commands.map(({ call }) => call);
  const stayed = new Set(callsOf(old).filter((call) => callsOf(now).includes(call)));
  const ofStayed = (codes: readonly MenuCode[] | undefined, others: readonly MenuCode[] = []) =>
    codes?.filter(({ code, runs = '' }) => stayed.has(runs) || others.some((other) => other.code === code));
  yield* menuChanges(ofStayed(old.helpCodes, now.helpCodes), ofStayed(now.helpCodes, old.helpCodes), 'help', file);
}

function* partChanges(
  old: SurfaceCommand,
  now: SurfaceCommand,
  { before, after }: Comparison,
): Iterable<SurfaceChange> {
  yield* keyChanges([before.project, old], [after.project, now]);
  yield* menuChanges(old.menu, now.menu, old.name, now.file);
}

function* keptChanges(old: SurfaceCommand, now: SurfaceCommand, all: Comparison): Iterable<SurfaceChange> {
  const next = declaredSuccessor(all.after, now.name);
  const about = {
    kind: old.kind,
    name: old.name,
    change: 'deprecated',
    successor: next?.name,
    file: now.file,
  } as const;
  if (now.isShim && !old.isShim && !keepsShims(all.before)) {
    const effect = 'It is now a shim, which BMAD installs only with --shims.';
    yield { ...about, breaking: true, effect, upgrade: next ? moveStep(old, next) : 'Update with --shims.' };
  } else if (next && old.keys?.length && now.keys?.length === 0) {
    const effect = `Its name still works, but _bmad/custom/${old.name}.toml is no longer read.`;
    yield { ...about, breaking: true, effect, upgrade: moveStep(old, next) };
  } else {
    if ((next && !old.forwardsTo) || (now.isShim && !old.isShim)) yield { ...about, breaking: false };
    yield* partChanges(old, now, all);
    return;
  }
  if (next) yield* lostParts(old, next, all);
}

/** The installer stores a refusal of shims as soon as any module offers one, and core does. Until then it keeps them. */
function keepsShims(before: State): boolean {
  return before.surfaces.some(({ code }) => code === 'core') && !commandsIn(before).some(({ isShim }) => isShim);
}

function* lostChanges(old: SurfaceCommand, all: Comparison): Iterable<SurfaceChange> {
  const { kind, name, file } = old;
  const next = all.successors.get(old);
  const isRenamed =
    next &&
    ![...all.kept.values()].includes(next) &&
    [...all.successors.values()].filter((to) => to === next).length === 1;
  const overrides = old.keys?.length ? `, and _bmad/custom/${name}.toml is not read` : '';
  yield {
    kind,
    name,
    change: isRenamed ? 'renamed' : 'removed',
    breaking: true,
    successor: next && (next.name === name ? placeOf(next, all.after) : next.name),
    file,
    effect: `Nothing answers to ${old.plugin ? `${old.plugin}:` : ''}${old.call.replace(/^\w+:/, '')}${overrides}.`,
    upgrade: next ? moveStep(old, next, all.after) : `Take ${name} out of your prompts and overrides.`,
  };
  if (next) yield* lostParts(old, next, all);
}

/** What a user still loses after moving to the successor. */
function lostParts(old: SurfaceCommand, next: SurfaceCommand, all: Comparison): SurfaceChange[] {
  return [...partChanges(old, next, all)].filter(({ breaking }) => breaking);
}

/** Tells apart a command that kept its name and is reached in another way. */
function placeOf(command: SurfaceCommand, { surfaces }: State): string {
  if (command.kind !== 'skill' && !command.plugin) return command.call;
  return `${command.plugin ?? surfaces.find(({ commands }) => commands.includes(command))?.name}:${command.name}`;
}

function moveStep(old: SurfaceCommand, next: SurfaceCommand, after?: State): string {
  if (after && next.call === old.call) return `Install ${placeOf(next, after).split(':')[0]}, which has it now.`;
  const use = `Use ${next.call.replace(/^\w+:/, '')}`;
  return old.keys?.length && next.keys?.length
    ? `${use}, and move your override to _bmad/custom/${next.name}.toml.`
    : `${use}.`;
}
