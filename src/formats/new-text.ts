// Builds the text of new files. A user's words are escaped here, so that they are never read as markup.
import { type Document, insertAt, lineEnd, type TextEdit, yamlText } from '../syntax/index.js';
import { folderOf, oneLine, relativePath, titleOf } from '../util/index.js';
import { findSection } from './agent-menu.js';
import type { MenuItem, NewFiles, NewStep, NewWorkflow, Persona } from './new-component.js';

/** One line of Markdown that opens no heading, fence, list, tag or comment. */
export function prose(text: string): string {
  return oneLine(text)
    .replace(/^[#>`~<|=+*-]/, '\\$&')
    .replaceAll('<!--', '&lt;!--');
}

export function link(label: string, path: string): string {
  return `[${prose(label).replace(/[[\]]/g, '\\$&')}](${path.replace(/[ ()]/g, (each) => `%${each.charCodeAt(0).toString(16)}`)})`;
}

export function frontmatter(data: object): string {
  return `---\n${yamlText(data)}\n---`;
}

/** A file's text, with a blank line between its blocks. */
export function blocks(...parts: readonly (string | false | undefined)[]): string {
  return `${parts.flatMap((part) => (part ? part.trimEnd() : [])).join('\n\n')}\n`;
}

/** What a workflow's steps keep in their frontmatter. */
export interface StepStyle {
  readonly isNamed: boolean;
  /** Such as `nextStepFile`. Absent where the body names the next step. */
  readonly nextKey?: string | undefined;
}

export const stepTitle = ({ title, words }: Pick<NewStep, 'title' | 'words'>): string =>
  oneLine(title ?? titleOf(words));

/** The step's description. One that comes with its own content gets its title, and not an invented sentence. */
export function stepDescription(step: Pick<NewStep, 'title' | 'words' | 'description' | 'content'>): string {
  return step.description ?? (step.content ? stepTitle(step) : `Work through ${stepTitle(step)} with the user.`);
}

export function handOff(path: string): string {
  return `Read fully and follow \`${path}\`.`;
}

export function stepText(step: NewStep, { isNamed, nextKey }: StepStyle): string {
  const { name, number, next, content = '' } = step;
  const description = oneLine(stepDescription(step));
  const fields = { ...(isNamed ? { name, description } : {}), ...(nextKey && next ? { [nextKey]: next } : {}) };
  const hasTitle = /^\s*# /.test(content);
  return blocks(
    Object.keys(fields).length > 0 && frontmatter(fields),
    !hasTitle && `# ${number === undefined ? '' : `Step ${number}: `}${prose(stepTitle(step))}`,
    !hasTitle && (content === '' || step.description !== undefined) && `## Goal\n\n${prose(description)}`,
    content,
    next !== undefined && `## Next\n\n${handOff(nextKey ? `{${nextKey}}` : next)}`,
  );
}

export const WAIT_FOR_CHOICE = 'Greet the user, show your menu, and wait for a choice.';

export function personaSection({ name, role, identity, communication_style, principles }: Persona): string[] {
  const facts = {
    Name: name,
    Role: role,
    Identity: identity,
    Style: communication_style,
    Principles: principles.join(' '),
  };
  return [
    '## Persona',
    Object.entries(facts)
      .map(([label, text]) => `- **${label}:** ${prose(text)}`)
      .join('\n'),
  ];
}

/** The files of a workflow: its Markdown entry and its steps. `start` is the text that sends the agent to the steps. */
export function markdownWorkflow(
  { name, file, isSkill, title, description, content = '', steps }: NewWorkflow,
  style: StepStyle & { readonly setUp?: string; readonly start?: string },
): NewFiles {
  const hasTitle = /^\s*# /.test(content);
  const entry = blocks(
    frontmatter({ name, description }),
    !hasTitle && `# ${prose(title)}\n\n## ${isSkill ? 'Overview' : 'Purpose'}\n\n${prose(description)}`,
    !hasTitle && style.setUp,
    content,
    steps[0] && `## Steps\n\n${style.start ?? handOff(`./steps/${steps[0].name}.md`)}`,
  );
  const stepFiles = steps.map((step) => [`${folderOf(file)}/steps/${step.name}.md`, stepText(step, style)]);
  return { [file]: entry, ...Object.fromEntries(stepFiles) };
}

export function skillItem({ code, description, runs }: MenuItem): Record<string, string> {
  if (typeof runs === 'string') return { code, description, prompt: runs };
  if (runs.isSkill) return { code, description, skill: runs.name };
  return { code, description, prompt: `Read fully and follow {project-root}/${runs.installed}` };
}

/** A row of the Capabilities table that agent skills had before `customize.toml`. */
export function tableItem(item: MenuItem): string {
  const { code, description = '', skill, prompt } = skillItem(item);
  const words = prompt === undefined || prompt === description ? description : `${description}: ${prompt}`;
  return `| ${code} | ${prose(words).replace(/(?<!\\)\|/g, '\\|')} | ${skill ?? ''} |`;
}

export function markdownItem({ description, runs }: MenuItem, agentFile: string): string {
  if (typeof runs !== 'string') return `- ${link(description, relativePath(folderOf(agentFile), runs.file))}`;
  return `- ${prose(runs === description ? runs : `${description}: ${runs}`)}`;
}

/** Extends the list or table of a Markdown agent's menu section. */
export function addToMenuSection(document: Document, item: MenuItem): TextEdit[] {
  const section = findSection(document, /capabilit|commands|menu/i);
  const last =
    section && [...document.slice(section.content).matchAll(/^(?:([-*+]) |(\d+)\. |\|).*(?:\n[ \t]+\S.*)*/gm)].at(-1);
  if (!section || !last) return [];
  const marker = last[1] ?? `${Number(last[2]) + 1}.`;
  const line = last[0].startsWith('|') ? tableItem(item) : marker + markdownItem(item, document.path).slice(1);
  return [insertAt(lineEnd(document.text, section.content.start + last.index + last[0].length), `\n${line}`)];
}
