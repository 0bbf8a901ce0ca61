import { BMOD_FILE, memberNames, packagesBeside, type SkillPackage } from '../../src/formats/bmod/index.js';
import { defineModuleRule, type ModuleScope, type Problem, type Rule } from '../../src/lint/index.js';
import { itemsAt, nodeAt, stringAt } from '../../src/syntax/index.js';
import { guess, joinPath, suggest } from '../../src/util/index.js';
import { memberFile, TRIP_BMOD } from './examples.js';
import { onlyValidator, ownPackages } from './subjects.js';

export const mismatchedMember: Rule = defineModuleRule({
  id: 'BMD-002',
  name: 'mismatched-member',
  kind: 'validation',
  severity: 'error',
  summary: 'A record and one of its skills do not name each other, or two skills have one name.',
  explanation:
    "A skill belongs to a module when the record's `skills` lists it and its own `bmod.toml` names the record's " +
    'folder. Otherwise setup copies none of its scripts, and help does not know it. Skills are installed side by ' +
    "side, so a name may not come twice even in different groups. It is a warning when a member's `source` differs " +
    "from the record's `update_source`, or when a skill that no record lists has no `bmod.toml`. A listed skill that " +
    'does not exist is MOD-106.',
  examples: { shared: TRIP_BMOD, failing: memberFile('trip'), passing: memberFile('bmod-trip') },
  subjects: ownPackages,
  *check(one, scope) {
    const packages = packagesBeside(scope.project, scope.module);
    const twin = packages.find(({ name }) => name === one.name);
    if (twin && twin !== one) {
      const file = one.document?.path ?? joinPath(one.folder, 'SKILL.md');
      yield { file, message: `${twin.folder} has the same name, so both would be installed in one folder.` };
    }
    if (one.record) yield* listProblems(one, packages);
    else if (one.isSkill) yield* memberProblems(one, packages, scope);
  },
});

function* listProblems(own: SkillPackage, packages: readonly SkillPackage[]): Iterable<Problem> {
  const { file, name, record, member } = own;
  if (member && name !== '' && !memberNames(own).includes(name))
    yield {
      file,
      span: nodeAt(record, 'skills'),
      message: `The record is also a skill, but its list leaves out ${name}.`,
    };
  for (const span of itemsAt(record, 'skills')) {
    const listed = packages.find((other) => other !== own && other.isSkill && other.name === stringAt(span));
    const owner = listed?.record ? listed : packages.find((other) => other.name === stringAt(listed?.member, 'bmod'));
    if (listed && owner?.record && owner !== own && (owner === listed || memberNames(owner).includes(listed.name)))
      yield { file, span, message: `${listed.name} belongs to the module of ${owner.name}.` };
  }
}

function* memberProblems(one: SkillPackage, packages: readonly SkillPackage[], scope: ModuleScope): Iterable<Problem> {
  const { name, file, member } = one;
  const records = packages.filter(({ isRecord }) => isRecord);
  const entry = joinPath(one.folder, 'SKILL.md');
  if (!scope.project.files.isFile(file)) {
    const problem = { file: entry, message: `The skill has no ${BMOD_FILE}, so it belongs to no module.` };
    yield* records.some((record) => memberNames(record).includes(name)) ? [problem] : onlyValidator(scope, problem);
  }
  const named = stringAt(member, 'bmod');
  if (!member || named === undefined) return;
  const span = nodeAt(member, 'bmod');
  const record = records.find((other) => other.name === named);
  if (!record) {
    const names = records.map((other) => other.name);
    const message = `There is no record named ${named}.`;
    const meant = names.find((other) => other === `bmod-${named}`);
    // The record may be installed for the user, outside the project.
    if (scope.module.installed)
      yield { file, span, message, hint: 'Install it with npx skills add.', basis: 'installed' };
    else yield { file, span, message, hint: meant ? suggest(meant) : guess(named, names) };
  } else if (record.record && !memberNames(record).includes(name)) {
    yield { file, span, message: `${named} does not list ${name}.`, hint: `Add it to skills in ${record.file}.` };
  }
  const [source, expected] = [stringAt(member, 'source'), stringAt(record?.record, 'update_source')];
  if (source && expected && source !== expected) {
    const message = `The source differs from the record's update_source, ${expected}.`;
    yield* onlyValidator(scope, { file, span: nodeAt(member, 'source'), message });
  }
}
