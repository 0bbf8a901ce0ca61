import { CUSTOMIZE_FILE } from '../../formats/index.js';
import { type Document, entriesAt, entryOf, type Span } from '../../syntax/index.js';
import { isWithin, joinPath } from '../../util/index.js';
import { parseSelector } from '../find-targets.js';
import type { SearchContext } from '../operation.js';
import { findKey } from './key.js';
import { findSetting, questionsOf } from './setting.js';
import type { Value } from './value.js';

export const namesValue = (target: string): boolean => /^(?:setting|key):/.test(target);

/** @param written `setting:NAME` or `key:SKILL/KEY`. */
export function findValue(context: SearchContext, written: string, module: string | undefined): Value {
  const { kind, name } = parseSelector(written);
  return (kind === 'setting' ? findSetting : findKey)(context, name, module);
}

/** The setting or the key that is declared, read or overridden at a place, with the span of its name there. */
export function valueAt(
  context: SearchContext,
  document: Document,
  offset: number,
): (Span & { value: Value }) | undefined {
  const { project } = context.draft;
  const { text, path } = document;
  const [before, after] = [text.slice(Math.max(0, offset - 200), offset), text.slice(offset, offset + 200)];
  const word = `${/[\w-]*$/.exec(before)}${/^[\w-]*/.exec(after)}`;
  const overridden = /([^/.]+)(?:\.user)?\.toml$/.exec(path)?.[1];
  for (const module of word === '' ? [] : project.modules) {
    const keys = module.skills
      .filter(({ name, folder }) => isWithin(path, folder) || name === overridden)
      .flatMap(({ name, folder }) => {
        const defaults = project.documents.get(joinPath(folder, CUSTOMIZE_FILE));
        const tables = defaults?.isSound ? entriesAt(defaults.data).filter(({ value }) => entryOf(value, word)) : [];
        return tables.map(({ key }) => `key:${name}/${key}.${word}`);
      });
    const settings = questionsOf(project, module).some(({ name }) => name === word) ? [`setting:${word}`] : [];
    for (const target of [...keys, ...settings]) {
      const value = findValue(context, target, module.root || '.');
      const here = value.occurrences.find(
        (each) => each.document.path === path && each.role !== 'possible' && each.start <= offset && offset <= each.end,
      );
      if (here) return { start: here.start, end: here.end, value };
    }
  }
  return undefined;
}
