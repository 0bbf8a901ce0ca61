import { isAddressed, variableUsesIn } from '../../src/facts/index.js';
import { isUpstream, type Module, modulesAround } from '../../src/formats/index.js';
import { defineChangeRule, type Problem, type Rule } from '../../src/lint/index.js';
import {
  changedModules,
  componentAt,
  configNamesOf,
  excuseByPath,
  type Project,
  type ProjectChange,
} from '../../src/project/index.js';
import { suggest } from '../../src/util/index.js';
import { INSTALLABLE, manifestWith, planSaying } from '../install/examples.js';
import { askedSettings, definesItself, instructionsOf } from './subjects.js';

const asksFor = (name: string) => manifestWith(`${name}:`, '  prompt: Which currency?', '  default: EUR');

export const lostSetting: Rule = defineChangeRule({
  id: 'CFG-003',
  name: 'lost-setting',
  kind: 'validation',
  severity: 'error',
  summary: 'A change renames or removes a setting that a file still uses.',
  explanation:
    'The variable had a value before the change, and no install will give it one now. Rename it in each file, or ' +
    'keep the setting. It is a warning in a document, a template or an example. The rule runs with `--staged` and ' +
    '`--changed`, and also finds your own files that use a setting which an upgrade removes.',
  examples: {
    shared: { ...INSTALLABLE, ...planSaying('Give prices in {trip_currency}.') },
    base: asksFor('trip_currency'),
    failing: asksFor('money'),
    passing: { ...asksFor('money'), ...planSaying('Give prices in {money}.') },
  },

  *check(change) {
    const { project, base } = change;
    for (const module of changedModules(change)) {
      const earlier = base.modules.find(({ root }) => root === module.root);
      const [before, now] = [earlier && askedSettings(base, earlier), askedSettings(project, module)];
      if (!before || !now) continue;
      const [added, other] = now.filter((name) => !before.includes(name));
      const lost = before.filter((name) => !now.includes(name));
      const hint = added && !other && lost.length === 1 ? suggest(added) : undefined;
      for (const name of lost) for (const problem of usesOf(name, module, change)) yield { ...problem, hint };
    }
  },
});

function* usesOf(name: string, owner: Module, { project, base, renames }: ProjectChange): Iterable<Problem> {
  const readers = modulesAround(project, owner);
  if (readers.some((module) => configNamesOf(project, module)?.has(name))) return;
  const oldNames = new Map([...renames].map(([from, to]) => [to, from]));
  const usesIn = (state: Project, file: string) => {
    const document = state.documents.get(file);
    const uses = document?.text.includes(name) ? (variableUsesIn(document).get(name) ?? []) : [];
    return uses.filter(({ end }) => document?.text[end] === '}');
  };
  for (const module of readers) {
    for (const file of module.sources) {
      const uses = usesIn(project, file);
      const [document, excuse] = [project.documents.get(file), excuseByPath(module, file)];
      if (uses.length === 0 || !document || excuse === 'record' || isUpstream(project, file)) continue;
      if (usesIn(base, oldNames.get(file) ?? file).length === 0) continue;
      if (definesItself(instructionsOf(project, componentAt(module, file)), name)) continue;
      for (const span of uses)
        yield {
          file,
          span,
          basis: excuse === undefined && isAddressed(document, span) ? undefined : 'document',
          message: `${owner.name} no longer has the setting ${name}.`,
          cause: `{${name}}`,
          subject: name,
        };
    }
  }
}
