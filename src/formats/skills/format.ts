import { CLASSIC } from '../classic/format.js';
import type { Format } from '../format.js';
import { SKILL_AGENT } from './agent.js';
import { findDeclaredModules } from './declared.js';
import { findInstalledModules } from './installed.js';
import { SKILL_SETTINGS } from './settings.js';
import { SKILL_SURFACE } from './surface.js';

/** A module of skills may still hold classic agents and workflows, so its components are found in the same way. */
export const SKILLS: Format = {
  ...CLASSIC,
  layout: 'skills',
  finders: [findInstalledModules, findDeclaredModules],
  requires: ['code'],
  settings: SKILL_SETTINGS,
  surface: SKILL_SURFACE,
  agentForms: { skill: SKILL_AGENT },
  agentsFolder: undefined,
  workflowEntry: { fileName: 'SKILL.md', needsFields: [] },
};
