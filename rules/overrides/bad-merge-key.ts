import { defineModuleRule, type Problem, type Rule } from '../../src/lint/index.js';
import { type DataNode, entriesAt, entryOf, itemsAt, nodeAt, stringAt } from '../../src/syntax/index.js';
import { closest } from '../../src/util/index.js';
import { CUSTOMIZABLE, planOverride } from '../applications/examples.js';
import { isRendered, keysOf, skillOverrides } from './subjects.js';

/** In the order in which the resolver tries them. */
const MERGE_KEYS = ['code', 'id'];

interface MergedList {
  readonly path: string;
  readonly defaults: readonly DataNode[];
  readonly items: readonly DataNode[];
  readonly key: string;
  readonly rendered: boolean;
}

type Fault = Omit<Problem, 'file'>;

export const badMergeKey: Rule = defineModuleRule({
  id: 'OVR-004',
  name: 'bad-merge-key',
  kind: 'validation',
  severity: 'warning',
  summary: 'An item of an override’s menu, or of another list of tables, does not merge as it was meant to.',
  explanation:
    'Such lists merge by `code`, or else by `id`, and an item replaces the whole default item that has its key, so it must repeat the fields that it keeps. One item without the key turns the merge into an append. It is an error where the resolver fails, as it does on a key that is not text, or where the renderer halts.',
  examples: {
    shared: CUSTOMIZABLE,
    failing: planOverride('[[workflow.checks]]', 'id = 1', 'instruction = "Ask about jabs."'),
    passing: planOverride('[[workflow.checks]]', 'id = "jabs"', 'instruction = "Ask about jabs."'),
  },
  subjects: skillOverrides,
  *check(override, { project }) {
    for (const { path, value, base } of keysOf(override)) {
      const [defaults, items] = [itemsAt(base), itemsAt(value)];
      if (base?.type !== 'list' || items.length === 0 || items.some(({ type }) => type !== 'map')) continue;
      const key = MERGE_KEYS.find((name) =>
        (defaults.length > 0 ? defaults : items).every((item) => entryOf(item, name)),
      );
      if (key === undefined) continue;
      const list = { path, defaults, items, key, rendered: defaults.length > 0 && isRendered(project, override, path) };
      for (const item of items) {
        const fault = keyFault(item, list) ?? fieldFault(item, list);
        if (fault) yield { ...fault, file: override.document.path };
      }
    }
  },
});

function keyFault(item: DataNode, { path, items, key, rendered }: MergedList): Fault | undefined {
  const span = nodeAt(item, key);
  const name = stringAt(span);
  if (!span) {
    const message = `This item has no ${key}, so the items of ${path} are appended and none replaces a default.`;
    return { span: entriesAt(item)[0]?.keySpan ?? item, message, basis: rendered ? 'halts' : undefined };
  }
  if (!name) {
    const isMerged = items.every((other) => entryOf(other, key));
    const message = `The ${key} must be text that is not empty, or the resolver fails.`;
    return { span, message, hint: 'Put a name between quotes.', basis: isMerged || rendered ? 'halts' : undefined };
  }
  const isReplaced = items.findLast((other) => stringAt(other, key) === name) !== item;
  return isReplaced ? { span, message: `A later item has the ${key} ${name} too, and replaces this one.` } : undefined;
}

function fieldFault(item: DataNode, { path, defaults, key, rendered }: MergedList): Fault | undefined {
  const name = stringAt(item, key);
  const replaced = defaults.find((other) => stringAt(other, key) === name);
  const needed = neededFields(path, replaced, rendered);
  const lacking = needed.find((choices) => !choices.some((field) => entryOf(item, field)));
  if (!lacking) return rendered ? textFault(item) : undefined;
  const fields = entriesAt(item).map((entry) => entry.key);
  const typo = lacking.map((field) => closest(field, fields, 2)).find(Boolean);
  const reminder = replaced && 'It replaces the whole default item, so repeat the fields that you want to keep.';
  return {
    span: nodeAt(item, key),
    message: `The item ${name} has no ${lacking.join(' or ')}.`,
    hint: typo ? `Is ${typo} misspelt?` : reminder,
    basis: rendered ? 'halts' : undefined,
  };
}

/** An item needs one field of each of these lists. */
function neededFields(path: string, replaced: DataNode | undefined, rendered: boolean): string[][] {
  if (rendered) return [['instruction']];
  if (path === 'agent.menu') return [['skill', 'prompt']];
  return entryOf(replaced, 'instruction') ? [['instruction']] : [];
}

function textFault(item: DataNode): Fault | undefined {
  const wrong = entriesAt(item).find(({ key, value }) =>
    key === 'instruction' ? stringAt(value) === undefined : ['name', 'when'].includes(key) && !stringAt(value)?.trim(),
  );
  return wrong && { span: wrong.value, message: `The renderer halts unless ${wrong.key} holds text.`, basis: 'halts' };
}
