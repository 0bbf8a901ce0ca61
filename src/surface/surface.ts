// A module's surface is what its users can depend on once it is installed. It is plain data.
import { SAYS_DEPRECATED } from '../facts/index.js';
import {
  type Agent,
  agentProfile,
  type Command,
  CUSTOMIZE_FILE,
  formatOf,
  type MenuCode,
  type Module,
  type ModuleSetting,
} from '../formats/index.js';
import type { Project } from '../project/index.js';
import { type DataNode, type Document, entriesAt, type Span, stringAt, toPlain, walkData } from '../syntax/index.js';
import { groupBy, joinPath, memoizeWeak, unique } from '../util/index.js';

export interface Surface {
  /** The module's name and folder. */
  readonly name: string;
  readonly root: string;
  readonly code: string | undefined;
  readonly commands: readonly SurfaceCommand[];
  /** Undefined when they cannot be read. */
  readonly settings: readonly ModuleSetting[] | undefined;
  readonly helpCodes: readonly MenuCode[] | undefined;
  /** The renames of skills that the module records. */
  readonly renames: readonly (readonly [string, string])[];
  /** The files that do not parse, and so hide a part of the surface. */
  readonly unreadable: readonly string[];
}

export interface SurfaceCommand extends Command {
  /** What an override may set. Undefined when `customize.toml` does not parse. */
  readonly keys: readonly OverrideKey[] | undefined;
  /** Undefined where no menu with codes is found. */
  readonly menu: readonly MenuCode[] | undefined;
  /** The skill that a deprecated one sends its users to. */
  readonly forwardsTo: string | undefined;
}

export interface OverrideKey {
  /** Such as `workflow.tone`. */
  readonly name: string;
  /** An empty list is a `list`, since it may take either kind of item. */
  readonly type: 'text' | 'number' | 'boolean' | 'table' | 'list' | 'list of text' | 'list of tables';
  readonly value: unknown;
}

const MENU_TARGETS = ['skill', 'workflow', 'exec', 'action', 'prompt'];

/** The surface of each module, installed ones included, in the order of `project.modules`. */
export const surfacesOf: (project: Project) => readonly Surface[] = memoizeWeak((project: Project) => {
  const skills = new Set(project.modules.flatMap((module) => module.skills.map(({ name }) => name)));
  return project.modules.map((module) => surfaceOf(project, module, skills));
});

function surfaceOf(project: Project, module: Module, skills: ReadonlySet<string>): Surface {
  const format = formatOf(module).surface;
  const agents = new Map(module.agents.map((agent) => [agent.file, agent]));
  const commands = format.commandsOf(project, module).map((command): SurfaceCommand => {
    const defaults = defaultsOf(project, command);
    const agent = agents.get(command.file);
    return {
      ...command,
      keys: defaults?.isSound === false ? undefined : keysIn(defaults?.data),
      menu: agent && menuOf(project, agent),
      forwardsTo:
        command.kind === 'skill' ? forwardOf(project.documents.get(command.file), command.name, skills) : undefined,
    };
  });
  const settings = format.settingsOf(project, module);
  return {
    name: module.name,
    root: module.root,
    code: format.codeOf(project, module),
    commands,
    settings,
    helpCodes: format.helpCodesOf?.(project, module),
    renames: format.renamesOf?.(project, module) ?? [],
    unreadable: [
      ...(settings || module.manifest === undefined ? [] : [module.manifest]),
      ...commands.flatMap(({ keys, folder = '' }) => (keys ? [] : joinPath(folder, CUSTOMIZE_FILE))),
    ],
  };
}

export function defaultsOf({ documents }: Project, { kind, folder = '' }: Command): Document | undefined {
  return kind === 'skill' ? documents.get(joinPath(folder, CUSTOMIZE_FILE)) : undefined;
}

/** The values of a `customize.toml`, or of an override. An empty table is one, since an override may fill it. */
export function keysIn(table: DataNode | undefined, prefix = ''): OverrideKey[] {
  return entriesAt(table).flatMap(({ key, value }) =>
    entriesAt(value).length > 0
      ? keysIn(value, `${prefix}${key}.`)
      : { name: prefix + key, type: typeOf(value), value: toPlain(value) },
  );
}

function typeOf(node: DataNode): OverrideKey['type'] {
  if (node.type === 'map') return 'table';
  if (node.type === 'scalar') {
    if (typeof node.value === 'number') return 'number';
    return typeof node.value === 'boolean' ? 'boolean' : 'text';
  }
  if (node.items.length === 0) return 'list';
  return node.items.every(({ type }) => type === 'map') ? 'list of tables' : 'list of text';
}

/** Whether a value of one type may stand where the other is expected. */
export function fitsType(a: string, b: string): boolean {
  return a === b || ([a, b].includes('list') && a.startsWith('list') && b.startsWith('list'));
}

function menuOf({ documents }: Project, agent: Agent): MenuCode[] | undefined {
  const profile = agentProfile(agent, documents);
  const items = [...groupBy(profile?.menu?.triggers ?? [], ({ start }) => start).values()];
  const codes = items.flatMap((triggers): MenuCode[] => {
    // A classic code may start with a star, and a v4 command may be followed by its arguments.
    const [code, ...aliases] = triggers.flatMap(({ text }) => /[\p{L}\p{N}][\p{L}\p{N}_-]*/u.exec(text)?.[0] ?? []);
    const [place] = triggers;
    if (code === undefined || !place) return [];
    const item = profile?.menu?.file === profile?.definition.source.path && itemAt(profile?.definition.data, place);
    if (!item) {
      const row = documents.get(profile?.menu?.file ?? '')?.slice(place) ?? '';
      return [{ code, aliases, runs: undefined, description: row.replace(code, '').replace(/\s+/g, ' ') }];
    }
    const description = stringAt(item, 'description') ?? stringAt(item, place.text);
    const runs = MENU_TARGETS.map((key) => stringAt(item, key)).find(Boolean);
    return [{ code, aliases, runs: runs?.replace(/^skill:/, ''), description: description?.replace(/^\[\w+\] */, '') }];
  });
  return codes.length > 0 || profile?.menu?.isEmpty ? codes : undefined;
}

/** The innermost table that has a key or a value at this place. */
function itemAt(data: DataNode | undefined, { start }: Span): DataNode | undefined {
  let item: DataNode | undefined;
  walkData(data, (node) => {
    if (entriesAt(node).some(({ keySpan, value }) => keySpan.start === start || value.start === start)) item = node;
  });
  return item;
}

/** A skill that is marked as a shim or as deprecated names its successor in its description, or else in its text. */
export function forwardOf(
  entry: Document | undefined,
  name: string,
  skills: Pick<ReadonlySet<string>, 'has'>,
): string | undefined {
  const description = stringAt(entry?.data, 'description') ?? '';
  if (stringAt(entry?.data, 'metadata', 'lifecycle') !== 'shim' && !SAYS_DEPRECATED.test(description)) return undefined;
  const namedIn = (text: string): string[] =>
    unique(text.match(/[\p{L}\p{N}_-]+/gu) ?? []).filter((word) => word !== name && skills.has(word));
  const named = namedIn(description);
  const [only, other] = named.length > 0 ? named : namedIn(entry?.text ?? '');
  return other === undefined ? only : undefined;
}
