// Reads all that a classic agent says, from its YAML or from its compiled Markdown.
import {
  type DataNode,
  type Document,
  entriesAt,
  innerSpan,
  itemsAt,
  type MapEntry,
  nodeAt,
  type Span,
  scanTags,
  spliceText,
  stringAt,
  type Tag,
  toPlain,
  unescapeXml,
  walkData,
  yamlText,
} from '../../syntax/index.js';
import { oneLine } from '../../util/index.js';
import { PERSONA_FIELDS } from '../agent-profile.js';
import { type PortedAgent, type Remark, remarkAt } from '../migration.js';
import type { Agent } from '../model.js';
import { findElement } from './agent.js';
import { authorsLines } from './ported-boilerplate.js';
import { type ItemFields, MenuReader } from './ported-menu.js';

/** These told the classic installer where and how to put the agent. */
const INSTALLER_KEYS = ['id', 'module', 'hasSidecar', 'webskip'];
const ABOUT_KEYS = ['name', 'title', 'icon'];
const BOOKKEEPING =
  /^(?:meta(?:data)?|code|version|authors?|licen[cs]e|status|type|tags|changelog|(?:(?:date|last)[_-]?)?(?:created|updated|modified)(?:[_-]?(?:at|by|on|date))?)$/i;
/** How the compiler's steps about the menu begin. Reworded, they are rules for later and must not run before it. */
const ABOUT_THE_MENU = /^(?:Show greeting|STOP and WAIT|On user input|When (?:executing|processing) a menu item)/;

/** Whether its fields can be read. One that does not parse, or has a shape of its own, can only be kept as text. */
export function hasFields({ form }: Agent, document: Document): boolean {
  return Boolean(form === 'yaml' ? document.isSound && nodeAt(document.data, 'agent') : findElement(document, 'agent'));
}

/** @param code That of the agent's module. */
export function readAgent({ form }: Agent, document: Document, code: string): PortedAgent {
  return form === 'yaml' ? readYamlAgent(document) : readCompiledAgent(document, code);
}

function readYamlAgent(document: Document): PortedAgent {
  const agent = nodeAt(document.data, 'agent');
  const others = (node: DataNode | undefined, known: readonly string[]): MapEntry[] =>
    entriesAt(node).filter(({ key }) => !known.includes(key) && !INSTALLER_KEYS.includes(key));
  // Agents written by hand often have their sections beside `agent`, and their name directly in it.
  const section = (key: string): DataNode | undefined => nodeAt(agent, key) ?? nodeAt(document.data, key);
  const about = (key: string): string => textOf(nodeAt(agent, 'metadata', key) ?? nodeAt(agent, key));
  const persona = section('persona');
  const prompts = itemsAt(section('prompts')).map((prompt, index) => ({
    id: textOf(nodeAt(prompt, 'id')) || `prompt-${index + 1}`,
    content: [
      ...others(prompt, ['content']).map(factOf),
      textOf(nodeAt(prompt, 'content') ?? (prompt.type === 'map' ? undefined : prompt)),
    ].join('\n\n'),
  }));
  const menu = new MenuReader(prompts.map(({ id }) => id));
  const { entries, rest } = menuEntries(section('menu'));
  const remarks = entries.flatMap(({ key, value }) =>
    itemsIn(value).flatMap((fields) =>
      menu
        .add({ ...(key && !fields.cmd && { trigger: key }), ...fields })
        .map(({ message, quote }) => ({ ...remarkAt(document, value, message), quote })),
    ),
  );
  const read = [
    ...(persona?.type === 'map' ? ['persona'] : []),
    ...(section('prompts')?.type === 'list' ? ['prompts'] : []),
    ...(entries.length > 0 || section('menu')?.type === 'list' ? ['menu'] : []),
    'critical_actions',
  ];
  const principles = nodeAt(persona, 'principles');
  const metadata = others(nodeAt(agent, 'metadata'), ABOUT_KEYS);
  const unread = [
    ...metadata,
    ...others(persona, PERSONA_FIELDS),
    ...rest,
    ...others(agent, [
      'metadata',
      'activation',
      ...read,
      ...ABOUT_KEYS.filter((key) => !nodeAt(agent, 'metadata', key)),
    ]),
    ...others(document.data, ['agent', ...read.filter((key) => !nodeAt(agent, key))]),
  ];
  // The compiler gave the agent nothing else of its metadata.
  const isForFile = (entry: MapEntry): boolean =>
    isBookkeeping(entry) || (metadata.includes(entry) && entry.key !== 'capabilities');
  return {
    name: about('name'),
    title: about('title'),
    icon: about('icon'),
    summary: about('description') || stringAt(document.data, 'description') || '',
    role: textOf(nodeAt(persona, 'role')),
    identity: textOf(nodeAt(persona, 'identity')),
    style: textOf(nodeAt(persona, 'communication_style')),
    principles: principles?.type === 'list' ? principles.items.map(textOf) : bulletsOf(textOf(principles)),
    steps: [section('critical_actions'), nodeAt(agent, 'activation')]
      .flatMap((steps) => (steps?.type === 'list' ? steps.items : (steps ?? [])))
      .map((step) => (entriesAt(step).length === 1 && stringAt(step, 'step')) || textOf(step))
      .filter(Boolean),
    facts: unread.filter((entry) => !isForFile(entry)).map(factOf),
    bookkeeping: unread.filter(isForFile).map(factOf),
    prompts,
    menu: menu.items,
    comments: commentsIn(document),
    remarks,
  };
}

function isBookkeeping({ key, value }: MapEntry): boolean {
  return (
    BOOKKEEPING.test(key) || (value.type === 'scalar' && /^\d{4}-\d\d-\d\d(?:[T ][\d:.+Z-]+)?$/.test(textOf(value)))
  );
}

function textOf(node: DataNode | undefined): string {
  if (node === undefined || node.type === 'scalar') return String(node?.value ?? '').trim();
  return yamlText(toPlain(node) as object);
}

function factOf({ key, value }: MapEntry): string {
  const text = value.type === 'map' ? textOf(value).replace(/^(?=.)/gm, '  ') : textOf(value);
  return `${key}:${value.type === 'scalar' ? ' ' : '\n'}${text}`;
}

function bulletsOf(text: string): string[] {
  return text
    .split(/^- /m)
    .map((bullet) => bullet.trim().replace(/^"([^"]*)"$/, '$1'))
    .filter(Boolean);
}

/** A menu is a list, a list under `items`, or a map from each code to its item. `rest` is whatever else it holds. */
function menuEntries(menu: DataNode | undefined): { entries: { key?: string; value: DataNode }[]; rest: MapEntry[] } {
  const list = [menu, nodeAt(menu, 'items')].find((node) => node?.type === 'list');
  const isItem = ({ value }: MapEntry): boolean => !list && value.type === 'map';
  const entries = [...itemsAt(list).map((value) => ({ value })), ...entriesAt(menu).filter(isItem)];
  const rest = entriesAt(menu).filter((entry) => !isItem(entry) && entry.value !== list);
  return { entries, rest: entries.length > 0 ? rest : [] };
}

/**
 * The menu items in one entry. A `multi` entry holds several. Each has its fields either directly, or under its name as
 * a map or a list of maps.
 */
function itemsIn(item: DataNode): ItemFields[] {
  const fieldsOf = (...nodes: readonly DataNode[]): ItemFields =>
    Object.fromEntries(nodes.flatMap((node) => entriesAt(node)).map(({ key, value }) => [key, textOf(value)]));
  if (item.type !== 'map') return [{ description: textOf(item) }];
  if (itemsAt(item, 'triggers').length === 0) return [fieldsOf(item)];
  const { multi: _, triggers: __, ...shared } = fieldsOf(item);
  return itemsAt(item, 'triggers').map((nested) => {
    const [named] = entriesAt(nested).filter(({ value }) => value.type !== 'scalar');
    const beside = Object.fromEntries(Object.entries(fieldsOf(nested)).filter(([key]) => key !== named?.key));
    const own = { ...beside, ...(named && fieldsOf(named.value, ...itemsAt(named.value))) };
    const description = `${own.description ?? named?.key ?? own.trigger}, of: ${textOf(nodeAt(item, 'multi'))}`;
    return { ...shared, ...own, trigger: own.input ?? own.trigger ?? named?.key, description };
  });
}

function commentsIn(document: Document): string[] {
  const scalars: Span[] = [];
  walkData(document.data, (node) => node.type === 'scalar' && scalars.push(node));
  const bare = scalars.reduce(
    (text, { start, end }) => text.slice(0, start) + ' '.repeat(end - start) + text.slice(end),
    document.language === 'yaml' ? document.text : document.text.slice(0, document.bodyStart),
  );
  return [...bare.matchAll(/(?<=^|\s)#/gm)]
    .map(({ index }) => ({ index, line: document.lines().positionOf(index).line }))
    .filter(({ line }, at, all) => line !== all[at - 1]?.line)
    .map(({ index }) => /.*/.exec(document.text.slice(index))?.[0] ?? '');
}

function readCompiledAgent(document: Document, code: string): PortedAgent {
  const { text } = document;
  const taken: Span[] = [];
  const remarks: Remark[] = [];
  const whole = (tag: Tag): Span => {
    const { end } = innerSpan(text, tag);
    return { start: tag.start, end: text.startsWith(`</${tag.name}>`, end) ? end + tag.name.length + 3 : tag.end };
  };
  const take = (tag: Tag): string => {
    taken.push(whole(tag));
    return dedented(unescapeXml(document.slice(innerSpan(text, tag))));
  };
  const within = (parent: string, names: string): Tag[] => {
    const region = findElement(document, parent)?.content;
    const isFree = ({ start }: Span): boolean => !taken.some((span) => span.start <= start && start < span.end);
    return region ? scanTags(text, names, region).filter(isFree) : [];
  };
  const attributesOf = ({ attributes }: Tag): ItemFields =>
    Object.fromEntries([...attributes].map(([key, { value }]) => [key, unescapeXml(value)]));
  /** Puts the attributes that the compiler never wrote, such as a step's condition, before the tag's text. */
  const withAttributes = (tag: Tag, written: string, known?: string): string => {
    const own = Object.entries(attributesOf(tag)).filter(([key]) => key !== known);
    return [...own.map(([key, value]) => `(${key}: ${value})`), written].join(' ');
  };
  const field = (name: string): string => {
    const [tag] = within('persona', name);
    return tag ? withAttributes(tag, take(tag)) : '';
  };

  const withoutBoilerplate = (tag: Tag, what: string, attribute: string): string => {
    const written = take(tag);
    const qualified = withAttributes(tag, written, attribute);
    if (qualified !== written) return qualified;
    const own = dedented(`\n${authorsLines(written, code)}`);
    if (oneLine(own) === oneLine(written)) return written;
    const message = own
      ? `BMAD's standard lines in this ${what} give way to SKILL.md, and the others are kept in customize.toml.`
      : `This standard ${what} gives way to the activation in SKILL.md.`;
    remarks.push(remarkAt(document, whole(tag), message));
    return own;
  };

  // The compiler listed the attributes that the menu uses here.
  for (const tag of within('menu-handlers', 'extract'))
    if (/^[\w-]*(?:, [\w-]+)*$/.test(document.slice(innerSpan(text, tag)))) take(tag);
  const handlers = within('menu-handlers', 'handler').flatMap((tag) => {
    const { type } = attributesOf(tag);
    const own = withoutBoilerplate(tag, 'menu handler', 'type');
    return own && type ? `For a menu item of the type ${type}:\n${own}` : own || [];
  });
  const startUp = within('activation', 'step').map((tag) => ({
    isAboutMenu: ABOUT_THE_MENU.test(document.slice(innerSpan(text, tag)).trim()),
    own: withoutBoilerplate(tag, 'step', 'n'),
  }));
  const ownSteps = (aboutMenu: boolean): string[] =>
    startUp.flatMap(({ isAboutMenu, own }) => (own && isAboutMenu === aboutMenu ? own : []));
  const prompts = within('agent', 'prompt').flatMap((tag) => {
    const { id } = attributesOf(tag);
    if (id === undefined) return [];
    return [{ id, content: withAttributes(tag, dedented(take(tag).replace(/^<content>|<\/content>$/g, '')), 'id') }];
  });
  const menu = new MenuReader(prompts.map(({ id }) => id));
  for (const tag of within('menu', 'item|handler')) {
    const fields = attributesOf(tag);
    const description = take(tag);
    if (fields.type === 'multi' && tag.name === 'item') taken.pop();
    else
      remarks.push(
        ...menu
          .add({ ...(description && { description }), ...fields })
          .map(({ message, quote }) => ({ ...remarkAt(document, tag, message), quote })),
      );
  }
  const [role = '', identity = '', style = '', principles = ''] = PERSONA_FIELDS.map(field);
  const opening = findElement(document, 'agent')?.tag as Tag;
  const { name = '', title = '', icon = '', id: _, ...more } = attributesOf(opening);
  const outermost = [...taken, opening].filter(
    (span, _at, all) => !all.some((other) => other.start < span.start && span.start < other.end),
  );
  const rest = spliceText(
    text,
    outermost.map(({ start, end }) => ({ start, end, text: '' })),
  )
    .slice(document.bodyStart)
    .replace(/^```xml\n(.*?)^```$/ms, '$1')
    .replace(
      /^[ \t]*(?:<\/?(?:agent|activation|persona|menu|menu-handlers|handlers|prompts)(?: critical="MANDATORY")?\s*>[ \t]*)+$/gm,
      '',
    )
    .replace(/\n\s*\n\s*\n/g, '\n\n');
  const described = entriesAt(document.data).filter(({ key, value }) => key !== 'name' && textOf(value) !== title);
  const facts = [
    ...described.filter((entry) => !isBookkeeping(entry)).map(factOf),
    ...Object.entries(more).map(([key, value]) => `${key}: ${value}`),
    ...ownSteps(true),
    ...handlers,
    unescapeXml(rest).trim(),
  ];
  return {
    name,
    title,
    icon,
    summary: textOf(described.find(({ key }) => key === 'description')?.value),
    role,
    identity,
    style,
    principles: bulletsOf(principles),
    steps: ownSteps(false),
    facts: facts.filter(Boolean),
    bookkeeping: described.filter(isBookkeeping).map(factOf),
    prompts,
    menu: menu.items,
    comments: commentsIn(document),
    remarks,
  };
}

function dedented(text: string): string {
  const indents = [...text.matchAll(/\n([ \t]*)\S/g)].map(([, indent = '']) => indent.length);
  return text.replace(new RegExp(`\\n[ \\t]{0,${Math.min(80, ...indents)}}`, 'g'), '\n').trim();
}
