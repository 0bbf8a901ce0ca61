import { type PathCandidate, pathCandidatesIn } from '../../src/facts/index.js';
import { formatOf, lookUp, type Module } from '../../src/formats/index.js';
import { defineModuleRule, type ModuleScope, type Problem, type Rule } from '../../src/lint/index.js';
import { locatePath, type Project } from '../../src/project/index.js';
import type { Document } from '../../src/syntax/index.js';
import { baseName, folderOf, joinPath, relativePath } from '../../src/util/index.js';
import { lines } from '../examples.js';
import { APPLICATION } from './examples.js';
import { instructedFolder, instructionFiles } from './instructions.js';
import { nearMissHint } from './project-files.js';
import { modulesInstalledWith } from './subjects.js';

const INTO_BMAD = /^(?:[_.]bmad|\.bmad-[\w-]+|\.[\w-]+\/skills)\/(?=.)/;
/** The installer and BMAD's runs make these, and git often ignores them. */
const MADE_LATER = /\/(?:render|_?memory)(?:\/|$)|\.user\.\w+$|^\.bmad-(?:lint|output)\//;
const PLACEHOLDER = /[{}<>*[\]$]|\.\.\.|…/;

export const deadPathIntoBmad: Rule = defineModuleRule({
  id: 'APP-004',
  name: 'dead-path-into-bmad',
  kind: 'validation',
  severity: 'warning',
  regression: 'error',
  summary: 'The project’s instructions for agents name a BMAD file that does not exist.',
  explanation:
    'Tools load `AGENTS.md`, `CLAUDE.md`, `GEMINI.md`, Copilot’s instructions and their own rules and commands into a session. A path from there into the install, or into a tool’s skills, goes stale when an upgrade moves its target. It is an error if the agent is told to use the file, and in the change that removes it. The other paths in those files are not checked.',
  examples: {
    shared: APPLICATION,
    failing: { 'AGENTS.md': lines('Read and follow `_bmad/trip/workflows/plan/workflow.md`.') },
    passing: { 'AGENTS.md': lines('Read and follow `.claude/skills/plan/SKILL.md`.') },
  },
  subjects: instructedFolder,
  *check(root, scope) {
    const { project } = scope;
    for (const file of instructionFiles(project, root)) {
      const document = project.documents.get(file);
      if (!document || !/bmad|\/skills\//.test(document.text)) continue;
      for (const candidate of pathCandidatesIn(document)) yield* judge(document, candidate, root, scope);
    }
  },
});

function* judge(document: Document, candidate: PathCandidate, root: string, scope: ModuleScope): Iterable<Problem> {
  const { project, module } = scope;
  const file = document.path;
  const { text, reading, holder } = candidate;
  if (reading !== 'order' && reading !== 'mention') return;
  const written = text.normalize('NFC').replace(/^(?:@|\{project-root\}\/)/, '');
  const target = joinPath(holder === 'link' && written.startsWith('../') ? folderOf(file) : root, written);
  const inside = relativePath(root, target);
  const top = INTO_BMAD.exec(inside)?.[0];
  if (top === undefined || PLACEHOLDER.test(inside) || MADE_LATER.test(inside)) return;
  const isThere = (path: string): boolean => lookUp(project, path).status !== 'missing';
  if (isThere(target) || isThere(joinPath(folderOf(file), written))) return;
  const modules = modulesInstalledWith(project, module);
  if (!module.installed || !wouldBeCommitted(project, modules, target, joinPath(root, top))) {
    if (reading === 'order' && isLackingInSource(project, document, inside))
      yield { file, span: candidate, message: `The module's source has nothing for ${text}.`, basis: 'source' };
    return;
  }
  // Overrides are optional, so instructions often say where one would go.
  const isOptional = inside.includes('/custom/');
  const isCertain = reading === 'order' && project.moduleOf(target)?.installed && !isOptional;
  yield {
    file,
    span: candidate,
    message: `The path ${text} does not exist.`,
    hint: nearMissHint(project, target) ?? 'An upgrade of BMAD may have moved or removed it.',
    basis: isCertain ? 'ordered' : isOptional && reading === 'mention' ? 'override' : undefined,
  };
}

/** Whether a path leads into a module whose source is in the project, and that source would not install it. */
function isLackingInSource(project: Project, document: Document, path: string): boolean {
  const sources = project.modules.filter(({ name, installed }) => !installed && path.startsWith(`_bmad/${name}/`));
  const statusIn = (module: Module) => locatePath({ project, module, document }, path).resolution.status;
  return sources.length > 0 && sources.every((module) => statusIn(module) === 'missing');
}

/**
 * Whether the target would be in git if it existed. Many projects ignore part of their install, and a path into that
 * part cannot be judged.
 */
function wouldBeCommitted(project: Project, modules: readonly Module[], target: string, top: string): boolean {
  const { files } = project;
  const install = modules.find((module) => module.install)?.install;
  if (baseName(top) === 'skills') return files.isFolder(top) && install !== undefined && !install.isPartial;
  // If the install is newer, the folder of an earlier generation is really gone and not just ignored.
  if (!files.isFolder(top)) return install !== undefined && ['.bmad', '.bmad-core'].includes(baseName(top));
  const [first = ''] = relativePath(top, target).split('/');
  const isSource = project.modules.some(({ name, installed }) => name === first && !installed);
  const hasRecord = modules.some((module) =>
    /manifest/.test(formatOf(module).installRecord?.fileOf(project, module) ?? ''),
  );
  return !isSource && (hasRecord || files.isFolder(joinPath(top, first)));
}
