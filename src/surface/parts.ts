// Compares the parts of a module or a command that both states have: override keys, menu codes and settings.
import { CUSTOMIZE_FILE, type MenuCode, type ModuleSetting } from '../formats/index.js';
import type { Project } from '../project/index.js';
import { joinPath, lazy, listOf } from '../util/index.js';
import type { SurfaceChange } from './changes.js';
import { marksOfValue, pairByMarks, textsOf } from './successors.js';
import { defaultsOf, fitsType, type OverrideKey, type Surface, type SurfaceCommand } from './surface.js';

/** Something as it is in one state of the project. */
export type In<Part> = readonly [project: Project, part: Part];

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
const lacking = <Item extends { readonly name: string }>(items: readonly Item[], others: readonly Item[]): Item[] =>
  items.filter(({ name }) => !others.some((other) => other.name === name));
const withArticle = (type: string): string => (type === 'text' ? type : `a ${type}`);

export function* keyChanges(
  [base, old]: In<SurfaceCommand>,
  [project, now]: In<SurfaceCommand>,
): Iterable<SurfaceChange> {
  const [before, after] = [old.keys, now.keys];
  if (!before || !after) return;
  const [earlierTexts, texts] = [lazy(() => textsOf(base, old)), lazy(() => textsOf(project, now))];
  const [lost, added] = [lacking(before, after), lacking(after, before)];
  const successors = pairByMarks(lost, added, (key, isLost) =>
    isLost ? marksOfValue(key, before, earlierTexts()) : marksOfValue(key, after, texts()),
  );
  const about = ({ name }: OverrideKey) =>
    ({ kind: 'override-key', name, owner: old.name, file: joinPath(now.folder ?? '', CUSTOMIZE_FILE) }) as const;
  const override = `_bmad/custom/${now.name}.toml`;
  // The resolver hands over any key, so one that has no default works for as long as the skill asks for it.
  const stillWorks = ({ name }: OverrideKey): boolean =>
    defaultsOf(project, now) !== undefined &&
    (after.some((key) => key.type === 'table' && name.startsWith(`${key.name}.`)) ||
      texts().some((text) => text.includes(`{${name}}`)));
  for (const key of lost) {
    const successor = successors.get(key)?.name;
    if (after.some(({ name }) => key.type === 'table' && name.startsWith(`${key.name}.`))) continue;
    if (stillWorks(key)) yield { ...about(key), change: 'changed', breaking: false, effect: 'It has no default now.' };
    else
      yield {
        ...about(key),
        change: successor ? 'renamed' : 'removed',
        breaking: true,
        successor,
        effect: 'An override that sets it does nothing.',
        upgrade: successor ? `Rename it in ${override}.` : `Take it out of ${override}.`,
      };
  }
  for (const key of before) {
    const next = after.find(({ name }) => name === key.name);
    if (next && !fitsType(key.type, next.type)) {
      const effect = `It was ${withArticle(key.type)}, and is now ${withArticle(next.type)}.`;
      const upgrade = `Write it as ${withArticle(next.type)} in ${override}.`;
      yield { ...about(key), change: 'changed', breaking: true, effect, upgrade };
    } else if (next && !isSame(key.value, next.value) && key.name !== 'agent.menu')
      yield { ...about(key), change: 'changed', breaking: false, effect: 'It has a new default.' };
  }
  const renamed = new Set(successors.values());
  for (const key of added) if (!renamed.has(key)) yield { ...about(key), change: 'added', breaking: false };
}

/** @param owner The agent whose menu it is, or `help`. */
export function* menuChanges(
  before: readonly MenuCode[] | undefined,
  after: readonly MenuCode[] | undefined,
  owner: string,
  file: string,
): Iterable<SurfaceChange> {
  if (!before || !after) return;
  const wordsOf = ({ code, aliases = [] }: MenuCode): string[] => [code, ...aliases].map((word) => word.toLowerCase());
  const missingFrom = (others: readonly MenuCode[]) => (item: MenuCode) =>
    !others.some((other) => wordsOf(other).includes(item.code.toLowerCase()));
  const [lost, added] = [before.filter(missingFrom(after)), after.filter(missingFrom(before))];
  const successors = pairByMarks(lost, added, ({ runs, description, aliases = [] }) => [runs, description, ...aliases]);
  const about = ({ code }: MenuCode) => ({ kind: 'menu-code', name: code, owner, file }) as const;
  for (const item of lost) {
    const successor = successors.get(item)?.code;
    yield {
      ...about(item),
      change: successor ? 'renamed' : 'removed',
      breaking: true,
      successor,
      effect: 'Typing it no longer chooses anything.',
      upgrade: successor ? `Type ${successor}.` : 'Take it out of your notes and prompts.',
    };
  }
  const renamed = new Set(successors.values());
  for (const item of added) if (!renamed.has(item)) yield { ...about(item), change: 'added', breaking: false };
}

/** @param core The core module in the later state, which may have taken a setting over. */
export function* settingChanges(
  [base, old]: In<Surface>,
  [project, now]: In<Surface>,
  core: Surface | undefined,
): Iterable<SurfaceChange> {
  const [before, after] = [old.settings, now.settings];
  if (!before || !after) return;
  const [lost, added] = [lacking(before, after), lacking(after, before)];
  const promptsOf = (state: Project, { commands }: Surface) => lazy(() => commands.flatMap((c) => textsOf(state, c)));
  const [earlierTexts, texts] = [promptsOf(base, old), promptsOf(project, now)];
  const successors = pairByMarks(lost, added, (setting, isLost) => [
    setting.prompt,
    ...(isLost ? marksOfValue(setting, before, earlierTexts()) : marksOfValue(setting, after, texts())),
  ]);
  const about = ({ name, file }: ModuleSetting) => ({ kind: 'setting', name, file }) as const;
  for (const setting of lost) {
    const isOfCore = core?.settings?.some(({ name }) => name === setting.name);
    const successor = isOfCore ? `core.${setting.name}` : successors.get(setting)?.name;
    yield {
      ...about(setting),
      change: successor ? 'renamed' : 'removed',
      breaking: true,
      successor,
      effect: 'The answer that a user gave for it is no longer used.',
      upgrade: successor
        ? `Give your answer again for ${successor}, and rename it in your overrides.`
        : 'Take it out of your overrides.',
    };
  }
  for (const setting of before) {
    const next = after.find(({ name }) => name === setting.name);
    const effect = next && whyUnfit(setting, next);
    if (effect) yield { ...about(next), change: 'changed', breaking: true, effect, upgrade: 'Answer it again.' };
    else if (next && String(setting.value) !== String(next.value))
      yield { ...about(next), change: 'changed', breaking: false, effect: 'It has a new default.' };
  }
  const renamed = new Set(successors.values());
  for (const setting of added) if (!renamed.has(setting)) yield { ...about(setting), change: 'added', breaking: false };
}

/** Why an answer that was valid may no longer be. */
function whyUnfit(old: ModuleSetting, now: ModuleSetting): string | undefined {
  if (old.type && now.type && old.type !== now.type)
    return `It was ${withArticle(old.type)}, and is now ${withArticle(now.type)}.`;
  const dropped = old.choices?.filter((choice) => now.choices?.includes(choice) === false) ?? [];
  return dropped.length > 0 ? `It no longer offers ${listOf(dropped)}.` : undefined;
}
