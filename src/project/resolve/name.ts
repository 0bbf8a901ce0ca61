import {
  formatOf,
  GENERATED,
  type Module,
  mayBeInstalled,
  type Named,
  OFFICIAL_SKILLS,
  OUTSIDE,
  type Resolution,
  SKILL_FILE,
  skillNamed,
} from '../../formats/index.js';
import type { Project } from '../project.js';
import { skillNamesOf } from '../skill-names.js';
import type { Source } from '../source.js';

export function resolveName({ project, module, document }: Source, named: Omit<Named, 'file'>): Resolution {
  const text = named.text.normalize('NFC');
  const { references } = formatOf(module);
  const name = { ...named, text, file: document.path };
  if (named.names !== 'skill') return references.resolveName(project, module, name);
  return references.resolveSkill?.(project, module, name) ?? resolveSkill(project, module, text);
}

function resolveSkill(project: Project, module: Module, name: string): Resolution {
  const skill = skillNamed(project, module, name);
  if (skill) return { status: 'found', target: skill.file };
  const names = skillNamesOf(project, module);
  const official = OFFICIAL_SKILLS.get(name);
  if (official && !names.holds(official))
    return { status: 'unverifiable', reason: 'absent-module', module: official.code };
  if (module.install && mayBeInstalled(project, module.install, name)) return GENERATED;
  // A module with no skills of its own may keep them in a tool's folder.
  if (
    module.skills.length === 0 &&
    project.files.named(SKILL_FILE).some((file) => file.endsWith(`/${name}/${SKILL_FILE}`))
  )
    return OUTSIDE;
  // Loose skills with no manifest can be used beside any other skills, so an unknown name may be one of those.
  const isWhole = !names.isPrefixed && module.manifest !== undefined && module.skills.length > 0;
  const isOwn = names.hasOwnPrefix(name) || (isWhole && !name.startsWith('bmad-'));
  return { status: 'missing', expected: name, mayBeElsewhere: !official && !isOwn && !names.nearMiss(name) };
}
