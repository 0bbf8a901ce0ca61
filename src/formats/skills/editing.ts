import { type DataNode, itemsAt, nodeAt, stringAt, toPlain, writeToml, yamlText } from '../../syntax/index.js';
import { baseName, folderOf, joinPath } from '../../util/index.js';
import { isFilled, manifestKey, placesInMarkdown } from '../agent-fields.js';
import { CLASSIC_EDITING, SKILL_MANIFEST } from '../classic/editing.js';
import type { AgentEditing, Editing, ReadData, ValueChange } from '../editing.js';
import { type NewAgent, type NewComponent, type NewFiles, type Peer, peersOf } from '../new-component.js';
import {
  addToMenuSection,
  blocks,
  frontmatter,
  markdownWorkflow,
  personaSection,
  prose,
  skillItem,
  tableItem,
  WAIT_FOR_CHOICE,
} from '../new-text.js';
import { isInstalledByBmad } from '../who-installs.js';
import { manifestCopiesOf } from './copies.js';

export const SKILLS_EDITING: Partial<Editing> = {
  agentForm: (module) => (module.agents.length === 0 ? 'skill' : CLASSIC_EDITING.agentForm(module)),
  forwardingFiles,
  workflowShape: 'skill',
  workflowEnding: '/SKILL.md',
  workflowFiles(workflow) {
    const files = markdownWorkflow(workflow, { isNamed: false });
    const manifest = { [`${folderOf(workflow.file)}/${SKILL_MANIFEST}`]: blocks(yamlText({ type: 'skill' })) };
    return peersHave(workflow, SKILL_MANIFEST) ? { ...files, ...manifest } : files;
  },
  registrations: (component, read) =>
    (component.isSkill ? rosterEntry : CLASSIC_EDITING.registrations)(component, read),
};

export const SKILL_AGENT_EDITING: AgentEditing = {
  ending: '/SKILL.md',
  files: skillAgent,
  menuFile({ file }, files) {
    const settings = joinPath(folderOf(file), 'customize.toml');
    return files.isFile(settings) ? settings : file;
  },
  addToMenu: (document, item) =>
    document.language === 'toml'
      ? [{ file: document.path, path: ['agent', 'menu'], value: skillItem(item), append: true }]
      : addToMenuSection(document, item),
  menuPath: ['agent', 'menu'],
  placesOf(field, main, open) {
    const settings = { file: joinPath(folderOf(main.path), 'customize.toml'), path: ['agent', field] };
    const manifest = { file: joinPath(folderOf(main.path), SKILL_MANIFEST), path: [manifestKey(field)] };
    const found = [settings, ...placesInMarkdown(main, field), manifest].filter(
      (place) => !('path' in place) || isFilled(open, place),
    );
    return found.length > 0 ? found : [nodeAt(open(settings.file)?.data, 'agent') ? settings : manifest];
  },
};

/** The installer keeps a skill that is marked as a shim for those who have it, and leaves it out of a fresh install. */
function forwardingFiles(folder: string, name: string): NewFiles {
  const old = baseName(folder);
  const overrides = (skill: string): string =>
    ['toml', 'user.toml'].map((ending) => `\`{project-root}/_bmad/custom/${skill}.${ending}\``).join(' and ');
  const description = `Deprecated: this skill is now ${name}. Use only when the user asks for it by this name.`;
  const steps = [
    `1. Look for ${overrides(old)}, which are no longer read. If either exists, offer to move its settings to ${overrides(name)} respectively. Change nothing without the user's consent, and lose no setting that is already there.`,
    `2. Tell the user that \`${old}\` is now called \`${name}\`.`,
    `3. Invoke the \`${name}\` skill with the user's request as it was given, and do nothing more here.`,
  ];
  const head = frontmatter({ name: old, description, metadata: { lifecycle: 'shim' } });
  return { [`${folder}/SKILL.md`]: blocks(head, `# ${old}`, '## On Activation', steps.join('\n')) };
}

function peersHave({ project, module, kind }: NewComponent, name: string): boolean {
  return module[`${kind}s`].some(({ skill }) => skill && project.files.isFile(`${skill.folder}/${name}`));
}

/** Party mode finds agent skills in `module.yaml`, which the installer turns into tables of `config.toml`. */
function rosterEntry(component: NewComponent, read: ReadData): ValueChange[] {
  const { project, module, kind, name, original, title, description, persona } = component;
  const withRoster = manifestCopiesOf(project, module).find((copy) => nodeAt(read(copy), 'agents'));
  const file = module.install ? `${module.install.folder}/config.toml` : (withRoster ?? module.manifest);
  const roster = nodeAt(read(file), 'agents');
  // A module whose agents are in no roster has chosen so, but its first agent starts one.
  const startsRoster = !module.installed && module.agents.length === 0 && isInstalledByBmad(project, module);
  if (kind !== 'agent' || !(roster || startsRoster) || file === undefined) return [];
  const listed = (peer: Peer): DataNode | undefined =>
    module.install ? nodeAt(roster, peer.name) : itemsAt(roster).find((item) => stringAt(item, 'code') === peer.name);
  const model = peersOf(component).map(listed).findLast(Boolean);
  if (original && !model) return [];
  const team = stringAt(model, 'team');
  const fields = original
    ? (toPlain(model) as object)
    : { name: persona?.name, title, icon: persona?.icon, ...(team === undefined ? {} : { team }), description };
  if (module.install) return [{ file, path: ['agents', name], value: { module: module.name, ...fields } }];
  return [{ file, path: ['agents'], value: Object.assign({ code: name }, fields, { code: name }), append: true }];
}

function skillAgent(agent: NewAgent): NewFiles {
  const { module, name, file, title, description, persona, menu } = agent;
  const folder = folderOf(file);
  const head = [
    frontmatter({ name, description }),
    `# ${prose(title)}`,
    '## Overview',
    `You are ${prose(persona.name)}. ${prose(description)}`,
  ];
  if (peersHave(agent, SKILL_MANIFEST) && !peersHave(agent, 'customize.toml')) {
    const { name: displayName, icon, role, identity, communication_style: communicationStyle } = persona;
    const manifest = {
      type: 'agent',
      name,
      displayName,
      title,
      icon,
      role,
      identity,
      communicationStyle,
      principles: persona.principles.join(' '),
      module: module.name,
    };
    const table = ['| Code | Description | Skill |', '| --- | --- | --- |', ...menu.map(tableItem)].join('\n');
    return {
      [file]: blocks(
        ...head,
        ...personaSection(persona),
        '## Capabilities',
        table,
        '## On Activation',
        WAIT_FOR_CHOICE,
      ),
      [`${folder}/${SKILL_MANIFEST}`]: blocks(yamlText(manifest)),
    };
  }
  const activation = [
    '1. Read `{skill-root}/customize.toml`, and take on the persona in its `agent` table.',
    '2. If `{project-root}/_bmad/custom/{skill-name}.toml` or `{project-root}/_bmad/custom/{skill-name}.user.toml` exists, its values override those, and its lists add to them.',
    `3. ${WAIT_FOR_CHOICE}`,
    "4. Invoke the chosen item's `skill`, or carry out its `prompt`.",
  ];
  const table = (header: string, values: object): string =>
    [header, ...Object.entries(values).map(([key, value]) => `${key} = ${writeToml(value)}`)].join('\n');
  const { name: displayName, ...character } = persona;
  return {
    [file]: blocks(...head, '## On Activation', activation.join('\n')),
    [`${folder}/customize.toml`]: blocks(
      table('[agent]', { name: displayName, title, ...character }),
      ...menu.map((item) => table('[[agent.menu]]', skillItem(item))),
    ),
  };
}
