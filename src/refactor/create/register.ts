// Enters a component in the lists of its module: a new one, a copy, or one that comes from another module.

import {
  basesOf,
  catalogueCopiesOf,
  declarationsIn,
  editingOf,
  helpFilesOf,
  installTableOf,
  isPartyTable,
  isTeamFile,
  type Module,
  type NewComponent,
  type Peer,
  pathOnceInstalled,
  pathsDeclaredIn,
  peersOf,
  pluginFilesOf,
  type ReadData,
  SKILL_FILE,
  teamsOf,
} from '../../formats/index.js';
import { componentTargets, graphOf, type Project } from '../../project/index.js';
import {
  type CsvRow,
  type CsvTable,
  cellOf,
  type Document,
  itemsAt,
  nodeAt,
  stringAt,
  toPlain,
} from '../../syntax/index.js';
import {
  baseName,
  didYouMean,
  folderOf,
  isWithin,
  joinPath,
  relativePath,
  stemOf,
  UserError,
  unique,
} from '../../util/index.js';
import type { Draft } from '../draft.js';
import { applyChange, applyUpdates, changeData } from '../editing/checked.js';
import { appendRow } from '../editing/csv.js';
import { dataOf } from '../editing/data.js';
import { withoutPrefix } from '../names.js';
import type { PlanContext } from '../operation.js';
import { cutAll, cutAt } from '../restructure/cuts.js';
import { pointersInto } from '../restructure/occurrences.js';
import type { Unit } from '../restructure/unit.js';
import { addToTools } from './launchers.js';
import { freeCode } from './menu.js';

/**
 * Lists a component, whose files are written, wherever its peers are listed.
 * @returns Notes for the user.
 */
export function register(draft: Draft, component: NewComponent): string[] {
  const { module, kind, name, file, isSkill, original } = component;
  registerInTables(draft, component);
  for (const change of editingOf(module, isSkill).registrations(component, readerOf(draft))) applyChange(draft, change);
  applyUpdates(draft, (open) => editingOf(module).membership?.added(component, open));
  if (isSkill) addToPlugin(draft, module, file, original ? [original] : module.skills);
  addToTeams(draft, component);
  const notes = addToTools(draft, component);
  const isFound = (owner: Module): boolean => componentTargets(owner, kind).some((each) => each.file === file);
  if (draft.project.modules.some(isFound)) return notes;
  throw new UserError(
    `${name} would not be found as ${kind === 'agent' ? 'an agent' : 'a workflow'} at ${file}.`,
    'That place is ignored, lies inside another skill or workflow, or has a meaning of its own. Choose another name or folder.',
  );
}

export const readerOf =
  (draft: Draft): ReadData =>
  (file) =>
    draft.readable(file ?? '')?.data;

/** In each of these plugin files, adds a skill to the plugin that lists most of its peers. */
export function addToPlugin(
  draft: Draft,
  module: Module,
  file: string,
  peers: readonly Peer[],
  lists: readonly string[] = pluginFilesOf(draft.lastBuilt, module),
): void {
  const folders = new Set(peers.map((peer) => folderOf(peer.file)));
  for (const list of lists) {
    const [best] = declarationsIn(draft.readable(list))
      .flatMap((plugin) =>
        basesOf(plugin).map((base) => {
          const listed = pathsDeclaredIn(plugin, ['skills']).map(({ written }) => written);
          return { plugin, base, listed, peers: listed.filter((path) => folders.has(joinPath(base, path))) };
        }),
      )
      .filter(({ base }) => isWithin(file, base))
      .sort((a, b) => b.peers.length - a.peers.length);
    if (!best?.peers[0] || best.listed.some((path) => joinPath(best.base, path) === folderOf(file))) continue;
    const added = `${best.peers[0].startsWith('./') ? './' : ''}${relativePath(best.base, folderOf(file))}`;
    const change = { file: list, path: [...best.plugin.keyPath, 'skills'] };
    // A single path may stand in place of the list.
    if (stringAt(best.plugin.node, 'skills')) applyChange(draft, { ...change, value: [...best.listed, added] });
    else applyChange(draft, { ...change, value: added, append: true });
  }
}

export function pluginFilesOnlyOf(project: Project, module: Module, other: Module): string[] {
  return pluginFilesOf(project, module).filter((file) => !pluginFilesOf(project, other).includes(file));
}

/** Adds a component to the teams that `teams` names. By default it joins only the teams that have all its peers. */
function addToTeams(draft: Draft, component: NewComponent): void {
  const { module, kind, name, file, teams: wanted } = component;
  const teams = teamsOf(module).filter((path) => /\.ya?ml$/.test(path));
  const unknown = wanted?.find((each) => !teams.some((team) => stemOf(team) === each));
  if (unknown !== undefined)
    throw new UserError(`${module.name} has no team ${unknown}.`, didYouMean(unknown, teams.map(stemOf)));
  const peers = peersOf(component);
  for (const team of teams) {
    const members = itemsAt(readerOf(draft)(team), `${kind}s`).flatMap((item) => stringAt(item) ?? []);
    const hasAllPeers = peers.length > 0 && peers.every((peer) => members.map(stemOf).includes(peer.name));
    if (!(wanted?.includes(stemOf(team)) ?? hasAllPeers) || members.map(stemOf).includes(name)) continue;
    const value = members.at(-1)?.includes('.') ? baseName(file) : name;
    applyChange(draft, { file: team, path: [`${kind}s`], value, append: true });
  }
}

type Cells = Record<string, string | undefined>;

/** `files-manifest.csv` is left alone: an update deletes the files that it lists, and keeps the others as the user's. */
function registerInTables(draft: Draft, component: NewComponent): void {
  const { module, kind, isSkill } = component;
  const tableOf = (listed: string): string[] => (module.install ? [installTableOf(module.install, listed)] : []);
  const manifests = [
    ...(isSkill ? tableOf('skill') : []),
    ...(kind === 'agent' ? [...module.files.filter(isPartyTable), ...tableOf('agent')] : []),
    ...(kind === 'workflow' && !isSkill ? tableOf('workflow') : []),
  ];
  for (const file of manifests) addRow(draft, file, component, manifestCells(component));
  if (kind === 'agent' && !isSkill) return;
  const cells = helpCells(
    component,
    freeCode(withoutPrefix(module, component.name), helpCodes(draft, module), component.code),
  );
  for (const file of cataloguesOf(draft, module)) {
    const table = draft.readable(file)?.csv();
    // Help lists a module's agents only where its author has put them there.
    if (kind !== 'agent' || table?.rows.some(listsPeer(table, component))) addRow(draft, file, component, cells);
  }
}

function addRow(draft: Draft, file: string, component: NewComponent, cells: Cells): void {
  const document = draft.readable(file);
  const table = document?.csv();
  const columns = table?.header?.cells.map(({ value }) => value.trim()) ?? [];
  const isKnownTable = ['path', 'skill', 'workflow-file'].some((column) => columns.includes(column) && cells[column]);
  if (!document || !table || !isKnownTable) return;
  const { original, module } = component;
  const peerRows = table.rows.filter(listsPeer(table, component));
  const above = original ? peerRows[0] : peerRows.at(-1);
  if (original && !above) return;
  const known = Object.fromEntries(columns.map((column, index) => [column, above?.cells[index]?.value]));
  // A skills catalogue has the module's display name where the others have its code.
  const title = stringAt(draft.readable(module.manifest ?? '')?.data, 'name');
  const owner = columns.includes('skill') ? (known.module ?? title ?? module.name) : module.name;
  const given = Object.entries(cells).filter(([, value]) => value !== undefined);
  const values = { ...(original ? known : { module: owner }), ...Object.fromEntries(given) };
  draft.edit(file, [appendRow(document, values, above)]);
}

function listsPeer(table: CsvTable, component: NewComponent): (row: CsvRow) => boolean {
  const { project, module } = component;
  const peers = peersOf(component);
  const names = new Set(peers.flatMap(({ name }) => [name, `skill:${name}`]));
  const paths = new Set(peers.map(({ file }) => pathOnceInstalled(project, module, file)));
  return (row) => {
    const cell = (...columns: string[]): string => cellOf(table, row, ...columns)?.value.trim() ?? '';
    const target = cell('skill', 'workflow-file', 'path');
    return names.has(target) || paths.has(target) || (names.has(cell('name')) && cell('module') === module.name);
  };
}

function manifestCells(component: NewComponent): Cells {
  const { project, module, name, file, isSkill, title, description, persona } = component;
  // A skill's row names its place in the module, though the installer moves it to the tool's folder.
  const isInTool = module.install !== undefined && !file.startsWith(`${module.root}/`);
  return {
    name,
    canonicalId: isSkill ? name : '',
    path: pathOnceInstalled(project, module, isInTool ? `${module.root}/${name}/${SKILL_FILE}` : file),
    title,
    description,
    displayName: persona?.name,
    icon: persona?.icon,
    role: persona?.role,
    identity: persona?.identity,
    communicationStyle: persona?.communication_style,
    principles: persona?.principles.join(' '),
  };
}

function helpCells(component: NewComponent, code: string): Cells {
  const { project, module, name, file, isSkill, original, title, description, agent, phase } = component;
  const command = module.name === 'core' ? `bmad-${name}` : `bmad-${module.name}-${name}`;
  return {
    skill: isSkill ? name : undefined,
    'workflow-file': isSkill ? `skill:${name}` : pathOnceInstalled(project, module, file),
    command: isSkill ? name : command,
    code,
    'menu-code': code,
    name: title,
    'display-name': title,
    description,
    agent,
    'agent-name': agent,
    phase: original ? undefined : (phase ?? 'anytime'),
    required: 'false',
  };
}

function cataloguesOf({ lastBuilt }: Draft, module: Module): string[] {
  return unique([...helpFilesOf(module), ...catalogueCopiesOf(lastBuilt, module)]);
}

export function helpCodes(draft: Draft, module: Module): string[] {
  return cataloguesOf(draft, module).flatMap((file) => {
    const table = draft.readable(file)?.csv();
    return table?.rows.map((row) => cellOf(table, row, 'menu-code', 'code')?.value ?? '') ?? [];
  });
}

/** Carries a moved unit's help rows and its entry in `module.yaml` over to its new module. `file` is its entry now. */
export function transferRegistrations(context: PlanContext, unit: Unit, file: string, home: Module): void {
  const { draft } = context;
  const { module, kind, name } = unit;
  const place = unit.parts[0] === unit.entries[0] ? file : folderOf(file);
  const [help, newHelp] = [module, home].map((each) => catalogueCopiesOf(draft.project, each)) as [string[], string[]];
  const rows = pointersInto(context, [place], unit).filter(
    ({ document, role }) => role === 'registration' && help.includes(document.path),
  );
  const inFirst = rows.filter(({ document }) => document === rows[0]?.document);
  const carried = new Map(inFirst.flatMap(({ document, cut }) => (cut && 'row' in cut ? [[cut.row, document]] : [])));
  for (const copy of newHelp) for (const [row, document] of carried) copyRow(draft, document, row, copy, home);
  if (newHelp.length > 0) cutAll(draft, rows);
  leaveTeams(draft, unit);
  const { project } = draft;
  if (kind === 'skill') addToPlugin(draft, home, file, home.skills, pluginFilesOnlyOf(project, home, module));
  const { manifestEntry } = editingOf(module);
  if (kind === 'task' || module.manifest === undefined || !manifestEntry) return;
  const key = kind === 'workflow' ? 'workflows' : 'agents';
  const source = dataOf(draft.document(module.manifest));
  const index = itemsAt(source.root, key).findIndex((item) =>
    [[], ['code'], ['name'], ['path'], ['file']].some((keys) => stemOf(stringAt(item, ...keys) ?? '') === name),
  );
  if (index < 0) return;
  const entry = nodeAt(source.root, key, index);
  changeData(draft, source, [key, index], undefined);
  if (kind !== 'skill') {
    const moved = {
      project,
      module: home,
      kind,
      name,
      file,
      isSkill: false,
      description: stringAt(entry, 'description'),
    };
    for (const change of manifestEntry(moved, readerOf(draft))) applyChange(draft, change);
  } else if (home.manifest !== undefined)
    applyChange(draft, { file: home.manifest, path: [key], value: toPlain(entry), append: true });
}

function copyRow(draft: Draft, from: Document, row: CsvRow, to: string, home: Module): void {
  const document = draft.document(to);
  const table = document.csv();
  const columns = from.csv().header?.cells.map(({ value }) => value.trim()) ?? [];
  const cells = Object.fromEntries(columns.map((column, index) => [column, row.cells[index]?.value]));
  const column = columns.includes('menu-code') ? 'menu-code' : 'code';
  const codes = table.rows.map((each) => cellOf(table, each, column)?.value ?? '');
  const isTaken = !!cells[column] && codes.includes(cells[column]);
  const peer = table.rows.at(-1);
  const module = (peer && cellOf(table, peer, 'module')?.value) ?? home.name;
  const code = isTaken ? freeCode(cells['display-name'] ?? cells.name ?? '', codes) : cells[column];
  draft.edit(to, [appendRow(document, { ...cells, module, [column]: code })]);
}

/** Removes a unit from its old module's teams. A team can include core's agents, but not any other module's. */
export function leaveTeams(draft: Draft, { module, name }: Pick<Unit, 'module' | 'name'>): void {
  const graph = graphOf(draft.project);
  const lost = module.files.filter(isTeamFile).flatMap((file) =>
    graph
      .from(file)
      .filter(({ text, resolution }) => stemOf(text) === name && resolution.status === 'missing')
      .map(({ start }) => ({ document: draft.document(file), start, cut: cutAt(draft.document(file), start) })),
  );
  cutAll(draft, lost);
}
