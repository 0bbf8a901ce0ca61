import {
  HELP_FILE,
  memberNames,
  packagesBeside,
  RECORD_PREFIX,
  type SkillPackage,
} from '../../src/formats/bmod/index.js';
import { defineModuleRule, type ModuleScope, type Problem, type Rule } from '../../src/lint/index.js';
import { type Document, itemsAt, nodeAt, stringAt } from '../../src/syntax/index.js';
import { guess, joinPath, relativePath } from '../../src/util/index.js';
import { documentsOf } from '../subjects.js';
import { inRecord, TRIP_BMOD } from './examples.js';
import { onlyValidator, ownRecord, unlessReported } from './subjects.js';

const TOPIC = /(?<=`)help\/[^`/<>]+\.md(?=`)/g;

export const unreadHelp: Rule = defineModuleRule({
  id: 'BMD-005',
  name: 'unread-help',
  kind: 'validation',
  severity: 'error',
  summary: "A module's help names a file that does not exist, or has one that is never read.",
  explanation:
    'The `bmad` skill answers questions from `help/help.md`, from the files under `knowledge` in the record, and from ' +
    'each other `help/*.md` that `help/help.md` names in backticks. A file that is named and missing is an error. ' +
    'The rest are warnings: a `bmod-*` record without help, a topic that is never named, and a `knowledge` entry ' +
    "for `help/help.md` or for another module's skill.",
  examples: {
    shared: { ...TRIP_BMOD, ...inRecord('help/visas.md', '# Visas') },
    failing: inRecord('help/help.md', '# Trips'),
    passing: inRecord('help/help.md', '# Trips', '', 'For visas, read `help/visas.md`.'),
  },
  subjects: ownRecord,
  check: (record, scope) => [...topicProblems(record, scope), ...knowledgeProblems(record, scope)],
});

function topicsIn({ text }: Document): { text: string; start: number; end: number }[] {
  return [...text.matchAll(TOPIC)].map(({ 0: text, index: start }) => ({ text, start, end: start + text.length }));
}

function* topicProblems({ name, folder, file }: SkillPackage, scope: ModuleScope): Iterable<Problem> {
  const { files, documents } = scope.project;
  const paths = files.children(joinPath(folder, 'help')).filter((path) => path.endsWith('.md'));
  const topics = paths.map((path) => relativePath(folder, path));
  if (!topics.includes(HELP_FILE) && name.startsWith(RECORD_PREFIX))
    yield* onlyValidator(scope, { file, message: `The record has no ${HELP_FILE}.` });
  const help = documents.get(joinPath(folder, HELP_FILE));
  const named = [HELP_FILE, ...(help ? topicsIn(help) : []).map(({ text }) => text)];
  for (const topic of topics.filter((one) => !named.includes(one))) {
    const [message, hint] = [`${HELP_FILE} never names this topic, so it is not read.`, `Write \`${topic}\` there.`];
    yield* onlyValidator(scope, { file: joinPath(folder, topic), message, hint });
  }
  for (const document of documentsOf(scope, paths))
    for (const span of topicsIn(document).filter(({ text }) => text !== HELP_FILE && !topics.includes(text)))
      yield* unlessReported(scope, {
        file: document.path,
        span,
        message: `There is no topic ${span.text}.`,
        hint: guess(span.text, topics),
      });
}

function* knowledgeProblems(own: SkillPackage, scope: ModuleScope): Iterable<Problem> {
  const { folder, file, record } = own;
  for (const entry of itemsAt(record, 'knowledge')) {
    const [span, path] = [nodeAt(entry, 'path'), stringAt(entry, 'path')];
    if (path === HELP_FILE)
      yield* onlyValidator(scope, { file, span, message: `${HELP_FILE} is always read, and needs no entry.` });
    else if (span && path && !scope.project.files.isFile(joinPath(folder, path)))
      yield* unlessReported(scope, { file, span, message: `The record has no file ${path}.` });
    for (const item of itemsAt(entry, 'skills')) {
      const skill = stringAt(item) ?? '';
      // A skill that does not exist at all is reported by MOD-106.
      if (
        !memberNames(own).includes(skill) &&
        packagesBeside(scope.project, scope.module).some(({ name }) => name === skill)
      )
        yield* onlyValidator(scope, { file, span: item, message: `${skill} is not a skill of this module.` });
    }
  }
}
