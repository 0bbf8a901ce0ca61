import { defineModuleRule, type Problem, type Rule } from '../../src/lint/index.js';
import { type DataNode, itemsAt, stringAt } from '../../src/syntax/index.js';
import { CUSTOMIZABLE, planOverride } from '../applications/examples.js';
import { isRendered, keysOf, type OverriddenKey, skillOverrides } from './subjects.js';

/** The only text value that the renderer allows an override to make empty. */
const MAY_BE_EMPTIED = 'workflow.open_spec';

type Fault = Omit<Problem, 'file'>;

export const wrongOverrideType: Rule = defineModuleRule({
  id: 'OVR-003',
  name: 'wrong-override-type',
  kind: 'validation',
  severity: 'warning',
  regression: 'error',
  summary: 'An override gives a key another type of value than its default has.',
  explanation:
    'A value of another type replaces the whole default: text in place of a list drops the list’s items, and ' +
    '`[agent.menu]` in single brackets drops the menu. In a skill that BMAD renders, the renderer halts on such a ' +
    'value, and on empty text in place of a default that is not empty, so there both are errors.',
  examples: {
    shared: CUSTOMIZABLE,
    failing: planOverride('[workflow]', 'persistent_facts = "We go by train."'),
    passing: planOverride('[workflow]', 'persistent_facts = ["We go by train."]'),
  },
  subjects: skillOverrides,
  *check(override, { project }) {
    for (const entry of keysOf(override)) {
      const fault = entry.base && (otherType(entry, entry.base) ?? emptied(entry, entry.base));
      if (!fault) continue;
      const halts = isRendered(project, override, entry.path);
      if (!halts && fault.basis === 'renderer-only') continue;
      const message = `${fault.message}${halts ? ' The renderer halts on it.' : ''}`;
      yield {
        ...fault,
        file: override.document.path,
        message,
        basis: halts ? 'halts' : undefined,
        subject: entry.path,
      };
    }
  },
});

/** A fault graded `note` here is reported only if the skill is rendered. */
function otherType({ path, value, keySpan }: OverriddenKey, base: DataNode): Fault | undefined {
  const [given, expected] = [typeOf(value), typeOf(base)];
  if (given === expected) return otherItem(path, value, base);
  const isTables = base.type === 'list' && value.type === 'map';
  return {
    span: keySpan,
    message: `${path} is ${expected}, and ${given} replaces it whole.`,
    hint: isTables
      ? `Write [[${path}]], in double brackets.`
      : base.type === 'list'
        ? 'Put the value between [ and ].'
        : undefined,
    // An agent follows a list of instructions as well as it follows one.
    basis: expected === 'text' && value.type === 'list' ? 'renderer-only' : undefined,
  };
}

function otherItem(path: string, value: DataNode, base: DataNode): Fault | undefined {
  const [first] = itemsAt(base);
  const expected = first ? typeOf(first) : 'text';
  const item = itemsAt(value).find((each) => typeOf(each) !== expected);
  const message =
    item && `The items of ${path} are ${first?.type === 'map' ? 'tables' : expected}, and this one is ${typeOf(item)}.`;
  return message ? { span: item, message, basis: first ? undefined : 'renderer-only' } : undefined;
}

function emptied({ path, value }: OverriddenKey, base: DataNode): Fault | undefined {
  const isEmpty = (node: DataNode): boolean => stringAt(node)?.trim() === '';
  const emptiesText = isEmpty(value) && !isEmpty(base) && path !== MAY_BE_EMPTIED;
  const span = emptiesText ? value : itemsAt(value).find(isEmpty);
  return (
    span && { span, message: `${emptiesText ? path : `An item of ${path}`} may not be empty.`, basis: 'renderer-only' }
  );
}

function typeOf(node: DataNode): string {
  if (node.type !== 'scalar') return node.type === 'list' ? 'a list' : 'a table';
  if (typeof node.value === 'string') return node.style === 'plain' ? 'a date' : 'text';
  return typeof node.value === 'boolean' ? 'true or false' : 'a number';
}
