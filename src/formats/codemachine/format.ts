import { relativePath } from '../../util/index.js';
import type { Format } from '../format.js';
import { USUAL_REFERENCES } from '../references.js';
import { PLAIN_SURFACE } from '../surface.js';
import { findCodeMachinePackages } from './discover.js';

export const CODEMACHINE: Format = {
  layout: 'codemachine',
  references: { ...USUAL_REFERENCES, hasDependencies: false, runs: () => 'in place' },
  surface: PLAIN_SURFACE,
  finders: [findCodeMachinePackages],
  findComponentFolders: () => new Map(),
  findAgents: () => [],
  findWorkflows: () => [],
  // The engine ignores paths written in prompts, so only the LOOP rules check any.
  roleOf: ({ root }, file) => (/^prompts\/|^readme[^/]*$/i.test(relativePath(root, file)) ? 'material' : 'unchecked'),
  requires: [],
  isNumbered: () => true,
  agentForms: {},
  isNeverInstalled: true,
};
