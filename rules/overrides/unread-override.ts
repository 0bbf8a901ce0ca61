import { CENTRAL_SETTINGS, type Install, listedSkills, overriddenBy, skillFoldersOf } from '../../src/formats/index.js';
import { defineModuleRule, type Problem, type Rule } from '../../src/lint/index.js';
import type { Project } from '../../src/project/index.js';
import { forwardOf } from '../../src/surface/index.js';
import { type DataNode, type Document, entriesAt, nodeAt, walkData } from '../../src/syntax/index.js';
import { baseName, closest, folderOf, isWithin, relativePath, suggest } from '../../src/util/index.js';
import { CUSTOMIZABLE } from '../applications/examples.js';
import { install } from '../applications/subjects.js';
import { lines } from '../examples.js';

const WARM = lines('[workflow]', 'tone = "warm"');
const OVERRIDE_TABLE = /^\s*\[\[?\s*(?:agent|workflow)\s*[\].]/m;
const AGENT_CUSTOMIZATION = /\.customize\.yaml$/;

type Verdict = Pick<Problem, 'message' | 'hint' | 'cause'>;

export const unreadOverride: Rule = defineModuleRule({
  id: 'OVR-001',
  name: 'unread-override',
  kind: 'validation',
  severity: 'warning',
  regression: 'error',
  summary: 'Nothing reads an override, because of its name or its place, or because its skill takes none.',
  explanation:
    'BMAD reads `_bmad/custom/SKILL.toml` and `SKILL.user.toml`, for an installed skill that has a ' +
    '`customize.toml`, and silently ignores every other file. An agent’s `.customize.yaml` is read only while the ' +
    'install has that agent in the classic form. It is an error when a change, such as an upgrade or a rename, ' +
    'stops an override from being read.',
  examples: {
    shared: CUSTOMIZABLE,
    failing: { '_bmad/custom/plans.toml': WARM },
    passing: { '_bmad/custom/plan.toml': WARM },
  },
  subjects: install,
  *check(place, { project }) {
    for (const file of project.files.below(place.folder)) {
      const verdict = judge(project, place, file);
      if (verdict) yield { file, ...verdict, subject: 'unread' };
    }
  },
});

function judge(project: Project, place: Install, file: string): Verdict | undefined {
  const isCandidate = isWithin(file, `${place.folder}/custom`)
    ? /\.(?:toml|ya?ml|json)$/i
    : /\.(?:toml|customize\.yaml)$/;
  const document = isCandidate.test(file) ? project.documents.get(file) : undefined;
  if (!document || (document.isSound && !hasValue(document.data))) return undefined;
  if (isWithin(file, place.configFolder) && AGENT_CUSTOMIZATION.test(file)) return judgeClassic(project, place, file);
  const name = overriddenBy(place, file);
  if (name === CENTRAL_SETTINGS) return undefined;
  return name === undefined ? judgePlace(project, place, document) : judgeSkill(project, place, document, name);
}

function judgePlace(project: Project, place: Install, { path, text, language }: Document): Verdict | undefined {
  const custom = `${place.folder}/custom`;
  const isInCustom = isWithin(path, custom);
  // A module's folder holds the defaults themselves.
  if (!isInCustom && project.moduleOf(path)?.componentFolderOf(path) !== undefined) return undefined;
  const stem = baseName(path).replace(/\..*/, '');
  const name = stem === 'customize' ? baseName(folderOf(path)) : stem;
  const isCentral = name === CENTRAL_SETTINGS && folderOf(path) === custom;
  const isKnown = isCentral || skillFoldersOf(project)(place).has(name);
  const isAside = /[.-](?:example|sample|template|bak|old|disabled)\b|\/_?(?:examples?|archive|backups?)\//.test(path);
  const hasShape = language === 'toml' ? OVERRIDE_TABLE.test(text) : /^\W*(?:agent|workflow)"?:/m.test(text);
  if (isAside || !(language === 'toml' ? isKnown || (isInCustom && hasShape) : isCentral || (isKnown && hasShape)))
    return undefined;
  const right = `${relativePath(place.projectRoot, custom)}/${name}${/\.(?:user|local)\./.test(path) ? '.user' : ''}.toml`;
  return {
    message: `BMAD reads no override ${folderOf(path) === custom ? 'with such a file name' : 'in this folder'}.`,
    hint: `${language === 'toml' ? 'Move it to' : 'Write it as TOML, in'} ${right}.`,
  };
}

function judgeSkill(project: Project, place: Install, document: Document, name: string): Verdict | undefined {
  const skills = skillFoldersOf(project)(place);
  if (skills.has(name)) return judgeCustomizable(project, name, skills);
  // Without its skills or their manifest, the project does not say which skills there are.
  if (place.isPartial && listedSkills(project)(place).size === 0) return undefined;
  const known = [...skills.keys(), CENTRAL_SETTINGS];
  const meant = closest(name, known, 2) ?? known.find((skill) => skill.endsWith(`-${name}`));
  // Other tools keep their settings here too.
  if (meant === undefined && !OVERRIDE_TABLE.test(document.text) && !name.startsWith('bmad-')) return undefined;
  // Suggest a less similar name only if that skill has the same table, as a workflow's settings do not suit an agent.
  const table = entriesAt(document.data)[0]?.key ?? '';
  const suits = (skill: string): boolean => {
    const folder = skills.get(skill);
    return folder === undefined || nodeAt(project.documents.get(`${folder}/customize.toml`)?.data, table) !== undefined;
  };
  const similar = meant ?? closest(name, known.filter(suits), name.length / 4);
  return {
    message: `No installed skill is called ${name}, so this override is never read.`,
    hint: similar
      ? suggest(`${similar}.toml`)
      : 'If an upgrade renamed or merged the skill, give the file the new name.',
  };
}

function judgeCustomizable(
  { files, documents }: Project,
  name: string,
  skills: ReadonlyMap<string, string | undefined>,
): Verdict | undefined {
  const hasDefaults = (folder: string | undefined): boolean => files.isFile(`${folder}/customize.toml`);
  const folder = skills.get(name);
  if (folder === undefined || hasDefaults(folder)) return undefined;
  const entry = documents.get(`${folder}/SKILL.md`);
  const successor = forwardOf(entry, name, skills);
  // A skill without defaults can still tell the agent to read the override itself, as long as it skips the resolver.
  const readsIt = entry?.text.includes(`custom/${name}.toml`) && !entry.text.includes('resolve_customization');
  if (readsIt && successor === undefined) return undefined;
  const message = `The skill ${name} has no customize.toml, so BMAD does not apply this override.`;
  if (successor)
    return { message, hint: `That skill now forwards to ${successor}. Move these settings to ${successor}.toml.` };
  if ([...skills.values()].some(hasDefaults)) return { message };
  return { message, hint: 'No skill of this install has one. Upgrade BMAD to use overrides.', cause: 'customize.toml' };
}

function judgeClassic({ modules }: Project, place: Install, file: string): Verdict | undefined {
  const name = baseName(file).replace(AGENT_CUSTOMIZATION, '');
  const installed = modules.filter((module) => module.install?.folder === place.folder);
  const agents = installed.flatMap((module) =>
    module.files
      // A launcher that an upgrade left in a tool's folder is no agent.
      .filter((path) => isWithin(path, module.root))
      .flatMap((path) => /\/agents\/(?:.*\/)?([^/]+)\.md$/.exec(path)?.[1] ?? [])
      .map((agent) => `${module.name}-${agent}`),
  );
  const areSkills = installed.every(({ layout }) => layout === 'skills');
  if (agents.includes(name) || (agents.length === 0 && !areSkills)) return undefined;
  const meant = closest(name, agents, 2);
  return {
    message: `The install has no classic agent ${name}, so this file is never read.`,
    hint: areSkills ? 'Agents are now skills. Move these settings to _bmad/custom/SKILL.toml.' : suggest(meant),
  };
}

/**
 * Whether any value is filled in. An installer writes such files with empty values, and ignoring those loses nothing.
 */
function hasValue(data: DataNode | undefined): boolean {
  let found = false;
  walkData(data, (node) => {
    found ||= node.type === 'scalar' && node.value !== '' && node.value !== null;
  });
  return found;
}
