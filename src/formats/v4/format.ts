import { folderOf, joinPath, stemOf } from '../../util/index.js';
import { findAgentFiles, findUnloadableAgents } from '../classic/agent.js';
import { isReadme } from '../conventions.js';
import type { Format } from '../format.js';
import type { FileRole, Module, Workflow } from '../model.js';
import { roleOf } from '../roles.js';
import { type Command, namedCommands, PLAIN_SURFACE } from '../surface.js';
import { entryFormat } from '../workflows.js';
import { V4_AGENT } from './agent.js';
import { findV4Modules } from './discover.js';
import { V4_INSTALL_RECORD } from './install-record.js';
import { V4_REFERENCES } from './references.js';

export const V4: Format = {
  layout: 'v4',
  finders: [findV4Modules],
  findComponentFolders: () => new Map(),
  findAgents: (module, files, documents) =>
    findAgentFiles(module, files, documents, (file) =>
      folderOf(file) === joinPath(module.root, 'agents') && file.endsWith('.md') ? 'v4' : undefined,
    ),
  findWorkflows,
  roleOf: (module, file) => roleOf(module, file, roleInside),
  requires: [],
  ignoresFrontmatter: true,
  isReadByModel: true,
  isNumbered: () => true,
  agentForms: { v4: V4_AGENT },
  agentsFolder: { extension: '.md', findUnloadable: findUnloadableAgents },
  workflowEntry: { needsFields: [], fieldsKey: 'workflow', idKey: 'workflow_id' },
  installRecord: V4_INSTALL_RECORD,
  references: V4_REFERENCES,
  surface: { ...PLAIN_SURFACE, commandsOf: (_, module) => [...namedCommands(module), ...taskCommands(module)] },
  ownFolder: (code) => `.${code}`,
};

function findWorkflows(module: Module): Workflow[] {
  const folder = joinPath(module.root, 'workflows');
  return module
    .filesIn(undefined)
    .filter((file) => folderOf(file) === folder && /\.(?:ya?ml|md)$/.test(file) && !isReadme(file))
    .map((file) => ({
      kind: 'workflow',
      name: stemOf(file),
      layout: 'v4',
      format: entryFormat([file]),
      file,
      entries: [file],
      folder: undefined,
      steps: [],
      skill: undefined,
    }));
}

/** The installer makes a slash command of each task. */
function taskCommands({ root, files }: Module): Command[] {
  return files
    .filter((file) => folderOf(file) === joinPath(root, 'tasks') && file.endsWith('.md') && !isReadme(file))
    .map((file) => ({ kind: 'task', name: stemOf(file), call: `task:${stemOf(file)}`, file }));
}

/** A v4 template is a script for the agent, unless it is the Markdown skeleton of a document. */
function roleInside(inside: string): FileRole {
  if (/^templates\/[^/]+\.ya?ml$|^[^/]+\.ya?ml$/.test(inside)) return 'prompt';
  return /^(?:agents|agent-teams|workflows|tasks|checklists|config)\//.test(inside) ? 'prompt' : 'material';
}
