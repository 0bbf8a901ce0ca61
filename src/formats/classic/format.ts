import { findComponentFolders } from '../component-folders.js';
import type { Format } from '../format.js';
import { USUAL_REFERENCES } from '../references.js';
import { roleOf } from '../roles.js';
import { findAgentSkills } from '../skills/agent.js';
import { INSTALL_RECORD } from '../skills/install-record.js';
import { findWorkflows } from '../workflows.js';
import { COMPILED_AGENT, findAgentFiles, findUnloadableAgents, YAML_AGENT } from './agent.js';
import { CLASSIC_SURFACE } from './surface.js';

export const CLASSIC: Format = {
  layout: 'classic',
  installRecord: INSTALL_RECORD,
  references: USUAL_REFERENCES,
  surface: CLASSIC_SURFACE,
  // It shares its installer and `module.yaml` with the skills format, whose finders tell the two apart.
  finders: [],
  findComponentFolders,
  findAgents: (...where) => [...findAgentFiles(...where), ...findAgentSkills(...where)],
  findWorkflows,
  roleOf,
  requires: ['manifest', 'code'],
  isNumbered: ({ number }) => number !== undefined,
  agentForms: { yaml: YAML_AGENT, compiled: COMPILED_AGENT },
  agentsFolder: { extension: '.agent.yaml', findUnloadable: findUnloadableAgents },
  workflowEntry: { fileName: 'workflow.md or workflow.yaml', needsFields: ['yaml', 'markdown'] },
};
