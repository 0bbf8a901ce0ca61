import { packagesBeside, RETIRED_FILE, retiredNodes } from '../../src/formats/bmod/index.js';
import { defineModuleRule, type Rule } from '../../src/lint/index.js';
import { itemsAt, nodeAt, stringAt } from '../../src/syntax/index.js';
import { guess, joinPath } from '../../src/util/index.js';
import { documentsOf } from '../subjects.js';
import { inRecord, TRIP_BMOD } from './examples.js';
import { breachesIn, listOf, NAME, repeats, tableOf } from './shapes.js';
import { onlyValidator, recordFiles, unreadableToml } from './subjects.js';

const SKIPPED = 'Setup skips the whole file.';
const RETIRED = tableOf({}, { renamed: listOf(tableOf({ from: NAME, to: NAME })), removed: listOf(NAME) });

export const faultyRetiredNames: Rule = defineModuleRule({
  id: 'BMD-007',
  name: 'faulty-retired-names',
  kind: 'validation',
  severity: 'error',
  summary: '`retired.toml` retires a skill that is still shipped, renames one to nothing, or cannot be read.',
  explanation:
    "Setup offers to delete a retired skill from the user's project, and moves the overrides of a renamed one to " +
    'its new name. So a name is retired once and never used again, and each rename must lead to a different skill ' +
    'that is still shipped. When a skill is renamed a second time, move its first name to `removed`.',
  examples: {
    shared: TRIP_BMOD,
    failing: inRecord('retired.toml', 'renamed = [{ from = "trip-draft", to = "trip-outline" }]'),
    passing: inRecord(
      'retired.toml',
      'renamed = [{ from = "trip-outline", to = "trip-plan" }]',
      'removed = ["trip-draft"]',
    ),
  },
  subjects: (scope) => recordFiles(scope, RETIRED_FILE),
  *check(document, scope) {
    yield* unreadableToml(document, scope);
    yield* breachesIn(document, RETIRED, SKIPPED);
    if (!document.isSound) return;
    const { path: file, data } = document;
    const retired = retiredNodes(data);
    for (const span of repeats(retired, (node) => stringAt(node)))
      yield { file, span, message: `${stringAt(span)} is retired twice.`, hint: SKIPPED };
    const packages = packagesBeside(scope.project, scope.module);
    const shipped = packages.map(({ name }) => name);
    const lists = documentsOf(
      scope,
      packages.filter(({ isRecord }) => isRecord).map(({ folder }) => joinPath(folder, RETIRED_FILE)),
    );
    for (const span of retired) {
      const name = stringAt(span) ?? '';
      if (shipped.includes(name) && scope.module.installed)
        yield {
          file,
          span,
          message: `${name} is retired, but is still installed.`,
          hint: 'Run bmad setup.',
          basis: 'installed',
        };
      else if (shipped.includes(name)) yield { file, span, message: `${name} is retired, but is still shipped.` };
      const first = lists.find((other) => retiredNodes(other.data).some((node) => stringAt(node) === name));
      if (first && first !== document)
        yield* onlyValidator(scope, { file, span, message: `${first.path} already retires ${name}.` });
    }
    if (scope.module.installed) return;
    const targets = itemsAt(data, 'renamed').flatMap((rename) => nodeAt(rename, 'to') ?? []);
    for (const span of targets) {
      const name = stringAt(span);
      if (name && !shipped.includes(name))
        yield { file, span, message: `There is no skill named ${name}.`, hint: guess(name, shipped) };
    }
    for (const span of repeats(targets, (node) => stringAt(node)))
      yield { file, span, message: `Two skills are renamed to ${stringAt(span)}.`, hint: 'List one under removed.' };
  },
});
