// The files that a module gets when it is converted to skills.

import Papa from 'papaparse';
import { SAYS_WHEN_TO_USE } from '../../facts/index.js';
import { writeToml } from '../../syntax/index.js';
import { baseName, folderOf, oneLine } from '../../util/index.js';
import { HELP_HEADER } from '../conventions.js';
import { type HelpEntry, type PortedAgent, SKILL_CALL } from '../migration.js';
import type { Module, ProjectView } from '../model.js';
import { blocks, frontmatter, prose } from '../new-text.js';

export const SKILL_ROOT = '{skill-root}';
const MAX_DESCRIPTION_LENGTH = 1024;
const MAX_OFFERS = 4;
/** What the compiler added to every menu. */
const COMMON_ITEM = /party.mode|^(?:chat with|dismiss|exit|(?:re)?(?:display|show) (?:numbered )?menu)/i;

export interface MigratedSkill {
  readonly name: string;
  readonly title: string;
  readonly code: string;
  readonly isAgent: boolean;
  /**
   * Each memory that the skill uses: its folder in the project, its initial files in the skill, and its classic name.
   */
  readonly memories: readonly { readonly folder: string; readonly seed: string; readonly oldName: string }[];
  /** The files that its text names with no path, and where each is now. */
  readonly named: readonly { readonly name: string; readonly path: string }[];
  /** What stands in for the classic engine. */
  readonly engine: readonly string[];
}

/** A skill's folder is replaced by each update, so what an agent learns is kept here. */
export function memoryFolder(skill: string): string {
  return `{project-root}/_bmad/memory/${skill}`;
}

export function settingsFile(code: string): string {
  return `{project-root}/_bmad/${code}/config.yaml`;
}

/** The installer leaves out a skill's own `config.yaml`, sidecar folders and dot files, so these get other names. */
export function installablePath(inside: string): string {
  return inside
    .replace(/^(?:config\.yaml|module\.yaml|sub-modules\/)/, 'assets/$&')
    .replace(/-sidecar(?=\/)/g, '-files')
    .replace(/(^|\/)\.(?!gitkeep$)/g, '$1dot-');
}

/**
 * The folder to give to the installer. The installer looks for a module's roster and settings only a few levels down.
 * In a local folder it takes the first `module.yaml` that it finds, even if that is another module's.
 */
export function pluginRootOf({ files }: ProjectView, { root }: Module): string {
  const holder = [root, folderOf(root)].find((folder) => /^(?:src|skills)$/.test(baseName(folder)));
  if (holder === undefined) return root;
  const hasRival = files.children(holder).some((other) => other !== root && files.isFile(`${other}/module.yaml`));
  return hasRival && holder !== root ? root : folderOf(holder);
}

/** @param variables The file that has the workflow's variables. */
export function workflowSkillText(
  skill: MigratedSkill,
  summary: string,
  entry: string,
  variables: string = entry,
): string {
  const trigger = SAYS_WHEN_TO_USE.test(summary)
    ? ''
    : `Use when the user asks ${skill.isAgent ? 'to talk to' : 'for'} ${skill.title}.`;
  const description = [sentence(summary), trigger].filter(Boolean).join(' ');
  const steps = [
    settingsStep(skill),
    ...memorySteps(skill),
    ...(variables === entry ? [] : [`Load the variables at the top of \`./${variables}\`.`]),
    `Read fully and follow \`./${entry}\`.`,
  ];
  return blocks(
    frontmatter({ name: skill.name, description: shortened(description) }),
    `# ${prose(skill.title)}`,
    shortened(description) !== description && summary,
    ...conventions(skill),
    ...skill.engine,
    '## On Activation',
    numbered(steps),
  );
}

export function agentSkillText(skill: MigratedSkill, agent: PortedAgent): string {
  const { name, title } = agent;
  const who = oneLine([name, title].filter(Boolean).join(', ')) || skill.title;
  const steps = [
    'Run `uv run "{project-root}/_bmad/scripts/resolve_customization.py" --skill "{skill-root}" --project-root "{project-root}" --key agent` to get your `agent` table. If that fails, read `{skill-root}/customize.toml`, and lay `{project-root}/_bmad/custom/{skill-name}.toml` and then `{project-root}/_bmad/custom/{skill-name}.user.toml` over it, where they exist. A later value wins and lists add up, but an entry with the same `code` or `id` replaces the earlier one.',
    settingsStep(skill),
    ...memorySteps(skill),
    'Take on `{agent.role}`, `{agent.identity}`, `{agent.communication_style}` and `{agent.principles}`. Stay in character, also inside other skills, until the user dismisses you.',
    'Keep `{agent.persistent_facts}` in mind for the whole session. Where an entry starts with `file:`, load the files that it names.',
    'Carry out each of `{agent.activation_steps_prepend}`, in order.',
    'Greet `{user_name}`, with `{agent.icon}` first, and say that the `bmad-help` skill can advise at any time.',
    'Carry out each of `{agent.activation_steps_append}`, in order.',
    'Show `{agent.menu}` as a numbered list, in its order, with each code and description. Then STOP and wait for the user. Start no item unasked.',
  ];
  return blocks(
    frontmatter({
      name: skill.name,
      description: agentDescription(skill, agent),
    }),
    `# ${prose(who)}`,
    `You are ${prose(sentence(who))}`,
    ...conventions(skill),
    '## On Activation',
    numbered(steps),
    '## Using the Menu',
    "The user may choose by number, by code or in their own words. If several items fit, ask which. Invoke the item's `skill`, or carry out its `prompt`, and load a file only when it is needed. If no item fits, go on talking in character. Show the menu again when asked.",
    ...skill.engine,
  );
}

/** Who it is, what it can do, and when to call on it. A host has nothing else to choose it by. */
function agentDescription(skill: MigratedSkill, { name, title, role, summary, menu }: PortedAgent): string {
  const about = summary || (/^.*?[.!?。](?=\s|$)/.exec(oneLine(role))?.[0] ?? role);
  const who = about.toLowerCase().includes(title.toLowerCase()) ? [about] : [title, about];
  const offers = menu
    .filter(({ code }) => !/^(?:help|menu|exit)$/i.test(code))
    .map(({ description }) =>
      oneLine(description).replace(/^\[\w+\]\s*| \([\w*-]+\)$|\.$|(?<=^[^(]{12,}) [-–—] .*/g, ''),
    )
    .filter((offer) => offer !== '' && !COMMON_ITEM.test(offer))
    .slice(0, MAX_OFFERS);
  const trigger = `Use when the user asks to talk to ${oneLine(name) || skill.title}${offers.length > 0 ? `, or for one of these: ${offers.join('; ')}` : ''}`;
  const lead = who.filter(Boolean).map(sentence).join(' ') || sentence(skill.title);
  // A host reads no angle brackets in a description.
  return shortened(`${shortened(lead, MAX_DESCRIPTION_LENGTH / 2)} ${sentence(trigger)}`.replace(/[<>]/g, ''));
}

export function customizeText(agent: PortedAgent): string {
  const text = (value: string): string =>
    writeToml(
      value,
      '',
      value.includes('\n') ? { type: 'scalar', style: 'block', value, start: 0, end: 0 } : undefined,
    );
  const list = (items: readonly string[]): string =>
    items.length === 0 ? '[]' : `[\n${items.map((item) => `  ${text(item)},\n`).join('')}]`;
  const table = (header: string, values: Readonly<Record<string, string | readonly string[]>>): string =>
    [
      header,
      ...Object.entries(values).map(
        ([key, value]) => `${key} = ${typeof value === 'string' ? text(value) : list(value)}`,
      ),
    ].join('\n');
  const { name, title, icon, role, identity, principles } = agent;
  return blocks(
    [...agent.comments, ...agent.bookkeeping.flatMap((entry) => entry.split('\n').map((line) => `# ${line}`))]
      .map(oneLine)
      .join('\n'),
    table('[agent]', {
      name,
      title,
      icon,
      role,
      identity,
      communication_style: agent.style,
      principles,
      activation_steps_prepend: agent.steps,
      activation_steps_append: [],
      persistent_facts: agent.facts,
      ...(agent.menu.length === 0 && { menu: [] }),
    }),
    ...agent.menu.map(({ code, description, runs }) => table('[[agent.menu]]', { code, description, ...runs })),
    ...agent.prompts.map((prompt) => table('[[agent.prompts]]', prompt)),
  );
}

/** @param moduleName The module as the user sees it. */
export function catalogueText(moduleName: string, entries: readonly HelpEntry[]): string {
  const rows = entries.map(
    ({ skill, title, code, description, action, args, phase, after, required, outputLocation, outputs }) =>
      [
        // The installer takes any line that starts with `module,` for the header.
        moduleName === 'module' ? 'Module' : moduleName,
        skill,
        title,
        code,
        description,
        action,
        args,
        phase || 'anytime',
        after,
        '',
        required || 'false',
        outputLocation,
        outputs,
      ].map((cell) => oneLine(cell ?? '')),
  );
  return `${Papa.unparse([HELP_HEADER.split(','), ...rows], { newline: '\n' })}\n`;
}

/** An entry of `agents` in `module.yaml`, from which party mode learns of the agent. */
export function rosterItem(
  skill: string,
  { name, title, icon, role, style }: PortedAgent,
  team: string | undefined,
): object {
  return {
    code: skill,
    name,
    title,
    icon,
    ...(team && { team }),
    description: [role, style].filter(Boolean).map(sentence).join(' '),
  };
}

function conventions({ named }: MigratedSkill): string[] {
  const lines = [
    `\`${SKILL_ROOT}\` is the folder of this file, wherever a file of this skill uses it. \`{project-root}\` is the user's project. A path that starts with a dot is read from the file that has it.`,
    `A name after \`${SKILL_CALL}\` is another skill. Wherever you are told to read, load, follow or run one, invoke that skill, and then go on from where you were.`,
    ...named.map(({ name, path }) => `This module's own ${prose(name)} is \`${path}\`.`),
  ];
  return ['## Conventions', lines.map((line) => `- ${line}`).join('\n')];
}

function settingsStep({ code }: MigratedSkill): string {
  return `Load the settings from \`${settingsFile(code)}\`, and keep each as a variable. If that file is missing, say that the module is not installed, and stop. Speak in \`{communication_language}\`.`;
}

function memorySteps({ memories }: MigratedSkill): string[] {
  return memories.map(
    ({ folder, seed, oldName }) =>
      `If \`${folder}/\` does not exist, create it as a copy of \`{project-root}/_bmad/_memory/${oldName}/\` where an earlier install left that, and otherwise of \`${SKILL_ROOT}/${seed}/\`. Read and write only the copy.`,
  );
}

function numbered(steps: readonly string[]): string {
  return steps.map((step, index) => `${index + 1}. ${step}`).join('\n');
}

function sentence(text: string): string {
  return oneLine(text).replace(/[\p{L}\p{N})]$/u, '$&.');
}

function shortened(text: string, most: number = MAX_DESCRIPTION_LENGTH): string {
  return text.length > most ? `${text.slice(0, most - 1).replace(/\p{Cs}$/u, '')}…` : text;
}
