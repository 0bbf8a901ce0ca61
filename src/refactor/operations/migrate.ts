import { isChangelog, isHistorical } from '../../facts/index.js';
import {
  helpFilesOf,
  isReadme,
  type Module,
  type Remark,
  SKILL_FILE,
  SKILL_MANIFEST,
  whyNotMigratable,
} from '../../formats/index.js';
import { labelOf, type Project } from '../../project/index.js';
import { cleanText } from '../../syntax/index.js';
import { sameBytes } from '../../tree/index.js';
import { baseName, groupBy, isWithin, joinPath, plural, relativePath, UserError, unique } from '../../util/index.js';
import { writePluginList } from '../create/plugin-list.js';
import { leaveTeams } from '../create/register.js';
import type { Draft } from '../draft.js';
import { defineTargetOperation } from '../each-target.js';
import { codeOf, gains } from '../effect/declare.js';
import type { Part } from '../effect/predict.js';
import { codeFor } from '../migrate/code.js';
import { type Contents, gatherContents, type Survey } from '../migrate/contents.js';
import { borrowedCodes, linkFinder, rootVariables } from '../migrate/links.js';
import { placesOfOldLayout } from '../migrate/old-layout.js';
import { type Supplies, supplyOldSkills } from '../migrate/old-skills.js';
import { writeCatalogue, writeManifest } from '../migrate/register.js';
import { editsInPage, editsOutside, type NewPathOf } from '../migrate/respell.js';
import { findNewSkills } from '../migrate/skills.js';
import { type WrittenSkill, writeSkill } from '../migrate/write-skill.js';
import { kebab } from '../names.js';
import { NothingThere } from '../operation.js';

/** A folder that is wholly unused, such as an application beside the module, is named in place of more files. */
const MAX_LISTED = 5;

export const migrate = defineTargetOperation({
  op: 'migrate',
  description: 'Converts a classic module to skills, whose names start with the prefix.',
  examples: [{ target: 'module', to: 'skills' }],
  fields: { to: { enum: ['skills'] }, prefix: { type: 'string', pattern: '^[a-z0-9]+(-[a-z0-9]+)*$', maxLength: 32 } },
  required: ['to'],
  risk: 'high',
  change: 'changed',
  topic: 'content',
  apply({ prefix }, target, context) {
    const { draft } = context;
    if (target.kind !== 'module')
      throw new UserError(`${labelOf(target)} is not a module.`, 'A module is migrated whole. Name it as module:CODE.');
    const { project } = draft;
    const survey = surveyModule(project, target.module, prefix);
    const all = gatherContents(survey);
    const homes = homesOf(all);
    const now = newPaths(survey, all, homes);
    const written = all.map((contents) => writeSkill(contents, survey, now));

    const supplies = supplyOldSkills(draft, survey, now);
    followOutside(draft, survey, homes, now, supplies);
    const dropped = placeFiles(draft, survey, written, homes);
    const remarks = [
      ...written.flatMap((skill) => skill.remarks.map((remark) => remarkText(remark, skill))),
      ...[
        ...dropped,
        ...supplies.remarks,
        ...writeManifest(draft, survey, written),
        ...writeCatalogue(draft, survey, written),
      ].map((remark) => remarkText(remark)),
    ];
    const source = writePluginList(draft, survey);
    for (const { kind, agent, name } of survey.skills)
      if (kind === 'agent' && !agent) leaveTeams(draft, { module: survey.module, name });
    return {
      effects: [
        codeOf(survey.code),
        ...survey.skills.map(({ name }): Part => ({ kind: 'skill', name, module: survey.code })),
      ].flatMap((part) => gains(project, part)),
      description: `migrated to ${plural(written.length, 'skill')}`,
      reworded: survey.skills.map(({ oldName, name }) => [oldName, name] as const),
      unsure: placesOfOldLayout(
        context,
        survey,
        [...homes.keys()].filter((file) => now(file) !== file),
      ),
      notes: [
        ...survey.skills.map(({ kind, oldName, name }) => `The ${kind} ${oldName} is now the skill ${name}.`),
        ...rootVariables(project, survey.module, survey.skills).map(
          (name) => `{${name}} is defined nowhere, and was taken to be the module's folder.`,
        ),
        ...borrowedCodes(project, survey.module).map(
          (code) =>
            `Paths into ${code} that name a file of this module were taken to mean that file. Any other, such as its config.yaml, still needs ${code}.`,
        ),
        ...unique(remarks).sort(new Intl.Collator('en', { numeric: true }).compare),
        ...leftOver(
          survey,
          new Set([...homes.keys(), ...supplies.files, ...survey.skills.flatMap(({ entries }) => entries)]),
        ),
        `To install it, give BMAD's installer ${source === '' ? 'this repository' : `the folder ${source}`} as --custom-source.`,
      ],
    };
  },
});

function surveyModule(project: Project, module: Module, given: string | undefined): Survey {
  const obstacle = whyNotMigratable(module);
  if (obstacle)
    throw new NothingThere(
      `${module.name} cannot be migrated: ${obstacle}.`,
      module.installed
        ? `Run this on its source. If you wrote it here, copy ${module.root} to src/${module.name}, commit, and migrate that with --module src/${module.name}.`
        : 'Run this on the source of a classic module.',
    );
  const code = codeFor(project, module, given);
  const prefix = given ?? kebab(code);
  if (prefix === '')
    throw new UserError(`No skill can be named after ${module.name}.`, 'Give a `prefix` in lower-case Latin letters.');
  const skills = findNewSkills(project, module, prefix);
  if (skills.length === 0)
    throw new NothingThere(`${module.name} has no classic agent or workflow, so there is nothing to migrate.`);
  return { project, module, code, skills, linksIn: linkFinder(project, module, skills) };
}

/** For each file that is taken, the skill to which it moves. The other skills that take it get a copy. */
function homesOf(all: readonly Contents[]): Map<string, Contents> {
  const takers = groupBy(
    all.flatMap((contents) => [...contents.places.keys()].map((file) => ({ file, contents }))),
    ({ file }) => file,
  );
  return new Map(
    [...takers].map(([file, group]) => {
      const owns = ({ skill: { entries, home, agent } }: Contents): boolean =>
        entries.includes(file) || isWithin(file, home ?? agent?.sidecar ?? '/');
      const candidates = group.map(({ contents }) => contents);
      return [file, candidates.find(owns) ?? (candidates[0] as Contents)];
    }),
  );
}

function newPaths(
  { project, module }: Survey,
  all: readonly Contents[],
  homes: ReadonlyMap<string, Contents>,
): NewPathOf {
  return (path) => {
    const owner = all.find(({ skill }) => skill.entries.includes(path) || skill.home === path)?.skill;
    if (owner) return owner.home === path ? owner.folder : `${owner.folder}/${SKILL_FILE}`;
    const files = project.files.isFile(path) ? [path] : project.files.below(path);
    const [holder, ...others] = unique(files.map((file) => homes.get(file)));
    if (isCopiedNotMoved(module, path) || !holder || others.includes(undefined)) return path;
    const sidecarOwner = [...holder.memories].find(({ agent }) => agent?.sidecar && isWithin(path, agent.sidecar));
    if (sidecarOwner && files[0] !== path) return joinPath(holder.skill.folder, holder.seedOf(sidecarOwner));
    // A folder such as `agents/` is gone, even if one skill has taken all that was in it.
    const place = holder.placeOf(path);
    const isWhole = others.length === 0 && files.every((file) => isWithin(holder.placeOf(file), place));
    return isWhole ? joinPath(holder.skill.folder, place) : module.root;
  };
}

/** The repository's own files, and those of skills that were there already, are copied and never moved. */
function isCopiedNotMoved(module: Module, file: string): boolean {
  const inside = relativePath(module.root, file);
  if (module.agents.some((agent) => agent.file === file && !agent.skill)) return false;
  return (
    module.skills.some(({ folder }) => isWithin(file, folder)) ||
    (module.componentFolderOf(file) === undefined && /^(?:[^/]+\.[^/]+$|(?:docs?|tools|tests?|\.[^/]+)\/)/.test(inside))
  );
}

function followOutside(
  draft: Draft,
  survey: Survey,
  homes: ReadonlyMap<string, Contents>,
  now: NewPathOf,
  supplies: Supplies,
): void {
  const { project, module } = survey;
  const catalogue = helpFilesOf(module)[0];
  // An install's tables and launchers lead into a module that was written in the install's own folder.
  const holders = project.modules.filter(
    ({ installed, install }) => !installed || (install && isWithin(module.root, install.folder)),
  );
  for (const file of holders.flatMap(({ sources }) => sources)) {
    const document =
      (homes.has(file) && !isCopiedNotMoved(module, file)) || file === catalogue || isChangelog(file)
        ? undefined
        : project.documents.get(file);
    if (!document) continue;
    const own = supplies.edits.filter((edit) => edit.file === file);
    const others = editsOutside(document, survey, now).filter(({ start }) => !own.some((edit) => edit.start === start));
    draft.edit(file, [...own, ...others]);
  }
  for (const file of project.files.paths.filter(
    (path) => path.endsWith('.md') && !project.moduleOf(path) && !isHistorical(path),
  )) {
    const document = project.documents.get(file);
    if (document) draft.edit(file, editsInPage(document, survey, now));
  }
}

function placeFiles(
  draft: Draft,
  { module }: Survey,
  written: readonly WrittenSkill[],
  homes: ReadonlyMap<string, Contents>,
): Remark[] {
  const moves: [string, string][] = [];
  const merged: string[] = [];
  for (const { contents } of written) {
    const { folder, merged: pair } = contents.skill;
    const copies = new Map<string, string>();
    for (const [file, inside] of contents.places) {
      if (file === pair?.config && pair.instructions !== undefined) merged.push(file);
      else if (homes.get(file) === contents && !isCopiedNotMoved(module, file))
        moves.push([file, `${folder}/${inside}`]);
      else copies.set(file, `${folder}/${inside}`);
    }
    draft.copyAll(copies);
  }
  const obsolete = module.files.filter((file) => baseName(file) === SKILL_MANIFEST && !isCopiedNotMoved(module, file));
  for (const file of [...merged, ...obsolete]) draft.delete(file);
  draft.moveAll(moves);
  for (const { contents, files } of written) {
    for (const [inside, bytes] of files) {
      const file = `${contents.skill.folder}/${inside}`;
      if (!sameBytes(draft.bytes(file), bytes)) draft.write(file, bytes);
    }
  }
  return obsolete.map((file) => ({
    file,
    line: 1,
    message: 'This file is removed, since SKILL.md now names the skill.',
  }));
}

/** The old place, and the new one if the text is still there. */
function remarkText({ file, line, endLine = line, message, quote }: Remark, skill?: WrittenSkill): string {
  const place = `${file}:${line}${endLine > line ? `-${endLine}` : ''}`;
  const inside = skill?.contents.places.get(file) ?? '';
  const lines = quote === undefined ? [] : cleanText(skill?.files.get(inside) ?? new Uint8Array()).split('\n');
  const holders = lines.flatMap((text, index) => (text.includes(quote as string) ? [index + 1] : []));
  const [nearest] = holders.sort((a, b) => Math.abs(a - line) - Math.abs(b - line));
  return nearest === undefined
    ? `${place}: ${message}`
    : `${skill?.contents.skill.folder}/${inside}:${nearest} (was ${place}): ${message}`;
}

function leftOver({ module }: Survey, used: ReadonlySet<string>): string[] {
  const unused = module.files.filter(
    (file) =>
      !used.has(file) &&
      isWithin(file, module.root) &&
      !isCopiedNotMoved(module, file) &&
      !isReadme(file) &&
      relativePath(module.root, file).includes('/') &&
      !baseName(file).startsWith('.') &&
      baseName(file) !== SKILL_MANIFEST &&
      file !== module.manifest,
  );
  const topOf = (file: string): string => joinPath(module.root, relativePath(module.root, file).split('/')[0] ?? '');
  const usedFolders = new Set([...used].map(topOf));
  const lists = [...groupBy(unused, topOf)].map(([folder, files]) =>
    files.length > MAX_LISTED && !usedFolders.has(folder) ? `anything in ${folder}/` : files.join(', '),
  );
  return lists.length === 0
    ? []
    : [`No skill uses ${lists.join(', ')}. Unused files stay where they are, and are not installed.`];
}
