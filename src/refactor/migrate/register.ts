// The lists by which the installer, party mode and help find the new skills.
import {
  CORE_VARIABLES,
  catalogueText,
  entrySpan,
  HELP_CATALOGUE,
  type HelpTarget,
  INSTALLED_PATH,
  isClassicCatalogue,
  isTeamFile,
  MODULE_FILE,
  MODULE_SETTINGS,
  memoryFolder,
  officialSkillAt,
  type Remark,
  readCatalogue,
  remarkAt,
  rosterItem,
  SKILL_CALL,
} from '../../formats/index.js';
import { graphOf, locatePath, sourceAt } from '../../project/index.js';
import {
  cleanText,
  type Document,
  entriesAt,
  entryOf,
  itemsAt,
  nodeAt,
  stringAt,
  yamlText,
} from '../../syntax/index.js';
import { joinPath, stemOf, UserError } from '../../util/index.js';
import type { Draft } from '../draft.js';
import { applyChange } from '../editing/checked.js';
import { dataOf, removeValue } from '../editing/data.js';
import { declaredCode } from './code.js';
import type { Survey } from './contents.js';
import type { Link } from './links.js';
import type { WrittenSkill } from './write-skill.js';

/** These describe the module, and mean something else in `module.yaml`. */
const NOT_A_SETTING = /^(?:installed_path|id|code|name|version|description|author)$/;

export function writeManifest(draft: Draft, survey: Survey, written: readonly WrittenSkill[]): Remark[] {
  const { project, module, code } = survey;
  const file = joinPath(module.root, MODULE_FILE);
  const manifest = project.documents.get(module.manifest ?? '');
  const old = manifest?.isSound ? manifest : undefined;
  if (module.manifest === file && !old) throw unreadableManifest(file, manifest);
  const remarks: Remark[] = [];
  const tell = (place: string, message: string): unknown => remarks.push({ file: place, line: 1, message });
  if (old) draft.move(old.path, file);
  else draft.write(file, `${yamlText({ code, name: code })}\n`);
  if (manifest && !old) tell(manifest.path, `This file does not parse, so its questions are not in ${file}.`);
  if (!nodeAt(draft.document(file).data, 'code')) applyChange(draft, { file, path: ['code'], value: code });
  for (const key of ['name', 'description']) {
    const found = (stringAt(old?.data, 'module', key) ?? stringAt(old?.data, `module_${key}`))?.trim();
    const value = found || (key === 'name' && old ? code : undefined);
    if (value && !nodeAt(old?.data, key)) applyChange(draft, { file, path: [key], value });
  }
  if (declaredCode(project, module) === undefined)
    tell(
      file,
      `The module had no code, and now has ${code}. For another, write \`code: NAME\` in ${file} before you migrate.`,
    );
  const hasRoster = itemsAt(old?.data, 'agents').some((item) =>
    module.skills.some(({ name }) => name === stringAt(item, 'code')),
  );
  for (const key of hasRoster ? ['workflows'] : ['agents', 'workflows']) {
    const entry = entryOf(old?.data, key);
    if (!old || !entry || entryOf(entry.value, 'prompt')) continue;
    draft.edit(file, removeValue(dataOf(draft.document(file)), [key]));
    remarks.push(
      remarkAt(
        old,
        entrySpan(old, entry),
        `The list of ${key} gives way to the ${key === 'agents' ? 'roster' : 'plugin list'}.`,
      ),
    );
  }
  const teamOf = (agent: string): string | undefined =>
    graphOf(project)
      .to(agent)
      .flatMap((use) => (isTeamFile(use.file) && /\.ya?ml$/.test(use.file) ? [stemOf(use.file)] : []))[0];
  const roster = written.flatMap(({ agent, contents: { skill } }) =>
    agent ? [rosterItem(skill.name, agent, teamOf(skill.entries[0] as string))] : [],
  );
  if (hasRoster) for (const value of roster) applyChange(draft, { file, path: ['agents'], value, append: true });
  else if (roster.length > 0) applyChange(draft, { file, path: ['agents'], value: roster });
  return [...remarks, ...adoptSettings(draft, file, survey, written)];
}

/** The manifest holds the module's code and its install questions, which can be neither guessed nor dropped. */
function unreadableManifest(file: string, manifest: Document | undefined): UserError {
  const error = manifest?.parsed().error;
  const place = manifest && error ? `${file}:${remarkAt(manifest, error, '').line}` : file;
  return new UserError(
    `${place} does not parse, and the migration needs the module's code and questions from it.`,
    'Run `bmad-lint --quiet` to see the fault. Mend it, commit, and migrate again. The other findings can stay.',
  );
}

/**
 * The installer writes `config.yaml` from `module.yaml` alone. So a setting that exists only in the source's own
 * `config.yaml` is declared in `module.yaml`.
 */
function adoptSettings(
  draft: Draft,
  manifest: string,
  { project, module }: Survey,
  written: readonly WrittenSkill[],
): Remark[] {
  const file = joinPath(module.root, MODULE_SETTINGS);
  const config = project.files.isFile(file) ? project.documents.get(file) : undefined;
  if (!config) return [];
  const texts = written.flatMap(({ files }) => [...files.values()].map(cleanText)).join('\n');
  // Some modules keep all their settings under one key, such as the module's code.
  const [first, second] = entriesAt(config.data);
  return entriesAt(first?.value.type === 'map' && !second ? first.value : config.data).flatMap((entry) => {
    const { key, value } = entry;
    const isUsed = texts.includes(`{${key}}`) || texts.includes(`}:${key}`);
    if (
      !isUsed ||
      NOT_A_SETTING.test(key) ||
      CORE_VARIABLES.includes(key) ||
      nodeAt(draft.document(manifest).data, key)
    )
      return [];
    const remark = (message: string): Remark[] => [remarkAt(config, entrySpan(config, entry), message)];
    if (value.type !== 'scalar')
      return remark(`${key} is used, and is not installed from here. Declare it in module.yaml.`);
    applyChange(draft, { file: manifest, path: [key], value: { result: String(value.value ?? '') } });
    return remark(`${key} is now a fixed setting in module.yaml. Check that its value suits every user.`);
  });
}

export function writeCatalogue(
  draft: Draft,
  { project, module, code: ownCode, skills, linksIn }: Survey,
  written: readonly WrittenSkill[],
): Remark[] {
  const file = joinPath(module.root, HELP_CATALOGUE);
  const source = project.files.isFile(file) ? sourceAt(project, file) : undefined;
  if (source && !isClassicCatalogue(source.document)) return [];
  const agentSkill = (name: string): string | undefined =>
    skills.find(({ kind, oldName }) => kind === 'agent' && oldName === name)?.name;
  const dashed = (command: string): string => command.replace(/[_:]/g, '-');
  const skillOf = ({ file: path, command, agent }: HelpTarget): string | undefined => {
    if (path.startsWith(SKILL_CALL)) return path.slice(SKILL_CALL.length);
    const [, code = '', inside = ''] = [...path.matchAll(INSTALLED_PATH)][0] ?? [];
    const resolution = source && path !== '' ? locatePath(source, path).resolution : undefined;
    const target = resolution?.status === 'found' ? resolution.target : undefined;
    const own = skills.find(
      ({ entries, home }) => target !== undefined && (entries.includes(target) || home === target),
    );
    const byCommand = skills.find(({ oldName }) =>
      ['', `${module.name}-`, `bmad-${module.name}-`].some((prefix) => dashed(prefix + oldName) === dashed(command)),
    );
    // A row may name another file of a workflow's folder, such as its specification.
    const holders = skills.filter(({ home }) => home !== undefined && home === module.componentFolderOf(target ?? ''));
    const holder = holders.length === 1 ? holders[0] : undefined;
    const foreign = code === module.name ? undefined : officialSkillAt(code, inside.slice(1));
    return own?.name ?? foreign ?? byCommand?.name ?? holder?.name ?? (path === '' ? agentSkill(agent) : undefined);
  };
  const { entries, remarks } = source
    ? readCatalogue(source.document, skillOf, agentSkill)
    : { entries: [], remarks: [] };
  const respelled = (link: Link): string => {
    if (link.to === 'memory') return memoryFolder(link.owner.name);
    if (link.to !== 'file') return 'name' in link ? link.name : link.text;
    // A file of the module can now be reached only through a skill that has it.
    const holder = written.find(({ contents }) => contents.places.has(link.target))?.contents;
    return holder ? `${holder.placeOf(link.target)} of the ${holder.skill.name} skill` : link.text;
  };
  const links = source ? linksIn(file).links.toSorted((a, b) => b.text.length - a.text.length) : [];
  const portable = (cell: string = ''): string =>
    links.reduce((text, link) => text.replaceAll(link.text, () => respelled(link)), cell);
  const unlisted = written
    .filter(({ contents }) => !entries.some(({ skill }) => skill === contents.skill.name))
    .map(({ agent, contents: { skill } }) => ({
      skill: skill.name,
      title: agent?.name || skill.title,
      description: agent?.title || skill.description || skill.title,
    }));
  const name = stringAt(draft.document(joinPath(module.root, MODULE_FILE)).data, 'name') ?? ownCode;
  const rows = [
    ...entries.map((entry) => ({
      ...entry,
      description: portable(entry.description),
      args: portable(entry.args),
      outputLocation: portable(entry.outputLocation),
    })),
    ...unlisted,
  ];
  // As bytes, since the installer misreads a byte order mark.
  draft.write(file, Buffer.from(catalogueText(name, rows)));
  return remarks;
}
