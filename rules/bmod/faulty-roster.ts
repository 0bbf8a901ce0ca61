import { packagesBeside, ROSTER_FILE } from '../../src/formats/bmod/index.js';
import { defineModuleRule, type Rule } from '../../src/lint/index.js';
import { type DataNode, itemsAt, nodeAt, stringAt } from '../../src/syntax/index.js';
import { guess, joinPath } from '../../src/util/index.js';
import { documentsOf } from '../subjects.js';
import { inRecord, TRIP_BMOD } from './examples.js';
import { breachesIn, FILLED, listOf, TEXT, tableOf } from './shapes.js';
import { onlyValidator, recordFiles, unreadableToml } from './subjects.js';

const IDENTITIES = { members: 'code', groups: 'id' };
const ROSTER = tableOf(
  {},
  {
    members: listOf(tableOf({ code: FILLED }, { skill: TEXT }), (item) => stringAt(item, 'code')),
    groups: listOf(tableOf({ id: FILLED }), (item) => stringAt(item, 'id')),
  },
);

const roster = (member: string) =>
  inRecord('roster.toml', '[[members]]', 'code = "porter"', '', '[[groups]]', 'id = "crew"', `members = ["${member}"]`);

export const faultyRoster: Rule = defineModuleRule({
  id: 'BMD-006',
  name: 'faulty-roster',
  kind: 'validation',
  severity: 'error',
  summary: 'A member or a group of `roster.toml` is dropped, or a group lists a member that is not defined.',
  explanation:
    'Each member needs a `code` and each group an `id`, once in the file. It is a warning when another module has ' +
    "the same one, or when a group lists another module's member. A member whose `skill` does not exist is REF-002.",
  examples: { shared: TRIP_BMOD, failing: roster('portier'), passing: roster('porter') },
  subjects: (scope) => recordFiles(scope, ROSTER_FILE),
  *check(document, scope) {
    yield* unreadableToml(document, scope);
    yield* breachesIn(document, ROSTER, 'Party mode drops it.');
    if (!document.isSound) return;
    const { path: file, data } = document;
    const records = packagesBeside(scope.project, scope.module).filter(({ isRecord }) => isRecord);
    const rosters = documentsOf(
      scope,
      records.map(({ folder }) => joinPath(folder, ROSTER_FILE)),
    );
    for (const [list, key] of Object.entries(IDENTITIES))
      for (const span of itemsAt(data, list).flatMap((item) => nodeAt(item, key) ?? [])) {
        const first = rosters.find((other) => identitiesIn(other.data, list, key).includes(stringAt(span) ?? ''));
        const message = `${first?.path} also has ${stringAt(span)}, so one of the two is dropped.`;
        if (first && first !== document) yield { file, span, message, basis: 'other-module' };
      }
    const codes = identitiesIn(data, 'members', 'code');
    for (const span of itemsAt(data, 'groups').flatMap((group) => itemsAt(group, 'members'))) {
      const code = stringAt(span) ?? document.slice(span);
      if (codes.includes(code)) continue;
      const problem = {
        file,
        span,
        message: `No member in this file has the code ${code}.`,
        hint: guess(code, codes),
      };
      const isElsewhere = rosters.some((other) => identitiesIn(other.data, 'members', 'code').includes(code));
      yield* isElsewhere ? onlyValidator(scope, problem) : [problem];
    }
  },
});

function identitiesIn(data: DataNode | undefined, list: string, key: string): string[] {
  return itemsAt(data, list).flatMap((item) => stringAt(item, key) ?? []);
}
