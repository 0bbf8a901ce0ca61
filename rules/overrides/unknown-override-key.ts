import type { Override } from '../../src/formats/index.js';
import { defineModuleRule, type Rule } from '../../src/lint/index.js';
import type { Project } from '../../src/project/index.js';
import { entriesAt, entryOf } from '../../src/syntax/index.js';
import { guess, type Hint, suggest } from '../../src/util/index.js';
import { CUSTOMIZABLE, planOverride } from '../applications/examples.js';
import { isTemplated, keysOf, type OverriddenKey, promptsOf, skillOverrides } from './subjects.js';

export const unknownOverrideKey: Rule = defineModuleRule({
  id: 'OVR-002',
  name: 'unknown-override-key',
  kind: 'validation',
  severity: 'warning',
  regression: 'error',
  summary: 'An override sets a table or a key that its skill does not have.',
  explanation:
    'The resolver passes an unknown key on, and the skill never asks for it. A key counts as known if the skill’s ' +
    '`customize.toml` has it, or if the skill or the override refers to it. Where the project leaves its skills out ' +
    'of git, only unknown tables and typos for the usual keys are reported. It is an error when a change, such as ' +
    'an upgrade, removes a key that an override sets. It is also an error in a skill that BMAD 7’s renderer runs, ' +
    'since the renderer halts on an unknown key.',
  examples: {
    shared: CUSTOMIZABLE,
    failing: planOverride('[workflow]', 'toen = "warm"'),
    passing: planOverride('[workflow]', 'tone = "warm"'),
  },
  subjects: skillOverrides,
  *check(override, { project }) {
    const halts = isTemplated(project, override);
    for (const entry of keysOf(override)) {
      const { key, keySpan, path, base, table, value } = entry;
      const known = entriesAt(table).map((other) => other.key);
      // An empty table in the defaults is there to be filled.
      const isMeant = (): boolean => (known.length === 0 && path !== key) || isAskedFor(project, override, path);
      // The renderer looks only at values, and an empty table has none.
      if (base || (halts ? value.type === 'map' && value.entries.length === 0 : isMeant())) continue;
      const hint = placeHint(entry) ?? guess(key, known);
      if (!override.defaults && path !== key && !hint) continue;
      const what = value.type === 'map' ? `table [${path}]` : `key ${path}`;
      yield {
        file: override.document.path,
        span: keySpan,
        message: `The skill ${override.name} has no ${what}, so ${halts ? 'its renderer halts' : 'this does nothing'}.`,
        basis: halts ? 'halts' : undefined,
        hint: hint ?? (override.defaults && `Its keys are in ${override.defaults.path}.`),
        subject: path,
      };
    }
  },
});

function isAskedFor(project: Project, { document, skillFolder }: Override, path: string): boolean {
  if (!path.includes('.')) return false;
  const isNamedIn = (text: string): boolean => text.includes(`{${path}}`) || text.includes(`\`${path}\``);
  return isNamedIn(document.text) || promptsOf(project, skillFolder).some(isNamedIn);
}

function placeHint({ key, path, table, value }: OverriddenKey): Hint | undefined {
  if (path !== key) return undefined;
  const tables = entriesAt(table).filter((other) => other.value.type === 'map');
  const holder = tables.find((other) => entryOf(other.value, key));
  if (holder)
    return value.type === 'list' && !value.flow ? suggest(`[[${holder.key}.${key}]]`) : `Put it under [${holder.key}].`;
  const [only, second] = tables;
  if (!only || second) return undefined;
  return value.type === 'map' ? suggest(`[${only.key}]`) : `Its keys go under [${only.key}].`;
}
