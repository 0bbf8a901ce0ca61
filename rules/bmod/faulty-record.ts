import { packagesBeside, RECORD_PREFIX, type SkillPackage } from '../../src/formats/bmod/index.js';
import { defineModuleRule, type ModuleScope, type Problem, type Rule } from '../../src/lint/index.js';
import { entryOf, nodeAt, stringAt } from '../../src/syntax/index.js';
import { joinPath } from '../../src/util/index.js';
import { inRecord, TRIP_BMOD } from './examples.js';
import { onlyValidator, ownPackages } from './subjects.js';

const MESSAGE_KEYS = ['pre_install_message', 'post_install_message'];

export const faultyRecord: Rule = defineModuleRule({
  id: 'BMD-003',
  name: 'faulty-record',
  kind: 'validation',
  severity: 'error',
  summary: "A module's record cannot be installed, is misnamed, or has the code of another.",
  explanation:
    '`npx skills` installs a record only if it has a `SKILL.md` with a `name` and a `description`, and installs it ' +
    'under that name. A folder called `bmod-*` must hold a `[bmod]` table. A record that is not also a skill gets a ' +
    'warning if its folder is not named `bmod-CODE`. A missing install message gets a note.',
  examples: {
    shared: TRIP_BMOD,
    failing: inRecord('SKILL.md', '# Trips'),
    passing: inRecord('SKILL.md', '---', 'name: bmod-trip', 'description: The record of a module.', '---'),
  },
  subjects: (scope) => ownPackages(scope).filter(({ isRecord, name }) => isRecord || name.startsWith(RECORD_PREFIX)),
  *check(own, scope) {
    const { name, folder, file, document, record, member } = own;
    const { files } = scope.project;
    const entry = joinPath(folder, 'SKILL.md');
    if (!files.isFile(file)) yield { file: entry, message: "The record's folder has no bmod.toml." };
    else if (!files.isFile(entry)) yield { file, message: 'The record has no SKILL.md, so npx skills leaves it out.' };
    else if (!own.isSkill) yield* stubProblems(entry, name, scope);
    if (!record && member)
      yield* onlyValidator(scope, { file, message: `${name} is named as a record, but has no [bmod].` });
    const code = stringAt(record, 'code');
    if (code === undefined) return;
    const span = nodeAt(record, 'code');
    const first = packagesBeside(scope.project, scope.module).find((other) => hasCode(other, code));
    if (first && first !== own) yield { file, span, message: `${first.name} already has the code ${code}.` };
    if (!member && folder !== '' && name !== RECORD_PREFIX + code)
      yield* onlyValidator(scope, {
        file,
        span,
        message: `The record's folder must be named ${RECORD_PREFIX}${code}.`,
      });
    for (const key of scope.module.installed ? [] : MESSAGE_KEYS.filter((one) => !entryOf(record, one))) {
      const [message, hint] = [`[bmod] has no ${key}, which BMAD's validator asks for.`, 'It may be empty.'];
      yield {
        file,
        span: entryOf(document?.data, 'bmod')?.keySpan,
        message,
        hint,
        basis: 'optional-key',
      };
    }
  },
});

const hasCode = ({ record }: SkillPackage, code: string): boolean =>
  stringAt(record, 'code')?.toLowerCase() === code.toLowerCase();

function* stubProblems(file: string, name: string, { project }: ModuleScope): Iterable<Problem> {
  const stub = project.documents.get(file);
  if (!stub?.isSound) return;
  const declared = stringAt(stub.data, 'name');
  if (!declared || !stringAt(stub.data, 'description'))
    yield { file, message: 'Without a name and a description here, npx skills leaves the record out.' };
  else if (name !== '' && declared !== name)
    yield {
      file,
      span: nodeAt(stub.data, 'name'),
      message: `The record is installed as ${declared}, and not as ${name}.`,
    };
}
