import type { Editing } from '../editing.js';
import { markdownWorkflow } from '../new-text.js';
import { MEMBERSHIP } from './membership.js';
import { packagesBeside, RECORD_PREFIX } from './packages.js';
import { RECORD_QUESTIONS } from './questions.js';

export const BMOD_EDITING: Partial<Editing> = {
  agentForm: () => 'skill',
  workflowShape: 'skill',
  workflowEnding: '/SKILL.md',
  workflowFiles: (workflow) => markdownWorkflow(workflow, { isNamed: false }),
  registrations: () => [],
  manifestEntry: undefined,
  membership: MEMBERSHIP,
  questions: RECORD_QUESTIONS,
  beforeCode: /(?:^|[^\w-])(?:_bmad\/|modules\.)$/,
  isFixedCode: (code) => code === 'core-tools',
  codeFolders: (code) => [RECORD_PREFIX + code],
  commands: () => [],
  // The records of one repository are released under one version.
  versionPlaces: (project, module) =>
    packagesBeside(project, module)
      .filter(({ record }) => record)
      .sort((a, b) => Number(b.folder === module.root) - Number(a.folder === module.root))
      .map(({ file }) => ({ file, path: ['bmod', 'version'] })),
};
