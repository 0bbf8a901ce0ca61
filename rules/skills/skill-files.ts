import { hasOwnLoader, pluginsAt, type Skill } from '../../src/formats/index.js';
import type { ModuleScope, Scope } from '../../src/lint/index.js';
import { type Reference, targetOf } from '../../src/project/index.js';
import type { Document } from '../../src/syntax/index.js';
import { joinPath } from '../../src/util/index.js';
import { checkedReferences } from '../references/broken.js';

export interface SkillFile {
  readonly skill: Skill;
  readonly document: Document;
}

/** The skills whose `SKILL.md` parses. */
export function soundSkills({ project, component }: Scope): SkillFile[] {
  return component.skills.flatMap((skill) => {
    const document = project.documents.get(skill.file);
    return document?.isSound ? [{ skill, document }] : [];
  });
}

export const OTHER_HOSTS: readonly string[] = ['.codex-plugin/plugin.json', '.cursor-plugin/plugin.json'];

export const KEBAB_CASE = /^[a-z0-9]+(?:-[a-z0-9]+)*$/;

/** A repository that is one skill can be cloned under any name, so its folder says nothing. */
export function differsFromFolder(skill: Skill, name: string): boolean {
  return skill.folder !== '' && name.normalize('NFC') !== skill.name;
}

/**
 * Only BMAD's installer skips a skill because of its frontmatter. It never sees a plain plugin or a skill that is
 * already in an application. Claude Code uses the folder's name for those, so the fault is only a warning.
 */
export function basisForSkill(scope: ModuleScope): string | undefined {
  return scope.module.manifest === undefined ? 'read-by-host' : undefined;
}

/** Where BMAD's installer does not read it, a skill's name is only a label: an agent goes by the description. */
export function basisForName(scope: ModuleScope): string | undefined {
  const basis = basisForSkill(scope);
  return basis ? 'label' : hasOwnLoader(scope.project, scope.module) ? 'own-installer' : undefined;
}

/** Whether a file is in a plugin for Claude Code alone, so that the limits of other hosts do not bind it. */
export function isForClaudeOnly({ project, module }: ModuleScope, file: string): boolean {
  const root = module.manifest === undefined ? pluginsAt(module.plugins ?? [], file)[0]?.root : undefined;
  return root !== undefined && !OTHER_HOSTS.some((manifest) => project.files.isFile(joinPath(root, manifest)));
}

/** Where the component has the agent invoke another skill, with that skill's `SKILL.md`. */
export function skillCalls(scope: Scope): { readonly reference: Reference; readonly target: string }[] {
  return checkedReferences(scope).flatMap((reference) => {
    const isCall = reference.notation === 'name' && reference.names === 'skill' && reference.kind === 'call';
    const target = isCall ? targetOf(reference) : undefined;
    return target === undefined || scope.component.holds(target) ? [] : [{ reference, target }];
  });
}
