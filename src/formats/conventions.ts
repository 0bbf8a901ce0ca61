// Names that BMAD itself gives a meaning to.
import { baseName } from '../util/index.js';

/** What the install folder has been called over the releases. */
export const INSTALL_FOLDER_NAMES: ReadonlySet<string> = new Set(['_bmad', '.bmad', 'bmad']);

export const SKILL_FILE = 'SKILL.md';
export const MODULE_FILE = 'module.yaml';
export const HELP_CATALOGUE = 'module-help.csv';
/** A skill's defaults, which its users override. */
export const CUSTOMIZE_FILE = 'customize.toml';
/** The installer writes a module's settings here. */
export const MODULE_SETTINGS = 'config.yaml';
export const WORKFLOW_FILE = 'workflow.md';
/** What a workflow that is entered through YAML tells the agent to do. */
export const INSTRUCTION_FILES = ['instructions.md', 'instructions.xml'] as const;
/** The files beside a main one that may hold a part of its definition. */
export const DEFINING_FILES: readonly string[] = [WORKFLOW_FILE, CUSTOMIZE_FILE, ...INSTRUCTION_FILES];

/** The files through which a workflow or a skill is entered. The first that defines a variable gives its value. */
export const ENTRY_NAMES: readonly string[] = [
  'workflow.yaml',
  'workflow.yml',
  WORKFLOW_FILE,
  SKILL_FILE,
  'workflow.xml',
];

const ENTRY =
  /^(?:SKILL\.md|workflow\.\w+|workflow-[\w-]+\.(?:md|ya?ml|xml)|instructions\.\w+|customize\.toml|module[.-].*|hooks\.json|.*manifest\.\w+)$/i;

/** Whether a host, the installer or the workflow engine opens the file by its name. */
export const isEntryName = (file: string): boolean => ENTRY.test(baseName(file));

/** The path that a file has once installed, since a classic agent is compiled to Markdown. */
export const compiledPath = (path: string): string => path.replace(/\.agent\.ya?ml$/, '.md');

/** The path of the source that a classic agent was compiled from. */
export const sourcePath = (path: string): string => path.replace(/\.md$/, '.agent.yaml');

/** The other path by which a classic agent is known: its source's for a compiled one, and the reverse. */
export function agentTwin(path: string): string {
  if (isAgentYaml(path)) return compiledPath(path);
  return path.includes('/agents/') ? sourcePath(path) : path;
}

export const isSkillFileName = (name: string): boolean => name.length === 8 && name.toLowerCase() === 'skill.md';
export const isAgentYaml = (path: string): boolean => /\.agent\.ya?ml$/.test(path);
export const isStepsFolderName = (name: string): boolean => /^steps(?:-[\w-]+)?$|-steps$/.test(name);
export const isInSidecar = (path: string): boolean => path.includes('-sidecar/');
export const isReadme = (path: string): boolean => /(?:^|\/)readme[^/]*$/i.test(path);

/** `step-01-x`, `step-01b-x`, `step-v-01-x` and `e-01-x`, as prefix, number, branch and the rest. */
export const NUMBERED_STEP = /^(step-(?:[a-z]-)?|[a-z]-)(\d+)([a-z]\d?)?(-.*)?$/i;

/** Folders of documentation, examples and data, when they lie in a component or at the top of a module. */
export const MATERIAL_FOLDER =
  /(?:^|\/)(?:data|docs?|reference|templates?|[\w-]+-templates|examples?|samples?|assets|resources|knowledge)\//;

export const isTeamFile = (path: string): boolean => /(?:^|\/)(?:agent-)?teams\/[^/]+$/.test(path);

/** The first line of `module-help.csv` in a module of skills. */
export const HELP_HEADER =
  'module,skill,display-name,menu-code,description,action,args,phase,preceded-by,followed-by,required,output-location,outputs';

const PROJECT_FILE =
  /^(?:(?:package(?:-lock)?|composer|[jt]sconfig)\.json|pnpm-lock\.yaml|(?:pyproject|cargo)\.toml|requirements\.txt|docker-compose\.ya?ml|(?:agents|claude|contributing|license)\.md|\.[\w.-]+|[\w.-]+\.config\.\w+)$/i;

/**
 * Whether any project may have a file of this name at its top. A prompt that gives only the name means the user's file,
 * even if the module has one too.
 */
export function isProjectFile(name: string): boolean {
  return PROJECT_FILE.test(name);
}
