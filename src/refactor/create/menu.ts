import {
  type Agent,
  agentEditingOf,
  agentProfile,
  CORE_SKILLS,
  editingOf,
  HELP_CATALOGUE,
  type MenuItem,
  type Module,
  pathOnceInstalled,
} from '../../formats/index.js';
import { graphOf, type Project, targetOf } from '../../project/index.js';
import { cellOf, type Document, itemsAt, stringAt } from '../../syntax/index.js';
import { joinPath, oneLine, titleOf, UserError } from '../../util/index.js';
import type { Draft } from '../draft.js';
import { applyChange } from '../editing/checked.js';
import { theComponent } from '../find-targets.js';
import { slugOf, withoutPrefix } from '../names.js';
import { NothingThere } from '../operation.js';
import type { MenuFields } from './fields.js';

/** BMAD's compiler adds items with these codes to every agent. */
export const BUILT_IN_CODES: readonly string[] = ['MH', 'CH', 'PM', 'DA'];

export function menuOf(project: Project, module: Module, written: readonly (string | MenuFields)[]): MenuItem[] {
  const all = written.map((item): MenuFields => (typeof item === 'string' ? { workflow: item } : item));
  const asked = all.flatMap(({ code }) => code ?? []);
  const items: MenuItem[] = [];
  for (const fields of all) {
    const taken = [...items.map(({ code }) => code), ...(fields.code === undefined ? asked : [])];
    const item = menuItem(project, module, fields, taken);
    const isRepeat = items.some(({ trigger }) => trigger === item.trigger);
    items.push(isRepeat ? { ...item, trigger: `${item.trigger}-${item.code.toLowerCase()}` } : item);
  }
  return items;
}

/** Builds a menu item. Missing fields come from the workflow's row in the help catalogue, or from its name. */
export function menuItem(project: Project, module: Module, fields: MenuFields, taken: readonly string[]): MenuItem {
  const { code, description, workflow, skill, action } = fields;
  const name = workflow ?? skill;
  if ([workflow, skill, action].filter(Boolean).length > 1 || (name ?? action ?? description) === undefined)
    throw new UserError('A menu item needs one of `workflow`, `skill` and `action`.');
  const runs = name === undefined ? oneLine(action ?? description ?? '') : runnableCalled(project, module, name);
  const words = typeof runs === 'string' ? (description ?? runs) : withoutPrefix(module, runs.name);
  const help = typeof runs === 'string' ? undefined : helpOn(project, module, runs.name);
  const reserved = code === undefined ? [...taken, ...BUILT_IN_CODES] : taken;
  const usual =
    help?.code !== undefined && /^[A-Z]{1,3}$/.test(help.code) && !reserved.includes(help.code) ? help.code : undefined;
  return {
    code: freeCode(words, reserved, code ?? usual),
    trigger: slugOf(words),
    description: oneLine(description ?? (typeof runs === 'string' ? runs : help?.description || titleOf(words))),
    runs,
  };
}

function helpOn(
  { documents }: Project,
  { root }: Module,
  name: string,
): Record<'code' | 'description', string | undefined> | undefined {
  const table = documents.get(joinPath(root, HELP_CATALOGUE))?.csv();
  const row = table?.rows.find((each) => cellOf(table, each, 'skill')?.value === name);
  return (
    table &&
    row && { code: cellOf(table, row, 'menu-code')?.value, description: cellOf(table, row, 'description')?.value }
  );
}

function runnableCalled(project: Project, module: Module, name: string): MenuItem['runs'] {
  // Every install has core's skills, though a module's own repository does not.
  if (CORE_SKILLS.has(name) && editingOf(module).takes.includes('skill'))
    return { name, file: name, isSkill: true, installed: name };
  const target = theComponent(project, 'workflow', name, module.root);
  const { file, skill } = target.workflow;
  return {
    name: target.name,
    file,
    isSkill: skill !== undefined,
    installed: pathOnceInstalled(project, target.module, file),
  };
}

export function menuDocument(draft: Draft, agent: Agent): Document {
  return draft.document(agentEditingOf(agent).menuFile?.(agent, draft.files) ?? agent.file);
}

/** Adds an item to an existing agent, under the item's code unless the agent already uses that. */
export function addToMenu(draft: Draft, agent: Agent, wanted: MenuItem): void {
  const document = menuDocument(draft, agent);
  const taken = codesIn(document);
  const item = taken.includes(wanted.code)
    ? { ...wanted, code: freeCode(wanted.trigger, [...taken, ...BUILT_IN_CODES]) }
    : wanted;
  const changes = agentEditingOf(agent).addToMenu(document, item);
  if (changes.length === 0)
    throw new UserError(`${document.path} has no menu to add an item to.`, 'Give it one first, with `section`.');
  draft.edit(
    document.path,
    changes.filter((change) => 'text' in change),
  );
  for (const change of changes) if ('path' in change) applyChange(draft, change);
}

/** Puts an existing workflow or skill, or an action, on an agent's menu. */
export function putOnMenu(draft: Draft, module: Module, agent: Agent, fields: MenuFields): MenuItem {
  const item = menuItem(draft.project, module, fields, codesIn(menuDocument(draft, agent)));
  const { runs } = item;
  const isRepeat = typeof runs !== 'string' && menuTargets(draft.project, agent).includes(runs.file);
  if (isRepeat && fields.code === undefined)
    throw new NothingThere(`${runs.name} is already on the menu of ${agent.name}.`, 'To list it twice, give a `code`.');
  addToMenu(draft, agent, item);
  return item;
}

/** The files that the references in an agent's menu lead to. */
export function menuTargets(project: Project, agent: Agent): string[] {
  const menu = agentProfile(agent, project.documents)?.menu;
  const references = menu
    ? graphOf(project)
        .from(menu.file)
        .filter(({ start }) => start >= menu.span.start)
    : [];
  return references.flatMap((reference) => targetOf(reference) ?? []);
}

export function codesIn(document: Document): string[] {
  const inData = itemsAt(document.data, 'agent', 'menu').flatMap((item) => stringAt(item, 'code') ?? []);
  return [...inData, ...(document.text.match(/(?<=\[|^\| *)[A-Z]{1,3}(?=\]| *\|)|\b[A-Z]{1,3}(?= or fuzzy)/gm) ?? [])];
}

const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];

/** A menu code that is not in `taken`: the one that was asked for, or else initials. */
export function freeCode(words: string, taken: readonly string[], wanted?: string): string {
  const isFree = (code: string): boolean => !taken.some((each) => each.trim().toUpperCase() === code);
  if (wanted !== undefined) {
    if (isFree(wanted)) return wanted;
    throw new UserError(`The menu code ${wanted} is taken.`, 'Choose another, or leave `code` out.');
  }
  const parts = slugOf(words)
    .toUpperCase()
    .match(/[A-Z]+/g) ?? ['X'];
  const [first, ...others] = parts.slice(-2).map((part) => part[0]);
  const seconds = [...others, ...parts.join('').slice(1), ...LETTERS];
  const pairs = [first, ...LETTERS].flatMap((letter) => seconds.map((second) => `${letter}${second}`));
  return pairs.find(isFree) ?? (pairs.flatMap((pair) => LETTERS.map((last) => pair + last)).find(isFree) as string);
}
