import { blocks, CUSTOMIZE_FILE, type Skill } from '../../formats/index.js';
import { insertAt } from '../../syntax/index.js';
import { joinPath } from '../../util/index.js';
import type { Draft } from '../draft.js';
import { createFile } from '../editing/checked.js';

/** Gives a skill its `customize.toml`, and tells it to read that file, since BMAD does not do so for it. */
export function startCustomizing(draft: Draft, skill: Skill, table: readonly string[], line: string): void {
  createFile(draft, joinPath(skill.folder, CUSTOMIZE_FILE), blocks(`[${table.join('.')}]\n${line}`));
  const document = draft.document(skill.file);
  if (/customize\.toml|resolve_customization|render_skill/.test(document.text)) return;
  const overrides = ['toml', 'user.toml'].map((ending) => `\`{project-root}/_bmad/custom/{skill-name}.${ending}\``);
  const section = `## Customization\n\nFirst read the \`${table[0]}\` table of \`{skill-root}/${CUSTOMIZE_FILE}\`. If ${overrides.join(' or ')} exists, its values override those, and its lists add to them.`;
  // It has to come before the sections that set the agent to work.
  const next = document.outline().headings.find(({ level, text }) => level === 2 && !/^overview$/i.test(text));
  const end = document.text.trimEnd().length;
  draft.edit(skill.file, [next ? insertAt(next.start, `${section}\n\n`) : insertAt(end, `\n\n${section}`)]);
}
