// `set` and `unset` on an agent's name, title, icon and persona, in any format.
import {
  AGENT_FIELDS,
  type Agent,
  type AgentField,
  agentEditingOf,
  asLine,
  centralSettingsOf,
  type FieldPlace,
  installTableOf,
  isTeamFile,
  type Module,
  manifestKey,
  prose,
} from '../formats/index.js';
import {
  cellOf,
  type Document,
  isRecord,
  itemsAt,
  lineAround,
  nodeAt,
  parseYaml,
  type Span,
  spanAt,
  spliceText,
  stringAt,
  toPlain,
} from '../syntax/index.js';
import { isWithin, oneLine, UserError } from '../util/index.js';
import type { Draft } from './draft.js';
import { applyChange, changeData, dataAt } from './editing/checked.js';
import { setCell } from './editing/csv.js';
import { resolveKeyPath } from './editing/key-path.js';
import { NothingThere, type Outcome, type PlanContext, placeAt } from './operation.js';
import { rosterRows } from './restructure/installed.js';
import type { Move } from './restructure/moves.js';
import { canReferTo, onePerLine } from './restructure/rewrite.js';
import { documentsWith, wordSpans } from './restructure/search.js';

export interface AgentTarget {
  readonly module: Module;
  readonly agent: Agent;
}

type Text = string | readonly string[];
export type Changed = Pick<Outcome, 'description' | 'unsure' | 'reworded'>;

const OTHER_NAMES: Readonly<Record<string, AgentField>> = {
  style: 'communication_style',
  communicationStyle: 'communication_style',
  core_principles: 'principles',
  displayName: 'name',
};

export function fieldCalled(key: string | undefined): AgentField | undefined {
  return AGENT_FIELDS.find((field) => field === key || field === OTHER_NAMES[key ?? '']);
}

function placesOf(draft: Draft, agent: Agent, field: AgentField): FieldPlace[] {
  return agentEditingOf(agent).placesOf(field, draft.document(agent.file), (file) => draft.readable(file));
}

function valueAt(draft: Draft, place: FieldPlace): unknown {
  if ('edit' in place) return place.value;
  const node = nodeAt(dataAt(draft, place).root, ...place.path);
  return node && toPlain(node);
}

export function agentValue(draft: Draft, agent: Agent, field: AgentField): unknown {
  const [home] = placesOf(draft, agent, field);
  return home && valueAt(draft, home);
}

/**
 * Changes a field where the agent's format keeps it, and in every copy.
 * @param item Names one of the principles, or the place after the last.
 */
export function changeField(
  context: PlanContext,
  target: AgentTarget,
  field: AgentField,
  item: string | undefined,
  value: unknown,
): Changed {
  const { draft } = context;
  const { agent } = target;
  const [home, ...copies] = placesOf(draft, agent, field);
  const old = home && valueAt(draft, home);
  if (!home || (value === undefined && old === undefined))
    throw new NothingThere(`agent:${agent.name} has no ${field}.`);
  if (item !== undefined && field !== 'principles')
    throw new UserError(`An agent's ${field} is one text, and has no items.`);
  const isWhole = item === undefined;
  if (isRecord(value) ? isWhole : Array.isArray(value) && !(isWhole && field === 'principles'))
    throw new UserError(`An agent's ${field} is text${field === 'principles' ? ', or a list of texts' : ''}.`);
  let wanted = value;
  if (isWhole) write(draft, home, value);
  else if ('path' in home && typeof old !== 'string') {
    const source = dataAt(draft, home);
    const path = resolveKeyPath(source.root, [...home.path.map(String), item]);
    if (!path || (value === undefined && !nodeAt(source.root, ...path))) throw noPrinciple(agent, item);
    changeData(draft, source, path, value);
    wanted = valueAt(draft, home) ?? [];
  } else {
    wanted = withItem(agent, (old ?? []) as Text, item, value);
    write(draft, home, wanted);
  }
  // An edit shifts the text after it, so look each place up again. After a removal, the next place is at index 0.
  for (const index of copies.keys()) {
    const copy = placesOf(draft, agent, field)[wanted === undefined ? 0 : index + 1];
    if (copy)
      write(
        draft,
        copy,
        typeof valueAt(draft, copy) === 'string' && wanted !== undefined ? asLine(textOf(wanted)) : wanted,
      );
  }
  updateRosters(context, target, field, wanted === undefined ? undefined : asLine(textOf(wanted)));
  const isRenaming =
    ['name', 'title'].includes(field) &&
    typeof old === 'string' &&
    typeof wanted === 'string' &&
    old !== '' &&
    old !== wanted;
  const [now] = placesOf(draft, agent, field);
  const more = now && 'edit' in now && now.moreAt !== undefined ? [placeAt(draft.document(now.file), now.moreAt)] : [];
  const verb = item === '+' || item === '' ? 'appended to' : value === undefined && isWhole ? 'unset' : 'set';
  return {
    description: `${verb} persona.${field}`,
    unsure: more,
    ...(isRenaming ? followOwnWords(context, target, field, [old, wanted as string]) : {}),
  };
}

function textOf(value: unknown): Text {
  if (Array.isArray(value)) return value.map((item) => asLine(textOf(item)));
  return isRecord(value)
    ? Object.entries(value)
        .map(([key, each]) => `${key}: ${each}`)
        .join(' ')
    : String(value ?? '');
}

function write(draft: Draft, place: FieldPlace, value: unknown): void {
  if ('edit' in place) draft.edit(place.file, [place.edit(value === undefined ? value : textOf(value))]);
  else applyChange(draft, { ...place, value });
}

/** Changes one principle. Principles written as one text are split at dashes, or else count as a single item. */
function withItem(agent: Agent, old: Text, item: string, value: unknown): Text {
  const isDashed = typeof old === 'string' && /^- /.test(old);
  const items = isDashed ? old.trimEnd().slice(2).split('\n- ') : [old].flat();
  const [index] = resolveKeyPath(parseYaml(JSON.stringify(items)).root, [item]) ?? [];
  if (typeof index !== 'number' || index > items.length - (value === undefined ? 1 : 0)) throw noPrinciple(agent, item);
  const changed = items.toSpliced(index, 1, ...(value === undefined ? [] : [asLine(textOf(value))]));
  if (typeof old !== 'string') return changed;
  return isDashed ? `- ${changed.join('\n- ')}${old.endsWith('\n') ? '\n' : ''}` : asLine(changed);
}

function noPrinciple({ name }: Agent, item: string): NothingThere {
  return new NothingThere(
    `agent:${name} has no principle ${item}.`,
    'Name one by its index or its text. Append with [].',
  );
}

/** Updates the field in the rosters that already have it. It is never added to one. */
function updateRosters(
  { draft }: PlanContext,
  { module, agent }: AgentTarget,
  field: AgentField,
  value: string | undefined,
): void {
  const { install, manifest } = module;
  const file = install ? centralSettingsOf(install) : (manifest ?? '');
  const roster = nodeAt(draft.readable(file)?.data, 'agents');
  const key = install
    ? agent.name
    : itemsAt(roster).findIndex((item) => [stringAt(item, 'code'), stringAt(item, 'id')].includes(agent.name));
  if (nodeAt(roster, key, field)) applyChange(draft, { file, path: ['agents', key, field], value });
  const tables = [...module.files.filter(isTeamFile), ...(install ? [installTableOf(install, 'agent')] : [])];
  const unit = { kind: 'agent', name: agent.name, module } as const;
  for (const document of tables.flatMap((path) => draft.readable(path) ?? [])) {
    const rows = rosterRows(draft.outline, document, unit);
    const cells = rows.flatMap((row) => cellOf(document.csv(), row, manifestKey(field)) ?? []);
    draft.edit(
      document.path,
      cells.map((cell) => setCell(document, cell, value ?? '')),
    );
  }
}

/** Updates the old name or title in the agent's own prose. Mentions in other files are only listed. */
function followOwnWords(
  context: PlanContext,
  { module, agent }: AgentTarget,
  field: AgentField,
  [from, to]: Move,
): Omit<Changed, 'description'> {
  const { draft } = context;
  const [name, title] = (['name', 'title'] as const).map((each) => String(agentValue(draft, agent, each) ?? ''));
  const other = field === 'name' ? title : name;
  const usesIn = ({ text }: Document): Span[] => {
    const taken = [to, other as string].filter((each) => each.includes(from)).flatMap((each) => wordSpans(text, each));
    return wordSpans(text, from).filter(({ start }) => !taken.some((span) => span.start <= start && start < span.end));
  };
  const main = draft.document(agent.file);
  const { headings, fences } = main.outline();
  const introduces = ({ start }: Span): boolean => {
    const line = lineAround(main.text, start);
    return (
      field === 'name' ||
      line.start === headings[0]?.start ||
      (name !== '' && main.slice(line).includes(name as string))
    );
  };
  const inBody = usesIn(main).filter(
    (span) => span.start >= main.bodyStart && !spanAt(fences, span.start) && introduces(span),
  );
  if (main.language === 'markdown' && from !== other) {
    draft.edit(
      main.path,
      inBody.map((span) => ({ ...span, text: prose(to) })),
    );
    const description = stringAt(main.data, 'description') ?? '';
    const edits = to.includes(from) ? [] : wordSpans(description, from).map((span) => ({ ...span, text: oneLine(to) }));
    if (edits.length > 0)
      applyChange(draft, { file: main.path, path: ['description'], value: spliceText(description, edits) });
  }
  const isOwn = (path: string): boolean => isWithin(path, agent.skill?.folder ?? agent.file);
  // A title is often an everyday phrase, so it is only looked for in the agent's own files.
  const readers = documentsWith(context, [from]).filter(({ path }) =>
    field === 'name' ? canReferTo(draft.project, path, module) : isOwn(path),
  );
  return {
    unsure: onePerLine(readers.flatMap((each) => usesIn(each).map(({ start }) => placeAt(each, start)))),
    reworded: [[from, to]],
  };
}
