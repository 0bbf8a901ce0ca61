// Finds what took the place of a lost command, key or setting. A successor is named only where one thing shows it.
import { CUSTOMIZE_FILE, type MenuCode } from '../formats/index.js';
import type { Project } from '../project/index.js';
import { itemsAt, stringAt } from '../syntax/index.js';
import { baseName, isWithin, lazy, memoize, unique } from '../util/index.js';
import type { Surface, SurfaceCommand } from './surface.js';

/** A state of the project, and those of its surfaces that are compared. */
export interface State {
  readonly project: Project;
  readonly surfaces: readonly Surface[];
  /** The files that a plan moved on the way to this state, old path to new, while no audit record shows them. */
  readonly moves?: ReadonlyMap<string, string> | undefined;
}

const AUDIT_RECORD = /(?:^|\/)edit-\d{4}-\d\d-\d\d-[^/]+\.md$/;
const SAME_TEXT = 0.5;
/** Shorter lines, such as headings, are shared by unrelated files. */
const MIN_LINE_LENGTH = 12;

export const commandsIn = ({ surfaces }: State): SurfaceCommand[] => surfaces.flatMap(({ commands }) => commands);

export function onlyOf<Item>(items: readonly Item[]): Item | undefined {
  return unique(items).length === 1 ? items[0] : undefined;
}

/** Where the forwarders and the recorded renames of a state lead from a skill's name. */
export function declaredSuccessor(state: State, name: string): SurfaceCommand | undefined {
  const skills = commandsIn(state).filter(({ kind }) => kind === 'skill');
  const renames = new Map(state.surfaces.flatMap((surface) => surface.renames));
  const named = (wanted: string): SurfaceCommand | undefined => skills.find((skill) => skill.name === wanted);
  // A set visits what is added during the loop, and a circle adds nothing.
  const chain = new Set([name]);
  for (const each of chain) chain.add(named(each)?.forwardsTo ?? (named(each) ? each : (renames.get(each) ?? each)));
  const last = chain.size > 1 ? named([...chain].at(-1) ?? '') : undefined;
  return last?.forwardsTo === undefined ? last : undefined;
}

/** @param added The commands that the later state has and the earlier one lacks. */
export function commandSuccessors(
  before: State,
  after: State,
  added: readonly SurfaceCommand[],
): (lost: SurfaceCommand) => SurfaceCommand | undefined {
  const moves = lazy(() => recordedMoves(before.project, after.project));
  const movedTo = (file: string): string => {
    const recorded = moves()(file);
    return after.moves?.get(recorded) ?? recorded;
  };
  const [earlierLines, laterLines] = [ownLinesIn(before), ownLinesIn(after)];
  const byOldForwarder = ({ forwardsTo }: SurfaceCommand) =>
    forwardsTo === undefined
      ? undefined
      : (declaredSuccessor(after, forwardsTo) ?? commandsIn(after).find(({ call }) => call === forwardsTo));
  const byText = (lost: SurfaceCommand) => {
    const lines = earlierLines(lost);
    const isAlike = (others: ReadonlySet<string>): boolean =>
      [...lines].filter((line) => others.has(line)).length >= SAME_TEXT * Math.max(lines.size, others.size, 1);
    return onlyOf(added.filter((command) => isAlike(laterLines(command))));
  };
  const byMenu = (lost: SurfaceCommand) =>
    onlyOf(
      [...menusIn(before)].flatMap(([owner, codes]) =>
        codes
          .filter(({ runs }) => runs === lost.call)
          .flatMap(({ code }) => (menusIn(after).get(owner) ?? []).filter((item) => item.code === code))
          .flatMap(({ runs }) => added.filter(({ call }) => call === runs)),
      ),
    );
  return (lost) =>
    (lost.kind === 'skill' ? declaredSuccessor(after, lost.name) : undefined) ??
    byOldForwarder(lost) ??
    added.find(({ file }) => file === movedTo(lost.file)) ??
    byPrefix(lost, added) ??
    byText(lost) ??
    byMenu(lost);
}

/** Follows a file through the audit records that the later state has added. */
function recordedMoves(base: Project, project: Project): (file: string) => string {
  const moves = project.files.paths
    .filter((path) => AUDIT_RECORD.test(path) && !base.files.isFile(path))
    .map((path) => project.documents.get(path)?.data)
    .sort((a, b) => Date.parse(stringAt(a, 'finished_at') ?? '') - Date.parse(stringAt(b, 'finished_at') ?? ''))
    .map((record) => {
      const files = itemsAt(record, 'files');
      // A copy has an origin too, which is then still there.
      const gone = files.filter((file) => stringAt(file, 'after') === undefined).map((file) => stringAt(file, 'path'));
      const moved = files.filter((file) => gone.includes(stringAt(file, 'origin')));
      return new Map(moved.map((file) => [stringAt(file, 'origin'), stringAt(file, 'path')]));
    });
  return (file) => moves.reduce((path, moved) => moved.get(path) ?? path, file);
}

/** A change of format or of plugin keeps a command's own name, and may put a prefix before it. */
function byPrefix(lost: SurfaceCommand, added: readonly SurfaceCommand[]): SurfaceCommand | undefined {
  const plain = (name: string): string => name.toLowerCase().replaceAll('_', '-');
  const same = added.filter(({ kind, name }) => kind === lost.kind && plain(name) === plain(lost.name));
  if (same.length > 0 || lost.kind === 'skill') return onlyOf(same);
  const skills = added.filter(({ kind, name }) => kind === 'skill' && `-${name}`.endsWith(`-${lost.name}`));
  const fitting = skills.filter(({ name, menu }) => (lost.kind === 'agent') === (!!menu || name.includes('agent-')));
  const shortest = Math.min(...fitting.map(({ name }) => name.length));
  return onlyOf(fitting.filter(({ name }) => name.length === shortest));
}

/** Each agent's menu by its name, and the help's codes under no name. */
function menusIn(state: State): Map<string, readonly MenuCode[]> {
  const help = state.surfaces.flatMap(({ helpCodes = [] }) => helpCodes);
  return new Map([['', help], ...commandsIn(state).map(({ name, menu = [] }) => [name, menu] as const)]);
}

/** The text that tells a command what to do. A skill's defaults are left out, since they are compared as keys. */
export function textsOf({ files, documents }: Project, { file, folder }: SurfaceCommand): string[] {
  const own = folder ? files.below(folder) : [file];
  return own
    .filter((path) => /\.(?:md|ya?ml|xml|py|[cm]?js|sh)$/.test(path) && baseName(path) !== CUSTOMIZE_FILE)
    .map((path) => documents.get(path)?.text ?? '');
}

/** The lines of a command, without its name and without those that other commands have too. */
function ownLinesIn(state: State): (command: SurfaceCommand) => ReadonlySet<string> {
  const linesOf = memoize((command: SurfaceCommand) => {
    const text = textsOf(state.project, command).join('\n').replaceAll(command.name, '');
    return new Set(text.match(/\S(?:.*\S)?/g)?.filter((line) => line.length >= MIN_LINE_LENGTH));
  });
  const owners = lazy(() => {
    const first = new Map<string, SurfaceCommand | undefined>();
    const isCopy = (a: SurfaceCommand | undefined, b: SurfaceCommand): boolean =>
      a !== undefined && (a.name === b.name || (!!a.folder && isWithin(b.file, a.folder)));
    for (const command of commandsIn(state))
      for (const line of linesOf(command))
        if (!isCopy(first.get(line), command)) first.set(line, first.has(line) ? undefined : command);
    return first;
  });
  return memoize((command: SurfaceCommand) => new Set([...linesOf(command)].filter((line) => owners().get(line))));
}

/**
 * Pairs lost items with added ones that share a mark, where neither has a second candidate.
 * A mark is something about an item that a rename leaves as it was, such as its question.
 */
export function pairByMarks<Item>(
  lost: readonly Item[],
  added: readonly Item[],
  marksOf: (item: Item, isLost: boolean) => readonly (string | undefined)[],
): Map<Item, Item> {
  if (lost.length === 0 || added.length === 0) return new Map();
  const marks = new Map([...lost, ...added].map((item) => [item, marksOf(item, lost.includes(item))]));
  const holder = (items: readonly Item[], mark: string): Item | undefined =>
    onlyOf(items.filter((item) => marks.get(item)?.includes(mark)));
  const pairs = lost.flatMap((item) => {
    const own = marks.get(item)?.filter((mark) => mark && holder(lost, mark) === item) ?? [];
    const next = onlyOf(own.flatMap((mark) => holder(added, mark ?? '') ?? []));
    return next === undefined ? [] : [[item, next] as const];
  });
  return new Map(pairs.filter(([, next]) => pairs.filter((pair) => pair[1] === next).length === 1));
}

/** The marks of a key or a setting: its value, its place among the others, and each line that uses it. */
export function marksOfValue<Item extends { readonly name: string; readonly value?: unknown }>(
  item: Item,
  all: readonly Item[],
  texts: readonly string[],
): (string | undefined)[] {
  const value = JSON.stringify(item.value);
  const at = all.indexOf(item);
  const isTelling = typeof item.value !== 'boolean' && (value?.length ?? 0) > 'false'.length;
  const uses = texts
    .filter((text) => text.includes(`${item.name}}`))
    .flatMap((text) => text.split('\n').filter((line) => line.includes(`${item.name}}`)))
    .map((line) => line.replaceAll(item.name, '').trim())
    .filter((line) => line.length >= MIN_LINE_LENGTH);
  return [isTelling ? value : undefined, `${all[at - 1]?.name} ${value} ${all[at + 1]?.name}`, ...uses];
}
