import { baseName, folderOf, joinPath, relativePath } from '../../util/index.js';
import { findComponentFolders } from '../component-folders.js';
import type { Format } from '../format.js';
import { roleOf } from '../roles.js';
import { findAgentSkills } from '../skills/agent.js';
import { SKILLS } from '../skills/format.js';
import { BMOD_SETTINGS } from './config.js';
import { findBmodModules } from './discover.js';
import { MIGRATION_FILE, packageAt, RETIRED_FILE } from './packages.js';
import { BMOD_REFERENCES } from './references.js';
import { BMOD_SURFACE } from './surface.js';

/** BMAD 7's format, in which a record names the skills that lie beside it. */
export const BMOD: Format = {
  ...SKILLS,
  layout: 'bmod',
  references: BMOD_REFERENCES,
  settings: BMOD_SETTINGS,
  surface: BMOD_SURFACE,
  finders: [findBmodModules],
  findComponentFolders(location, files, documents) {
    // A record has a `SKILL.md` only so that `npx skills` installs it.
    const stub = packageAt({ documents }, location.root).isSkill ? undefined : joinPath(location.root, 'SKILL.md');
    const entries = files.filter((file) => file !== stub);
    return findComponentFolders(location, entries, documents);
  },
  findAgents: findAgentSkills,
  roleOf(module, file) {
    const name = baseName(file);
    // These files list old names and paths on purpose.
    const isHistory = folderOf(file) === module.root && (name === RETIRED_FILE || MIGRATION_FILE.test(name));
    const isLeftOver =
      module.root === module.install?.folder && !/^(?:custom\/|config\.toml$)/.test(relativePath(module.root, file));
    return isHistory || isLeftOver ? 'unchecked' : roleOf(module, file);
  },
  requires: [],
  hasOwnManifestKeys: true,
  agentForms: {},
};
