// The mistakes in a team rule that its schema cannot see.
import { type DataNode, entryOf, itemsAt, type Mistake, mistakeAt, nodeAt, stringAt } from '../../syntax/index.js';
import { closest } from '../../util/index.js';
import { familyOf, type RuleInfo, selectorsOf, TEAM_FAMILY } from '../rule.js';
import { keysOf } from './conditions.js';
import { faultOfPattern, globPattern } from './patterns.js';
import { SUBJECT_KINDS } from './subjects.js';

const SYNTAX = 'Patterns have the syntax of RE2, with no lookaround and no backreferences.';

export function mistakesInTeamRules(builtIn: readonly RuleInfo[], root: DataNode | undefined): Mistake[] {
  const rules = itemsAt(root, 'custom');
  const firstWith = new Map(rules.toReversed().map((rule) => [stringAt(rule, 'id'), rule]));
  const taken = new Set(
    [TEAM_FAMILY, ...(rules.length > 0 ? builtIn : []).flatMap(selectorsOf)].map((word) => word.toLowerCase()),
  );
  return rules.flatMap((rule) => {
    const id = stringAt(rule, 'id') ?? '';
    const place = nodeAt(rule, 'id') ?? rule;
    const mistakes = [...mistakesInScope(nodeAt(rule, 'on')), ...mistakesInConditions(rule)];
    // A later release may add to any family.
    const isOfFamily = /-\d+$/.test(id) && builtIn.some((each) => id.toUpperCase().startsWith(`${familyOf(each)}-`));
    if (taken.has(id.toLowerCase()) || isOfFamily)
      mistakes.push(mistakeAt(place, `The id ${id} is bmad-lint's own.`, "Start it with your team's name."));
    if (firstWith.get(id) !== rule) mistakes.push(mistakeAt(place, `Two rules have the id ${id}.`, 'Rename one.'));
    if (!entryOf(rule, 'require') && !entryOf(rule, 'forbid'))
      mistakes.push(mistakeAt(place, `${id} checks nothing.`, 'Give it require or forbid.'));
    return mistakes;
  });
}

/** A bare word is a glob that almost never matches, so a misspelt kind would check nothing in silence. */
function mistakesInScope(on: DataNode | undefined): Mistake[] {
  return (on?.type === 'list' ? on.items : on ? [on] : []).flatMap((node) => {
    const word = stringAt(node) ?? '';
    if (SUBJECT_KINDS.some((kind) => kind === word)) return [];
    const kind = SUBJECT_KINDS.find((each) => word.startsWith(`${each}:`));
    if (kind)
      return mistakeAt(node, 'on takes no name.', `Write on: ${kind}, and choose with when: { name: PATTERN }.`);
    if (!/^[\w-]+$/.test(word)) return mistakesInGlob(node);
    const guess = closest(word, SUBJECT_KINDS);
    const hint = guess ? `Did you mean ${guess}?` : `For the files of a folder, write ${word}/**.`;
    return mistakeAt(node, `on must be ${SUBJECT_KINDS.join(', ')}, or a glob of files.`, hint);
  });
}

function mistakesInConditions(rule: DataNode): Mistake[] {
  return ['when', 'require', 'forbid'].flatMap((part) => {
    const at = (key: string): DataNode[] => [nodeAt(rule, part, key) ?? []].flat();
    const kindOfTarget = /^(\w+):/.exec(stringAt(rule, part, 'refersTo') ?? '')?.[1];
    const kinds: string[] = [...SUBJECT_KINDS, 'module'];
    return [
      ...['heading', 'text', 'name', 'matches'].flatMap(at).flatMap(mistakesInPattern),
      ...['file', 'refersTo'].flatMap(at).flatMap(mistakesInGlob),
      ...at('field').flatMap(mistakesInField),
      ...(at('field').length > 0 ? [] : at('matches')).map((node) =>
        mistakeAt(node, 'matches needs a field to look at.', 'Add field, or use text.'),
      ),
      ...(kindOfTarget === undefined || kinds.includes(kindOfTarget) ? [] : at('refersTo')).map((node) =>
        mistakeAt(node, `${kindOfTarget} is not a kind of target.`, `Use ${kinds.join(', ')}, or a glob of paths.`),
      ),
    ];
  });
}

function mistakesInPattern(node: DataNode): Mistake[] {
  const fault = faultOfPattern(stringAt(node) ?? '');
  return fault === undefined ? [] : [mistakeAt(node, `The pattern cannot be used: ${fault}.`, SYNTAX)];
}

function mistakesInField(node: DataNode): Mistake[] {
  if (keysOf(stringAt(node) ?? '').every((key) => /^[^[\]*]+$/.test(key))) return [];
  const hint = 'Write menu.code for any item of a list, or menu[0].code for the first.';
  return [mistakeAt(node, 'field must be keys with dots between them.', hint)];
}

function mistakesInGlob(node: DataNode): Mistake[] {
  if (stringAt(node)?.startsWith('!'))
    return [mistakeAt(node, 'A glob cannot start with !.', 'To leave files out, turn the rule off under overrides.')];
  const fault = faultOfPattern(globPattern(stringAt(node) ?? ''));
  return fault === undefined ? [] : [mistakeAt(node, 'The glob cannot be used.', 'Check its square brackets.')];
}
