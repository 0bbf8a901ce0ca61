// The files that a tool loads into a session or offers as commands, and that no module checks.
import { applicationAround } from '../../src/formats/index.js';
import type { ModuleScope } from '../../src/lint/index.js';
import type { Project } from '../../src/project/index.js';
import { isWithin, joinPath, unique } from '../../src/util/index.js';
import { application } from './subjects.js';

const INSTRUCTION_NAMES = ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md', 'QWEN.md', 'WARP.md', 'copilot-instructions.md'];
const RULE_FILES = ['.cursorrules', '.windsurfrules', '.clinerules', '.roorules', '.rules'];
const TOOLS = [
  '.claude',
  '.cursor',
  '.windsurf',
  '.github',
  '.agent',
  '.agents',
  '.roo',
  '.kiro',
  '.trae',
  '.opencode',
];
const TOOL_FOLDERS = ['rules', 'commands', 'agents', 'prompts', 'instructions', 'workflows', 'steering'];
const NOT_INSTRUCTIONS = /(?:^|\/)(?:node_modules|fixtures|_bmad-output|rules\/bmad)\//;

/** An application's folder, or the project's root if nothing is installed there. Only one module gets each. */
export function instructedFolder(scope: ModuleScope): string[] {
  const { project, module } = scope;
  if (module.installed) return application(scope);
  const isFirst = project.modules.find(({ installed }) => !installed) === module;
  return isFirst && applicationAround(project, '') === undefined ? [''] : [];
}

export function instructionFiles(project: Project, root: string): string[] {
  const { files, modules } = project;
  const places = [...RULE_FILES, ...TOOLS.flatMap((tool) => TOOL_FOLDERS.map((folder) => `${tool}/${folder}`))];
  const inTools = places
    .map((place) => joinPath(root, place))
    .flatMap((path) => (files.isFile(path) ? [path] : files.below(path).filter((file) => /\.mdc?$/.test(file))));
  const isCopy = (file: string): boolean =>
    modules.some(({ copies }) => copies.some(({ path }) => isWithin(file, path)));
  const isChecked = (file: string): boolean => {
    const module = project.moduleOf(file);
    return module !== undefined && (module.installed || module.roleOf(file) !== 'unchecked');
  };
  const named = INSTRUCTION_NAMES.flatMap((name) => files.named(name));
  return unique([...named, ...inTools]).filter((file) => {
    const around = applicationAround(project, file);
    // Outside an application, a file further down is a sample, or instructs another project.
    const isOwn = around === undefined ? root === '' && /^(?:\.[^/]+\/.*|[^/]+)$/.test(file) : around === root;
    return isOwn && !NOT_INSTRUCTIONS.test(file) && !isCopy(file) && !isChecked(file);
  });
}
