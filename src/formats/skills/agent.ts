import { skillAgentValidator } from '../../../rules/schemas/validators.js';
import { type Document, type Documents, entryOf, nodeAt, stringAt } from '../../syntax/index.js';
import type { FileIndex } from '../../tree/index.js';
import { joinPath } from '../../util/index.js';
import { dataMenu, sectionMenu } from '../agent-menu.js';
import { type AgentForm, PERSONA_FIELDS, sectionPart, textIn, textPart } from '../agent-profile.js';
import type { Agent, Module, Skill } from '../model.js';

export const SKILL_AGENT: AgentForm = {
  schema: skillAgentValidator,
  definitionIn(main, agent, documents) {
    const [source = main] = companionFiles(agent).flatMap((file) => documents.get(file) ?? []);
    return source.isSound ? { main, source, data: source.data } : undefined;
  },
  partsOf({ main, source, data }) {
    const table = entryOf(data, 'agent');
    const fields = PERSONA_FIELDS.map((field) => textIn(nodeAt(table?.value ?? data, field))).join(' ');
    return {
      identity: undefined,
      persona: fields.trim() ? textPart(source, table?.keySpan, fields) : sectionPart(main, /persona|role|identity/i),
      menu: dataMenu(source, entryOf(table?.value, 'menu')) ?? sectionMenu(main, /capabilit|menu|commands/i),
    };
  },
};

/** The files beside an agent's `SKILL.md` that may hold its persona, the newer kind first. */
export function companionFiles({ skill }: Agent): string[] {
  return skill ? ['customize.toml', 'bmad-skill-manifest.yaml'].map((name) => joinPath(skill.folder, name)) : [];
}

export function findAgentSkills({ skills }: Module, files: FileIndex, documents: Documents): Agent[] {
  return skills
    .filter((skill) => isAgentSkill(skill, files, documents))
    .map((skill): Agent => {
      const { name, file } = skill;
      return { kind: 'agent', name, file, form: 'skill', sidecar: undefined, skill };
    });
}

function isAgentSkill({ folder }: Skill, files: FileIndex, documents: Documents): boolean {
  const open = (name: string): Document | undefined =>
    files.isFile(joinPath(folder, name)) ? documents.get(joinPath(folder, name)) : undefined;
  // Match the text and not the data, so that an agent is still recognised while its TOML does not parse.
  if (/^\[\[?agent[\].]/m.test(open('customize.toml')?.text ?? '')) return true;
  return stringAt(open('bmad-skill-manifest.yaml')?.data, 'type') === 'agent';
}
