import type { Documents } from '../../syntax/index.js';
import type { FileIndex } from '../../tree/index.js';
import { baseName, folderOf, joinPath, stemOf } from '../../util/index.js';
import { sectionMenu } from '../agent-menu.js';
import { type AgentForm, sectionPart, wholeFile } from '../agent-profile.js';
import { compiledFormOf, findAgentFiles } from '../classic/agent.js';
import { CLASSIC } from '../classic/format.js';
import type { Format } from '../format.js';
import type { Agent, Module } from '../model.js';
import { findAgentSkills } from '../skills/agent.js';
import { PLAIN_SURFACE } from '../surface.js';
import { findWorkflows } from '../workflows.js';

const MARKDOWN_AGENT: AgentForm = {
  isPlainMarkdown: true,
  definitionIn: (main) => (main.language === 'markdown' ? wholeFile(main) : undefined),
  partsOf: ({ main }) => ({
    identity: undefined,
    persona: sectionPart(main, /\b(?:personas?|roles?)\b/i),
    menu: sectionMenu(main, /capabilit/i),
  }),
};

import { REGISTRY_REFERENCES } from './references.js';

export const REGISTRY: Format = {
  ...CLASSIC,
  layout: 'registry',
  findAgents,
  findWorkflows: (...where) => findWorkflows(...where, 'registry'),
  requires: ['manifest', 'version'],
  hasSpecification: true,
  isNumbered: ({ name }) => /^step-\d\d-./.test(name),
  agentForms: { markdown: MARKDOWN_AGENT },
  agentsFolder: { extension: '.md', findUnloadable },
  workflowEntry: { fileName: 'workflow.md or workflow.yaml', isInEveryFolder: true, needsFields: ['yaml'] },
  references: REGISTRY_REFERENCES,
  surface: { ...CLASSIC.surface, commandsOf: PLAIN_SURFACE.commandsOf },
};

/** Every file in `agents/` counts as an agent, whatever its type, so that AGT-001 can report the wrong ones. */
function findAgents(module: Module, files: FileIndex, documents: Documents): Agent[] {
  const isInPlace = (file: string): boolean =>
    folderOf(file) === joinPath(module.root, 'agents') || stemOf(file) === baseName(folderOf(file));
  const formOf = (file: string) => compiledFormOf(file, documents) ?? (isInPlace(file) ? 'markdown' : undefined);
  return [...findAgentFiles(module, files, documents, formOf), ...findAgentSkills(module, files, documents)];
}

function findUnloadable({ agents }: Module, documents: Documents): string[] {
  const hasRealAgent = agents.some(({ file }) => file.endsWith('.md'));
  return agents
    .filter(({ form, file }) => form === 'markdown' && !file.endsWith('.md'))
    .map(({ file }) => file)
    .filter((file) => hasRealAgent || /^#|agent|persona|role/im.test(documents.get(file)?.text ?? ''));
}
